//! What a session reads back from the journal: its own record, and games to go on with.

use jiff::Timestamp;

use crate::dialogue::Memory;
use crate::event::{Fault, Record, SessionId};
use crate::game::{Effort, Palette};
use crate::journal::{Bookmark, Journal, Listing, Reader};
use crate::replay::{BadEvent, Playback, Table};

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
    pub(super) bookmark: Bookmark,
    pub(super) table: Table,
    pub(super) dealt: Timestamp,
}

impl SavedGame {
    pub(super) fn load(
        reader: &Reader,
        bookmark: Bookmark,
        effort: &dyn Effort,
    ) -> Result<Box<Self>, Fault> {
        let (mut playback, mut dealt) =
            (Playback::new(Timestamp::UNIX_EPOCH, Palette::Plain), None);
        for timed in reader.game(bookmark)? {
            let timed = effort.go_on().then_some(timed?).ok_or("it is no longer wanted")?;
            dealt.get_or_insert(timed.time);
            playback.follow(&timed)?;
        }
        let (table, dealt) = playback.into_table().zip(dealt).ok_or(BadEvent::NoGame)?;
        Ok(Box::new(Self { bookmark, table, dealt }))
    }
}
