//! The writing connection, and the transactions that it makes.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, ErrorCode, Transaction, params};
use smallvec::SmallVec;
use tracing::error;

use super::guard::Guard;
use super::recorders::RecorderLock;
use super::transaction::{WriteError, transact};
use super::{CommitError, DataFolder, Error, Note, blocks, chain, open};
use crate::event::{Ending, Event, EventId, SessionId};

/// A session's latest committed event.
#[derive(Clone, Copy, Debug)]
pub(super) struct Head {
    pub(super) session: SessionId,
    pub(super) event: EventId,
}

/// Where an event goes.
#[derive(Debug)]
pub(super) enum Place {
    NewSession { peer: String },
    After(Head),
}

/// Events of one session that are ready to be stored.
#[derive(Debug)]
pub(super) struct Append {
    place: Place,
    time: Timestamp,
    json: SmallVec<[String; 1]>,
    notes: Vec<Note>,
    ends_session: bool,
}

impl Append {
    pub(super) fn new(
        place: Place,
        time: Timestamp,
        events: &[Event],
        notes: Vec<Note>,
    ) -> rusqlite::Result<Self> {
        let json = (events.iter().map(serde_json::to_string).collect::<Result<_, _>>())
            .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
        Ok(Self {
            place,
            time,
            json,
            notes,
            ends_session: matches!(events, [.., Event::End { .. }]),
        })
    }
}

/// One process's way into the journal.
pub(super) struct Store {
    connection: Connection,
    /// It comes after the connection, so that it is dropped after it.
    guard: Guard,
    lock: RecorderLock,
    /// What became of the journal, once the open files are no longer it.
    pub(super) loss: Arc<OnceLock<Arc<str>>>,
}

/// Each session's new head, or `None` where a note was out of date and nothing of that session's
/// was stored.
pub(super) type Heads = Vec<Option<Head>>;

impl Store {
    /// Opens or creates the journal, and closes the sessions that dead recorders left open.
    pub(super) fn open(folder: &DataFolder) -> Result<Self, Error> {
        let (mut connection, _setup) = open::to_write(folder)?;
        let lock = folder.lock_for_recorder()?;
        let endings = missing_endings(&connection, folder)?;
        transact(&mut connection, |transaction| insert(transaction, &lock.name, &endings))?;
        Ok(Self { connection, guard: Guard::new(&folder.journal())?, lock, loss: Arc::default() })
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
        self.loss.get().cloned().map_or(Ok(()), Err)
    }

    /// Stores all of `group` and syncs it to disk, or stores none.
    pub(super) fn commit<'a>(
        &mut self,
        group: impl IntoIterator<Item = &'a Append>,
    ) -> Result<Heads, CommitError> {
        self.check().map_err(CommitError::Lost)?;
        let heads = transact(&mut self.connection, |it| insert(it, &self.lock.name, group))?;
        self.check().map_err(CommitError::LostMeanwhile)?;
        Ok(heads)
    }

    /// The same, unless it would have to wait for another process.
    pub(super) fn try_commit<'a>(
        &mut self,
        group: impl IntoIterator<Item = &'a Append>,
    ) -> Option<Result<Heads, CommitError>> {
        self.connection.busy_timeout(Duration::ZERO).ok()?;
        let heads = self.commit(group);
        let _ = self.connection.busy_timeout(open::BUSY_TIMEOUT);
        match &heads {
            Err(CommitError::Write(failure))
                if let WriteError::NotStored(cause) = &**failure
                    && cause.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) =>
            {
                None
            }
            _ => Some(heads),
        }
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
    let ending = [Event::End { ending: Ending::Interrupted }];
    let mut open = snapshot.prepare("SELECT id, last_event FROM sessions WHERE recorder = ?1")?;
    let open = open.query_map([recorder], |row| <(i64, Option<EventId>)>::try_from(row))?;
    open.map(|row| {
        let (session, indexed) = row.map(|(id, indexed)| (SessionId(id), indexed))?;
        let event = latest.get(&session).copied().or(indexed).unwrap_or_default();
        // A session whose last event is damaged must not keep the server from starting.
        let time = match chain::time_of(&snapshot, event) {
            Err(Error::DamagedEvent(_)) => Timestamp::now(),
            time => time?,
        };
        Ok(Append::new(Place::After(Head { session, event }), time, &ending, Vec::new())?)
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
) -> rusqlite::Result<Heads> {
    let mut add_event = transaction.prepare_cached(
        "INSERT INTO events (session, previous, time, event) VALUES (?1, ?2, ?3, ?4)",
    )?;
    let insert_one = |append: &Append| {
        for note in &append.notes {
            if !note.is_current(transaction)? {
                return Ok(None);
            }
        }
        let time = append.time.as_millisecond();
        let (session, mut previous) = match &append.place {
            Place::After(head) => (head.session.0, Some(head.event)),
            Place::NewSession { peer } => {
                let sql = "INSERT INTO sessions (started, peer, recorder) VALUES (?1, ?2, ?3)";
                (transaction.prepare_cached(sql)?.insert(params![time, peer, recorder])?, None)
            }
        };
        for note in &append.notes {
            note.store(transaction, SessionId(session), previous, time)?;
        }
        for json in &append.json {
            let event = add_event.insert(params![session, previous, time, json])?;
            blocks::index_block(transaction, event)?;
            previous = Some(event);
        }
        let event = previous.ok_or(rusqlite::Error::StatementChangedRows(0))?;
        if append.ends_session {
            let sql = "UPDATE sessions SET last_event = ?2, recorder = NULL WHERE id = ?1";
            transaction.prepare_cached(sql)?.execute([session, event])?;
        }
        Ok(Some(Head { session: SessionId(session), event }))
    };
    group.into_iter().map(insert_one).collect()
}
