//! A multi-user puzzle server for `nc` and `telnet`, with every move recorded.
//!
//! The puzzles can be used on their own. Start at [`grid::Grid`], [`peg::Pegboard`] and
//! [`sudoku::Board`]:
//!
//! ```
//! use gridhall::peg::Pegboard;
//!
//! let mut board = Pegboard::full(4, 4)?;
//! board.remove_first_peg(3, 1)?;
//! board.apply_move(1, 3, 3, 1)?;
//! assert_eq!(board.pegs(), 14);
//! print!("{board}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The modules are layered, and each uses only those before it: [`grid`], [`lines`], [`game`], [`peg`],
//! [`sudoku`], [`catalog`], [`event`], [`replay`], [`dialogue`], [`telnet`], [`config`],
//! [`journal`], [`pool`], [`budget`], [`class`], [`hall`], [`session`], [`server`].

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used))]

pub mod budget;
pub mod catalog;
pub mod class;
pub mod config;
pub mod dialogue;
pub mod event;
pub mod game;
pub mod grid;
pub mod hall;
pub mod journal;
pub mod lines;
pub mod peg;
pub mod pool;
pub mod replay;
pub mod server;
pub mod session;
pub mod sudoku;
pub mod telnet;
pub mod vectors;
