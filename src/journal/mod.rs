//! Events in SQLite: the durable record of every session.
//!
//! A [`Journal`] appends, and any number of processes may have one open on the same data folder.
//! Its sessions share one writer, which commits whatever has queued up in one synced transaction,
//! so the cost of a sync is spread over everyone who moved meanwhile. A [`Reader`] reads beside
//! the writers without stopping them.
//!
//! Each event links to the one before it in its session. That keeps a commit to the last few pages
//! of one table, where an index by session would dirty a page for every player. It also settles a
//! commit whose fate is unknown: the session's next event links past it, so the record is what
//! the player was told.

mod chain;
mod folder;
mod games;
mod notes;
mod reader;
mod register;
mod schema;
mod scores;
mod store;
mod upkeep;
mod writer;

use std::io;
use std::path::PathBuf;

pub use folder::{DataFolder, ServerLock};
pub use games::{Bookmark, Work};
pub use notes::Note;
pub use reader::{Listing, Reader};
pub use register::{Register, Student, Version};
pub use scores::Score;
pub use upkeep::prune;
pub use writer::{CommitError, Journal, Recording, Writer};

use crate::event::SessionId;

/// Why a journal cannot be opened or read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file or folder cannot be used.
    #[error("cannot use {path}")]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// There is nothing to read.
    #[error("there is no journal at {0}; --data names another folder")]
    Missing(PathBuf),
    /// The file belongs to some other program.
    #[error("{0} is not a gridhall journal")]
    Foreign(PathBuf),
    /// The file was written by a later release.
    #[error("{path} has schema version {version}, which needs a newer gridhall")]
    TooNew {
        /// The journal.
        path: PathBuf,
        /// Its version.
        version: i64,
    },
    /// Another server holds the folder.
    #[error("another gridhall server is already using {0}; stop it, or choose another --data")]
    InUse(PathBuf),
    /// A backup would overwrite something.
    #[error("{0} already exists; a backup never overwrites a file")]
    Exists(PathBuf),
    /// No session has this id.
    #[error(
        "there is no session {0}; gridhall sessions lists them, or with --player ID one student's"
    )]
    NoSuchSession(SessionId),
    /// The file is not as SQLite left it.
    #[error(
        "the journal is damaged, and has been left as it is; restore a backup, or choose another --data (SQLite says: {0})"
    )]
    Damaged(String),
    /// SQLite failed.
    #[error("the journal failed: {0}")]
    Sqlite(rusqlite::Error),
    /// The schema could not be created or brought up to date.
    #[error("cannot set up the journal: {0}")]
    Migration(rusqlite_migration::Error),
}

// Not a source: SQLite's errors repeat themselves down their chain.
impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DatabaseCorrupt) => Self::Damaged(error.to_string()),
            _ => Self::Sqlite(error),
        }
    }
}
