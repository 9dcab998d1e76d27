//! Changes to the tables that no session writes: the course's own, and the named facts.

use itertools::Itertools;
use rusqlite::{Connection, OptionalExtension, Params};

use super::transaction::transact;
use super::{DataFolder, Error, Reader, open};

/// The fact that holds the SSH host key.
pub(crate) const HOST_KEY: &str = "ssh_host_key";

/// The fact that holds the latest server's ports.
pub(crate) const LAST_PORTS: &str = "ports";

/// Stores a fact, unless there is one of that name.
pub(super) const ADD_FACT: &str = "INSERT OR IGNORE INTO facts VALUES (?1, ?2)";

/// A connection that writes beside any number of recorders.
#[derive(Debug)]
pub(crate) struct TableWriter(pub(super) Reader);

impl TableWriter {
    /// Opens or creates the journal in `folder`.
    pub(crate) fn open(folder: &DataFolder) -> Result<Self, Error> {
        let (connection, _setup) = open::to_write(folder)?;
        Ok(Self(Reader { connection, folder: folder.clone() }))
    }

    /// What is there now.
    pub(crate) fn reader(&self) -> &Reader {
        &self.0
    }

    /// Runs a statement for each of `rows`, in one synced transaction.
    pub(crate) fn write(
        &mut self,
        sql: &str,
        rows: impl IntoIterator<Item: Params>,
    ) -> Result<(), Error> {
        self.transact(|transaction| {
            let mut statement = transaction.prepare_cached(sql)?;
            rows.into_iter().try_for_each(|row| statement.execute(row).map(drop))
        })
    }

    /// Does `work` in one synced transaction.
    pub(crate) fn transact<T>(
        &mut self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        Ok(transact(&mut self.0.connection, |transaction| work(transaction))?)
    }

    /// Gives each text in a table's column the words that `reword` makes of it, if it makes any.
    pub(crate) fn reword(
        &mut self,
        table: &str,
        column: &str,
        reword: impl Fn(&str) -> Option<String>,
    ) -> Result<(), Error> {
        let sql = format!("SELECT DISTINCT {column} FROM {table}");
        let texts: Vec<String> =
            self.0.connection.prepare(&sql)?.query_map([], |row| row.get(0))?.try_collect()?;
        let changes = texts.iter().filter_map(|text| Some((text, reword(text)?)));
        self.write(&format!("UPDATE {table} SET {column} = ?2 WHERE {column} = ?1"), changes)
    }

    /// Stores a fact, in place of any of that name.
    pub(crate) fn set_fact(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.write("REPLACE INTO facts VALUES (?1, ?2)", [(name, value)])
    }

    /// Stores a fact unless there is one of that name, and gives the one that stands.
    pub(crate) fn fact_or(&mut self, name: &str, value: &str) -> Result<String, Error> {
        self.write(ADD_FACT, [(name, value)])?;
        Ok(self.0.fact(name)?.unwrap_or_else(|| value.into()))
    }
}

impl Reader {
    /// The fact of this name.
    pub(crate) fn fact(&self, name: &str) -> Result<Option<String>, Error> {
        Ok(fact(&self.connection, name)?)
    }
}

pub(super) fn fact(journal: &Connection, name: &str) -> rusqlite::Result<Option<String>> {
    let sql = "SELECT value FROM facts WHERE name = ?1";
    journal.query_one(sql, [name], |row| row.get(0)).optional()
}
