//! Games that are read back from the journal, to go on with.

use tracing::warn;

use crate::dialogue::{Message, Proposal};
use crate::records::journal::{self, Journal, Reader};
use crate::records::replay::Playback;
use crate::rules::game::JobContext;
use crate::state::{Bookmark, BoxError, GameState, SessionId, TimedEvent};

/// A game as it was left, with its undo history.
pub(crate) struct SavedGame {
    pub bookmark: Bookmark,
    pub state: GameState,
}

/// The game that an earlier session had in hand.
pub(crate) enum PreviousGame {
    Saved(SavedGame),
    /// It has been pruned, or cannot be read. That must not keep a student from logging in.
    Nothing,
    /// The session is still going on, in another process.
    InUse,
}

impl SavedGame {
    /// Plays a game's events again. It is `None` if they are damaged.
    pub(crate) fn read(
        bookmark: Bookmark,
        reader: &Reader,
        context: &dyn JobContext,
    ) -> Result<Option<Self>, BoxError> {
        let play = |events: &mut dyn Iterator<Item = TimedEvent>| {
            let mut events = events.take_while(|_| context.should_continue()).peekable();
            let mut playback = Playback::new(events.peek()?.time);
            for timed in events {
                playback.follow(&timed).ok()?;
            }
            playback.into_game()
        };
        let state = reader.play_game(bookmark, play)?;
        if !context.should_continue() {
            return Err("it is no longer wanted".into());
        }
        if state.is_none() {
            warn!(session = %bookmark.session, "a damaged game cannot be resumed");
        }
        Ok(state.map(|state| Self { bookmark, state }))
    }

    /// Proposes to go on with it.
    pub(crate) fn resume(self) -> Proposal {
        Proposal::default().and_resume(self.bookmark, self.state)
    }
}

impl PreviousGame {
    /// Reads the game of a session that is no longer in this process, whose journal is `own`.
    pub(crate) fn read(
        session: SessionId,
        own: &Journal,
        reader: &Reader,
        context: &dyn JobContext,
    ) -> Result<Self, BoxError> {
        let session = match reader.find(session) {
            Err(journal::Error::NoSuchSession(_)) => return Ok(Self::Nothing),
            found => found?,
        };
        if session.is_open_beside(own) {
            return Ok(Self::InUse);
        }
        let Some(bookmark) = session.game() else { return Ok(Self::Nothing) };
        Ok(SavedGame::read(bookmark, reader, context)?.map_or(Self::Nothing, Self::Saved))
    }
}

/// What a player is told of a game that is [`PreviousGame::InUse`].
pub(crate) fn in_use() -> Message {
    let words = "That game is open in another gridhall on the server's machine. Quit there first.";
    Message::unavailable(words)
}
