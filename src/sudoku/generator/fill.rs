//! Fills a board at random.

use std::sync::Arc;

use rand::seq::{IndexedRandom, IteratorRandom};

use super::Random;
use crate::sudoku::{Digits, Layout, Puzzle, Solver};

/// Scatters a few digits that do not clash, and lets the solver finish. A start that gives the
/// solver trouble is dropped for a sparser one, which is far cheaper than a long search.
pub(super) fn solution(layout: &Arc<Layout>, random: &mut Random) -> Option<Puzzle> {
    let size = layout.size();
    (size.side() / 2..=size.side() * 3 / 2).rev().find_map(|count| {
        let mut start = Puzzle::empty(Arc::clone(layout));
        for &place in layout.places().sample(random, count) {
            let taken: Digits =
                layout.peers(place).iter().filter_map(|at| start.digit(at)).collect();
            start.set(place, (Digits::all(size) - taken).iter().choose(random));
        }
        Solver::with_guesses(size.area() as u32).any_solution(&start)
    })
}
