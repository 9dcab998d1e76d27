//! The writing connection, and the transactions that it makes.

use std::sync::{Arc, OnceLock};

use jiff::Timestamp;
use rusqlite::{Connection, Transaction, params};
use tracing::error;

use super::guard::FileGuard;
use super::recorders::RecorderLock;
use super::transaction::transact;
use super::{CommitError, Conflict, DataFolder, Error, IndexUpdate, blocks, chain, open};
use crate::state::{Bookmark, Ending, Event, EventId, SessionId};

/// Where an event goes.
#[derive(Debug)]
pub(super) enum Target {
    NewSession { peer: String },
    After(Bookmark),
}

/// Events of one session that are ready to be stored.
#[derive(Debug)]
pub(super) struct Append {
    pub target: Target,
    pub time: Timestamp,
    pub events: Arc<[Event]>,
    pub updates: Vec<IndexUpdate>,
}

/// One process's way into the journal.
pub(super) struct Store {
    connection: Connection,
    /// It comes after the connection, so that it is dropped after it.
    guard: FileGuard,
    lock: RecorderLock,
    /// What became of the journal, once the open files are no longer it.
    pub(super) loss: Arc<OnceLock<Arc<str>>>,
}

/// For each append of a group, its last event, or else why nothing of it was stored.
pub(super) type Bookmarks = Vec<Result<Bookmark, Conflict>>;

impl Store {
    /// Opens or creates the journal, and closes the sessions that dead recorders left open.
    pub(super) fn open(folder: &DataFolder) -> Result<Self, Error> {
        let (mut connection, _setup) = open::to_write(folder)?;
        let lock = folder.lock_for_recorder()?;
        let endings = missing_endings(&connection, folder)?;
        transact(&mut connection, |transaction| insert(transaction, &lock.name, &endings))?;
        let guard = FileGuard::new(&folder.journal(), &connection)?;
        Ok(Self { connection, guard, lock, loss: Arc::default() })
    }

    /// The name of this process's lock.
    pub(super) fn recorder(&self) -> &str {
        &self.lock.name
    }

    /// Checks that the open files are still the journal. Once they are not, it saves what it can,
    /// and never stores anything again.
    pub(super) fn check(&mut self) -> Result<(), Arc<str>> {
        if self.loss.get().is_none()
            && let Err(loss) = self.guard.check()
        {
            let advice = self.guard.salvage(&self.connection, &loss);
            error!("{advice}");
            self.loss.get_or_init(|| advice.into());
        }
        self.known_loss()
    }

    fn known_loss(&self) -> Result<(), Arc<str>> {
        self.loss.get().cloned().map_or(Ok(()), Err)
    }

    /// Stores all of `group` and syncs it to disk, or stores none. The files must just have been
    /// [checked](Self::check).
    pub(super) fn commit<'a>(
        &mut self,
        group: impl IntoIterator<Item = &'a Append>,
    ) -> Result<Bookmarks, CommitError> {
        self.known_loss().map_err(CommitError::Lost)?;
        let bookmarks = transact(&mut self.connection, |it| insert(it, &self.lock.name, group));
        let is_sound = self.check();
        let bookmarks = bookmarks?;
        is_sound.map(|()| bookmarks).map_err(CommitError::LostMeanwhile)
    }

    /// How long the write-ahead log is, unless a checkpoint would do no good or the journal is lost.
    pub(super) fn pages_to_copy(&self) -> u32 {
        if self.loss.get().is_some() { 0 } else { self.guard.pages_to_copy() }
    }
}

fn missing_endings(connection: &Connection, folder: &DataFolder) -> Result<Vec<Append>, Error> {
    let mut endings = Vec::new();
    for recorder in recorders(connection)? {
        if !folder.is_alive(&recorder)? {
            endings.extend(interrupt(connection, &recorder)?);
        }
    }
    Ok(endings)
}

/// An ending for each open session of a dead recorder, at the time of its latest event.
fn interrupt(connection: &Connection, recorder: &str) -> Result<Vec<Append>, Error> {
    let snapshot = connection.unchecked_transaction()?;
    let latest = blocks::unindexed(&snapshot)?;
    let mut open = snapshot.prepare("SELECT id, last_event FROM sessions WHERE recorder = ?1")?;
    let open = open.query_map([recorder], |row| <(SessionId, Option<EventId>)>::try_from(row))?;
    open.map(|row| {
        let (session, indexed) = row?;
        let event = latest.get(&session).copied().or(indexed).unwrap_or_default();
        // A session whose last event is damaged must not keep the server from starting.
        let time = match chain::time_of(&snapshot, event) {
            Err(Error::DamagedEvent(_)) => Timestamp::now(),
            time => time?,
        };
        Ok(Append {
            target: Target::After(Bookmark { session, last_event: event }),
            time,
            events: [Event::End { ending: Ending::Interrupted }].into(),
            updates: Vec::new(),
        })
    })
    .collect()
}

/// The recorders that have sessions open.
pub(super) fn recorders(connection: &Connection) -> rusqlite::Result<Vec<String>> {
    let sql = "SELECT DISTINCT recorder FROM sessions WHERE recorder IS NOT NULL";
    connection.prepare_cached(sql)?.query_map([], |row| row.get(0))?.collect()
}

fn insert<'a>(
    transaction: &Transaction<'_>,
    recorder: &str,
    group: impl IntoIterator<Item = &'a Append>,
) -> rusqlite::Result<Bookmarks> {
    let mut add_event = transaction.prepare_cached(
        "INSERT INTO events (session, previous, time, event) VALUES (?1, ?2, ?3, ?4)",
    )?;
    let insert_one = |append: &Append| {
        for update in &append.updates {
            if let Some(conflict) = update.conflict(transaction)? {
                return Ok(Err(conflict));
            }
        }
        let time = append.time.as_millisecond();
        let (session, mut previous) = match &append.target {
            Target::After(latest) => (latest.session, Some(latest.last_event)),
            Target::NewSession { peer } => {
                let sql = "INSERT INTO sessions (started, peer, recorder) VALUES (?1, ?2, ?3)";
                let id = transaction.prepare_cached(sql)?.insert(params![time, peer, recorder])?;
                (SessionId(id), None)
            }
        };
        for update in &append.updates {
            update.store(transaction, session, previous, time)?;
        }
        for event in append.events.iter() {
            let event = add_event.insert(params![session, previous, time, event])?;
            blocks::index_block(transaction, event)?;
            previous = Some(event);
        }
        let event = previous.ok_or(rusqlite::Error::StatementChangedRows(0))?;
        if let [.., Event::End { .. }] = append.events[..] {
            let sql = "UPDATE sessions SET last_event = ?2, recorder = NULL WHERE id = ?1";
            transaction.prepare_cached(sql)?.execute((session, event))?;
        }
        Ok(Ok(Bookmark { session, last_event: event }))
    };
    group.into_iter().map(insert_one).collect()
}
