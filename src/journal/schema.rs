//! Opens the journal file, checks whose it is, and keeps its schema current.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};
use rusqlite_migration::{M, Migrations};

use super::{DataFolder, Error};

/// Schema version N is the first N of these. Never change one that has been released.
const MIGRATIONS: &[M<'static>] = &[M::up(include_str!("schema.sql")), M::up(CLASS_TABLES)];

const CLASS_TABLES: &str = include_str!("class.sql");

/// Marks the file as ours.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"grid");

/// How long to wait for another process's transaction, all of which are short.
pub(super) const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// The write-ahead log grows while a backup reads, and is then cut back to this many bytes.
const LARGEST_IDLE_LOG: i64 = 16 << 20;

/// Opens a journal to read. It fails with [`Error::Missing`] if none has been set up.
pub(super) fn open_to_read(path: &Path) -> Result<Connection, Error> {
    if !path.try_exists().map_err(|source| Error::Io { path: path.into(), source })? {
        return Err(Error::Missing(path.into()));
    }
    let connection = open(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let identity = connection.query_one(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| <(i32, i64, i64)>::try_from(row),
    );
    match identity {
        Ok((0 | APPLICATION_ID, 0, 0)) => Err(Error::Missing(path.into())),
        Ok((APPLICATION_ID, version, _)) if version > MIGRATIONS.len() as i64 => {
            Err(Error::TooNew { path: path.into(), version })
        }
        Ok((APPLICATION_ID, 1, _)) => {
            connection.execute_batch(&CLASS_TABLES.replace("CREATE TABLE", "CREATE TEMP TABLE"))?;
            Ok(connection)
        }
        Ok((APPLICATION_ID, ..)) => Ok(connection),
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            Err(error.into())
        }
        _ => Err(Error::Foreign(path.into())),
    }
}

/// Opens a journal that has passed [`check`], to write.
fn open_to_write(path: &Path) -> Result<Connection, Error> {
    let mut connection = open(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    connection.pragma_update(None, "journal_size_limit", LARGEST_IDLE_LOG)?;
    // A writer touches only the last few pages of each table.
    connection.pragma_update(None, "cache_size", 64)?;
    // On macOS a plain sync stops at the drive's cache.
    connection.pragma_update(None, "fullfsync", true)?;
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).map_err(Error::Migration)?;
    Ok(connection)
}

/// Opens the journal in `folder` to write, and creates both if need be. The file that comes with
/// it keeps other starting writers waiting until it is dropped.
pub(super) fn set_up(folder: &DataFolder) -> Result<(Connection, File), Error> {
    let lock = folder.lock_for_setup()?;
    check(folder)?;
    Ok((open_to_write(&folder.journal())?, lock))
}

/// Refuses, untouched, a file that is not ours to change.
///
/// It reads every page, because writing to a damaged journal could bury what is left of it. One that
/// another process is recording to was checked when that began.
fn check(folder: &DataFolder) -> Result<(), Error> {
    let connection = match open_to_read(&folder.journal()) {
        Err(Error::Missing(_)) => return Ok(()),
        opened => opened?,
    };
    if folder.has_recorder()? {
        return Ok(());
    }
    let verdict: String = connection.query_one("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Error::Damaged(verdict.replace('\n', " "))) }
}

fn open(path: &Path, mode: OpenFlags) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(path, mode | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    Ok(connection)
}
