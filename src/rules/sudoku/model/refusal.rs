//! The reasons that a board refuses a move.

use crate::rules::sudoku::{Digit, Entry, Place, Size};

/// Why a move was not made. It prints in the player's terms.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// A row or a column is not on the board.
    #[error("that square is off the board, whose rows and columns go from 1 to {}", .0.side())]
    OffBoard(Size),
    /// A digit is too large for the board.
    #[error("the digits on this board go from 1 to {}", Digit::from_index(.0.side() - 1))]
    NoSuchDigit(Size),
    /// The square holds a given.
    #[error("the {} at {} is a given, so it cannot change", .0.digit, .0.place)]
    Given(Entry),
    /// One of the square's clusters has the digit elsewhere.
    #[error("{cluster} already has its {}, at {}", other.digit, other.place)]
    Clash {
        /// The cluster's name.
        cluster: String,
        /// Where it has the digit.
        other: Entry,
    },
    /// The square has a value, so it has no use for this move.
    #[error("{} already holds {}", .0.place, .0.digit)]
    Filled(Entry),
    /// There is nothing to erase.
    #[error("{0} is already empty")]
    Empty(Place),
    /// The possibility is not on.
    #[error("{} is already off at {}", .0.digit, .0.place)]
    AlreadyOff(Entry),
    /// The possibility is not off.
    #[error("{} is already possible at {}", .0.digit, .0.place)]
    AlreadyOn(Entry),
}
