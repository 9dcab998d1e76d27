//! What shows, without a solver, that a player may need help.

use super::{Event, GameState};
use crate::rules::game::{Outcome, Stage};

/// How often a game has been begun, and how its latest lines have fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tries {
    /// How many times a first move was made: once, and again after each restart.
    pub attempts: usize,
    /// The next move is not the first of an attempt.
    has_begun: bool,
    /// A bit for each recent event, set if that was a refused or unclear line.
    refusals: u8,
}

/// How a game stands, as far as that says whether its player is stuck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Signs {
    pub is_won: bool,
    /// No move is left, short of a win.
    pub is_at_dead_end: bool,
    /// It is an attempt at a series that is over, with less than half right.
    pub is_mostly_wrong: bool,
    pub tries: Tries,
}

impl Tries {
    /// How many of a game's latest events are looked at for refusals.
    pub(crate) const RECENT: u32 = u8::BITS;

    /// Counts the game's next event.
    pub(super) fn count(&mut self, event: &Event) {
        let is_refusal = matches!(event, Event::Refused { .. } | Event::Unclear);
        self.refusals = self.refusals << 1 | u8::from(is_refusal);
        if event.is_play() {
            self.attempts += usize::from(matches!(event, Event::Move { .. }) && !self.has_begun);
            self.has_begun = !matches!(event, Event::Restart);
        }
    }

    /// How many of the [`RECENT`](Self::RECENT) events were refused or unclear lines.
    pub(crate) fn recent_refusals(self) -> u32 {
        self.refusals.count_ones()
    }
}

impl Signs {
    pub(crate) fn of(game: &GameState) -> Self {
        let stage = game.stage();
        let ended = game.scorecard().filter(|card| card.outcome().is_some());
        Self {
            is_won: game.tally().is_won() || stage == Stage::Over(Outcome::Won),
            is_at_dead_end: stage == Stage::Over(Outcome::Stuck) && ended.is_none(),
            is_mostly_wrong: ended.is_some_and(|card| 2 * card.right < card.count()),
            tries: game.tries(),
        }
    }
}
