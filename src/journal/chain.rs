//! The chain of links through a session's events: finding its end, and following it.
//!
//! A session's row points to its latest event, but keeping that exact would dirty a page for every
//! player in every commit. So the rows are brought up to date only as each block of events fills,
//! and a reader looks through the unfilled block itself.

use std::collections::HashMap;

use itertools::Itertools;
use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Result};

use crate::event::{Event, EventId, SessionId, Timed};

/// How many events make a block.
const BLOCK: EventId = 8192;

/// How many events are read in one transaction.
const PAGE: usize = 1024;

/// Brings the sessions' rows up to date if `newest` has filled a block.
pub(super) fn index_block(transaction: &Connection, newest: EventId) -> Result<()> {
    if newest % BLOCK == 0 {
        let sql = "UPDATE sessions SET last_event = block.latest
                   FROM (SELECT session, max(id) AS latest FROM events WHERE id > ?1 GROUP BY session) AS block
                   WHERE sessions.id = block.session AND recorder IS NOT NULL";
        transaction.prepare_cached(sql)?.execute([newest - BLOCK])?;
    }
    Ok(())
}

/// The latest event of each session in the unfilled block. It must be read in the same
/// transaction as the sessions' rows.
pub(super) fn unindexed(snapshot: &Connection) -> Result<HashMap<SessionId, EventId>> {
    let sql = "SELECT session, id FROM events WHERE id > (SELECT max(id) FROM events) / ?1 * ?1 ORDER BY id";
    let mut statement = snapshot.prepare_cached(sql)?;
    statement.query_map([BLOCK], |row| Ok((SessionId(row.get(0)?), row.get(1)?)))?.collect()
}

/// When an event happened.
pub(super) fn time_of(connection: &Connection, event: EventId) -> Result<Timestamp> {
    let mut statement = connection.prepare_cached("SELECT time FROM events WHERE id = ?1")?;
    statement.query_one([event], |row| row.get(0)).map(|Millis(time)| time)
}

/// Which links a [`Chain`] follows back.
#[derive(Clone, Copy)]
pub(super) enum Route {
    /// One session's, as far as the event after this one, if any.
    Session { after: Option<EventId> },
    /// One game's, through every session that has had it.
    Game,
}

/// Linked events, oldest first, read a page at a time.
pub(super) struct Chain<'a> {
    connection: &'a Connection,
    route: Route,
    /// The last event of each page that is still to be read, the oldest on top.
    bookmarks: Vec<EventId>,
    /// The page in hand, the oldest on top.
    page: Vec<Timed>,
    /// How many events it has, and its resumed games had before.
    pub(super) length: usize,
}

impl<'a> Chain<'a> {
    /// The links lead backwards, so this goes through them once to find where each page ends. It
    /// gives up once its length is past `most`, and is then only the end of the chain.
    pub(super) fn new(
        connection: &'a Connection,
        route: Route,
        last: Option<EventId>,
        most: usize,
    ) -> Result<Self> {
        let mut chain =
            Self { connection, route, bookmarks: Vec::new(), page: Vec::new(), length: 0 };
        let mut next = last;
        while let Some(end) = next.filter(|_| chain.length <= most) {
            chain.bookmarks.push(end);
            next = chain.read_page(end)?;
            chain.length += chain.page.len();
            if let Route::Session { .. } = route {
                for earlier in chain.page.iter().filter_map(|timed| recalled_by(connection, timed))
                {
                    chain.length += earlier?.length;
                    if chain.length > most {
                        break;
                    }
                }
            }
        }
        chain.bookmarks.pop();
        Ok(chain)
    }

    /// A session's events, with each resumed game's earlier ones before the event that resumed it.
    pub(super) fn with_resumed_games(self) -> impl Iterator<Item = Result<Timed>> + 'a {
        let connection = self.connection;
        self.flat_map(move |timed| {
            let earlier = timed.as_ref().ok().and_then(|timed| recalled_by(connection, timed));
            earlier.into_iter().flatten_ok().map(Result::flatten).chain([timed])
        })
    }

    /// Reads the page that ends at `end`, and gives the event before it.
    fn read_page(&mut self, end: EventId) -> Result<Option<EventId>> {
        // One snapshot, or each look-up would take and release its own lock.
        let snapshot = self.connection.unchecked_transaction()?;
        let mut statement = snapshot.prepare_cached(
            "SELECT previous, time, event, session FROM events WHERE id = ?1 AND ifnull(previous, 0) < id",
        )?;
        self.page.clear();
        let mut next = Some(end);
        while let Some(id) = next.filter(|_| self.page.len() < PAGE) {
            if matches!(self.route, Route::Session { after } if next <= after) {
                return Ok(None);
            }
            let (previous, Millis(time), event, session) =
                statement.query_one([id], |row| row.try_into())?;
            let (route, mut timed) = (self.route, Timed::new(time, event));
            next = match (route, &timed.event) {
                (Route::Game, Event::Game { .. }) => None,
                (Route::Game, &Event::Resume { after, .. }) => Some(after.min(id - 1)),
                _ => previous,
            };
            if let Route::Game = route {
                if matches!(timed.event, Event::Login { .. } | Event::End { .. }) {
                    continue;
                }
                timed.session = Some(SessionId(session));
            }
            self.page.push(timed);
        }
        Ok(next)
    }
}

/// The earlier events of the game that an event resumes, if it does.
fn recalled_by<'a>(connection: &'a Connection, timed: &Timed) -> Option<Result<Chain<'a>>> {
    let Event::Resume { after, .. } = timed.event else { return None };
    Some(Chain::new(connection, Route::Game, Some(after), usize::MAX))
}

impl Iterator for Chain<'_> {
    type Item = Result<Timed>;

    fn next(&mut self) -> Option<Result<Timed>> {
        while self.page.is_empty() {
            let end = self.bookmarks.pop()?;
            if let Err(error) = self.read_page(end) {
                self.bookmarks.clear();
                self.page.clear();
                return Some(Err(error));
            }
        }
        self.page.pop().map(Ok)
    }
}

/// A time as the journal stores it.
pub(super) struct Millis(pub(super) Timestamp);

impl FromSql for Millis {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Timestamp::from_millisecond(value.as_i64()?).map(Self).map_err(FromSqlError::other)
    }
}

impl FromSql for Event {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map_err(FromSqlError::other)
    }
}
