//! Tests of gridhall from outside: through the library, the command and real sockets.

mod class;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod durability;
mod faults;
mod harness;
mod layers;
mod limits;
mod links;
mod peg;
mod piped;
mod real_clients;
mod released;
mod replay;
mod runaways;
mod server;
mod shared_data;
mod ssh;
mod storage;
mod sudoku;
mod transcripts;
mod web;
