//! Prints a record as text: each event with its time, and the board that the player then saw.

use std::fmt::Display;
use std::io::{self, Write};

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::summary::clock;
use super::{BadEvent, Table};
use crate::event::{Ending, Event, Record};
use crate::game::Ask;

/// Why a replay stopped early.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    /// The rules do not accept an event.
    #[error("event {number} cannot be replayed")]
    Event {
        /// The event's place in the record, from 1.
        number: usize,
        /// What is wrong with it.
        #[source]
        cause: BadEvent,
    },
    /// The output failed.
    #[error("cannot write the replay")]
    Io(#[from] io::Error),
}

/// A time as people in `zone` read it, to the second.
pub fn local_time(time: Timestamp, zone: &TimeZone) -> impl Display {
    zone.to_datetime(time).strftime("%Y-%m-%d %H:%M:%S").to_string()
}

/// Writes the whole of `record`, with its start in the time zone `zone`.
pub fn write_transcript(
    record: &Record,
    zone: &TimeZone,
    out: &mut impl Write,
) -> Result<(), ReplayError> {
    writeln!(out, "Session {}, started {}", record.session, local_time(record.started, zone))?;
    let mut table: Option<Table> = None;
    for (number, timed) in (1..).zip(&record.events) {
        let scene = match &mut table {
            Some(table) => table.apply(&timed.event),
            None => Table::open(&timed.event).map(|opened| table.insert(opened).scene(None)),
        }
        .map_err(|cause| ReplayError::Event { number, cause })?;
        let elapsed = clock(timed.time.duration_since(record.started));
        write!(out, "\n[{elapsed}] {}\n{scene}", caption(&timed.event))?;
    }
    if record.ending().is_none() {
        writeln!(out, "\nThis session is still going on.")?;
    }
    Ok(())
}

fn caption(event: &Event) -> String {
    match event {
        Event::Game { game, .. } => format!("new game: {game}"),
        Event::Move { text, .. } => text.clone(),
        Event::Undo { .. } => "undo".into(),
        Event::Redo { .. } => "redo".into(),
        Event::Restart => "restart".into(),
        Event::Hint { ask, .. } => match ask {
            Ask::Check => "check",
            Ask::Nudge | Ask::Step => "hint",
            Ask::Apply => "hint apply",
            Ask::Solve => "solve",
        }
        .into(),
        Event::Refused { text, .. } => format!("{text} (refused)"),
        Event::Unclear => "(a line that was not understood)".into(),
        Event::End { ending } => match ending {
            Ending::Quit => "The player quit.",
            Ending::Disconnected => "The player disconnected.",
            Ending::Shutdown => "The session ended when gridhall was shut down.",
            Ending::Interrupted => "The session was interrupted: gridhall stopped unexpectedly.",
        }
        .into(),
    }
}
