//! Copies the write-ahead log into the journal's main file, beside the writer.
//!
//! SQLite would do that inside a commit, and every move would wait for its two syncs. The log starts
//! over only after a checkpoint that no commit overlaps, so a writer that never pauses still makes
//! its own, at [`MOST_PAGES`].

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rusqlite::OpenFlags;
use rusqlite::config::DbConfig;
use tracing::debug;

use super::open;
use super::store::Store;

/// How many pages of the log are worth a checkpoint.
const ENOUGH_PAGES: u32 = 500;

/// How long the log may grow before a commit makes a checkpoint itself.
pub(super) const MOST_PAGES: u32 = 3000;

/// The least time from one look at the log to the next.
const REST: Duration = Duration::from_secs(1);

/// Makes one checkpoint at a time. Dropping it waits for any that is under way.
pub(super) struct Checkpointer {
    journal: PathBuf,
    looked: Instant,
    thread: Option<JoinHandle<()>>,
}

impl Checkpointer {
    pub(super) fn new(journal: PathBuf) -> Self {
        Self { journal, looked: Instant::now(), thread: None }
    }

    /// Starts a checkpoint, if the log that `store` writes to has grown enough.
    pub(super) fn start_if_due(&mut self, store: &Store) {
        if self.looked.elapsed() < REST || self.thread.as_ref().is_some_and(|it| !it.is_finished())
        {
            return;
        }
        self.looked = Instant::now();
        if store.pages_to_copy() >= ENOUGH_PAGES {
            let journal = self.journal.clone();
            let copy = move || {
                if let Err(error) = checkpoint(&journal) {
                    debug!(%error, "cannot make a checkpoint");
                }
            };
            self.thread = thread::Builder::new().spawn(copy).ok();
        }
    }
}

impl Drop for Checkpointer {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// Copies what it can, and waits for no reader or writer.
fn checkpoint(journal: &Path) -> rusqlite::Result<()> {
    let connection = open::connect(journal, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    open::sync_fully(&connection)?;
    connection.pragma_update(None, "wal_checkpoint", "PASSIVE")
}
