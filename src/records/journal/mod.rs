//! Events in SQLite: the durable record of every session.
//!
//! A [`Journal`] appends, and any number of processes may have one open on the same data folder.
//! Its sessions share one writer, which commits whatever has queued up in one synced transaction,
//! so the cost of a sync is spread over everyone who moved meanwhile. A [`Reader`] reads beside
//! the writers without stopping them.
//!
//! Each event links to the one before it in its session. That keeps a commit to the last few pages
//! of one table, where an index by session would dirty a page for every player.

mod backup;
mod blocks;
mod chain;
mod checkpoint;
mod columns;
mod copies;
mod disclosures;
mod files;
mod folder;
mod games;
mod group_commit;
mod guard;
mod indexes;
mod open;
mod personal;
mod players;
mod prune;
mod reader;
mod recorders;
mod records;
mod schema;
mod scores;
mod store;
mod summaries;
mod tables;
mod terms;
mod transaction;
mod writer;

use std::io;
use std::path::PathBuf;

pub(crate) use backup::restore;
pub(crate) use columns::Millis;
pub(crate) use folder::DataFolder;
pub(crate) use indexes::{Conflict, IndexUpdate};
pub(crate) use prune::prune;
pub(crate) use reader::{Reader, StoredSession};
pub(crate) use scores::{Score, Win, Winner};
pub(crate) use summaries::Summaries;
pub(crate) use tables::{HOST_KEY, LAST_PORTS, TableWriter};
pub(crate) use terms::end_term;
pub(crate) use transaction::WriteError;
pub(crate) use writer::{CommitError, Journal, Recording};

use crate::state::{EventId, SessionId};

/// Why a journal cannot be opened or read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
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
        version: u32,
    },
    /// The file was written before the first release.
    #[error("{0} has schema version 1, which no release of gridhall has written")]
    TooOld(PathBuf),
    /// A server, or someone who is playing on a terminal, holds the folder.
    #[error("another gridhall server or player is using {0}; stop it, or choose another --data")]
    InUse(PathBuf),
    /// A process on another machine is recording there.
    #[error(
        "{folder} is in use on another machine, {machine:?}, and a journal cannot be shared between machines; \
         run this command there, or stop gridhall there and wait {} seconds",
        recorders::LEASE.as_secs()
    )]
    OtherMachine {
        /// The data folder.
        folder: PathBuf,
        /// The other machine's name.
        machine: String,
    },
    /// A backup has been put in the journal's place, and the old journal's log is still beside it.
    #[error(
        "{0} is a backup, and the -wal file beside it is another journal's; gridhall restore {0} \
         puts that right"
    )]
    StaleLog(PathBuf),
    /// The journal has gone, and its log has been left behind.
    #[error(
        "{0} is missing, and the -wal file beside it holds its latest moves; put the journal \
         back, or run gridhall restore on a backup"
    )]
    OrphanLog(PathBuf),
    /// The journal went while it was in use.
    #[error(
        "{journal} is missing, but it was rescued; gridhall restore {rescued} brings it back, or \
         delete that file to begin afresh"
    )]
    Rescued {
        /// Where it should be.
        journal: PathBuf,
        /// The copy.
        rescued: PathBuf,
    },
    /// There is no room to write.
    #[error("the disk that holds {0} is full")]
    Full(PathBuf),
    /// The file to restore is not as SQLite left it.
    #[error("that file is damaged or cut short, so nothing was changed")]
    DamagedBackup,
    /// A stored event is not as gridhall wrote it.
    #[error("row {0} of the journal's events is missing or cannot be read; a backup may have it")]
    DamagedEvent(EventId),
    /// A copy could not be written in this folder.
    #[error("cannot write a copy of the journal in {0}: {1}")]
    Copy(PathBuf, rusqlite::Error),
    /// Pruned sessions are gone from the tables, but not yet from every corner of the files.
    #[error(
        "the sessions are deleted, but the journal's files may still hold traces of them ({0}); \
         run the command again"
    )]
    NotScrubbed(String),
    /// A change could not be stored.
    #[error("cannot write to the journal: {0}")]
    Write(WriteError),
    /// A backup would overwrite something.
    #[error("{0} already exists; a backup never overwrites a file")]
    Exists(PathBuf),
    #[error("a term's name has 1 to 64 letters, digits, blanks, dots, dashes and underscores")]
    TermName,
    #[error("there is a term called {0:?} already; give this one another name")]
    TermExists(String),
    #[error("no term called {0:?} has been ended here; gridhall term list shows those that have")]
    NoSuchTerm(String),
    /// No session has this id.
    #[error(
        "there is no session {0}; gridhall sessions lists them, or with --player ID one student's"
    )]
    NoSuchSession(SessionId),
    /// The file is not as SQLite left it.
    #[error(
        "the journal is damaged, and has been left as it is; gridhall restore puts a sound backup \
         in its place (SQLite says: {0})"
    )]
    Damaged(String),
    /// SQLite failed.
    #[error("the journal failed: {0}")]
    Sqlite(rusqlite::Error),
}

impl Error {
    /// Whether what was being read is not as it was stored, so that trying again cannot help.
    pub(crate) fn is_damage(&self) -> bool {
        matches!(self, Self::Damaged(_) | Self::DamagedEvent(_))
    }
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

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        Self::Write(error)
    }
}
