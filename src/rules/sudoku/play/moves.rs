//! The moves of a Sudoku, and their plain spelling.

use std::fmt::{self, Display};

use itertools::Itertools;

use crate::rules::sudoku::{Conclusion, Digits, Entry, Place};

/// One line's worth of play. It prints as it is typed, such as `1 3 4` or `off 1 3 4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Puts a digit in a square.
    Mark(Entry),
    /// Empties a square.
    Erase(Place),
    /// Turns possibilities off.
    Off(Vec<Entry>),
    /// Turns them back on.
    On(Vec<Entry>),
    /// Adds digits to a square's notes.
    Note(Place, Digits),
    /// Takes digits out of them.
    Unnote(Place, Digits),
}

impl Move {
    /// The squares that it changes.
    pub(super) fn places(&self) -> Vec<Place> {
        match self {
            Self::Mark(entry) => vec![entry.place],
            Self::Erase(place) | Self::Note(place, _) | Self::Unnote(place, _) => vec![*place],
            Self::Off(entries) | Self::On(entries) => entries.iter().map(|it| it.place).collect(),
        }
    }
}

impl Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let square =
            |at: Place| fmt::from_fn(move |out| write!(out, "{} {}", at.row() + 1, at.col() + 1));
        let entry = |entry: &Entry| format!("{} {}", square(entry.place), entry.digit);
        let notes = |at, digits: Digits| format!("{} {}", square(at), digits.iter().format(" "));
        match self {
            Self::Mark(marked) => out.write_str(&entry(marked)),
            Self::Erase(place) => write!(out, "erase {}", square(*place)),
            Self::Off(entries) => write!(out, "off {}", entries.iter().map(entry).format(", ")),
            Self::On(entries) => write!(out, "on {}", entries.iter().map(entry).format(", ")),
            Self::Note(place, digits) => write!(out, "note {}", notes(*place, *digits)),
            Self::Unnote(place, digits) => write!(out, "unnote {}", notes(*place, *digits)),
        }
    }
}

impl From<Conclusion> for Move {
    fn from(conclusion: Conclusion) -> Self {
        match conclusion {
            Conclusion::Mark(entry) => Self::Mark(entry),
            Conclusion::TurnOff(entries) => Self::Off(entries),
        }
    }
}
