//! The chain of links through a session's events: finding its end, and following it back.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Result};

use crate::event::{Event, SessionId, Timed};

/// A row of the `events` table.
pub(super) type EventId = i64;

/// The latest event of each of these open sessions.
///
/// Nothing points to it, so it is found by scanning back from the newest event of all. That is
/// quick while sessions are active, and one scan serves any number of them.
pub(super) fn latest_events(
    connection: &Connection,
    mut sessions: HashSet<SessionId>,
) -> Result<HashMap<SessionId, EventId>> {
    let mut statement =
        connection.prepare_cached("SELECT session, id FROM events ORDER BY id DESC")?;
    let mut rows = statement.query([])?;
    let mut latest = HashMap::new();
    while !sessions.is_empty()
        && let Some(row) = rows.next()?
    {
        if let Some(session) = sessions.take(&SessionId(row.get(0)?)) {
            latest.insert(session, row.get(1)?);
        }
    }
    Ok(latest)
}

/// The events that lead up to and include `last`, oldest first.
pub(super) fn events_until(connection: &Connection, last: EventId) -> Result<Vec<Timed>> {
    // One snapshot, or each look-up would take and release its own lock.
    let snapshot = connection.unchecked_transaction()?;
    let mut statement = snapshot.prepare_cached(
        "SELECT previous, time, event FROM events WHERE id = ?1 AND ifnull(previous, 0) < id",
    )?;
    let (mut events, mut next) = (Vec::new(), Some(last));
    while let Some(id) = next {
        let (previous, Millis(time), event) = statement.query_one([id], |row| row.try_into())?;
        events.push(Timed { time, event });
        next = previous;
    }
    events.reverse();
    Ok(events)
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
