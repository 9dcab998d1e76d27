//! One session as the others see it.

use std::fmt::{self, Display};
use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::LiveGame;
use super::seat::MOST_WATCHERS;
use crate::course::{Roster, Stuck, Student, Target};
use crate::dialogue::RacePart;
use crate::state::{AssignmentName, SessionId};

/// Who is in a seat, and what they are doing.
#[derive(Clone, Debug)]
pub(crate) struct Presence {
    pub session: SessionId,
    pub player: Player,
    pub activity: Activity,
    /// They do not want to be watched.
    pub is_private: bool,
    /// There is none before a required login. Only staff see it.
    pub game: Option<LiveGame>,
    /// Only staff see it.
    pub hand: Option<Box<Hand>>,
    pub race: RacePart,
    /// When their latest input came.
    pub last_input: Instant,
    /// They have since been warned that they are idle.
    pub is_warned: bool,
}

/// A raised hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hand {
    pub raised: Timestamp,
    pub note: Option<String>,
}

/// Who is in a seat.
#[derive(Clone, Debug)]
pub(crate) enum Player {
    /// A guest, with the name that they chose, if any.
    Guest(Option<Box<str>>),
    /// A student who has logged in.
    Student(Arc<Student>),
}

/// What a player is doing. It prints as the game that they are playing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Activity {
    /// They have yet to give a required login.
    LoggingIn,
    /// They are playing this game and board: `peg english`.
    Practice(Box<str>),
    Assignment(AssignmentName),
    Race,
}

/// Why a player cannot be watched, as the rest of a sentence that begins with their name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unwatchable {
    #[error("is working on an assignment, which cannot be watched")]
    OnAssignment,
    #[error("is in a race, which cannot be watched")]
    Racing,
    #[error("has chosen to play in private")]
    Private,
    #[error("has logged in")]
    LoggedIn,
    #[error("has left")]
    Gone,
    #[error("already has {MOST_WATCHERS} watchers")]
    Crowded,
}

impl Player {
    /// The name that other players see, a student's only if they are students too. A guest's always
    /// says that it is one.
    pub(crate) fn name(&self, session: SessionId) -> String {
        match self {
            Self::Guest(None) => format!("guest{session}"),
            Self::Guest(Some(name)) => format!("{name} (guest)"),
            Self::Student(student) => {
                student.short_name().unwrap_or_else(|| format!("student{session}"))
            }
        }
    }
}

impl Presence {
    pub(super) fn new(session: SessionId) -> Self {
        Self {
            session,
            player: Player::Guest(None),
            activity: Activity::LoggingIn,
            is_private: false,
            game: None,
            hand: None,
            race: RacePart::None,
            last_input: Instant::now(),
            is_warned: false,
        }
    }

    /// See [`Player::name`].
    pub(crate) fn name(&self) -> String {
        self.player.name(self.session)
    }

    /// The name that the instructor sees.
    pub(crate) fn full_name(&self) -> String {
        self.student().map_or_else(|| self.name(), |student| student.full_name().into())
    }

    /// The student who has logged in.
    pub(crate) fn student(&self) -> Option<&Arc<Student>> {
        match &self.player {
            Player::Student(student) => Some(student),
            Player::Guest(_) => None,
        }
    }

    /// Whom staff would be acting on.
    pub(crate) fn target<'a>(&self, roster: &'a Roster) -> Target<'a> {
        // They may have changed section since they logged in.
        self.student().and_then(|student| roster.student(student.id.as_str())).into()
    }

    /// Why the player looks stuck at `now`, if they do.
    pub(crate) fn stuck(&self, now: Instant) -> Option<Stuck> {
        let game = self.game.as_ref()?;
        Stuck::of(game.signs, game.findings, now - self.last_input)
    }

    /// Why the player cannot be watched, if they cannot.
    pub(crate) fn why_unwatchable(&self) -> Option<Unwatchable> {
        match self.activity {
            Activity::Assignment(_) => Some(Unwatchable::OnAssignment),
            Activity::Race => Some(Unwatchable::Racing),
            _ => self.is_private.then_some(Unwatchable::Private),
        }
    }
}

impl Display for Activity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LoggingIn => Ok(()),
            Self::Practice(game) => out.write_str(game),
            Self::Assignment(name) => write!(out, "assignment {name}"),
            Self::Race => out.write_str("a race"),
        }
    }
}
