//! Peg solitaire: jump pegs over each other until one is left.
//!
//! A [`Pegboard`] holds the rules, for a board of any [`Shape`]. A [`Solver`] finds a win or proves
//! that there is none, and an [`Analysis`] counts all that can happen.
//!
//! ```
//! use gridhall::peg::{Budget, Pegboard, Shape, Solver, Unlimited, Verdict};
//!
//! let mut board = Pegboard::new(Shape::named("english")?);
//! board.remove_first_peg(3, 3)?;
//!
//! let solver = Solver::new(Budget::HINT);
//! let Verdict::Winnable(jumps) = solver.solve(board.problem(), &Unlimited(0)) else { panic!() };
//! for jump in jumps {
//!     board.jump(jump)?;
//! }
//! assert_eq!(board.pegs(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod board;
mod classes;
mod drawing;
mod figures;
mod hole;
mod jump;
mod loss;
mod named;
mod play;
mod problem;
mod puzzle;
mod reading;
mod shape;
mod solver;
mod symmetry;
mod table;

pub use analysis::{Analysis, TooLarge};
pub use board::{Goal, Pegboard, Slot};
pub use hole::{Hole, Holes};
pub use jump::{IllegalMove, Jump};
pub use loss::Loss;
pub use named::UnknownBoard;
pub(crate) use play::Solitaire;
pub use problem::{Opening, Problem};
pub use puzzle::{Code, Difficulty};
pub use reading::{BadDrawing, BadPosition};
pub use shape::{BadSize, Lattice, Shape};
pub use solver::{Budget, Solver, Verdict};

pub use super::game::{JobContext, Unlimited};
