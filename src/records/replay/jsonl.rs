//! The JSON Lines export: a header object, then an object an event.

use std::io::{self, BufRead, Write};
use std::iter;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Error;
use crate::state::{Header, Record, TimedEvent};
use crate::text::{Lines, MAX_FILE_LINE};

/// The export's version. It changes only when a reader of the old one would go wrong.
const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    rest: T,
}

/// Why an export cannot be read any further. Each names a line.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadLine {
    /// The file does not begin with a header.
    #[error(
        "line {0}: this is not the header of a gridhall export; export --format jsonl makes one"
    )]
    NoHeader(usize),
    /// The file was written by a later release.
    #[error("line {0}: this export has format {1}, and this gridhall reads only format {FORMAT}")]
    Format(usize, u64),
    /// The file stops in the middle of a line.
    #[error("line {0}: the file is cut short in the middle of this line")]
    CutWithin(usize),
    /// The file has more or fewer events than its header says.
    #[error(
        "line {line}: the file ends after {found} events, and its header says {expected}; it was cut or edited"
    )]
    Count {
        /// The last line.
        line: usize,
        /// The events that it has.
        found: usize,
        /// The events that it should have.
        expected: usize,
    },
    /// A line is not the JSON that it should be.
    #[error("line {0}: {1}")]
    Json(usize, String),
    /// A line is past the limit.
    #[error("line {0}: it is longer than {MAX_FILE_LINE} bytes")]
    TooLong(usize),
    /// The file itself failed.
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
}

/// Writes `record` as JSON Lines.
pub(crate) fn write_jsonl(record: Record<'_>, out: &mut impl Write) -> Result<(), Error> {
    write_line(&Versioned { format: FORMAT, rest: record.header }, out)?;
    for timed in record.events {
        write_line(&timed.map_err(Error::Source)?, out)?;
    }
    Ok(())
}

/// Writes `value` as one line of JSON.
pub(crate) fn write_line(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Reads an export's header. Its events are read as they are asked for, up to the first fault.
pub(crate) fn read_jsonl<'a>(text: impl BufRead + 'a) -> Result<Record<'a>, BadLine> {
    let mut lines = Lines::new(text);
    let (mut line, first) = match next::<Versioned<serde_json::Value>>(&mut lines) {
        Ok(Some(first)) => first,
        Ok(None) => return Err(BadLine::NoHeader(1)),
        Err(BadLine::Json(line, _)) => return Err(BadLine::NoHeader(line)),
        Err(other) => return Err(other),
    };
    if first.format != FORMAT {
        return Err(BadLine::Format(line, first.format));
    }
    let header =
        Header::deserialize(first.rest).map_err(|cause| BadLine::Json(line, cause.to_string()))?;

    let mut found = 0;
    let mut is_over = false;
    let events = iter::from_fn(move || {
        if is_over {
            return None;
        }
        let fault = match next::<TimedEvent>(&mut lines) {
            Ok(Some((number, timed))) => {
                line = number;
                found += 1;
                return Some(Ok(TimedEvent { line: Some(line), ..timed }));
            }
            Ok(None) => {
                let expected = header.events.filter(|&expected| expected != found);
                expected.map(|expected| BadLine::Count { line, found, expected })
            }
            Err(fault) => Some(fault),
        };
        is_over = true;
        fault.map(|fault| Err(fault.into()))
    });
    Ok(Record { header, events: Box::new(events) })
}

/// The next line that is not blank, with its number.
fn next<T: DeserializeOwned>(
    lines: &mut Lines<impl BufRead>,
) -> Result<Option<(usize, T)>, BadLine> {
    while let Some((number, line)) = lines.next_line()? {
        let line = line.ok_or(BadLine::TooLong(number))?;
        match serde_json::from_str(&line) {
            _ if line.trim().is_empty() => {}
            Ok(value) => return Ok(Some((number, value))),
            Err(cause) if cause.is_eof() => return Err(BadLine::CutWithin(number)),
            // The parser counts lines of its own, and has seen only one.
            Err(cause) => {
                return Err(BadLine::Json(
                    number,
                    cause.to_string().replace(" at line 1 ", " at "),
                ));
            }
        }
    }
    Ok(None)
}
