//! One of a player's games, as they find it again in their history.

use super::{Bookmark, Event, EventId, GameSummary, TimedEvent};

/// A game in brief, and where it can be taken up again.
#[derive(Clone, Debug)]
pub(crate) struct PlayedGame {
    /// The event that began it, which tells it from every other game.
    pub first_event: EventId,
    pub bookmark: Bookmark,
    pub summary: GameSummary,
    /// Its last step ended it.
    pub is_over: bool,
}

impl PlayedGame {
    /// A game that ends at `bookmark`, as it is after the event that began it.
    pub(crate) fn begun_by(first: &TimedEvent, bookmark: Bookmark) -> Option<Self> {
        let summary = GameSummary::begun_by(first)?;
        Some(Self { first_event: first.bookmark?, bookmark, summary, is_over: false })
    }

    /// Counts its next event.
    pub(crate) fn count(&mut self, event: &Event) {
        self.summary.tally.count(event);
        if event.is_play() {
            self.is_over = event.result().is_some();
        }
    }
}
