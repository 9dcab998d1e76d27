//! Fills a board at random.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use super::queue::{Question, SolverQueue};
use crate::rules::sudoku::{Digits, Layout, Puzzle};

/// Scatters a few digits that do not clash, and lets the solver finish. A start that gives the
/// solver trouble is dropped for a sparser one, which is far cheaper than a long search.
pub(super) async fn solution(
    layout: &Arc<Layout>,
    random: &mut Random,
    queue: &SolverQueue,
) -> Option<Puzzle> {
    let size = layout.size();
    for count in (size.side() / 2..=size.side() * 3 / 2).rev() {
        let mut start = Puzzle::empty(Arc::clone(layout));
        for &place in layout.places().sample(random, count) {
            let taken: Digits =
                layout.peers(place).iter().filter_map(|at| start.digit(at)).collect();
            let free = Digits::all(size) - taken;
            start.set(place, free.iter().nth(random.random_range(0..free.len().max(1))));
        }
        if let Some(solution) = queue.ask(Question::Fill, start).await {
            return Some(solution);
        }
    }
    None
}
