//! Peg solitaire: jump pegs over each other until one is left.
//!
//! [`Pegboard`] holds the rules. It is also a [`Game`](crate::game::Game), which is how the
//! dialogue plays it.

mod board;
mod game;
mod jump;
mod notation;
mod view;

pub use board::{BadSize, Pegboard, Slot};
pub use jump::{Hole, IllegalMove, Jump};
pub use notation::Move;
