//! What a session reads back from the journal: its own record, and games to go on with.

use jiff::Timestamp;
use tracing::warn;

use crate::dialogue::{Memory, Proposal};
use crate::event::{Event, Fault, Record, SessionId, Timed};
use crate::game::{Effort, Palette};
use crate::journal::{Bookmark, Journal, Listing, Reader};
use crate::replay::{Playback, Table};

pub(super) struct OwnRecord {
    reader: Reader,
    session: Listing,
}

impl OwnRecord {
    pub(super) fn open(journal: &Journal, id: SessionId) -> Result<Self, Fault> {
        let reader = journal.reader()?;
        Ok(Self { session: reader.find(id)?, reader })
    }
}

impl Memory for OwnRecord {
    fn record(&self, most: usize) -> Result<Option<Record<'_>>, Fault> {
        Ok(self.reader.short_record(&self.session, most)?)
    }
}

/// A game as it was left, with its undo history.
pub(super) struct SavedGame {
    bookmark: Bookmark,
    pub(super) table: Table,
    pub(super) dealt: Timestamp,
}

impl SavedGame {
    /// It is `None` if the game's record is damaged.
    pub(super) fn load(
        reader: &Reader,
        bookmark: Bookmark,
        effort: &dyn Effort,
    ) -> Result<Option<Box<Self>>, Fault> {
        let play = |events: &mut dyn Iterator<Item = Timed>| {
            let first = events.next()?;
            let (dealt, mut playback) = (first.time, Playback::new(first.time, Palette::Plain));
            for timed in [first].into_iter().chain(events).take_while(|_| effort.go_on()) {
                playback.follow(&timed).ok()?;
            }
            Some(Box::new(Self { bookmark, table: playback.into_table()?, dealt }))
        };
        let game = reader.play_game(bookmark, play)?;
        if !effort.go_on() {
            return Err("it is no longer wanted".into());
        }
        if game.is_none() {
            warn!(session = %bookmark.session, "a damaged game cannot be resumed");
        }
        Ok(game)
    }

    /// Proposes these events, and then to go on with it.
    pub(super) fn resumed_after(self, events: impl IntoIterator<Item = Event>) -> Proposal {
        Proposal::resuming(
            events.into_iter().chain([self.bookmark.resume()]),
            self.table,
            self.dealt,
        )
    }
}
