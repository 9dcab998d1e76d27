//! The little that gridhall knows of SQLite's files, as <https://sqlite.org/fileformat2.html> and
//! <https://sqlite.org/walformat.html> have it.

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

/// What the log's index says of the latest commit.
pub(super) struct LatestCommit([u8; 40]);

impl LatestCommit {
    pub(super) fn read(index: &File) -> io::Result<Self> {
        start_of(index).map(Self)
    }

    /// How many commits there have been since the index was made.
    pub(super) fn number(&self) -> u32 {
        self.field(8)
    }

    /// How many pages the log has.
    pub(super) fn pages(&self) -> u32 {
        self.field(16)
    }

    /// Whether `log` has its last page, with the right salt and checksum.
    pub(super) fn is_in(&self, log: &File) -> bool {
        const LOG_HEADER: u64 = 32;
        const FRAME_HEADER: usize = 24;
        let Some(frames_before) = self.pages().checked_sub(1) else { return true };
        let frame_size =
            FRAME_HEADER as u64 + u64::from(u16::from_ne_bytes([self.0[14], self.0[15]]));
        let checksum = [24, 28].map(|at| self.field(at).to_be_bytes());
        let mut frame = [0; FRAME_HEADER];
        log.read_exact_at(&mut frame, LOG_HEADER + u64::from(frames_before) * frame_size).is_ok()
            && frame[8..16] == self.0[32..]
            && frame[16..] == *checksum.as_flattened()
    }

    fn field(&self, at: usize) -> u32 {
        u32::from_ne_bytes(four_bytes(&self.0, at))
    }
}

/// What the log's index says of checkpoints, which copy the log into the main file. Nothing else in
/// SQLite writes to that file, and each checkpoint changes this before it does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Checkpoints {
    /// It changes each time that the log starts over.
    salt: [u8; 4],
    /// How many of the log's pages a checkpoint has set out to copy, and how many have been copied.
    attempted: u32,
    copied: u32,
}

impl Checkpoints {
    pub(super) fn read(index: &File) -> io::Result<Self> {
        let bytes: [u8; 132] = start_of(index)?;
        let number = |at| u32::from_ne_bytes(four_bytes(&bytes, at));
        Ok(Self { salt: four_bytes(&bytes, 32), attempted: number(128), copied: number(96) })
    }

    /// How many of the log's pages have been copied.
    pub(super) fn copied(self) -> u32 {
        self.copied
    }

    /// Whether one is going on now, or may have been cut short.
    pub(super) fn is_unfinished(self) -> bool {
        self.attempted != self.copied
    }
}

/// The start of a journal's main file: its header, and the first page of its sessions. That page
/// tells apart two journals of one size.
#[derive(PartialEq, Eq)]
pub(super) struct FileStart(Vec<u8>);

impl FileStart {
    pub(super) fn read(journal: &File) -> io::Result<Self> {
        const HEADER: usize = 100;
        const TWO_PAGES: usize = 2 * 4096;
        let mut bytes = vec![0; TWO_PAGES];
        // Until its first checkpoint, a journal has only one page.
        if journal.read_at(&mut bytes, 0)? < HEADER {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(Self(bytes))
    }

    /// Whether it is a backup that nothing has written to since. No log belongs to one of those.
    pub(super) fn is_backup(&self) -> bool {
        self.0.starts_with(b"SQLite format 3\0") && self.0[18] == 1
    }

    /// Its schema's revision, then its number of pages. SQLite never makes this less: a file
    /// shrinks only when it is rewritten, which counts as a revision.
    pub(super) fn age(&self) -> (u32, u32) {
        let number = |at: usize| u32::from_be_bytes(four_bytes(&self.0, at));
        (number(40), number(28))
    }
}

fn start_of<const N: usize>(file: &File) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact_at(&mut bytes, 0).map(|()| bytes)
}

fn four_bytes(bytes: &[u8], at: usize) -> [u8; 4] {
    std::array::from_fn(|byte| bytes[at + byte])
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
