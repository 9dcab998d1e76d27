//! Rows of text, for a terminal or a spreadsheet. They are written as they come.

use std::io::{self, Write};

use super::{inert, printable};
use itertools::Itertools;
use tabwriter::TabWriter;

/// How many rows are lined up with each other.
const ALIGNED_AT_ONCE: usize = 8192;

/// Somewhere to put rows.
pub(crate) trait Rows: Sized {
    fn add(&mut self, cells: &[String]) -> io::Result<()>;

    fn finish(self) -> io::Result<()>;

    /// Writes a whole table.
    fn write(mut self, rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
        for row in rows {
            self.add(&row)?;
        }
        self.finish()
    }
}

/// Rows with their columns lined up.
pub(crate) struct Aligned<W> {
    out: W,
    lines: Vec<String>,
}

impl<W: Write> Aligned<W> {
    pub(crate) fn new(out: W) -> Self {
        Self { out, lines: Vec::new() }
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut text = Vec::new();
        let mut aligned = TabWriter::new(&mut text);
        for line in self.lines.drain(..) {
            writeln!(aligned, "{line}")?;
        }
        aligned.flush()?;
        let text = String::from_utf8_lossy(&text);
        text.lines().try_for_each(|line| writeln!(self.out, "{}", line.trim_end()))
    }
}

impl<W: Write> Rows for Aligned<W> {
    fn add(&mut self, cells: &[String]) -> io::Result<()> {
        self.lines.push(cells.iter().map(|cell| printable(cell)).join("\t"));
        if self.lines.len() == ALIGNED_AT_ONCE { self.flush() } else { Ok(()) }
    }

    fn finish(mut self) -> io::Result<()> {
        self.flush()
    }
}

/// CSV in which no cell is a formula.
pub(crate) struct Spreadsheet<W: Write>(csv::Writer<W>);

impl<W: Write> Spreadsheet<W> {
    /// Excel garbles accents unless the file `is_marked` as UTF-8.
    pub(crate) fn new(mut out: W, is_marked: bool) -> io::Result<Self> {
        if is_marked {
            write!(out, "\u{feff}")?;
        }
        Ok(Self(csv::Writer::from_writer(out)))
    }
}

impl<W: Write> Rows for Spreadsheet<W> {
    fn add(&mut self, cells: &[String]) -> io::Result<()> {
        // A closed pipe must still be known for one.
        self.0.write_record(cells.iter().map(|cell| inert(cell).into_owned())).map_err(|failure| {
            match failure.into_kind() {
                csv::ErrorKind::Io(cause) => cause,
                other => io::Error::other(format!("{other:?}")),
            }
        })
    }

    fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A row of cells that are already text.
pub(crate) fn row<'a>(cells: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    cells.into_iter().map(String::from).collect()
}
