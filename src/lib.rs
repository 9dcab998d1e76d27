//! A multi-user puzzle server for `nc`, `telnet`, `ssh` and browsers, with every move recorded.
//!
//! The puzzles can be used on their own. Every board is a [`grid::Grid`]:
//!
//! ```
//! use gridhall::grid::Grid;
//!
//! let mut grid = Grid::new(2, 3, 'X');
//! grid[1][2] = 'O';
//! assert!(grid.to_string().contains("1 | X X O |"));
//! ```
//!
//! A [`peg::Pegboard`] holds the rules of peg solitaire, and a [`peg::Solver`] wins it:
//!
//! ```
//! use gridhall::peg::Pegboard;
//!
//! let mut board = Pegboard::full(4, 4)?;
//! board.remove_first_peg(3, 1)?;
//! board.apply_move(1, 3, 3, 1)?;
//! assert_eq!(board.pegs(), 14);
//! assert!(!board.is_legal_move(3, 1, 1, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`sudoku::Board`] is made of [`sudoku::Square`]s, each in several [`sudoku::Cluster`]s:
//!
//! ```
//! use gridhall::sudoku::{Board, Puzzle, Solver};
//!
//! let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
//! let board = Board::new(&puzzle)?;
//! assert_eq!(board.squares()[0][1].to_string(), "Square [1, 2] Value: - Possibilities = 2: -2-4");
//! assert_eq!(Solver::PATIENT.solve(&puzzle)?.line(), "1243342143122134");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The server is private to the crate, and runs through [`run_command_line`].
//! `docs/architecture.md` is the guide to its source.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used))]

// The layers. Each uses only those before it.
mod text;

mod rules;

mod state;

mod dialogue;

mod records;

mod course;

mod config;

mod session;

mod dashboard;
mod render;

mod screen;

mod doors;

mod server;

mod submit;

mod cli;

#[cfg(any(test, fuzzing))]
pub mod fuzz;

#[cfg(test)]
extern crate self as gridhall;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod testing;

pub use cli::run_command_line;
pub use rules::{grid, peg, sudoku, vectors};
