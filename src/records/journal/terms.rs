//! Terms that have ended. Each is a data folder of its own, inside the one that it ended in.

use std::fs::DirBuilder;
use std::os::unix::fs::DirBuilderExt;

use itertools::Itertools;
use rusqlite::Connection;

use super::folder::{PRIVATE_FOLDER, at};
use super::transaction::transact;
use super::{DataFolder, Error, HOST_KEY, LAST_PORTS, backup, open};

const TERMS: &str = "terms";
const LONGEST_NAME: usize = 64;

impl DataFolder {
    /// The terms that have ended here, each after its name.
    pub(crate) fn terms(&self) -> Result<Vec<(String, Self)>, Error> {
        let folders = self.inner(TERMS).entries_named("").into_iter();
        let terms = folders.map(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            Ok((name, Self::new(path)?))
        });
        terms.filter_ok(|(_, term)| term.journal().exists()).collect()
    }

    /// The one of this name.
    pub(crate) fn term(&self, name: &str) -> Result<Self, Error> {
        let found = self.terms()?.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, term)| term).ok_or_else(|| Error::NoSuchTerm(name.into()))
    }
}

/// Copies the journal to a folder for the term `name`, which this gives, and then empties it.
///
/// The host key stays, or every student's `ssh` would refuse to connect. Sessions are numbered on.
pub(crate) fn end_term(folder: &DataFolder, name: &str) -> Result<DataFolder, Error> {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || " .-_".contains(c));
    if !is_plain || !name.starts_with(char::is_alphanumeric) || name.chars().count() > LONGEST_NAME
    {
        return Err(Error::TermName);
    }
    if folder.term(name).is_ok() {
        return Err(Error::TermExists(name.into()));
    }
    let _server_lock = folder.lock_for_server()?;
    let (mut connection, _setup_lock) = open::to_write(folder)?;
    if folder.has_recorder()? {
        return Err(Error::InUse(folder.path().into()));
    }
    let term = folder.inner(TERMS).inner(name);
    let path = term.path();
    DirBuilder::new().recursive(true).mode(PRIVATE_FOLDER).create(path).map_err(at(path))?;
    backup::copy(&connection, &term.journal())?;
    path.ancestors().skip(1).take(2).try_for_each(backup::sync_folder)?;

    transact(&mut connection, |journal| empty(journal))?;
    connection.execute_batch("VACUUM")?;
    Ok(term)
}

fn empty(journal: &Connection) -> rusqlite::Result<()> {
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('facts', 'sqlite_sequence')";
    let tables: Vec<String> =
        journal.prepare(sql)?.query_map([], |row| row.get(0))?.try_collect()?;
    for table in tables {
        journal.execute(&format!("DELETE FROM \"{table}\""), [])?;
    }
    journal
        .execute("DELETE FROM facts WHERE name NOT IN (?1, ?2)", [HOST_KEY, LAST_PORTS])
        .map(drop)
}
