//! Sends each line of a text where it belongs, and queues the puzzles that result.

use std::collections::VecDeque;

use itertools::Itertools;

use super::grid::GridBuilder;
use super::line::LineKind;
use super::{Found, Reading, Unreadable, blanks};
use crate::rules::sudoku::{Puzzle, Size, Variant};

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
        let is_held = blanks::could_be_bare_row(text);
        if !is_held || self.held.len() > Size::Nine.side() {
            self.release_held();
        }
        if is_held { self.held.push((line, text.into())) } else { self.sort(line, text) }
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

    fn release_held(&mut self) {
        let Some(&(line, _)) = self.held.first() else { return };
        let held = std::mem::take(&mut self.held);
        match blanks::bare_grid(&held.iter().map(|(_, text)| &text[..]).collect_vec()) {
            Some(symbols) => {
                self.end_grid();
                self.queue(Found {
                    line,
                    squares: Ok(symbols.into()),
                    rows: held.len(),
                    width: held.len(),
                });
            }
            None => {
                for (line, text) in held {
                    self.sort(line, &text);
                }
            }
        }
    }

    fn sort(&mut self, line: usize, text: &str) {
        if self.grid.take_beneath(text) {
            return;
        }
        match LineKind::of(text) {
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
            }
            LineKind::Fault(cause) => self.fault(line, cause),
            LineKind::Puzzles(puzzles) => {
                self.end_grid();
                // In a bare list, words stand in for a puzzle, and answers must stay in step.
                if let (Some(line), Some(false), None) =
                    (self.words, self.has_titles, &self.last_grid)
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
        let reading = squares.and_then(|squares| squares.read(line, variant));
        let reading = reading.unwrap_or_else(|cause| Reading::fault(line, cause));
        let is_log = self.last_grid.as_ref().is_some_and(|grid| match &reading.puzzle {
            Ok(next) => is_solution_of(grid, next),
            Err(_) => rows < 3 && !is_near(width, grid.layout().size()),
        });
        if !is_log {
            self.last_grid = if rows > 1 { reading.puzzle.clone().ok() } else { None };
            self.give(reading);
        }
    }

    fn give(&mut self, reading: Reading) {
        self.has_titles.get_or_insert(self.words.is_some());
        self.words = None;
        self.ready.push_back(reading);
    }
}

fn is_solution_of(grid: &Puzzle, next: &Puzzle) -> bool {
    let is_full = |puzzle: &Puzzle| puzzle.givens().count() == grid.layout().size().area();
    is_full(next) && !is_full(grid) && grid.givens().all(|given| next.has(given))
}

/// Whether a line of this many squares could have been meant as a row or a puzzle of this size.
fn is_near(width: usize, size: Size) -> bool {
    width == size.side() || width.abs_diff(size.area()) <= size.side() / 2
}
