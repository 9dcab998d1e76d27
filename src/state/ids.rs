//! The names by which events refer to sessions, games, students and assignments.

use std::fmt::{self, Display};
use std::num::ParseIntError;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::Event;

/// The number that the greeting shows and `replay` takes. It is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct SessionId(pub i64);

/// An event's place in its journal. Later events have greater ones.
pub(crate) type EventId = i64;

/// Where a game has come to: its latest event, and the session that has that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bookmark {
    /// This session's record holds all of the game.
    pub session: SessionId,
    pub last_event: EventId,
}

/// What a student logs in with, spelled as the roster has it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct StudentId(Box<str>);

/// What students type after `assignment`. Their work is filed under it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct AssignmentName(Box<str>);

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

impl Bookmark {
    /// The event that takes the game up again.
    pub(crate) fn resume(self) -> Event {
        Event::Resume { from: self.session, after: self.last_event }
    }
}

impl StudentId {
    pub(crate) fn new(id: &str) -> Self {
        Self(id.into())
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether someone who typed this means it. Letter case does not matter.
    pub(crate) fn matches(&self, typed: &str) -> bool {
        self.0.eq_ignore_ascii_case(typed)
    }

    /// The same for every spelling that [matches](Self::matches) it, to look it up by.
    pub(crate) fn key(&self) -> String {
        self.0.to_ascii_lowercase()
    }
}

impl Display for StudentId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl AssignmentName {
    /// The name that was typed or stored, without the spaces around it. Its accents are composed,
    /// because keyboards differ in that.
    pub(crate) fn new(name: &str) -> Self {
        Self(name.trim().nfc().collect())
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether the two name one assignment. Letter case does not matter.
    pub(crate) fn matches(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }

    /// The same for every name that [matches](Self::matches) it, to look it up by.
    pub(crate) fn key(&self) -> String {
        self.0.to_ascii_lowercase()
    }
}

impl Display for AssignmentName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
