//! Sudoku and its variants: the model of a board in play, a solver, hints, a generator and a
//! reader.
//!
//! A [`Board`] holds its [`Square`]s in a [`Grid`](crate::rules::grid::Grid). Each square has a
//! [`State`], and belongs to several [`Cluster`]s, which a [`Layout`] lists. A [`Variant`] is only
//! such a list. A [`Puzzle`] is a layout and its givens, which is all that the [`Solver`], the
//! [`Generator`] and the [`Reader`] deal in.
//!
//! ```
//! use gridhall::sudoku::{Generator, Grade, Pencil, Size, Solver, Variant};
//!
//! let puzzle = Generator::new(Variant::Classic, Size::Nine, Some(Grade::Easy))?.generate(1);
//! let solution = Solver::PATIENT.solve(&puzzle)?;
//! for step in Pencil::new(&puzzle).deductions(&solution) {
//!     println!("{step}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod digit;
mod generator;
mod layout;
mod logic;
mod model;
mod place;
mod play;
mod puzzle;
mod reader;
mod shuffle;
mod size;
mod solver;
mod variant;
mod wording;

pub use digit::{Digit, Digits};
pub use generator::{Generator, NotOffered};
pub use layout::{BadLayout, Layout};
pub use logic::{Conclusion, Deduction, ExplainerRating, Grade, Pencil, Rating, Technique};
pub use model::{Board, Cluster, ClusterId, ClusterType, Refusal, Square, State};
pub use place::{Entry, Place};
pub(crate) use play::Sudoku;
pub use puzzle::{Clash, Puzzle};
pub use reader::{Alphabet, Reader, Reading, Unreadable};
pub use size::{Size, UnknownSize};
pub use solver::{Flaw, Solver};
pub use variant::Variant;
