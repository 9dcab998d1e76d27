//! Runs a record's events through the rules, one at a time.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::io;

use jiff::{SignedDuration, Timestamp};

use super::{BadEvent, MOST_EVENTS, Table, offset};
use crate::event::{Ending, Event, EventId, Fault, Record, Timed};
use crate::game::{Palette, Scene};

/// Why a record could not be followed to its end.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The rules do not accept an event.
    #[error("event {number}{} is wrong: {}", on_line(*line), printable(&cause.to_string()))]
    Event {
        /// The event's place in the record, from 1.
        number: usize,
        /// Its line, if it is from a file.
        line: Option<usize>,
        /// What is wrong with it.
        cause: BadEvent,
    },
    /// The journal or the file cannot be read.
    #[error("{}", printable(&.0.to_string()))]
    Source(Fault),
    /// The whole record had to be held, and it is past the limit.
    #[error(
        "the session has over {MOST_EVENTS} events; a printed replay, jsonl and cast have no limit"
    )]
    TooLong,
    /// The page's template failed.
    #[error("cannot make the page")]
    Page(#[from] minijinja::Error),
    /// The output failed.
    #[error("cannot write the result")]
    Io(#[from] io::Error),
}

fn on_line(line: Option<usize>) -> String {
    line.map_or(String::new(), |line| format!(", on line {line},"))
}

/// A record as far as it has been followed.
pub struct Playback {
    started: Timestamp,
    palette: Palette,
    table: Option<Table>,
    /// Which game is in hand, from 1, and how many have begun.
    game: usize,
    games: usize,
    /// The bookmark of the latest event, and the games that were put aside at each earlier one.
    bookmark: Option<EventId>,
    put_aside: HashMap<EventId, (usize, Table)>,
    events: usize,
    has_ended: bool,
}

/// One event, and what the player was shown for it. It prints as a part of a transcript.
#[derive(Clone, Debug)]
pub struct Frame {
    /// When it happened, since the session began. It is negative for an earlier session's event.
    pub elapsed: SignedDuration,
    /// What the player did, in a line.
    pub caption: String,
    /// What the player was shown.
    pub scene: Scene,
}

impl Playback {
    /// Before the first event of a session that began at `started`.
    pub fn new(started: Timestamp, palette: Palette) -> Self {
        Self {
            started,
            palette,
            table: None,
            game: 0,
            games: 0,
            bookmark: None,
            put_aside: HashMap::new(),
            events: 0,
            has_ended: false,
        }
    }

    /// Which game is in hand, from 1.
    pub fn game(&self) -> usize {
        self.game
    }

    /// The game in hand, once there is one.
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// The game in hand, to go on with.
    pub fn into_table(self) -> Option<Table> {
        self.table
    }

    /// Whether the session's last event has been followed.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Follows the next event, and gives what the player was shown.
    pub fn show(&mut self, timed: &Timed) -> Result<Frame, Error> {
        let remark = self.follow(timed)?.as_deref().map(printable);
        let view = self.table.iter().find(|_| timed.event.changes_board()).map(Table::view);
        Ok(Frame {
            elapsed: timed.time.duration_since(self.started),
            caption: printable(&caption(&timed.event)).replace('\n', " "),
            scene: Scene { remark, view },
        })
    }

    /// Follows the next event without drawing anything, and gives the words that went with it.
    pub fn follow(&mut self, timed: &Timed) -> Result<Option<String>, Error> {
        self.events += 1;
        let outcome = self.apply(&timed.event);
        self.bookmark = timed.bookmark;
        self.has_ended |= matches!(timed.event, Event::End { .. });
        outcome.map_err(|cause| Error::Event { number: self.events, line: timed.line, cause })
    }

    fn apply(&mut self, event: &Event) -> Result<Option<String>, BadEvent> {
        match event {
            _ if self.has_ended => return Err(BadEvent::AfterEnd),
            Event::Game { .. } => {
                let mut table = Table::open(event)?;
                table.palette = self.palette;
                self.games += 1;
                self.take_in_hand(self.games, table);
                return Ok(None);
            }
            Event::Resume { after, .. } => {
                if let Some((game, table)) = self.put_aside.remove(after) {
                    self.take_in_hand(game, table);
                }
            }
            _ => {}
        }
        let table = self.table.as_mut().ok_or(BadEvent::NoGame)?;
        table.check_refusal(event).and_then(|()| table.apply(event))
    }

    fn take_in_hand(&mut self, game: usize, table: Table) {
        let left = self.table.replace(table).map(|table| (self.game, table));
        self.put_aside.extend(self.bookmark.zip(left));
        self.game = game;
    }
}

/// Runs a record through the rules again, in flat memory, and gives the number of its events.
pub fn verify(record: Record<'_>) -> Result<usize, Error> {
    let mut playback = Playback::new(record.header.started, Palette::Plain);
    for timed in record.events {
        playback.follow(&timed.map_err(Error::Source)?)?;
    }
    Ok(playback.events)
}

/// Text with nothing in it that a terminal would obey. A record may have been edited.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "?")
}

impl Display for Frame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "[{}] {}\n{}", offset(self.elapsed), self.caption, self.scene)
    }
}

/// What the player did, in a line.
pub fn caption(event: &Event) -> String {
    match event {
        Event::Game { game, .. } => return format!("new game: {game}"),
        Event::Resume { from, .. } => return format!("resumed from session {from}"),
        Event::Login { .. } => "logged in",
        Event::Refused { text, .. } => return format!("{text} (refused)"),
        Event::Move { text, .. } => text,
        Event::Undo { .. } => "undo",
        Event::Redo { .. } => "redo",
        Event::Restart => "restart",
        Event::Hint { ask, .. } => ask.command(),
        Event::Review { .. } => "review",
        Event::Unclear => "(a line that was not understood)",
        Event::End { ending: Ending::Quit } => "The player quit.",
        Event::End { ending: Ending::Disconnected } => "The player disconnected.",
        Event::End { ending: Ending::Shutdown } => "The session ended when gridhall was shut down.",
        Event::End { ending: Ending::Superseded } => "The player went on in another session.",
        Event::End { ending: Ending::Idle } => "The player was idle for too long.",
        Event::End { ending: Ending::Stalled } => "The client stopped reading.",
        Event::End { ending: Ending::Kicked } => "The instructor ended the session.",
        Event::End { ending: Ending::Interrupted } => {
            "The session was interrupted: gridhall stopped unexpectedly."
        }
    }
    .into()
}
