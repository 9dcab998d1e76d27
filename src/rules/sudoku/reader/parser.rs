//! Sends each line of a text where it belongs, and queues the puzzles that result.

use std::collections::VecDeque;

use super::grid::GridBuilder;
use super::line::LineKind;
use super::squares::LARGEST_SIDE;
use super::{Found, Reading, Unreadable, blanks};
use crate::rules::sudoku::{Puzzle, Size, Variant};

/// This many garbled lines together were meant as a grid, and are no title.
const GARBLED_GRID: usize = 6;

#[derive(Default)]
pub(super) struct Parser {
    pub ready: VecDeque<Reading>,
    variant: Option<Variant>,
    /// The variant that a course file's letter gave, for the next puzzle.
    lettered: Option<Variant>,
    /// Lines of only digits and blanks. How many there are decides what they are.
    held: Vec<(usize, String)>,
    grid: GridBuilder,
    /// The last puzzle, if it was drawn as a grid. A solver's log may follow that.
    last_grid: Option<Puzzle>,
    /// The latest words announced a solution, and a puzzle has come before them.
    expects_solutions: bool,
    /// There has been one with an empty square.
    has_had_a_puzzle: bool,
    /// The first of the garbled lines since the last puzzle or words, and how many there are.
    garbled: Option<(usize, usize)>,
    /// The first line of words since the last puzzle.
    words: Option<usize>,
    /// Whether words came before the first puzzle. Unknown until there has been one.
    has_titles: Option<bool>,
}

impl Parser {
    pub(super) fn new(variant: Option<Variant>) -> Self {
        Self { variant, ..Self::default() }
    }

    pub(super) fn take(&mut self, line: usize, text: &str) {
        let is_held = blanks::could_be_bare_row(text) && !(text.is_empty() && self.held.is_empty());
        let ends_a_grid =
            || text.trim().is_empty() && blanks::bare_grid(&self.held_lines()).is_some();
        if is_held && self.held.len() < blanks::MOST_BARE_LINES && !ends_a_grid() {
            self.held.push((line, text.into()));
        } else {
            self.release_held();
            self.sort(line, text);
        }
    }

    pub(super) fn finish(&mut self) {
        self.flush();
        if let (Some(line), None) = (self.words, self.has_titles) {
            self.fault(line, Unreadable::NoPuzzle);
        }
    }

    pub(super) fn fault(&mut self, line: usize, cause: Unreadable) {
        self.flush();
        self.give(Reading::fault(line, cause));
    }

    /// Queues whatever the lines so far make.
    pub(super) fn flush(&mut self) {
        self.release_held();
        self.end_grid();
    }

    fn held_lines(&self) -> Vec<&str> {
        self.held.iter().map(|(_, text)| &text[..]).collect()
    }

    fn release_held(&mut self) {
        let Some(&(line, _)) = self.held.first() else { return };
        let lines = self.held_lines();
        let squares = blanks::bare_grid(&lines)
            .map(|it| Ok(it.into()))
            .or_else(|| blanks::fault(&lines).map(Err));
        let held = std::mem::take(&mut self.held);
        if let Some(squares) = squares {
            self.end_grid();
            self.queue(Found { line, squares, rows: held.len(), width: Size::Nine.side() });
        } else {
            for (line, text) in held {
                self.sort(line, &text);
            }
        }
    }

    fn sort(&mut self, line: usize, text: &str) {
        if self.grid.take_beneath(text) {
            return;
        }
        let announces = |word: &str| {
            text.trim_start().get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word))
        };
        if ["solution", "solved", "answer"].into_iter().any(announces) {
            self.end_grid();
            self.expects_solutions = self.has_had_a_puzzle;
        }
        match LineKind::of(text).or_mistyped_row(text, || self.grid.wanted_width()) {
            LineKind::Blank => self.grid.gap(),
            LineKind::Ignored => {}
            LineKind::Row(row) => {
                for finished in self.grid.push(line, text, row, self.lettered.is_some()) {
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
                self.garbled = None;
            }
            LineKind::Garbled => {
                self.end_grid();
                self.words.get_or_insert(line);
                let (first, count) = self.garbled.get_or_insert((line, 0));
                *count += 1;
                if let (first, GARBLED_GRID) = (*first, *count) {
                    self.ready.push_back(Reading::fault(first, Unreadable::NoPuzzle));
                    self.has_titles = Some(true);
                }
            }
            LineKind::Fault(cause) => self.fault(line, cause),
            LineKind::Puzzles(puzzles) => {
                self.end_grid();
                // In a bare list, words stand in for a puzzle, and answers must stay in step.
                if let (Some(line), Some(false), None) =
                    (self.words, self.has_titles, &self.last_grid)
                    && !self.expects_solutions
                {
                    self.fault(line, Unreadable::NoPuzzle);
                }
                for squares in puzzles {
                    self.queue(Found::on_one_line(line, squares));
                }
            }
        }
    }

    fn end_grid(&mut self) {
        for finished in self.grid.finish(self.lettered.is_some()) {
            self.queue(finished);
        }
    }

    fn queue(&mut self, Found { line, squares, rows, width }: Found) {
        let variant = self.variant.or(self.lettered.take());
        let has_marks =
            squares.as_ref().is_ok_and(|it| it.marks.iter().any(|marks| !marks.is_empty()));
        let reading = squares.and_then(|squares| squares.read(line, variant));
        let reading = reading.unwrap_or_else(|cause| Reading::fault(line, cause));
        let is_log = match (&reading.puzzle, &self.last_grid) {
            (Ok(next), _) if self.expects_solutions && is_full(next) => true,
            (Ok(next), Some(grid)) => {
                (has_marks || is_full(next)) && grid != next && grid.givens().all(|it| next.has(it))
            }
            (Err(_), Some(grid)) => {
                rows < 3 && width <= LARGEST_SIDE && width != grid.layout().size().side()
            }
            (_, None) => false,
        };
        if !is_log {
            self.last_grid = if rows > 1 { reading.puzzle.clone().ok() } else { None };
            self.give(reading);
        }
    }

    fn give(&mut self, reading: Reading) {
        self.has_titles.get_or_insert(self.words.is_some());
        self.has_had_a_puzzle =
            self.has_had_a_puzzle || reading.puzzle.as_ref().is_ok_and(|it| !is_full(it));
        self.expects_solutions = false;
        self.garbled = None;
        self.words = None;
        self.ready.push_back(reading);
    }
}

fn is_full(puzzle: &Puzzle) -> bool {
    puzzle.givens().count() == puzzle.layout().size().area()
}
