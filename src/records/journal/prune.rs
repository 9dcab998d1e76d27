//! Deletes sessions from a journal, while others go on writing to it.

use std::collections::HashSet;
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rusqlite::Connection;

use super::transaction::transact;
use super::{DataFolder, Error, Reader, StoredSession, open};

/// How many rows one transaction looks at, so that a server waits only milliseconds for it.
const ROWS_AT_ONCE: usize = 4096;

/// The log can be emptied only while no one reads. Each try holds up writers for this long at most.
const ONE_TRY: Duration = Duration::from_millis(50);
const TRIES: usize = 600;

/// The fact that stands while a prune is unfinished. It holds the last event that may have to go.
pub(super) const UNFINISHED: &str = "pruning";

/// The tables whose rows go with their session.
pub(super) const INDEXES: [&str; 11] = [
    "logins",
    "predecessors",
    "guest_names",
    "handovers",
    "resumptions",
    "work",
    "former_work",
    "scores",
    "series_scores",
    "helped",
    "summaries",
];

impl Reader {
    /// Takes out of `doomed` the sessions that must stay: those that hold the work of a student on
    /// the roster, and those that a staying session's record draws on.
    pub(crate) fn spare(&self, doomed: &mut Vec<StoredSession>) -> Result<(), Error> {
        let mut going: HashSet<i64> = doomed.iter().map(|session| session.id.0).collect();
        let sql =
            "SELECT games.session FROM students JOIN
                       (SELECT student, session FROM work UNION SELECT student, session FROM former_work) AS games
                   ON id = student WHERE code_hash NOT NULL";
        for session in self.connection.prepare(sql)?.query_map([], |row| row.get(0))? {
            going.remove(&session?);
        }
        let mut links = self.connection.prepare("SELECT session, earlier FROM resumptions")?;
        let links = links.query_map([], |row| <(i64, i64)>::try_from(row))?;
        let earlier = links.process_results(|links| links.into_group_map())?;
        let mut staying = earlier.keys().filter(|session| !going.contains(session)).collect_vec();
        while let Some(session) = staying.pop() {
            staying
                .extend(earlier.get(session).into_iter().flatten().filter(|it| going.remove(it)));
        }
        doomed.retain(|session| going.contains(&session.id.0));
        Ok(())
    }
}

/// Deletes sessions that have ended, and leaves no trace of them in the journal's files. Their ids
/// are never used again.
///
/// The sessions go first, so that none is ever half there. If this is stopped part-way, the next
/// call finishes it, even with no sessions of its own.
pub(crate) fn prune(folder: &DataFolder, sessions: &[StoredSession]) -> Result<(), Error> {
    prune_through(&mut open::to_write(folder)?.0, sessions)
}

pub(super) fn prune_through(
    connection: &mut Connection,
    sessions: &[StoredSession],
) -> Result<(), Error> {
    let unfinished = "SELECT max(CAST(value AS INTEGER)) FROM facts WHERE name = ?1";
    let unfinished: Option<i64> =
        connection.query_one(unfinished, [UNFINISHED], |row| row.get(0))?;
    let Some(last) = sessions.iter().filter_map(|it| it.last_event).chain(unfinished).max() else {
        return Ok(());
    };
    briefly(connection, |transaction| {
        transaction.execute("REPLACE INTO facts VALUES (?1, ?2)", (UNFINISHED, last.to_string()))
    })?;
    connection.pragma_update(None, "secure_delete", true)?;
    for batch in sessions.chunks(ROWS_AT_ONCE) {
        briefly(connection, |transaction| {
            let mut delete = transaction.prepare("DELETE FROM sessions WHERE id = ?1")?;
            let mut ended = batch.iter().filter(|session| !session.is_open());
            ended.try_for_each(|session| delete.execute([session.id.0]).map(drop))
        })?;
    }
    for table in INDEXES {
        let sql = format!("DELETE FROM {table} WHERE session NOT IN (SELECT id FROM sessions)");
        briefly(connection, |transaction| transaction.execute(&sql, []))?;
    }
    let first: Option<i64> =
        connection.query_one("SELECT min(id) FROM events", [], |row| row.get(0))?;
    for from in (first.unwrap_or(1)..=last).step_by(ROWS_AT_ONCE) {
        let sql = "DELETE FROM events WHERE id >= ?1 AND id < ?2 AND session NOT IN (SELECT id FROM sessions)";
        briefly(connection, |transaction| {
            transaction.execute(sql, [from, from + ROWS_AT_ONCE as i64])
        })?;
    }
    scrub(connection).map_err(Error::NotScrubbed)?;
    connection.busy_timeout(open::BUSY_TIMEOUT)?;
    briefly(connection, |it| it.execute("DELETE FROM facts WHERE name = ?1", [UNFINISHED]))
}

/// SQLite leaves old copies of a row in the unused parts of its pages, and in the log. So the
/// journal is rewritten, and then the log is emptied.
fn scrub(connection: &Connection) -> Result<(), String> {
    let is_scrubbed = || -> rusqlite::Result<bool> {
        connection.execute_batch("VACUUM")?;
        connection.busy_timeout(ONE_TRY)?;
        for _ in 0..TRIES {
            let is_busy: bool =
                connection.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
            if !is_busy {
                return Ok(true);
            }
            thread::sleep(ONE_TRY);
        }
        Ok(false)
    };
    match is_scrubbed() {
        Ok(true) => Ok(()),
        Ok(false) => Err("a backup or another program is reading it".into()),
        Err(cause) => Err(cause.to_string()),
    }
}

/// Commits some work, then rests for longer than it took. SQLite's lock is not fair, and without
/// the rest a server would never get it.
fn briefly<T>(
    connection: &mut Connection,
    work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
) -> Result<(), Error> {
    let began = transact(connection, |transaction| {
        let began = Instant::now();
        work(transaction).map(|_| began)
    })?;
    thread::sleep(2 * began.elapsed());
    Ok(())
}
