//! Where a board disagrees with its solution.

use std::fmt::{self, Display};

use super::Move;
use crate::rules::sudoku::{Board, Entry, Place, Puzzle};

/// It prints as a sentence that names it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mistake {
    /// The player put in this digit.
    Digit(Entry),
    /// The player turned off this square's true digit.
    TurnedOff(Entry),
}

impl Mistake {
    /// Wrong digits come first, as the plainer mistake.
    pub(super) fn first(board: &Board, solution: &Puzzle) -> Option<Self> {
        let state = |truth: Entry| board.squares()[truth.place].state();
        let wrong_digit = |truth: Entry| {
            let digit = state(truth).value().filter(|&digit| digit != truth.digit)?;
            Some(Self::Digit(Entry { digit, ..truth }))
        };
        let is_turned_off = |&truth: &Entry| {
            state(truth).value().is_none() && state(truth).deduced().contains(truth.digit)
        };
        (solution.givens().find_map(wrong_digit))
            .or_else(|| solution.givens().find(is_turned_off).map(Self::TurnedOff))
    }

    /// A sentence that leaves the player to find it.
    pub(super) fn vaguely(self) -> &'static str {
        match self {
            Self::Digit(_) => "One of your digits is wrong, at least.",
            Self::TurnedOff(_) => "You have turned off a possibility that is true.",
        }
    }

    /// The square that it is in.
    pub(super) fn place(self) -> Place {
        let (Self::Digit(entry) | Self::TurnedOff(entry)) = self;
        entry.place
    }

    /// The move that mends it.
    pub(super) fn remedy(self) -> Move {
        match self {
            Self::Digit(entry) => Move::Erase(entry.place),
            Self::TurnedOff(entry) => Move::On(vec![entry]),
        }
    }
}

impl Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Digit(Entry { place, digit }) => write!(out, "The {digit} at {place} is wrong."),
            Self::TurnedOff(Entry { place, digit }) => {
                write!(out, "Turning off {digit} at {place} is wrong.")
            }
        }
    }
}
