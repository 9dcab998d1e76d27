//! The puzzles: their boards, moves, solvers and hints.
//!
//! [`peg`] and [`sudoku`] each implement the traits of [`game`] and describe their positions as a
//! [`board::BoardView`]. [`catalog`] lists them, so that no later layer needs to name a game.
//!
//! Nothing here touches a socket, a clock, a file or a global random source.

pub(crate) mod board;
pub(crate) mod catalog;
pub(crate) mod game;
pub mod grid;
pub mod peg;
pub mod sudoku;
pub mod vectors;
