//! The little that gridhall knows of SQLite's files, as <https://sqlite.org/fileformat2.html> has it.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

/// The write-ahead log beside a journal. It holds the latest commits.
pub(super) fn log_of(journal: &Path) -> PathBuf {
    with_suffix(journal, "-wal")
}

/// The index to that log, through which one machine's processes take turns.
pub(super) fn index_of(journal: &Path) -> PathBuf {
    with_suffix(journal, "-shm")
}

/// Whether the log beside a journal holds anything.
pub(super) fn has_log(journal: &Path) -> bool {
    log_of(journal).metadata().is_ok_and(|log| log.len() > 0)
}

/// Whether a log has been emptied as SQLite empties it, or else still has its beginning.
pub(super) fn is_log_whole(log: &File) -> bool {
    let mut start = [0; 3];
    log.read_at(&mut start, 0).is_ok_and(|read| read == 0 || start == [0x37, 0x7f, 0x06])
}

/// The start of a journal's main file.
pub(super) struct Header([u8; 44]);

impl Header {
    pub(super) fn read(journal: &File) -> io::Result<Self> {
        let mut bytes = [0; _];
        journal.read_exact_at(&mut bytes, 0).map(|()| Self(bytes))
    }

    /// Whether it is a backup that nothing has written to since. No log belongs to one of those.
    pub(super) fn is_backup(&self) -> bool {
        self.0.starts_with(b"SQLite format 3\0") && self.0[18] == 1
    }

    /// Its schema's revision, then its number of pages. SQLite never makes this less: a file
    /// shrinks only when it is rewritten, which counts as a revision.
    pub(super) fn age(&self) -> (u32, u32) {
        let number = |at: usize| u32::from_be_bytes(std::array::from_fn(|byte| self.0[at + byte]));
        (number(40), number(28))
    }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
