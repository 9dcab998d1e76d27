//! The JSON Lines export: a header object, then an object an event.

use std::io::{self, Write};

use jiff::Timestamp;
use serde::Serialize;

use crate::event::{Record, SessionId};

/// The export's version. It changes only when a reader of the old one would go wrong.
const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Header {
    format: u32,
    session: SessionId,
    started: Timestamp,
}

/// Writes `record` as JSON Lines.
pub fn write_jsonl(record: &Record, out: &mut impl Write) -> io::Result<()> {
    let header = Header { format: FORMAT, session: record.session, started: record.started };
    write_line(&header, out)?;
    record.events.iter().try_for_each(|event| write_line(event, out))
}

/// Writes `value` as one line of JSON.
pub fn write_line(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
