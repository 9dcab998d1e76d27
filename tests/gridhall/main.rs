//! Tests of gridhall from outside: through the library, the command and real sockets.

mod class;
mod commands;
mod durability;
mod faults;
mod fuzz;
mod harness;
mod limits;
mod peg;
mod real_clients;
mod released;
mod replay;
mod server;
mod sessions;
mod shared_data;
mod storage;
mod sudoku;
mod transcripts;
