//! The writing connection, and the transactions that it makes.

use jiff::Timestamp;
use rusqlite::{Connection, Transaction, TransactionBehavior, params};
use smallvec::SmallVec;

use super::chain::{self, EventId, Millis};
use super::folder::RecorderLock;
use super::{DataFolder, Error, schema};
use crate::event::{Ending, Event, SessionId};

/// A session's latest committed event.
#[derive(Clone, Copy, Debug)]
pub(super) struct Head {
    pub(super) session: SessionId,
    event: EventId,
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
    ends_session: bool,
}

impl Append {
    pub(super) fn new(place: Place, time: Timestamp, events: &[Event]) -> rusqlite::Result<Self> {
        let json = (events.iter().map(serde_json::to_string).collect::<Result<_, _>>())
            .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
        Ok(Self { place, time, json, ends_session: matches!(events, [.., Event::End { .. }]) })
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
        let _setup = folder.lock_for_setup()?;
        let connection = schema::open_to_write(&folder.journal())?;
        let mut store = Self { connection, lock: folder.lock_for_recorder()? };
        let endings = store.missing_endings(folder)?;
        store.commit(&endings)?;
        Ok(store)
    }

    /// Stores all of `group` and syncs it to disk, or stores none. Gives each session's new head.
    pub(super) fn commit<'a>(
        &mut self,
        group: impl IntoIterator<Item = &'a Append>,
    ) -> rusqlite::Result<Vec<Head>> {
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let heads = insert(&transaction, &self.lock.name, group)?;
        transaction.commit()?;
        Ok(heads)
    }

    fn missing_endings(&self, folder: &DataFolder) -> Result<Vec<Append>, Error> {
        let recorders: Vec<String> = (self.connection)
            .prepare("SELECT DISTINCT recorder FROM sessions WHERE last_event IS NULL")?
            .query_map([], |row| row.get(0))?
            .collect::<Result<_, _>>()?;
        let mut endings = Vec::new();
        for recorder in recorders {
            if !folder.is_alive(&recorder)? {
                endings.extend(self.interrupt(&recorder)?);
            }
        }
        Ok(endings)
    }

    /// An ending for each open session of a dead recorder, at the time of its latest event.
    fn interrupt(&self, recorder: &str) -> rusqlite::Result<Vec<Append>> {
        let sessions = (self.connection)
            .prepare("SELECT id FROM sessions WHERE recorder = ?1 AND last_event IS NULL")?
            .query_map([recorder], |row| row.get(0).map(SessionId))?
            .collect::<Result<_, _>>()?;
        let mut time_of = self.connection.prepare("SELECT time FROM events WHERE id = ?1")?;
        let ending = [Event::End { ending: Ending::Interrupted }];
        chain::latest_events(&self.connection, sessions)?
            .into_iter()
            .map(|(session, event)| {
                let Millis(time) = time_of.query_one([event], |row| row.get(0))?;
                Append::new(Place::After(Head { session, event }), time, &ending)
            })
            .collect()
    }
}

fn insert<'a>(
    transaction: &Transaction<'_>,
    recorder: &str,
    group: impl IntoIterator<Item = &'a Append>,
) -> rusqlite::Result<Vec<Head>> {
    let mut add_event = transaction.prepare_cached(
        "INSERT INTO events (session, previous, time, event) VALUES (?1, ?2, ?3, ?4)",
    )?;
    let insert_one = |append: &Append| {
        let time = append.time.as_millisecond();
        let (session, mut previous) = match &append.place {
            Place::After(head) => (head.session.0, Some(head.event)),
            Place::NewSession { peer } => {
                let sql = "INSERT INTO sessions (started, peer, recorder) VALUES (?1, ?2, ?3)";
                (transaction.prepare_cached(sql)?.insert(params![time, peer, recorder])?, None)
            }
        };
        for json in &append.json {
            previous = Some(add_event.insert(params![session, previous, time, json])?);
        }
        let event = previous.ok_or(rusqlite::Error::StatementChangedRows(0))?;
        if append.ends_session {
            let sql = "UPDATE sessions SET last_event = ?2 WHERE id = ?1";
            transaction.prepare_cached(sql)?.execute([session, event])?;
        }
        Ok(Head { session: SessionId(session), event })
    };
    group.into_iter().map(insert_one).collect()
}
