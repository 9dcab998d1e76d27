//! Reads moves as players type them.

use std::fmt::{self, Display};

use smallvec::{SmallVec, smallvec};

use crate::rules::game::{Rejection, Words};
use crate::rules::peg::{Hole, Holes, IllegalMove, Jump, Pegboard};

/// Words that people put around the numbers of a move.
const FILLERS: &[&str] =
    &["move", "jump", "remove", "from", "to", "row", "col", "column", "r", "c"];

/// One line's worth of play: a single hole to take the first peg from, or the holes that one peg
/// stands in as it jumps. It prints as their rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    /// Inline for all but very long chains, because every session keeps its moves for undo.
    pub(super) path: SmallVec<[Hole; 16]>,
}

impl Move {
    /// Every hole that it touches.
    pub(super) fn holes(&self) -> Holes {
        let middles =
            self.path.array_windows().map(|&[from, to]| Jump::unchecked(from, to).middle());
        self.path.iter().copied().chain(middles).collect()
    }
}

impl Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, hole) in self.path.iter().enumerate() {
            let gap = if index == 0 { "" } else { " " };
            out.write_str(gap).and_then(|()| hole.fmt(out))?;
        }
        Ok(())
    }
}

impl From<Hole> for Move {
    fn from(first_peg: Hole) -> Self {
        Self { path: smallvec![first_peg] }
    }
}

impl From<Jump> for Move {
    fn from(jump: Jump) -> Self {
        Self { path: smallvec![jump.start(), jump.end()] }
    }
}

impl From<IllegalMove> for Rejection {
    fn from(reason: IllegalMove) -> Self {
        Self::not_allowed(reason)
    }
}

pub(super) fn read_move(board: &Pegboard, line: Words<'_>) -> Result<Move, Rejection> {
    let started = !board.is_full();
    let (needed, how) = if started {
        (4, "A jump is four numbers: the peg's row and column, then where it lands.")
    } else {
        (2, "First remove one peg: type its row and its column, such as 0 0.")
    };
    let unclear = || Rejection::Unclear(how.into());

    let numerals = line.numerals(FILLERS).ok_or_else(unclear)?;
    let values = Words::values(&numerals, needed)?;
    let (pairs, []) = values.as_chunks::<2>() else {
        return Err(unclear());
    };
    if values.len() < needed || (!started && values.len() > needed) {
        return Err(unclear());
    }
    let path = pairs.iter().map(|&[row, col]| board.hole(row, col));
    Ok(Move { path: path.collect::<Result<_, _>>()? })
}
