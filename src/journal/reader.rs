//! Reads sessions, beside any number of writers.
//!
//! No transaction stays open while the caller holds a result. One that did, behind a pager, would
//! keep the write-ahead log from being reused.

use std::collections::HashMap;

use jiff::Timestamp;
use rusqlite::Connection;

use super::chain::{self, EventId, Millis};
use super::{DataFolder, Error, schema};
use crate::event::{Ending, Event, Record, SessionId, Timed};

/// How many sessions a listing looks up at a time.
const PAGE: i64 = 1024;

/// A read-only view of a journal.
#[derive(Debug)]
pub struct Reader {
    connection: Connection,
    folder: DataFolder,
}

/// A session as the journal holds it.
#[derive(Debug)]
pub struct Stored {
    /// The player's address, or `local`.
    pub peer: String,
    /// What happened.
    pub record: Record,
}

/// A row of the `sessions` table.
struct Header {
    id: SessionId,
    started: Timestamp,
    peer: String,
    recorder: String,
    last_event: Option<EventId>,
    /// The session has no ending, and its recorder is dead.
    interrupted: bool,
}

impl Reader {
    /// Opens the journal in `folder`. It never creates one.
    pub fn open(folder: &DataFolder) -> Result<Self, Error> {
        Ok(Self { connection: schema::open_to_read(&folder.journal())?, folder: folder.clone() })
    }

    /// One session, as far as it has come.
    pub fn session(&self, id: SessionId) -> Result<Stored, Error> {
        let header = self.page(id, 1)?.pop().filter(|header| header.id == id);
        self.load(header.ok_or(Error::NoSuchSession(id))?)
    }

    /// Calls `visit` with every session, newest first.
    pub fn each_session<E: From<Error>>(
        &self,
        mut visit: impl FnMut(Stored) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut newest = SessionId(i64::MAX);
        loop {
            let page = self.page(newest, PAGE)?;
            let Some(oldest) = page.last() else { return Ok(()) };
            newest = SessionId(oldest.id.0 - 1);
            page.into_iter().try_for_each(|header| visit(self.load(header)?))?;
        }
    }

    /// Up to `count` sessions, from `newest` down, each with its latest event.
    fn page(&self, newest: SessionId, count: i64) -> Result<Vec<Header>, Error> {
        let mut headers = self.headers(newest, count)?;
        let mut alive = HashMap::new();
        for header in headers.iter_mut().filter(|header| header.last_event.is_none()) {
            if !alive.contains_key(&header.recorder) {
                alive.insert(header.recorder.clone(), self.folder.is_alive(&header.recorder)?);
            }
            header.interrupted = !alive[&header.recorder];
        }
        // This comes after the look at the locks, so it sees the ending of a session whose
        // recorder has just stopped normally.
        let open = headers.iter().filter(|header| header.last_event.is_none());
        let latest = chain::latest_events(&self.connection, open.map(|h| h.id).collect())?;
        for header in &mut headers {
            header.last_event = header.last_event.or_else(|| latest.get(&header.id).copied());
        }
        Ok(headers)
    }

    fn headers(&self, newest: SessionId, count: i64) -> rusqlite::Result<Vec<Header>> {
        let sql = "SELECT id, started, peer, recorder, last_event FROM sessions
                   WHERE id <= ?1 ORDER BY id DESC LIMIT ?2";
        (self.connection.prepare_cached(sql)?)
            .query_map([newest.0, count], |row| {
                let (id, Millis(started), peer, recorder, last_event) = row.try_into()?;
                let id = SessionId(id);
                Ok(Header { id, started, peer, recorder, last_event, interrupted: false })
            })?
            .collect()
    }

    fn load(&self, header: Header) -> Result<Stored, Error> {
        let events = match header.last_event {
            Some(last) => chain::events_until(&self.connection, last)?,
            None => Vec::new(),
        };
        let mut record = Record { session: header.id, started: header.started, events };
        if header.interrupted && record.ending().is_none() {
            // The same ending that the next recorder to start will store.
            let time = record.events.last().map_or(record.started, |timed| timed.time);
            record.events.push(Timed { time, event: Event::End { ending: Ending::Interrupted } });
        }
        Ok(Stored { peer: header.peer, record })
    }
}
