//! Gathers rows into grids.

use itertools::Itertools;

use super::drawing::{self, Walled};
use super::line::{Row, STROKES};
use super::squares::{LARGEST_SIDE, Squares, value};
use super::{Found, Unreadable};
use crate::rules::sudoku::{Digits, Size, Variant};

/// The most rows that are held, of a grid that never comes right.
const MOST_ROWS: usize = 32;

#[derive(Default)]
pub(super) struct GridBuilder {
    rows: Vec<PendingRow>,
    after_gap: bool,
}

struct PendingRow {
    line: usize,
    row: Row,
    /// How it was drawn, if it is labeled.
    walled: Walled,
    /// A blank line came before it.
    after_gap: bool,
}

impl PendingRow {
    fn symbols(&self) -> &[u8] {
        &self.row.squares.symbols
    }

    fn width(&self) -> usize {
        self.symbols().len()
    }

    /// Whether it counts from one end to the other, as the columns' labels do.
    fn is_ruler(&self) -> bool {
        counts_up(self.symbols().iter().copied())
    }

    /// Whether it is a table's row of dashes, and no puzzle on one line.
    fn is_filler(&self) -> bool {
        self.symbols().contains(&b'-')
            && self.symbols().iter().all(|&symbol| value(symbol) == 0)
            && Size::with_area(self.width()).is_none()
    }

    /// The stroke that it has in every square, if it could be a rule.
    fn stroke(&self) -> Option<u8> {
        STROKES.iter().copied().find(|stroke| self.symbols().iter().all(|it| it == stroke))
    }
}

impl GridBuilder {
    /// Notes a blank line. Some grids have them between their bands.
    pub(super) fn gap(&mut self) {
        self.after_gap = true;
    }

    /// Takes a line that belongs to the labeled row above it, and says whether this is one. It has
    /// walls, or the rest of that row's pencil marks.
    pub(super) fn take_beneath(&mut self, text: &str) -> bool {
        let Some(last) = self.rows.last_mut() else { return false };
        let is_beneath = last.row.labeled
            && !self.after_gap
            && last.walled.beneath.is_empty()
            && text.trim_start().starts_with(['|', '+']);
        if is_beneath && text.contains("--") {
            last.walled.beneath = text.into();
        } else if is_beneath {
            last.row.squares.marks.clear();
        }
        is_beneath
    }

    /// Adds the row that was read from `text`, and gives whatever that shows to be finished.
    pub(super) fn push(&mut self, line: usize, text: &str, row: Row, lettered: bool) -> Vec<Found> {
        let after_gap = std::mem::take(&mut self.after_gap);
        let walled = Walled {
            row: if row.labeled { text.into() } else { String::new() },
            ..Walled::default()
        };
        let next = PendingRow { line, row, walled, after_gap };
        let mut finished = Vec::new();
        if self.is_full(lettered, after_gap) {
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
            if is_numbering || (next.row.labeled && !first.row.labeled) {
                self.rows.clear();
            }
        }
        self.rows.push(next);
        self.restore_spare_cells();
        finished
    }

    /// A trailing separator stands for an empty square after all, if other rows have a digit there.
    fn restore_spare_cells(&mut self) {
        let widths = self.rows.iter().map(PendingRow::width).counts();
        for it in &mut self.rows {
            if it.row.has_spare_cell && widths.get(&(it.width() + 1)).is_some_and(|&rows| rows > 1)
            {
                it.row.has_spare_cell = false;
                it.row.squares.symbols.push(b'.');
            }
        }
    }

    /// Gives whatever the rows so far make.
    pub(super) fn finish(&mut self, lettered: bool) -> Vec<Found> {
        if self.rows.is_empty() {
            return Vec::new();
        }
        let strokes = self.empty_strokes(lettered);
        let mut rows = std::mem::take(&mut self.rows);
        rows.retain(|row| row.stroke().is_none_or(|stroke| strokes.contains(&stroke)));
        remove_margins(&mut rows);
        let Some(width) = usual_width(rows.iter()) else { return Vec::new() };
        let grid = |line, squares| vec![Found { line, squares, rows: rows.len(), width }];
        match Size::with_side(width) {
            Some(size) if size != Size::Sixteen || has_large_digits(&rows) => {
                match odd_row(&rows, width) {
                    Some((line, found)) => {
                        grid(line, Err(Unreadable::RowLength { found, expected: width }))
                    }
                    None if rows.len() != width => {
                        grid(rows[0].line, Err(Unreadable::RowCount { found: rows.len(), size }))
                    }
                    None => grid(rows[0].line, Ok(joined(&rows, size))),
                }
            }
            None if rows.len() == width && width > Size::Four.side() => {
                grid(rows[0].line, Err(Unreadable::Size(width)))
            }
            None if rows.len() > 3 && width > Size::Four.side() => {
                grid(rows[0].line, Err(Unreadable::Shape { rows: rows.len(), width }))
            }
            _ => (rows.into_iter().filter(|it| !it.is_filler()))
                .map(|it| Found::on_one_line(it.line, it.row.squares))
                .collect(),
        }
    }

    /// Whether another row would be one too many. It may come `after_gap`.
    fn is_full(&self, lettered: bool, after_gap: bool) -> bool {
        let strokes = self.empty_strokes(lettered);
        let rows = self.rows[above_the_grid(&self.rows)..]
            .iter()
            .filter(|row| row.stroke().is_none_or(|it| strokes.contains(&it)));
        let count = rows.clone().count();
        let is_square = |width: usize| match Size::with_side(width) {
            Some(_) => count >= width,
            None if count + 1 == width && Size::with_side(count).is_some() => {
                counts_up(rows.clone().map(|row| row.symbols()[0]))
            }
            // Another size must be plain to see, or a slip in a few rows could look like one.
            None => {
                (Size::Four.side()..=LARGEST_SIDE).contains(&width)
                    && count >= width
                    && (after_gap || width > Size::Nine.side())
                    && rows.clone().all(|row| row.width() == width)
            }
        };
        usual_width(rows.clone()).is_some_and(is_square) || self.rows.len() >= MOST_ROWS
    }

    /// How many squares the next row should have, if a grid is under way.
    pub(super) fn wanted_width(&self) -> Option<usize> {
        let width = usual_width(self.rows.iter())?;
        (Size::with_side(width).is_some() && self.rows.len() < width).then_some(width)
    }

    /// The strokes that are empty squares in this grid. A row of any other is a rule.
    fn empty_strokes(&self, lettered: bool) -> Vec<u8> {
        let is_mixed_in = |stroke: &u8| {
            self.rows.iter().any(|row| row.symbols().contains(stroke) && row.stroke().is_none())
        };
        STROKES
            .iter()
            .copied()
            .filter(|stroke| (lettered && *stroke == b'-') || is_mixed_in(stroke))
            .collect()
    }
}

/// How many of the first rows may be no part of the grid: a spreadsheet's empty ones, and labels.
fn above_the_grid(rows: &[PendingRow]) -> usize {
    let is_puzzle = rows.iter().any(|row| row.symbols().iter().any(|&symbol| value(symbol) == 0));
    rows.iter().take_while(|it| it.row.is_unfilled || (is_puzzle && it.is_ruler())).count()
}

/// Takes away the rows and the labels that are around a grid, as far as it has too many.
fn remove_margins(rows: &mut Vec<PendingRow>) {
    let above = above_the_grid(rows);
    if rows.iter().all(|it| it.row.is_unfilled) {
        return rows.clear();
    }
    let Some(mut width) = usual_width(rows[above..].iter()) else { return };
    let labels = rows[above..].iter().map(|row| row.symbols()[0]);
    if rows.len() - above + 1 == width && counts_up(labels) {
        width -= 1;
        for it in &mut rows[above..] {
            it.row.squares.symbols.remove(0);
        }
    }
    // With an empty row at both ends, nothing shows which is the grid's own.
    if rows.last().is_some_and(|last| !last.row.is_unfilled) {
        rows.drain(..above.min(rows.len().saturating_sub(width)));
    }
}

fn counts_up(symbols: impl Iterator<Item = u8>) -> bool {
    symbols.map(value).tuple_windows().all(|(one, next)| one.checked_add(1) == Some(next))
}

/// The line and the length of the first row that is not `width` long. A blank is no square in a
/// grid that has a mark for an empty one.
fn odd_row(rows: &[PendingRow], width: usize) -> Option<(usize, usize)> {
    let empties =
        |row: &PendingRow| row.symbols().iter().filter(|&&symbol| value(symbol) == 0).count();
    let has_mark = rows.iter().any(|it| !it.row.has_blanks && empties(it) > 0);
    let length =
        |it: &PendingRow| it.width() - if has_mark && it.row.has_blanks { empties(it) } else { 0 };
    rows.iter().map(|row| (row.line, length(row))).find(|&(_, length)| length != width)
}

fn joined(rows: &[PendingRow], size: Size) -> Squares {
    let has_brackets = rows.iter().any(|it| it.row.bracketed.contains(&true));
    let mut marked = rows.iter().flat_map(|it| it.row.bracketed.iter().zip(&it.row.squares.marks));
    let are_marks_bracketed =
        marked.any(|(&is_bracketed, marks)| is_bracketed && !marks.is_empty());
    let mut all = Squares::default();
    for PendingRow { row: Row { squares, bracketed, .. }, .. } in rows {
        for (index, &symbol) in squares.symbols.iter().enumerate() {
            let is_mark =
                has_brackets && (bracketed.get(index) == Some(&true)) == are_marks_bracketed;
            all.symbols.push(if is_mark { b'.' } else { symbol });
            all.marks.push(squares.marks.get(index).copied().unwrap_or(Digits::NONE));
        }
    }
    // People put a star beside a few squares too, to point at them.
    let variants = rows
        .iter()
        .filter(|it| it.row.labeled)
        .filter_map(|it| it.row.squares.variant)
        .collect_vec();
    all.variant = variants.get(size.side() / 2).copied();
    if let Some(regions) = drawing::regions(size, &rows.iter().map(|row| &row.walled).collect_vec())
    {
        all.next_field = regions;
        all.variant = Some(Variant::Jigsaw);
    }
    all
}

fn usual_width<'a>(rows: impl Iterator<Item = &'a PendingRow> + Clone) -> Option<usize> {
    let widths = rows.map(PendingRow::width);
    let sharing = |&width: &usize| widths.clone().filter(|&other| other == width).count();
    widths.clone().max_by_key(|width| (sharing(width), Size::with_side(*width).is_some()))
}

/// Whether lines of 16 squares are the rows of a 16x16 puzzle, rather than a 4x4 puzzle each.
fn has_large_digits(rows: &[PendingRow]) -> bool {
    let largest = |row: &PendingRow| {
        let values = row.symbols().iter().map(|&symbol| usize::from(value(symbol)));
        values.filter(|&value| value <= LARGEST_SIDE).max().unwrap_or(0)
    };
    let large = rows.iter().filter(|row| largest(row) > 4).count();
    large >= 2 || (rows.len() == 16 && rows.iter().any(|row| largest(row) > 9))
}
