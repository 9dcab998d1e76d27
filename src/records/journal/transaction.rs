//! A transaction that is stored for good, or is gone for good.
//!
//! When a sync fails SQLite reports the commit as failed, but leaves it whole in the log. After a
//! crash it would be found there and take effect, so it is written over before anyone is told.

use std::fs::File;
use std::path::Path;

use rusqlite::{Connection, Transaction, TransactionBehavior, ffi};

use super::files;

/// Why a transaction is not known to be stored.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    /// None of it was stored, and none ever will be.
    #[error("{0}")]
    NotStored(rusqlite::Error),
    /// It failed, and could not be taken back either.
    #[error("{0}, and it is not known whether the change was stored")]
    InDoubt(rusqlite::Error),
}

impl From<rusqlite::Error> for WriteError {
    fn from(error: rusqlite::Error) -> Self {
        Self::NotStored(error)
    }
}

/// Does `work` in one transaction, and syncs it to disk.
pub(super) fn transact<T>(
    connection: &mut Connection,
    work: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>,
) -> Result<T, WriteError> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let result = work(&transaction)?;
    match transaction.commit() {
        Ok(()) => Ok(result),
        Err(error) if is_unwritten(&error) || write_over(connection).is_ok() => Err(error.into()),
        Err(error) => Err(WriteError::InDoubt(error)),
    }
}

/// A commit whose last page never reached the log cannot come back.
fn is_unwritten(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_extended_error_code(), Some(ffi::SQLITE_FULL | ffi::SQLITE_IOERR_WRITE))
}

/// Sends a page that is never committed to the place in the log where the failed commit began.
/// Each page there has a checksum that covers those before it, so that spoils them all.
fn write_over(connection: &mut Connection) -> rusqlite::Result<()> {
    let scratch = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    scratch.execute("REPLACE INTO facts VALUES ('scratch', hex(randomblob(16)))", [])?;
    scratch.cache_flush()?;
    scratch.rollback()?;
    // That is enough for a crash. For a power cut too it needs a sync, if the disk will take one.
    let log = files::log_of(Path::new(connection.path().unwrap_or_default()));
    let _ = File::open(log).and_then(|log| log.sync_data());
    Ok(())
}
