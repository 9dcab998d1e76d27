//! Reads moves as players type them.

use std::fmt::{self, Display};
use std::slice;
use std::sync::Arc;

use crate::rules::game::{Few, Rejection, Words};
use crate::rules::peg::{Hole, Holes, IllegalMove, Jump, Pegboard};

/// Words that people put around the numbers of a move.
const FILLERS: &[&str] =
    &["move", "jump", "remove", "from", "to", "row", "col", "column", "r", "c"];

/// One line's worth of play. It prints as the rows and columns of its [path](Self::path).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Takes the first peg from this hole.
    FirstPeg(Hole),
    /// One jump, from and to.
    Jump([Hole; 2]),
    /// Several jumps by one peg. Every session keeps its moves for undo, so this rare kind is behind
    /// a pointer, where it makes the others no larger.
    Chain(Arc<Vec<Hole>>),
}

impl Move {
    /// The hole of the first peg, or else the holes that one peg stands in as it jumps.
    pub(super) fn path(&self) -> &[Hole] {
        match self {
            Self::FirstPeg(hole) => slice::from_ref(hole),
            Self::Jump(ends) => ends,
            Self::Chain(holes) => holes,
        }
    }

    /// Every hole that it touches.
    pub(super) fn holes(&self) -> Holes {
        let middles =
            self.path().array_windows().map(|&[from, to]| Jump::unchecked(from, to).middle());
        self.path().iter().copied().chain(middles).collect()
    }
}

impl Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, hole) in self.path().iter().enumerate() {
            let gap = if index == 0 { "" } else { " " };
            out.write_str(gap)?;
            hole.fmt(out)?;
        }
        Ok(())
    }
}

impl From<Jump> for Move {
    fn from(jump: Jump) -> Self {
        Self::Jump([jump.start(), jump.end()])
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
    Ok(match path.collect::<Result<Few<_>, _>>()?[..] {
        [hole] => Move::FirstPeg(hole),
        [from, to] => Move::Jump([from, to]),
        ref holes => Move::Chain(Arc::new(holes.to_vec())),
    })
}
