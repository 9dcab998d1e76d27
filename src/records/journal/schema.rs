//! Checks whose file a journal is, and keeps its schema current.

use std::path::Path;

use rusqlite::{Connection, ErrorCode};

use super::Error;
use super::transaction::transact;

/// Schema version N is the first N of these. Never change one that has been released. The first
/// release wrote version 2, so 1 is only a place in the numbering.
const MIGRATIONS: [&str; 4] =
    ["", include_str!("schema-2.sql"), include_str!("schema-3.sql"), include_str!("schema-4.sql")];

/// Marks the file as ours.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"grid");

/// Checks that the file at `path` is a journal that this gridhall can read. An older one is not
/// changed: the connection gets empty tables of its own in place of those that it lacks.
pub(super) fn recognize(connection: &Connection, path: &Path) -> Result<(), Error> {
    let identity = connection.query_one(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| <(i32, u32, i64)>::try_from(row),
    );
    match identity {
        Ok((0 | APPLICATION_ID, 0, 0)) => Err(Error::Missing(path.into())),
        Ok((APPLICATION_ID, ..2, _)) => Err(Error::TooOld(path.into())),
        Ok((APPLICATION_ID, version, _)) => {
            let lacking = MIGRATIONS.get(version as usize..);
            for tables in lacking.ok_or(Error::TooNew { path: path.into(), version })? {
                connection.pragma_update(None, "temp_store", "MEMORY")?;
                connection.execute_batch(&tables.replace("CREATE TABLE", "CREATE TEMP TABLE"))?;
            }
            Ok(())
        }
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            Err(error.into())
        }
        _ => Err(Error::Foreign(path.into())),
    }
}

/// Creates the tables that are missing, all or none. The caller holds the folder's set-up lock.
pub(super) fn migrate(connection: &mut Connection) -> Result<(), Error> {
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let Some(lacking @ [_, ..]) = MIGRATIONS.get(version as usize..) else { return Ok(()) };
    Ok(transact(connection, |transaction| {
        lacking.iter().try_for_each(|tables| transaction.execute_batch(tables))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as u32)
    })?)
}

/// Reads every page, and says what is wrong with the first that is not as SQLite left it.
pub(super) fn check_pages(connection: &Connection) -> Result<(), Error> {
    let verdict: String = connection.query_one("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Error::Damaged(verdict.replace('\n', " "))) }
}
