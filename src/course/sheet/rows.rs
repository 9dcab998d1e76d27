//! The rows of a table, with their cells as plain text.

use itertools::Itertools;

use super::fields::fields;
use crate::course::matching::unwrapped;

pub(crate) struct Row {
    /// Its first line, from 1.
    pub line: usize,
    /// Where it begins in the text.
    pub start: usize,
    /// Up to the last that is not empty.
    pub cells: Vec<String>,
    /// Its last cell has several lines, as when a quotation mark is never closed.
    pub runs_on: bool,
}

impl Row {
    /// A header that numbers some columns, from 1.
    pub(super) fn numbers(width: usize) -> Self {
        let cells = (1..=width).map(|number| number.to_string()).collect();
        Self { line: 0, start: 0, cells, runs_on: false }
    }

    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// A cell that holds an id.
    pub(crate) fn id(&self, column: usize) -> &str {
        unwrapped(self.cell(column))
    }

    pub(crate) fn first_words(&self) -> String {
        let cells = self.cells.iter().filter(|cell| !cell.is_empty());
        cells.take(3).join(", ").chars().take(40).collect()
    }

    pub(crate) fn width(&self) -> usize {
        self.cells.len()
    }
}

/// The rows that are not empty.
pub(super) fn read(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let (mut line, mut counted) = (1, 0);
    let rows = fields(text, 0, separator).peekable().batching(move |fields| {
        let start = fields.peek()?.span.start;
        line += text[counted..start].replace("\r\n", "\n").matches(['\r', '\n']).count();
        counted = start;
        let mut row = Row { line, start, cells: Vec::new(), runs_on: false };
        for (column, field) in fields.take_while_inclusive(|field| !field.ends_row).enumerate() {
            row.runs_on = field.value.trim().contains(['\r', '\n']);
            let cell = tidy(&field.value);
            if !cell.is_empty() {
                row.cells.resize(column, String::new());
                row.cells.push(cell);
            }
        }
        Some(row)
    });
    rows.filter(|row| row.width() > 0)
}

/// One line of plain text, without the wrappings that keep a spreadsheet from changing it.
fn tidy(cell: &str) -> String {
    let is_invisible = |c| matches!(c, '\u{200b}' | '\u{feff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let cell =
        cell.replace(is_invisible, "").replace(char::is_control, " ").split_whitespace().join(" ");
    let quoted = cell
        .strip_prefix('=')
        .unwrap_or(&cell)
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let marked = cell.strip_prefix('\'').filter(|rest| !rest.starts_with(char::is_alphabetic));
    quoted.filter(|inside| !inside.contains('"')).or(marked).unwrap_or(&cell).into()
}
