//! Reads moves as players type them.

use std::fmt::{self, Display};
use std::slice;
use std::sync::Arc;

use itertools::Itertools;

use crate::rules::game::phrase::{Part, split_digits, value};
use crate::rules::game::{Few, Rejection, Words};
use crate::rules::peg::{Hole, Holes, IllegalMove, Jump, Pegboard};

/// Words that a move may begin with.
const VERBS: &[&str] = &["move", "jump", "remove", "take", "from"];

/// What may come between one hole and the next.
const ARROWS: &[&str] = &["to", "->", "=>", ">", "\u{2192}", "\u{2013}"];

/// One line's worth of play. It prints as the rows and columns of its [path](Self::path).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Takes the first peg from this hole.
    FirstPeg(Hole),
    /// One jump, from and to.
    Jump([Hole; 2]),
    /// Several jumps by one peg. Every session keeps its moves for undo, so this rare kind is
    /// behind a pointer, where it makes the others no larger.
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

/// A move as it was typed: a row and a column for each hole.
pub(super) struct TypedMove {
    numbers: Few<i64>,
    /// Its holes were written as on a chessboard, with `a1` at the top left.
    is_lettered: bool,
}

impl TypedMove {
    /// Reads a line, as the first peg if the board is full and otherwise as jumps.
    pub(super) fn read(board: &Pegboard, line: Words<'_>) -> Result<Self, Rejection> {
        let (needed, how) = if board.is_full() {
            (2, "First remove one peg: type its row and its column, such as 0 0.")
        } else {
            (4, "A jump is four numbers: the peg's row and column, then where it lands.")
        };
        let parts = Part::all(line);
        let parts = &parts[parts.iter().take_while(|part| part.is_any(VERBS)).count()..];
        let is_lettered = parts.first().is_some_and(|&part| column_of(part).is_some());
        let numbers =
            if is_lettered { lettered(parts, how) } else { numbered(parts, needed, how) }?;
        if let Some(&unfinished @ Part::Word(_)) = parts.last() {
            return Err(unfinished.stray(how));
        }
        let fits = if board.is_full() { numbers.len() == needed } else { numbers.len() >= needed };
        (fits && numbers.len().is_multiple_of(2)).ok_or_else(|| Rejection::Unclear(how.into()))?;
        Ok(Self { numbers, is_lettered })
    }

    /// The move between those holes, if the board has them.
    pub(super) fn on(&self, board: &Pegboard) -> Result<Move, Rejection> {
        let path = self.numbers.as_chunks().0.iter().map(|&[row, col]| board.hole(row, col));
        Ok(match path.collect::<Result<Few<_>, _>>()?[..] {
            [hole] => Move::FirstPeg(hole),
            [from, to] => Move::Jump([from, to]),
            ref holes => Move::Chain(Arc::new(holes.to_vec())),
        })
    }

    /// How it was read, if the board's labels do not show that.
    pub(super) fn translation(&self) -> Option<String> {
        self.is_lettered.then(|| {
            format!("With a1 at the top left, your move is {}.", self.numbers.iter().format(" "))
        })
    }
}

/// `1 3 3 1`, `1331`, `(1,3) -> (3,1)` or `r1c3 to r3c1`
fn numbered(parts: &[Part<'_>], needed: usize, how: &str) -> Result<Few<i64>, Rejection> {
    let mut numerals = Few::new();
    for &part in parts {
        let is_after_a_hole =
            !numerals.is_empty() && split_digits(&numerals, 2).len().is_multiple_of(2);
        match part {
            Part::Number(digits) | Part::Bracketed(digits) => numerals.push(digits),
            Part::Place { row, col, .. } if numerals.len().is_multiple_of(2) => {
                numerals.extend([row, col]);
            }
            _ if part.is_any(&["-"]) && !numerals.is_empty() => {}
            _ if part.is_any(ARROWS) && is_after_a_hole => {}
            _ => return Err(part.stray(how)),
        }
    }
    split_digits(&numerals, needed).iter().map(|numeral| value(numeral)).collect()
}

/// `d2-d4`: a letter for the column, and a row that counts from 1.
fn lettered(mut parts: &[Part<'_>], how: &str) -> Result<Few<i64>, Rejection> {
    let mut numbers = Few::new();
    loop {
        parts = match *parts {
            [letter, Part::Number(row), ref rest @ ..] if let Some(col) = column_of(letter) => {
                numbers.extend([value(row)?.saturating_sub(1), col]);
                rest
            }
            [arrow, ref rest @ ..] if arrow.is_any(ARROWS) || arrow.is_any(&["-", "x"]) => rest,
            [other, ..] => return Err(other.stray(how)),
            [] => return Ok(numbers),
        };
    }
}

fn column_of(part: Part<'_>) -> Option<i64> {
    match part {
        Part::Word(word) if let [letter @ (b'a'..=b'j' | b'A'..=b'J')] = word.as_bytes() => {
            Some((letter.to_ascii_lowercase() - b'a').into())
        }
        _ => None,
    }
}
