//! The verdicts on a timeline's moves and answers, as far as it has come.

use std::collections::HashMap;

use itertools::Itertools;

use super::Timeline;
use crate::rules::catalog;
use crate::rules::game::{GameInPlay, JobContext, Judgement};
use crate::state::Event;

/// It keeps each game's position, so that judging more events costs nothing for the earlier ones.
#[derive(Default)]
pub(crate) struct Judge {
    /// By the game's number. An attempt is not here, since its answers need no solver.
    games: HashMap<usize, Box<dyn GameInPlay>>,
}

impl Judge {
    /// The verdicts on the moves and answers among the events at `indices`, each after its index.
    /// Those must be one game's next events, and in order.
    pub(crate) fn judge(
        &mut self,
        timeline: &Timeline,
        indices: &[usize],
        context: &dyn JobContext,
    ) -> Vec<(usize, Judgement)> {
        let event = |index: usize| &timeline.events()[index].event;
        let Some(&first) = indices.first() else { return Vec::new() };
        let number = timeline.slides()[first].game;
        if let Event::Game { game, setup, attempt: None, .. } = event(first) {
            let play = catalog::find(game).and_then(|kind| (kind.open)(setup).ok());
            self.games.extend(play.map(|play| (number, play)));
        }
        let steps = indices.iter().filter_map(|&index| event(index).step()).collect_vec();
        let verdicts = self.games.get_mut(&number).and_then(|it| it.review(&steps, context).ok());
        let mut verdicts = verdicts.into_iter().flatten();
        let judged = indices.iter().filter_map(|&index| {
            let fault = timeline.slides()[index].frame.fault.as_deref();
            match event(index) {
                Event::Move { .. } => Some((index, verdicts.next()?)),
                Event::Answer { .. } => Some((index, Judgement::of_answer(fault))),
                _ => None,
            }
        });
        judged.collect()
    }
}
