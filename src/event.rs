//! What is recorded.
//!
//! An [`Event`] has one JSON form, used in the journal and in exports alike. `docs/records.md`
//! describes it field by field.

use std::fmt::{self, Display};
use std::num::ParseIntError;
use std::str::FromStr;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::game::{Ask, Outcome, Step};

/// The number that the greeting shows and `replay` takes. It is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SessionId(pub i64);

impl Display for SessionId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl FromStr for SessionId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// An event's place in its journal. A game is known by the place of the event that began it.
pub type EventId = i64;

/// Something that happened in a session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// A game began.
    Game {
        /// Its name in the catalog.
        game: String,
        /// Its opening position in full.
        setup: String,
        /// The assignment that it is for. Without one it is practice.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        assignment: Option<String>,
        /// The server dealt it at random, so the player cannot have chosen it.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        fresh: bool,
    },
    /// An earlier game was taken up again. In a [`Record`], that game's events so far come just before.
    Resume {
        /// The session that had it last.
        from: SessionId,
        /// Its last event there.
        after: EventId,
    },
    /// A student logged in.
    Login {
        /// Their id on the roster.
        student: String,
    },
    /// A move was made.
    Move {
        /// Its plain spelling.
        text: String,
        /// How the game ended, if this move ended it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        result: Option<Outcome>,
    },
    /// Steps were taken back.
    Undo {
        /// How many.
        steps: usize,
    },
    /// Undone steps were made again.
    Redo {
        /// How many.
        steps: usize,
    },
    /// The game went back to its opening position.
    Restart,
    /// Help was given.
    Hint {
        /// How much was asked for.
        ask: Ask,
        /// What the player was told.
        text: String,
        /// The good moves that the solver had found, whether or not the player was told them.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        plan: Vec<String>,
    },
    /// The player was shown a review of one of their games, which is help too.
    Review {
        /// What they were told.
        text: String,
    },
    /// A line was understood, and the rules refused it.
    Refused {
        /// The line's words and numbers.
        text: String,
        /// What the player was told.
        reason: String,
    },
    /// A line was not understood. Its text is left out, because it may be a mistyped secret.
    Unclear,
    /// The session ended.
    End {
        /// How.
        ending: Ending,
    },
}

impl Event {
    /// What it does to the game in hand, if anything.
    pub fn step(&self) -> Option<Step<'_>> {
        match self {
            Self::Move { text, .. } => Some(Step::Move(text)),
            Self::Undo { steps } => Some(Step::Undo(*steps)),
            Self::Redo { steps } => Some(Step::Redo(*steps)),
            Self::Restart => Some(Step::Restart),
            _ => None,
        }
    }

    /// Whether the player is shown the board after it.
    pub fn changes_board(&self) -> bool {
        matches!(self, Self::Game { .. } | Self::Resume { .. }) || self.step().is_some()
    }

    /// The bytes of its own text, apart from what every event has.
    pub fn text_length(&self) -> usize {
        match self {
            Self::Game { setup: text, .. }
            | Self::Move { text, .. }
            | Self::Review { text }
            | Self::Login { student: text } => text.len(),
            Self::Refused { text, reason } => text.len() + reason.len(),
            Self::Hint { text, plan, .. } => {
                text.len() + plan.iter().map(|step| step.len() + 3).sum::<usize>()
            }
            _ => 0,
        }
    }

    /// Whether it is a winning move.
    pub fn is_win(&self) -> bool {
        matches!(self, Self::Move { result: Some(Outcome::Won), .. })
    }

    /// Whether it tells the player something that a solver found.
    pub fn is_help(&self) -> bool {
        matches!(self, Self::Hint { .. } | Self::Review { .. })
    }
}

/// How a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The player said so.
    Quit,
    /// The connection closed or broke.
    Disconnected,
    /// The server, or `play`, was asked to stop.
    Shutdown,
    /// The recording process died.
    Interrupted,
    /// Another connection took over its game.
    Superseded,
    /// The instructor ended it, or took away its login.
    Kicked,
    /// The player sent nothing for too long.
    Idle,
    /// The client read nothing for too long.
    Stalled,
}

impl Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

/// An event and when it happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timed {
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

impl Timed {
    /// An event that is from no file.
    pub fn new(time: Timestamp, event: Event) -> Self {
        Self { time, event, session: None, line: None, bookmark: None }
    }
}

/// What is known of a session before its events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The session's id.
    pub session: SessionId,
    /// When it began.
    pub started: Timestamp,
    /// How many events follow, so that a file that was cut between two lines is known.
    pub events: Option<usize>,
}

/// Why a record's events cannot be read any further.
pub type Fault = Box<dyn std::error::Error + Send + Sync>;

/// A session, with nothing in it that identifies a machine. Its events are read as they are needed.
pub struct Record<'a> {
    /// Which session it is.
    pub header: Header,
    /// Its games, in the order that it last had them in hand. Each game's events come together and
    /// oldest first, with any from earlier sessions.
    pub events: Box<dyn Iterator<Item = Result<Timed, Fault>> + 'a>,
}
