//! The running counts of one game.

use serde::Serialize;

use super::Event;
use crate::rules::game::Outcome;

/// What one game's events add up to, apart from its board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Tally {
    /// The moves made, including any that were undone.
    pub moves: usize,
    /// How often help was given, up to its first win.
    pub hints: usize,
    /// A win if there was one, whatever followed. Otherwise the result of the last move.
    pub result: Option<Outcome>,
}

impl Tally {
    /// Counts the game's next event.
    pub(crate) fn count(&mut self, event: &Event) {
        self.hints += usize::from(event.is_help() && !self.is_won());
        if let Event::Move { result, .. } = event {
            self.moves += 1;
            self.result = if self.is_won() { self.result } else { *result };
        }
    }

    /// Whether it has ever been won.
    pub(crate) fn is_won(&self) -> bool {
        self.result == Some(Outcome::Won)
    }

    /// Whether no move has been made and no help asked for.
    pub(crate) fn is_untouched(&self) -> bool {
        self.moves + self.hints == 0
    }
}
