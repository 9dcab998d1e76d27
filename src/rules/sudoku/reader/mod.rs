//! Reads puzzles from text, in the forms that people and programs save them.
//!
//! The text is cut into lines, each line is told apart as one [kind](LineKind) or another, and
//! rows are gathered into [`grids`](grid). `docs/sudoku-files.md` lists what is accepted.

mod alphabet;
mod blanks;
mod drawing;
mod grid;
mod line;
mod parser;
mod squares;
mod tatham;
mod walls;

use std::io::{self, BufRead};
use std::str::FromStr;

pub use alphabet::Alphabet;

use super::{BadLayout, Entry, Puzzle, Size, Variant};
use crate::text::{Lines, MAX_FILE_LINE, character};
use parser::Parser;
use squares::{LARGEST_SIDE, Squares};

/// One puzzle of a text, or the reason that it cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The line where the puzzle begins, or the line at fault, from 1.
    pub line: usize,
    /// What was read.
    pub puzzle: Result<Puzzle, Unreadable>,
    /// How its digits were written.
    pub alphabet: Alphabet,
    /// The possibilities that its pencil marks leave out, beyond those that its digits do.
    pub ruled_out: Vec<Entry>,
}

/// Squares that were found on some lines, or the fault of those lines.
struct Found {
    line: usize,
    squares: Result<Squares, Unreadable>,
    rows: usize,
    /// How many squares a row has.
    width: usize,
}

impl Reading {
    fn fault(line: usize, cause: Unreadable) -> Self {
        Self { line, puzzle: Err(cause), alphabet: Alphabet::Usual, ruled_out: Vec::new() }
    }
}

impl Found {
    fn on_one_line(line: usize, squares: Squares) -> Self {
        Self { line, rows: 1, width: squares.symbols.len(), squares: Ok(squares) }
    }
}

/// Why some text is not a puzzle. None of these repeats more than a character of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    /// A puzzle on one line has the wrong length.
    #[error("a puzzle has 81 squares (or 16, 36 or 256), and this has {0}")]
    Length(usize),
    /// A puzzle has this many rows and columns, and no board does.
    #[error("this puzzle is {0}x{0}, and the sizes are 4x4, 6x6, 9x9 and 16x16")]
    Size(usize),
    /// A grid is not square.
    #[error(
        "this grid has {rows} rows of {width} squares, and the sizes are 4x4, 6x6, 9x9 and 16x16"
    )]
    Shape {
        /// Its rows.
        rows: usize,
        /// The squares in most of them.
        width: usize,
    },
    /// A grid has blanks for its empty squares, and nothing shows where each one is.
    #[error(
        "it is not clear which rows and columns these digits are in; write a dot in each empty \
         square"
    )]
    Blanks,
    /// A game id describes too few squares, or too many.
    #[error("a {size} puzzle has {} squares, and this game id has {found}", size.area())]
    IdLength {
        /// Its squares.
        found: usize,
        /// The size that it names.
        size: Size,
    },
    /// A game id holds a seed, which only its own program can make a puzzle of.
    #[error("this is a random seed; give the game id, which has a colon in place of the #")]
    Seed,
    /// A game id is for a kind of puzzle that is not offered.
    #[error("this kind is not offered: a killer, or a diagonal one without the usual boxes")]
    Kind,
    /// One row of a grid differs from the rest.
    #[error("this row has {found} squares, and the grid's other rows have {expected}")]
    RowLength {
        /// Its squares.
        found: usize,
        /// The others' squares.
        expected: usize,
    },
    /// A grid ends early.
    #[error("a {size} grid needs {} rows, and this has {found}", size.side())]
    RowCount {
        /// Its rows.
        found: usize,
        /// The size that its rows suggest.
        size: Size,
    },
    /// A square holds something that is neither a digit of its board nor a mark for empty.
    #[error("{place} is neither empty nor a digit of a {size} puzzle{}", having(*symbol))]
    Symbol {
        /// The square.
        place: super::Place,
        /// The size of the puzzle.
        size: Size,
        /// What it holds, if that is ASCII.
        symbol: Option<char>,
    },
    /// A 16x16 puzzle has 0 as neither its only mark for empty nor one of sixteen digits.
    #[error(
        "it is not clear whether 0 is a digit here; a 16x16 puzzle's are 1-9 and A-G, 0-F, or A-P"
    )]
    Zero,
    /// The variant does not fit.
    #[error(transparent)]
    Layout(#[from] BadLayout),
    /// There is text, and no puzzle in it.
    #[error("this is not a puzzle, which is a digit or a dot for each square")]
    NoPuzzle,
    /// One puzzle was wanted.
    #[error("there is more than one puzzle here")]
    Several,
    /// A line is past the limit.
    #[error("this line is longer than {MAX_FILE_LINE} bytes")]
    LineTooLong,
}

fn having(symbol: Option<char>) -> String {
    symbol.map_or_default(|symbol| format!(": it has {}", character(symbol)))
}

impl Unreadable {
    /// Whether the text may be only the start of a puzzle: a title, or a grid's first bands.
    pub(super) fn may_go_on(self) -> bool {
        match self {
            Self::NoPuzzle => true,
            Self::Length(squares) => squares <= Size::Nine.side(),
            Self::RowCount { found, size } => {
                found < size.side() && found.is_multiple_of(size.box_shape().0)
            }
            _ => false,
        }
    }

    /// The fault of a puzzle with this many squares.
    fn of_length(length: usize) -> Self {
        let side = length.isqrt();
        if side * side == length && (7..=LARGEST_SIDE).contains(&side) {
            Self::Size(side)
        } else {
            Self::Length(length)
        }
    }
}

/// The puzzles of a text, in order. It holds one line and one grid at a time.
pub struct Reader<R> {
    lines: Lines<R>,
    parser: Parser,
    /// It is given after the puzzles that came before it.
    failure: Option<io::Error>,
}

impl<R: BufRead> Reader<R> {
    /// Reads `text`. A `variant` beats whatever the text says; with neither, a puzzle is classic.
    pub fn new(text: R, variant: Option<Variant>) -> Self {
        Self { lines: Lines::new(text), parser: Parser::new(variant), failure: None }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = io::Result<Reading>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.parser.ready.is_empty() && self.failure.is_none() {
            match self.lines.next_line() {
                Ok(Some((number, Some(line)))) => self.parser.take(number, &line),
                Ok(Some((number, None))) => self.parser.fault(number, Unreadable::LineTooLong),
                Ok(None) => {
                    self.parser.finish();
                    break;
                }
                Err(error) => {
                    self.parser.flush();
                    self.failure = Some(error);
                }
            }
        }
        self.parser.ready.pop_front().map(Ok).or_else(|| self.failure.take().map(Err))
    }
}

impl Puzzle {
    /// The one puzzle in `text`, in any form that a [`Reader`] takes.
    pub fn read(text: &str, variant: Option<Variant>) -> Reading {
        let mut readings = Reader::new(text.as_bytes(), variant).flatten();
        match (readings.next(), readings.next()) {
            (None, _) => Reading::fault(1, Unreadable::NoPuzzle),
            (Some(Reading { puzzle: Ok(_), .. }), Some(Reading { line, .. })) => {
                Reading::fault(line, Unreadable::Several)
            }
            (Some(first), _) => first,
        }
    }
}

impl FromStr for Puzzle {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        Self::read(text, None).puzzle
    }
}
