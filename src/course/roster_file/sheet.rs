//! Finds the table in a CSV file: its separator, its header, and its rows.

use std::cmp::Reverse;

use itertools::Itertools;

use super::BadRoster;
use super::headings::{ColumnChoice, Headings};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// How far down the header may be.
const TITLE_ROWS: usize = 50;

pub(super) struct Row {
    pub(super) line: u64,
    cells: Vec<String>,
}

pub(super) struct Sheet {
    pub(super) header: Row,
    pub(super) headings: Headings,
    /// Those below the header that are not empty, and are not the header again.
    pub(super) rows: Vec<Row>,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn first_words(&self) -> String {
        self.cells
            .iter()
            .find(|cell| !cell.is_empty())
            .into_iter()
            .flat_map(|cell| cell.chars())
            .take(40)
            .collect()
    }

    /// The number of its cells, up to the last that is not empty.
    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }
}

impl Sheet {
    pub(super) fn read(text: &str, choice: &ColumnChoice) -> Result<Self, BadRoster> {
        let headers = SEPARATORS.into_iter().flat_map(|separator| {
            let titles = records(text, separator).take(TITLE_ROWS).map(row).enumerate();
            titles.map(move |(index, row)| (separator, index, Headings::new(&row.cells), row))
        });
        let (separator, index, headings, header) = headers
            .filter(|(_, _, headings, _)| !headings.ids(choice).is_empty())
            .min_by_key(|(_, index, headings, row)| {
                (Reverse((headings.known(), row.width())), *index)
            })
            .ok_or_else(|| choice.id.clone().map_or(BadRoster::NoHeader, BadRoster::NoColumn))?;

        let records = records(text, separator).skip(index + 1).collect_vec();
        // A quote that is never closed makes one cell of the rest of the file.
        let runs_on = |last: &&csv::StringRecord| {
            last.iter().next_back().is_some_and(|cell| cell.trim().contains('\n'))
        };
        if let Some(last) = records.last().filter(runs_on)
            && !text.trim_end().ends_with('"')
        {
            return Err(BadRoster::OpenQuote(row(last.clone()).line));
        }
        let rows =
            records.into_iter().map(row).filter(|row| row.width() > 0 && row.cells != header.cells);
        let rows = rows.collect();
        Ok(Self { header, headings, rows })
    }
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).delimiter(separator);
    // Text in memory, with rows of any length, leaves the parser nothing to fail on.
    reader.from_reader(text.as_bytes()).into_records().flatten()
}

fn row(record: csv::StringRecord) -> Row {
    let mut cells = record.iter().map(tidy).collect_vec();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    Row { line: record.position().map_or(0, csv::Position::line), cells }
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
