//! The chain of links through a session's events: finding its end, and following it.
//!
//! A session's row points to its latest event, but keeping that exact would dirty a page for every
//! player in every commit. So the rows are brought up to date only as each block of events fills,
//! and a reader looks through the unfilled block itself.

use std::collections::HashMap;

use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Result};

use crate::event::{Event, SessionId, Timed};

/// A row of the `events` table.
pub(super) type EventId = i64;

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

/// A stretch of one session's events, oldest first, read a page at a time.
pub(super) struct Chain<'a> {
    connection: &'a Connection,
    /// The event before the stretch, if any.
    after: Option<EventId>,
    /// The last event of each page that is still to be read, the oldest on top.
    bookmarks: Vec<EventId>,
    /// The page in hand, the oldest on top.
    page: Vec<Timed>,
    pub(super) length: usize,
}

impl<'a> Chain<'a> {
    /// The links lead backwards, so this goes through them once to find where each page ends.
    pub(super) fn new(
        connection: &'a Connection,
        after: Option<EventId>,
        last: Option<EventId>,
    ) -> Result<Self> {
        let mut chain =
            Self { connection, after, bookmarks: Vec::new(), page: Vec::new(), length: 0 };
        let mut next = last;
        while let Some(end) = next.filter(|_| next > after) {
            chain.bookmarks.push(end);
            next = chain.read_page(end)?;
            chain.length += chain.page.len();
        }
        chain.bookmarks.pop();
        Ok(chain)
    }

    /// Reads the page that ends at `end`, and gives the event before it.
    fn read_page(&mut self, end: EventId) -> Result<Option<EventId>> {
        // One snapshot, or each look-up would take and release its own lock.
        let snapshot = self.connection.unchecked_transaction()?;
        let mut statement = snapshot.prepare_cached(
            "SELECT previous, time, event FROM events WHERE id = ?1 AND ifnull(previous, 0) < id",
        )?;
        self.page.clear();
        let mut next = Some(end);
        while let Some(id) = next.filter(|_| next > self.after && self.page.len() < PAGE) {
            let (previous, Millis(time), event) =
                statement.query_one([id], |row| row.try_into())?;
            self.page.push(Timed::new(time, event));
            next = previous;
        }
        Ok(next)
    }
}

impl Iterator for Chain<'_> {
    type Item = Result<Timed>;

    fn next(&mut self) -> Option<Result<Timed>> {
        if self.page.is_empty() {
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
