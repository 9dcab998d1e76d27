//! Prints a record as text: each event with its time, and the board that the player then saw.

use std::io::Write;

use jiff::tz::TimeZone;

use super::{Error, Playback};
use crate::rules::board::Palette;
use crate::state::Record;

/// Writes `record` up to its end or its first fault, with its start in the time zone `zone`.
pub(crate) fn write_transcript(
    record: Record<'_>,
    zone: &TimeZone,
    out: &mut impl Write,
) -> Result<(), Error> {
    writeln!(out, "{}", record.header.title(zone))?;
    let mut playback = Playback::new(record.header.started);
    for timed in record.events {
        let frame = playback.show(&timed.map_err(Error::Source)?)?;
        write!(out, "\n{}", frame.text(Palette::Plain))?;
    }
    if !playback.has_ended() {
        writeln!(out, "\nThis session was still going on.")?;
    }
    Ok(())
}
