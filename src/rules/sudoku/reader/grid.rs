//! Gathers rows into grids.

use itertools::Itertools;

use super::Unreadable;
use super::line::Row;
use super::squares::{Squares, value};
use crate::rules::sudoku::Size;

/// The most rows that are held, of a grid that never comes right.
const MOST_ROWS: usize = 32;

/// A line's number, and the squares that begin there or its fault.
type Found = (usize, Result<Squares, Unreadable>);

#[derive(Default)]
pub(super) struct GridBuilder {
    rows: Vec<PendingRow>,
    after_gap: bool,
}

struct PendingRow {
    line: usize,
    squares: Squares,
    labeled: bool,
    /// A blank line came before it.
    after_gap: bool,
}

impl PendingRow {
    fn width(&self) -> usize {
        self.squares.symbols.len()
    }

    fn is_all_dashes(&self) -> bool {
        self.squares.symbols.iter().all(|&symbol| symbol == b'-')
    }
}

impl GridBuilder {
    /// Notes a blank line. Some grids have them between their bands.
    pub(super) fn gap(&mut self) {
        self.after_gap = true;
    }

    /// Adds a row, and gives whatever that shows to be finished.
    pub(super) fn push(&mut self, line: usize, row: Row, lettered: bool) -> Vec<Found> {
        let after_gap = std::mem::take(&mut self.after_gap);
        let next = PendingRow { line, squares: row.squares, labeled: row.labeled, after_gap };
        let mut finished = Vec::new();
        if self.is_full(lettered) {
            // Rows that run on past a full grid show that the last gap ended a short one.
            let rest = match self.rows.iter().rposition(|row| row.after_gap) {
                Some(last_gap @ 1..) if !after_gap => self.rows.split_off(last_gap),
                _ => Vec::new(),
            };
            finished = self.finish(lettered);
            self.rows = rest;
        }
        // A puzzle's number above it, or its column labels, only looked like a first row.
        if let [first] = &self.rows[..] {
            let is_numbering = first.width() * 2 <= next.width() && next.width() < 16;
            if is_numbering || (next.labeled && !first.labeled) {
                self.rows.clear();
            }
        }
        self.rows.push(next);
        finished
    }

    /// Gives whatever the rows so far make.
    pub(super) fn finish(&mut self, lettered: bool) -> Vec<Found> {
        if self.rows.is_empty() {
            return Vec::new();
        }
        let dashes_are_rows = self.dashes_are_rows(lettered);
        let mut rows = std::mem::take(&mut self.rows);
        rows.retain(|row| dashes_are_rows || !row.is_all_dashes());
        let Some(width) = usual_width(rows.iter()) else { return Vec::new() };
        let line = rows[0].line;

        match Size::with_side(width) {
            Some(size) if size != Size::Sixteen || has_large_digits(&rows) => {
                vec![match rows.iter().find(|row| row.width() != width) {
                    Some(odd) => (
                        odd.line,
                        Err(Unreadable::RowLength { found: odd.width(), expected: width }),
                    ),
                    None if rows.len() != width => {
                        (line, Err(Unreadable::RowCount { found: rows.len(), size }))
                    }
                    None => {
                        let symbols = rows.into_iter().flat_map(|row| row.squares.symbols);
                        (line, Ok(symbols.collect_vec().into()))
                    }
                }]
            }
            None if rows.len() == width => vec![(line, Err(Unreadable::Length(width * width)))],
            _ => rows.into_iter().map(|row| (row.line, Ok(row.squares))).collect(),
        }
    }

    fn is_full(&self, lettered: bool) -> bool {
        let dashes_are_rows = self.dashes_are_rows(lettered);
        let rows = self.rows.iter().filter(|row| dashes_are_rows || !row.is_all_dashes());
        let size = usual_width(rows.clone()).and_then(Size::with_side);
        size.is_some_and(|size| rows.count() >= size.side()) || self.rows.len() >= MOST_ROWS
    }

    /// A row of dashes is an empty row where a dash is an empty square, and otherwise a rule.
    fn dashes_are_rows(&self, lettered: bool) -> bool {
        let mixed = |row: &PendingRow| row.squares.symbols.contains(&b'-') && !row.is_all_dashes();
        lettered || self.rows.iter().any(mixed)
    }
}

fn usual_width<'a>(rows: impl Iterator<Item = &'a PendingRow> + Clone) -> Option<usize> {
    let widths = rows.map(PendingRow::width);
    let sharing = |&width: &usize| widths.clone().filter(|&other| other == width).count();
    widths.clone().max_by_key(|width| (sharing(width), Size::with_side(*width).is_some()))
}

/// Whether lines of 16 squares are the rows of a 16x16 puzzle, rather than a 4x4 puzzle each.
fn has_large_digits(rows: &[PendingRow]) -> bool {
    let largest = |row: &PendingRow| {
        row.squares
            .symbols
            .iter()
            .map(|&s| value(s))
            .filter(|&value| value <= 16)
            .max()
            .unwrap_or(0)
    };
    let large = rows.iter().filter(|row| largest(row) > 4).count();
    large >= 2 || (rows.len() == 16 && rows.iter().any(|row| largest(row) > 9))
}
