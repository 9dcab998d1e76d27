//! Jumps, and the reasons that a move can be illegal.

use std::fmt::{self, Display};

use super::{Hole, Holes, Lattice};

/// Two holes that are two apart along a line. It prints as `1 3 3 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Jump {
    start: Hole,
    end: Hole,
}

impl Jump {
    /// The jump from `start` to `end`, if they are two apart along one of the lattice's lines.
    pub fn new(start: Hole, end: Hole, lattice: Lattice) -> Result<Self, IllegalMove> {
        let is_in_line = lattice.steps().iter().any(|step| start.0.abs_diff(end.0) == 2 * step);
        is_in_line.then_some(Self { start, end }).ok_or(IllegalMove::WrongDistance {
            start,
            end,
            lattice,
        })
    }

    pub(super) fn unchecked(start: Hole, end: Hole) -> Self {
        Self { start, end }
    }

    /// Where the jumping peg stands.
    pub fn start(self) -> Hole {
        self.start
    }

    /// The hole that is jumped over: the average of the two ends.
    pub fn middle(self) -> Hole {
        Hole(self.start.0.midpoint(self.end.0))
    }

    /// Where the jumping peg lands.
    pub fn end(self) -> Hole {
        self.end
    }

    /// Its three holes. The jump fills or empties each, so `pegs ^ jump.holes()` makes it.
    pub fn holes(self) -> Holes {
        Holes::from(self.start) | self.middle() | self.end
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
    /// A position is past the board's rows or columns.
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
    /// A position is within the rows and columns, where the board has no hole.
    #[error("{0} is off the board, which has no hole there")]
    NoHole(Hole),
    /// The ends are not two apart along a line.
    #[error("{end} is not two holes from {start} along {}", lattice.lines())]
    WrongDistance {
        /// Where the jump would start.
        start: Hole,
        /// Where it would end.
        end: Hole,
        /// The board's lines.
        lattice: Lattice,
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
