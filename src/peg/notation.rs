//! Reads moves and board sizes as players type them.

use std::fmt::{self, Display};

use smallvec::SmallVec;

use super::{Hole, IllegalMove, Pegboard};
use crate::game::{Objection, Words};

/// Words that people put around the numbers of a move.
const FILLERS: &[&str] =
    &["move", "jump", "remove", "from", "to", "row", "col", "column", "r", "c"];

/// One line's worth of play: a single hole to take the first peg from, or the holes that one peg
/// stands in as it jumps. It prints as their rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Inline for all but very long chains, because every session keeps its moves for undo.
    pub(super) path: SmallVec<[Hole; 8]>,
}

impl Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, hole) in self.path.iter().enumerate() {
            let gap = if index == 0 { "" } else { " " };
            write!(out, "{gap}{hole}")?;
        }
        Ok(())
    }
}

impl From<IllegalMove> for Objection {
    fn from(reason: IllegalMove) -> Self {
        Self::not_allowed(reason)
    }
}

pub(super) fn read_move(board: &Pegboard, line: Words<'_>) -> Result<Move, Objection> {
    let started = board.starting_hole().is_some();
    let (needed, how) = if started {
        (4, "A jump is four numbers: the peg's row and column, then where it lands.")
    } else {
        (2, "First remove one peg: type its row and its column, such as 0 0.")
    };
    let unclear = || Objection::Unclear(how.into());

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

/// Reads `4x5`, `4 by 5`, `4` for a square, or nothing for the usual board.
pub(super) fn read_board(request: Words<'_>) -> Result<Pegboard, Objection> {
    let side = |numeral: &str| numeral.parse().unwrap_or(usize::MAX);
    let (rows, cols) = match request.numerals(&["x", "by"]).as_deref() {
        Some([]) => (4, 4),
        Some([both]) => (side(both), side(both)),
        Some([rows, cols]) => (side(rows), side(cols)),
        _ => {
            let how = "Give the board as rows by columns, such as peg 5x5.";
            return Err(Objection::Unclear(how.into()));
        }
    };
    Pegboard::full(rows, cols)
        .map_err(|limit| Objection::Unclear(format!("That size will not do: {limit}.")))
}
