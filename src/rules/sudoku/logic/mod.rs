//! Solves as a person does, one explained step at a time. Hints, grades and ratings come from here.
//!
//! Each technique is written over clusters, so every variant gets all of them. The [`ladder`] puts
//! them in order for hints and grades, and the [`scale`] in Sudoku Explainer's order.

mod chain;
mod coloring;
mod contradiction;
mod deduction;
mod example;
mod fish;
mod grave;
mod inference;
mod ladder;
mod links;
mod overlap;
mod pencil;
mod rectangle;
mod scale;
mod singles;
mod steps;
mod subsets;
mod technique;
mod wings;

pub use deduction::{Conclusion, Deduction};
pub(super) use example::Example;
pub use ladder::Rating;
pub use pencil::Pencil;
pub use scale::ExplainerRating;
pub use technique::{Grade, Technique};

/// Looks for one technique, or one family of them.
type Finder = for<'a> fn(&Pencil<'a>) -> Option<Deduction<'a>>;
