//! Opens a journal: to write, to read beside its writers, or to read where nothing can be written.

use std::fs::File;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use rustix::fs::Access;

use super::files::{self, FileStart};
use super::folder::at;
use super::{DataFolder, Error, checkpoint, guard, schema};

/// How long to wait for another process's transaction. The longest is the rewrite after a prune.
pub(super) const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// The write-ahead log grows while a backup reads, and is then cut back to this many bytes.
const LARGEST_IDLE_LOG: i64 = 16 << 20;

/// Checks that this machine may use the journal in `folder`, and that its files belong together.
pub(super) fn check_files(folder: &DataFolder) -> Result<(), Error> {
    folder.check_machine()?;
    let journal = folder.journal();
    let is_missing = journal.metadata().is_err_and(|it| it.kind() == io::ErrorKind::NotFound);
    if is_missing && let Some(rescued) = folder.entries_named(guard::RESCUED).pop() {
        return Err(Error::Rescued { journal, rescued });
    }
    // A recorder looks after its own files.
    match files::has_log(&journal) && !folder.has_recorder()? {
        true if is_missing => Err(Error::OrphanLog(journal)),
        true if is_backup(&journal) => Err(Error::StaleLog(journal)),
        _ => Ok(()),
    }
}

/// Opens the journal in `folder` to read. It fails with [`Error::Missing`] if none has been set up.
pub(super) fn to_read(folder: &DataFolder) -> Result<Connection, Error> {
    let path = folder.journal();
    check_readable(&path)?;
    let connection = connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    match schema::recognize(&connection, &path) {
        // To read beside writers SQLite makes its side files, which needs room and permission.
        Err(Error::Sqlite(cause)) if is_storage_fault(&cause) && !folder.has_recorder()? => {
            drop(connection);
            at_rest(&path)
        }
        outcome => outcome.map(|()| connection),
    }
}

/// Opens a journal that nothing is writing to, without making or changing any file.
pub(super) fn at_rest(path: &Path) -> Result<Connection, Error> {
    check_readable(path)?;
    let has_log = files::has_log(path) && !is_backup(path);
    if has_log {
        check_readable(&files::log_of(path))?;
    }
    let options = if has_log { "vfs=unix-none" } else { "immutable=1" };
    let escaped = path.as_os_str().as_bytes().iter().map(|byte| format!("%{byte:02x}")).join("");
    let connection = connect(
        Path::new(&format!("file:{escaped}?{options}")),
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI,
    )?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // In this mode the log's index is kept in memory.
    connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    schema::recognize(&connection, path).map(|()| connection)
}

/// Opens the journal in `folder` to write, and creates both if need be. The file that comes with
/// it keeps other starting writers waiting until it is dropped.
///
/// A file that is not ours to change is refused untouched. That takes reading every page, because
/// writing to a damaged journal could bury what is left of it. One that another process is
/// recording to was checked when that began.
pub(super) fn to_write(folder: &DataFolder) -> Result<(Connection, File), Error> {
    let lock = folder.lock_for_setup()?;
    check_files(folder)?;
    match to_read(folder) {
        Err(Error::Missing(_)) => folder.create_journal()?,
        Ok(_) if folder.has_recorder()? => {}
        existing => schema::check_pages(&existing?)?,
    }
    match set_up(&folder.journal()) {
        // SQLite would say only that there was an error.
        Err(_) if folder.free_bytes() == Some(0) => Err(Error::Full(folder.path().into())),
        connection => Ok((connection?, lock)),
    }
}

fn set_up(journal: &Path) -> Result<Connection, Error> {
    let mut connection = connect(journal, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    sync_fully(&connection)?;
    connection.pragma_update(None, "wal_autocheckpoint", checkpoint::MOST_PAGES)?;
    connection.pragma_update(None, "journal_size_limit", LARGEST_IDLE_LOG)?;
    // A writer touches only the last few pages of each table.
    connection.pragma_update(None, "cache_size", 64)?;
    schema::migrate(&mut connection)?;
    Ok(connection)
}

/// Has a connection put all that it writes on the disk itself.
pub(super) fn sync_fully(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "synchronous", "FULL")?;
    // On macOS a plain sync stops at the drive's cache.
    connection.pragma_update(None, "fullfsync", true)
}

pub(super) fn connect(path: &Path, mode: OpenFlags) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(path, mode | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // Otherwise SQLite compiles some statements again for each new value that they are given.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    Ok(connection)
}

/// SQLite would say only that it is unable to open the file.
fn check_readable(path: &Path) -> Result<(), Error> {
    match rustix::fs::access(path, Access::READ_OK) {
        Err(rustix::io::Errno::NOENT) => Err(Error::Missing(path.into())),
        outcome => outcome.map_err(|cause| at(path)(cause.into())),
    }
}

fn is_storage_fault(error: &rusqlite::Error) -> bool {
    use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
    matches!(error.sqlite_error_code(), Some(CannotOpen | DiskFull | ReadOnly | SystemIoFailure))
}

/// This is never asked while the process is writing to the file, since closing it drops the locks
/// of all of the process's connections.
fn is_backup(path: &Path) -> bool {
    File::open(path).and_then(|file| FileStart::read(&file)).is_ok_and(|start| start.is_backup())
}
