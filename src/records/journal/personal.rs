//! All that a journal holds about one student: to give it to them, and to erase it.

use itertools::Itertools;
use jiff::Timestamp;
use rusqlite::types::ValueRef;
use serde_json::{Map, Value, json};

use super::chain::Walk;
use super::prune::{INDEXES, UNFINISHED, prune_through};
use super::{Error, Reader, StoredSession, TableWriter};
use crate::state::{SessionId, StudentId, TimedEvent};

/// The tables whose rows go with the student that they name, beside those that go with a session.
const BY_STUDENT: [&str; 11] = [
    "sections",
    "former_sections",
    "former_names",
    "nicknames",
    "overrides",
    "disclosures",
    "work",
    "former_work",
    "series_scores",
    "extensions",
    "staff_log",
];

/// The columns of those that hold a time.
const TIMES: [&str; 5] = ["time", "deadline", "opens", "first", "last"];

/// The sessions that the student `?1` logged in to, and those of the guest who they were before.
const SESSIONS: &str = "
    WITH RECURSIVE own(id) AS (
        SELECT session FROM logins WHERE student = ?1
        UNION SELECT session FROM handovers JOIN own ON successor = id
    ) SELECT id FROM own";

impl Reader {
    /// A student's sessions, oldest first.
    pub(crate) fn sessions_of(&self, student: &StudentId) -> Result<Vec<StoredSession>, Error> {
        let mut statement = self.connection.prepare_cached(SESSIONS)?;
        let ids: Vec<SessionId> =
            statement.query_map([student], |row| row.get(0))?.try_collect()?;
        self.find_all(ids)
    }

    /// What happened in a session itself, in order.
    pub(crate) fn own_events(&self, session: &StoredSession) -> Result<Vec<TimedEvent>, Error> {
        let mut walk = Walk::of_session(&self.connection, session.id, usize::MAX);
        let all = walk.since_floor(session.last_event)?;
        walk.events(all).collect()
    }

    /// Each table's rows that are about a student, as objects. A table that has none is left out.
    pub(crate) fn rows_about(&self, student: &StudentId) -> Result<Map<String, Value>, Error> {
        let of_sessions = format!("session IN ({SESSIONS})");
        let by_session = INDEXES.iter().filter(|it| !BY_STUDENT.contains(it));
        let tables = BY_STUDENT.iter().map(|table| (table, "student = ?1"));
        let mut found = Map::new();
        for (table, which) in tables.chain(by_session.map(|table| (table, &*of_sessions))) {
            let mut statement =
                self.connection.prepare(&format!("SELECT * FROM {table} WHERE {which}"))?;
            let rows: Vec<_> = statement.query_map([student], as_object)?.try_collect()?;
            if !rows.is_empty() {
                found.insert((*table).into(), rows.into());
            }
        }
        Ok(found)
    }
}

impl TableWriter {
    /// Deletes a student with their sessions, none of which may be going on, and leaves no trace of
    /// them in the journal's files. If this is stopped part-way, [`Self::finish_erasing`] ends it.
    pub(crate) fn erase(&mut self, student: &StudentId) -> Result<(), Error> {
        self.0.connection.pragma_update(None, "secure_delete", true)?;
        self.transact(|journal| {
            let sql = "REPLACE INTO facts SELECT ?1, ifnull(max(id), 0) FROM events";
            journal.execute(sql, [UNFINISHED])?;
            journal
                .execute(&format!("DELETE FROM sessions WHERE id IN ({SESSIONS})"), [student])?;
            for table in BY_STUDENT {
                journal.execute(&format!("DELETE FROM {table} WHERE student = ?1"), [student])?;
            }
            journal.execute("DELETE FROM students WHERE id = ?1", [student]).map(drop)
        })?;
        self.finish_erasing()
    }

    /// Does whatever an erasure or a prune has left undone.
    pub(crate) fn finish_erasing(&mut self) -> Result<(), Error> {
        prune_through(&mut self.0.connection, &[])
    }
}

fn as_object(row: &rusqlite::Row<'_>) -> rusqlite::Result<Map<String, Value>> {
    let columns = row.as_ref().column_names().enumerate();
    let fields = columns.map(|(index, name)| {
        let value = match row.get_ref(index)? {
            ValueRef::Integer(millis) if TIMES.contains(&name) => {
                json!(Timestamp::from_millisecond(millis).ok().filter(|_| millis > 0))
            }
            ValueRef::Integer(number) => json!(number),
            other => json!(other.as_str_or_null()?),
        };
        Ok((name.into(), value))
    });
    fields.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::journal::DataFolder;

    #[test]
    fn every_table_that_could_be_about_a_student_is_known_here() {
        let folder = tempfile::TempDir::new().unwrap();
        let tables = TableWriter::open(&DataFolder::new(folder.path()).unwrap()).unwrap();
        let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY 1";
        let mut statement = tables.0.connection.prepare(sql).unwrap();
        let names = statement.query_map([], |row| row.get::<_, String>(0)).unwrap().flatten();
        let others = names.filter(|it| !BY_STUDENT.iter().chain(&INDEXES).contains(&&**it));
        assert_eq!(
            others.format(" ").to_string(),
            "assistants begun events facts passes sessions sqlite_sequence students versions"
        );
    }
}
