//! Finds a session's latest event.
//!
//! A session's row points to its latest event, but keeping that exact would dirty a page for every
//! player in every commit. So the rows are brought up to date only as each block of events fills,
//! and a reader looks through the unfilled block itself.

use std::collections::HashMap;

use rusqlite::{Connection, Result};

use crate::state::{EventId, SessionId};

/// How many events make a block.
pub(super) const BLOCK: EventId = 8192;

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
    statement.query_map([BLOCK], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
}
