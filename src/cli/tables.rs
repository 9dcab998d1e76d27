//! Rows of text, for a terminal or a spreadsheet.

use std::io::{self, Write};

use gridhall::replay::printable;
use itertools::Itertools;
use tabwriter::TabWriter;

/// Writes rows with their columns lined up.
pub(super) fn write_aligned(rows: &[Vec<String>], out: &mut impl Write) -> io::Result<()> {
    let mut aligned = TabWriter::new(Vec::new());
    for row in rows {
        writeln!(aligned, "{}", row.iter().map(|cell| printable(cell)).format("\t"))?;
    }
    aligned.flush()?;
    let text = aligned.into_inner().map_err(|failure| io::Error::other(failure.to_string()))?;
    String::from_utf8_lossy(&text).lines().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}

/// Writes rows as CSV in which no cell is a formula.
pub(super) fn write_csv(rows: &[Vec<String>], out: &mut impl Write) -> io::Result<()> {
    let as_text = |cell: &String| match cell.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{cell}"),
        false => cell.clone(),
    };
    let mut csv = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| csv.write_record(row.iter().map(as_text)))?;
    out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// The same, marked as UTF-8 if it has an accent. Without the mark, Excel would garble those.
pub(super) fn write_spreadsheet(rows: &[Vec<String>], out: &mut impl Write) -> io::Result<()> {
    if !rows.iter().flatten().all(|cell| cell.is_ascii()) {
        write!(out, "\u{feff}")?;
    }
    write_csv(rows, out)
}

/// A row of cells that are already text.
pub(super) fn row<'a>(cells: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    cells.into_iter().map(String::from).collect()
}
