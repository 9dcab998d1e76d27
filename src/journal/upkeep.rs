//! Copying a journal, and deleting from one, while others go on writing to it.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;
use std::thread;
use std::time::Instant;

use itertools::Itertools;
use rusqlite::{Connection, TransactionBehavior};

use super::folder::at;
use super::{DataFolder, Error, Listing, Reader, schema};

/// How many rows one transaction looks at, so that a server waits only milliseconds for it.
const ROWS_AT_ONCE: usize = 4096;

impl Reader {
    /// Copies one snapshot of the journal to a new file, private to its owner. The file appears
    /// only when it is whole and on disk.
    pub fn back_up(&self, path: &Path) -> Result<(), Error> {
        if path.exists() {
            return Err(Error::Exists(path.into()));
        }
        let whole_path = std::path::absolute(path).map_err(at(path))?;
        let folder = whole_path.parent().unwrap_or(&whole_path);
        let copy = tempfile::NamedTempFile::new_in(folder).map_err(at(folder))?;
        self.connection.execute("VACUUM INTO ?1", [copy.path().to_string_lossy()])?;
        copy.as_file().sync_all().map_err(at(path))?;
        copy.persist_noclobber(path).map_err(|failure| at(path)(failure.error))?;
        File::open(folder).and_then(|folder| folder.sync_all()).map_err(at(folder))
    }

    /// Takes out of `doomed` the sessions that must stay: those that hold the work of a student on
    /// the roster, and those that a staying session's record draws on.
    pub fn spare(&self, doomed: &mut Vec<Listing>) -> Result<(), Error> {
        let mut going: HashSet<i64> = doomed.iter().map(|session| session.id.0).collect();
        let sql =
            "SELECT work.session FROM work JOIN students ON id = student WHERE code_hash NOT NULL";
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

/// Deletes sessions that have ended, and all their events. Their ids are never used again.
///
/// The sessions go first, so that none is ever half there. If this is stopped part-way, the next
/// call removes the events that were left.
pub fn prune(folder: &DataFolder, sessions: &[Listing]) -> Result<(), Error> {
    let (mut connection, _) = schema::set_up(folder)?;
    connection.pragma_update(None, "secure_delete", true)?;
    for batch in sessions.chunks(ROWS_AT_ONCE) {
        briefly(&mut connection, |transaction| {
            let mut delete = transaction.prepare("DELETE FROM sessions WHERE id = ?1")?;
            let mut ended = batch.iter().filter(|session| !session.is_open());
            ended.try_for_each(|session| delete.execute([session.id.0]).map(drop))
        })?;
    }
    for table in ["logins", "handovers", "resumptions", "work", "scores"] {
        let sql = format!("DELETE FROM {table} WHERE session NOT IN (SELECT id FROM sessions)");
        briefly(&mut connection, |transaction| transaction.execute(&sql, []))?;
    }
    let first: Option<i64> =
        connection.query_one("SELECT min(id) FROM events", [], |row| row.get(0))?;
    let last = sessions.iter().filter_map(|session| session.last_event).max();
    for from in (first.unwrap_or(1)..=last.unwrap_or(0)).step_by(ROWS_AT_ONCE) {
        let sql = "DELETE FROM events WHERE id >= ?1 AND id < ?2 AND session NOT IN (SELECT id FROM sessions)";
        briefly(&mut connection, |transaction| {
            transaction.execute(sql, [from, from + ROWS_AT_ONCE as i64])
        })?;
    }
    Ok(())
}

/// Commits some work, then rests for longer than it took. SQLite's lock is not fair, and without
/// the rest a server would never get it.
fn briefly<T>(
    connection: &mut Connection,
    work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let began = Instant::now();
    work(&transaction)?;
    transaction.commit()?;
    thread::sleep(2 * began.elapsed());
    Ok(())
}
