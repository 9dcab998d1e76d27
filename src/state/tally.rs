//! The running counts of one game.

use serde::Serialize;

use super::Event;
use crate::rules::game::Outcome;

/// What one game's events add up to, apart from its board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Tally {
    /// The moves made, including any that were undone, and any answers that were given as a line.
    pub moves: usize,
    /// How often help was given, up to its first win.
    pub hints: usize,
    /// A win if there was one, whatever followed. Otherwise the result of the last move.
    pub result: Option<Outcome>,
    /// How many of an attempt's answers were right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<usize>,
}

/// What a place in the scores was earned with, besides its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feat {
    /// A win in this many moves, including any that were undone.
    Win { moves: u32 },
    /// An attempt at a series.
    Answers { right: u32, out_of: u32 },
}

impl Tally {
    /// Counts the game's next event.
    pub(crate) fn count(&mut self, event: &Event) {
        self.hints += usize::from(event.is_help() && !self.is_won());
        let is_move = matches!(event, Event::Move { .. } | Event::Answer { text: Some(_), .. });
        self.moves += usize::from(is_move);
        match *event {
            Event::Game { attempt: Some(_), .. } => self.right = Some(0),
            Event::Answer { right, .. } => *self.right.get_or_insert(0) += usize::from(right),
            _ => {}
        }
        let has_result = matches!(event, Event::Move { .. } | Event::Answer { .. } | Event::Finish);
        if has_result && !self.is_won() {
            self.result = event.result();
        }
    }

    /// Whether it has ever been won.
    pub(crate) fn is_won(&self) -> bool {
        self.result == Some(Outcome::Won)
    }

    /// Whether no move has been made and no help asked for. An attempt counts from its deal.
    pub(crate) fn is_untouched(&self) -> bool {
        self.moves + self.hints == 0 && self.right.is_none()
    }
}
