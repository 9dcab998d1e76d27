//! Holes, jumps between them, and the reasons that a move can be illegal.

use std::fmt::{self, Display};

/// The place of a hole on a board. Rows and columns count from 0. It prints as `1 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hole {
    pub(super) row: u8,
    pub(super) col: u8,
}

impl Hole {
    /// The hole's row.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The hole's column.
    pub fn col(self) -> usize {
        self.col.into()
    }
}

impl Display for Hole {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.row, self.col)
    }
}

/// Two holes that are two apart along a row, a column or a diagonal. It prints as `1 3 3 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Jump {
    start: Hole,
    end: Hole,
}

impl Jump {
    /// The jump from `start` to `end`, if they are the right distance apart.
    pub fn new(start: Hole, end: Hole) -> Result<Self, IllegalMove> {
        match (start.row.abs_diff(end.row), start.col.abs_diff(end.col)) {
            (0, 2) | (2, 0) | (2, 2) => Ok(Self { start, end }),
            _ => Err(IllegalMove::WrongDistance { start, end }),
        }
    }

    /// Where the jumping peg stands.
    pub fn start(self) -> Hole {
        self.start
    }

    /// The hole that is jumped over: the average of the two ends.
    pub fn middle(self) -> Hole {
        Hole {
            row: self.start.row.midpoint(self.end.row),
            col: self.start.col.midpoint(self.end.col),
        }
    }

    /// Where the jumping peg lands.
    pub fn end(self) -> Hole {
        self.end
    }
}

impl Display for Jump {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.start, self.end)
    }
}

/// The condition that a move failed. It prints in the player's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// A position is not on the board.
    #[error(
        "{row} {col} is off the board, which has rows 0 to {last_row} and columns 0 to {last_col}"
    )]
    OffBoard {
        /// The row that was asked for.
        row: i64,
        /// The column that was asked for.
        col: i64,
        /// The board's last row.
        last_row: usize,
        /// The board's last column.
        last_col: usize,
    },
    /// The ends are not two apart along a row, a column or a diagonal.
    #[error("{end} is not two holes from {start} along a row, a column or a diagonal")]
    WrongDistance {
        /// Where the jump would start.
        start: Hole,
        /// Where it would end.
        end: Hole,
    },
    /// The start is empty.
    #[error("there is no peg at {0} to move")]
    NoPegToMove(Hole),
    /// The middle is empty.
    #[error("there is no peg at {0} to jump over")]
    NoPegToJump(Hole),
    /// The end holds a peg.
    #[error("there is already a peg at {0}, and a jump must land in an empty hole")]
    LandingTaken(Hole),
    /// Only the first peg leaves the board without a jump.
    #[error("the first peg is already out, so pegs now leave only by being jumped")]
    AlreadyStarted,
}
