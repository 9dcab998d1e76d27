//! A session's events as they are read back, from the journal or from an export.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::{Event, EventId, SessionId};
use crate::text::local_time;

/// An event and when it happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TimedEvent {
    /// The recording machine's clock, to the millisecond.
    pub time: Timestamp,
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
    /// The session that it first happened in, if it is recalled for a game that was resumed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub session: Option<SessionId>,
    /// The line that it was read from, if it came from a file.
    #[serde(skip)]
    pub line: Option<usize>,
    /// Its place in the journal, if the session is being followed as it happens. Then a later
    /// [`Event::Resume`] may go back to this place, without the game's events coming again.
    #[serde(skip)]
    pub bookmark: Option<EventId>,
}

impl TimedEvent {
    /// An event that is from no file.
    pub(crate) fn new(time: Timestamp, event: Event) -> Self {
        Self { time, event, session: None, line: None, bookmark: None }
    }
}

/// What is known of a session before its events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Header {
    /// The session's id.
    pub session: SessionId,
    /// When it began.
    pub started: Timestamp,
    /// How many events follow, so that a file that was cut between two lines is known.
    pub events: Option<usize>,
    /// The record is one game, which began at that time and was last played in that session.
    #[serde(skip)]
    pub is_one_game: bool,
}

impl Header {
    /// That of a whole session, with an unknown number of events.
    pub(crate) fn new(session: SessionId, started: Timestamp) -> Self {
        Self { session, started, events: None, is_one_game: false }
    }

    /// `Session 17, started 2027-01-02 14:03:59`
    pub(crate) fn title(&self, zone: &TimeZone) -> String {
        let (session, started) = (self.session, local_time(self.started, zone));
        if self.is_one_game {
            format!("A game that started {started}, and was last played in session {session}")
        } else {
            format!("Session {session}, started {started}")
        }
    }
}

/// A failure of any kind, such as why a record's events cannot be read any further.
pub(crate) type BoxError = Box<dyn std::error::Error + Send + Sync>;

/// A session, with nothing in it that identifies a machine. Its events are read as they are needed.
pub(crate) struct Record<'a> {
    /// Which session it is.
    pub header: Header,
    /// Its games, in the order that it last had them in hand. Each game's events come together and
    /// oldest first, with any from earlier sessions.
    pub events: Box<dyn Iterator<Item = Result<TimedEvent, BoxError>> + 'a>,
}
