//! Reads sessions, beside any number of writers.
//!
//! No transaction stays open while the caller holds a result. One that did, behind a pager, would
//! keep the write-ahead log from being reused.

use std::collections::HashMap;
use std::iter;

use itertools::Itertools;
use jiff::Timestamp;
use rayon::prelude::*;
use rusqlite::{Connection, Params};

use super::columns::Millis;
use super::{DataFolder, Error, Journal, blocks, chain, open};
use crate::state::{Ending, Event, EventId, SessionId, StudentId};

/// How many sessions a listing looks up at first, and at most. Most listings stop early.
const FIRST_PAGE: i64 = 64;
const LARGEST_PAGE: i64 = 4096;

/// A read-only view of a journal.
#[derive(Debug)]
pub(crate) struct Reader {
    pub(super) connection: Connection,
    pub(super) folder: DataFolder,
}

/// A session as it stood when it was looked up.
#[derive(Clone, Debug)]
pub(crate) struct StoredSession {
    /// Its id.
    pub id: SessionId,
    /// When it began.
    pub started: Timestamp,
    /// The player's address, or `local`.
    pub peer: String,
    /// The id of the student who logged in to it.
    pub student: Option<StudentId>,
    pub(super) last_event: Option<EventId>,
    liveness: Liveness,
    recorder: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Liveness {
    Open,
    Ended,
    /// It has no ending, and its recorder is dead.
    Abandoned,
}

impl StoredSession {
    /// Whether it was still going on.
    pub(crate) fn is_open(&self) -> bool {
        self.liveness == Liveness::Open
    }

    /// Whether its last event has been stored.
    pub(crate) fn has_ended(&self) -> bool {
        self.liveness == Liveness::Ended
    }

    pub(super) fn is_abandoned(&self) -> bool {
        self.liveness == Liveness::Abandoned
    }

    /// Whether it was still going on, in another process than `journal`'s.
    pub(crate) fn is_open_beside(&self, journal: &Journal) -> bool {
        self.is_open() && self.recorder.as_deref() != Some(journal.recorder())
    }
}

impl Reader {
    /// Opens the journal in `folder`. It never creates one.
    pub(crate) fn open(folder: &DataFolder) -> Result<Self, Error> {
        open::check_files(folder)?;
        Self::reopen(folder)
    }

    /// The same, for a process that has the journal open already.
    pub(crate) fn reopen(folder: &DataFolder) -> Result<Self, Error> {
        Ok(Self { connection: open::to_read(folder)?, folder: folder.clone() })
    }

    /// The connection, for the course to read its own tables through.
    pub(crate) fn connection(&self) -> &Connection {
        &self.connection
    }

    /// Maps `items` in order on every core, each thread with a reader of its own.
    pub(crate) fn in_parallel<T: Sync, U: Send, E: From<Error> + Send>(
        &self,
        items: &[T],
        work: impl Fn(&Self, &T) -> Result<U, E> + Sync,
    ) -> Result<Vec<U>, E> {
        /// The fewest items that are worth opening a reader for.
        const FEWEST: usize = 32;
        let folder = &self.folder;
        let results = items.par_iter().with_min_len(FEWEST).map_init(
            || None,
            |reader, item| match reader {
                Some(reader) => work(reader, item),
                None => work(reader.insert(Self::reopen(folder)?), item),
            },
        );
        results.collect()
    }

    /// Looks up one session.
    pub(crate) fn find(&self, id: SessionId) -> Result<StoredSession, Error> {
        self.find_all([id])?.pop().ok_or(Error::NoSuchSession(id))
    }

    /// Looks up those of these sessions that exist, oldest first.
    pub(crate) fn find_all(
        &self,
        ids: impl IntoIterator<Item = SessionId>,
    ) -> Result<Vec<StoredSession>, Error> {
        let ids = serde_json::json!(ids.into_iter().collect_vec()).to_string();
        self.read_sessions("id IN (SELECT value FROM json_each(?1)) ORDER BY id", [ids])
    }

    /// Every session, newest first.
    pub(crate) fn sessions(&self) -> impl Iterator<Item = Result<StoredSession, Error>> {
        let mut next = Some((SessionId(i64::MAX), FIRST_PAGE));
        let pages = iter::from_fn(move || {
            let (newest, count) = next.take()?;
            let page = self.read_sessions("id <= ?1 ORDER BY id DESC LIMIT ?2", [newest.0, count]);
            if let Ok([.., oldest]) = page.as_deref() {
                next = Some((SessionId(oldest.id.0 - 1), LARGEST_PAGE.min(count * 4)));
            }
            Some(page)
        });
        pages.flatten_ok()
    }

    /// When a session's latest event happened.
    pub(crate) fn last_active(&self, session: &StoredSession) -> Result<Timestamp, Error> {
        let time = session.last_event.map(|event| chain::time_of(&self.connection, event));
        Ok(time.transpose()?.unwrap_or(session.started))
    }

    /// How a session ended, if its record says.
    pub(crate) fn ending(&self, session: &StoredSession) -> Result<Option<Ending>, Error> {
        let last = session.last_event.map(|id| self.event(id)).transpose()?.flatten();
        Ok(if let Some(Event::End { ending }) = last { Some(ending) } else { None })
    }

    pub(super) fn read_sessions(
        &self,
        which: &str,
        values: impl Params,
    ) -> Result<Vec<StoredSession>, Error> {
        // The locks are looked at first. A recorder that is dead by now has stored all that it
        // will.
        let mut is_alive = HashMap::new();
        for recorder in super::store::recorders(&self.connection)? {
            is_alive.insert(recorder.clone(), self.folder.is_alive(&recorder)?);
        }
        let snapshot = self.connection.unchecked_transaction()?;
        let sql = format!(
            "SELECT id, started, peer, recorder, last_event, student
                   FROM sessions LEFT JOIN logins ON session = id WHERE {which}"
        );
        let mut page: Vec<_> = (snapshot.prepare_cached(&sql)?)
            .query_map(values, |row| {
                let (id, Millis(started), peer, recorder, last_event, student) = row.try_into()?;
                let liveness =
                    match Option::<String>::as_ref(&recorder).map(|name| is_alive.get(name)) {
                        None => Liveness::Ended,
                        Some(Some(false)) => Liveness::Abandoned,
                        Some(_) => Liveness::Open,
                    };
                Ok(StoredSession { id, started, peer, student, last_event, liveness, recorder })
            })?
            .try_collect()?;
        if !page.iter().all(StoredSession::has_ended) {
            let latest = blocks::unindexed(&snapshot)?;
            for session in page.iter_mut().filter(|session| !session.has_ended()) {
                session.last_event = latest.get(&session.id).copied().or(session.last_event);
            }
        }
        Ok(page)
    }
}
