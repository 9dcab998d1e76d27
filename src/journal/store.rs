//! The writing connection, and the transactions that it makes.

use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior, params};
use smallvec::SmallVec;

use super::chain;
use super::folder::RecorderLock;
use super::{DataFolder, Error, Note, schema};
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
    lock: RecorderLock,
}

impl Store {
    /// Opens or creates the journal, and closes the sessions that dead recorders left open.
    pub(super) fn open(folder: &DataFolder) -> Result<Self, Error> {
        let (connection, _setup) = schema::set_up(folder)?;
        let mut store = Self { connection, lock: folder.lock_for_recorder()? };
        let endings = store.missing_endings(folder)?;
        store.commit(&endings)?;
        Ok(store)
    }

    /// The name of this process's lock.
    pub(super) fn recorder(&self) -> &str {
        &self.lock.name
    }

    /// Stores all of `group` and syncs it to disk, or stores none. Gives each session's new head,
    /// or `None` where a note was out of date, and nothing of that session's was stored.
    pub(super) fn commit<'a>(
        &mut self,
        group: impl IntoIterator<Item = &'a Append>,
    ) -> rusqlite::Result<Vec<Option<Head>>> {
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let heads = insert(&transaction, &self.lock.name, group)?;
        transaction.commit()?;
        Ok(heads)
    }

    /// The same, unless it would have to wait for another process.
    pub(super) fn try_commit<'a>(
        &mut self,
        group: impl IntoIterator<Item = &'a Append>,
    ) -> Option<rusqlite::Result<Vec<Option<Head>>>> {
        self.connection.busy_timeout(Duration::ZERO).ok()?;
        let heads = self.commit(group);
        let _ = self.connection.busy_timeout(schema::BUSY_TIMEOUT);
        Some(heads).filter(|heads| {
            !heads
                .as_ref()
                .is_err_and(|error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy))
        })
    }

    fn missing_endings(&self, folder: &DataFolder) -> Result<Vec<Append>, Error> {
        let mut endings = Vec::new();
        for recorder in recorders(&self.connection)? {
            if !folder.is_alive(&recorder)? {
                endings.extend(self.interrupt(&recorder)?);
            }
        }
        Ok(endings)
    }

    /// An ending for each open session of a dead recorder, at the time of its latest event.
    fn interrupt(&self, recorder: &str) -> rusqlite::Result<Vec<Append>> {
        let snapshot = self.connection.unchecked_transaction()?;
        let latest = chain::unindexed(&snapshot)?;
        let ending = [Event::End { ending: Ending::Interrupted }];
        (snapshot.prepare("SELECT id, last_event FROM sessions WHERE recorder = ?1")?)
            .query_map([recorder], |row| {
                let session = SessionId(row.get(0)?);
                let event = latest.get(&session).map_or_else(|| row.get(1), |&event| Ok(event))?;
                Append::new(
                    Place::After(Head { session, event }),
                    chain::time_of(&snapshot, event)?,
                    &ending,
                    Vec::new(),
                )
            })?
            .collect()
    }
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
) -> rusqlite::Result<Vec<Option<Head>>> {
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
            note.store(transaction, SessionId(session), previous)?;
        }
        for json in &append.json {
            let event = add_event.insert(params![session, previous, time, json])?;
            chain::index_block(transaction, event)?;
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
