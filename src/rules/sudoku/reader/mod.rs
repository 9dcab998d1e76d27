//! Reads puzzles from text, in the forms that people and programs save them.
//!
//! The text is cut into lines, each line is told apart as one [kind](LineKind) or another, and
//! rows are gathered into [`grids`](grid). `docs/sudoku.md` lists what is accepted.

mod grid;
mod line;
mod squares;

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::str::FromStr;

use super::{BadLayout, Puzzle, Size, Variant};
use crate::text::{Lines, MAX_FILE_LINE};
use grid::GridBuilder;
use line::LineKind;
use squares::Squares;

/// One puzzle of a text, or the reason that it cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The line where the puzzle begins, or the line at fault, from 1.
    pub line: usize,
    /// What was read.
    pub puzzle: Result<Puzzle, Unreadable>,
}

/// Why some text is not a puzzle. None of these repeats the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    /// A puzzle on one line has the wrong length.
    #[error("a puzzle has 81 squares (or 16, 36 or 256), and this has {0}")]
    Length(usize),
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
    #[error("{place} is neither empty nor a digit of a {size} puzzle")]
    Symbol {
        /// The square.
        place: super::Place,
        /// The size of the puzzle.
        size: Size,
    },
    /// A 16x16 puzzle seems to use 0 as a digit.
    #[error("this has both 0 and another mark for empty; a 16x16 puzzle's digits are 1-9 and A-G")]
    Hexadecimal,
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
        let parser = Parser { variant, ..Parser::default() };
        Self { lines: Lines::new(text), parser, failure: None }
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
                    self.parser.end_grid();
                    self.failure = Some(error);
                }
            }
        }
        self.parser.ready.pop_front().map(Ok).or_else(|| self.failure.take().map(Err))
    }
}

/// Sends each line where it belongs, and queues the puzzles that result.
#[derive(Default)]
struct Parser {
    variant: Option<Variant>,
    /// The variant that a course file's letter gave, for the next puzzle.
    lettered: Option<Variant>,
    grid: GridBuilder,
    ready: VecDeque<Reading>,
    /// The first line of words since the last puzzle.
    words: Option<usize>,
    /// Whether words came before the first puzzle. Unknown until there has been one.
    has_titles: Option<bool>,
}

impl Parser {
    fn take(&mut self, line: usize, text: &str) {
        match LineKind::of(text) {
            LineKind::Blank => self.grid.gap(),
            LineKind::Ignored => {}
            LineKind::Row(row) => {
                for finished in self.grid.push(line, row, self.lettered.is_some()) {
                    self.queue(finished);
                }
            }
            LineKind::Letter(variant) => {
                self.end_grid();
                self.lettered = Some(variant);
            }
            LineKind::Words => {
                self.end_grid();
                self.words.get_or_insert(line);
            }
            LineKind::Puzzles(puzzles) => {
                self.end_grid();
                // In a bare list, words stand in for a puzzle, and answers must stay in step.
                if let (Some(line), Some(false)) = (self.words, self.has_titles) {
                    self.fault(line, Unreadable::NoPuzzle);
                }
                for squares in puzzles {
                    self.queue((line, Ok(squares)));
                }
            }
        }
    }

    fn finish(&mut self) {
        self.end_grid();
        if let (Some(line), None) = (self.words, self.has_titles) {
            self.fault(line, Unreadable::NoPuzzle);
        }
    }

    fn fault(&mut self, line: usize, cause: Unreadable) {
        self.end_grid();
        self.queue((line, Err(cause)));
    }

    fn end_grid(&mut self) {
        for finished in self.grid.finish(self.lettered.is_some()) {
            self.queue(finished);
        }
    }

    fn queue(&mut self, (line, squares): (usize, Result<Squares, Unreadable>)) {
        let variant = self.variant.or(self.lettered.take());
        let puzzle = squares.and_then(|squares| squares.puzzle(variant));
        self.has_titles.get_or_insert(self.words.is_some());
        self.words = None;
        self.ready.push_back(Reading { line, puzzle });
    }
}

impl Puzzle {
    /// The one puzzle in `text`, in any form that a [`Reader`] takes.
    pub fn read(text: &str, variant: Option<Variant>) -> Reading {
        let mut readings = Reader::new(text.as_bytes(), variant).flatten();
        match (readings.next(), readings.next()) {
            (None, _) => Reading { line: 1, puzzle: Err(Unreadable::NoPuzzle) },
            (Some(Reading { puzzle: Ok(_), .. }), Some(Reading { line, .. })) => {
                Reading { line, puzzle: Err(Unreadable::Several) }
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
