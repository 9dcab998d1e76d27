//! Notices when the files that a writer has open are no longer the journal, and saves what it can.
//!
//! A file that is deleted or replaced lives on for whoever has it open, so SQLite would go on
//! committing to it without a complaint.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use rusqlite::Connection;
use rusqlite::config::DbConfig;

use super::files::{self, Checkpoints, FileStart, LatestCommit};
use super::folder::at;
use super::{Error, backup};

/// A look may catch another process in the middle of a write, so a fault must outlast this many.
const LOOKS: usize = 5;
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

/// How the name of a copy that was rescued begins.
pub(super) const RESCUED: &str = "journal-rescued-";

/// The journal's files, as they were when a writer opened them.
///
/// It must outlive the writer's connection, because closing one of them drops the process's locks.
pub(super) struct FileGuard {
    main: WatchedPath,
    side_files: [WatchedPath; 2],
    main_file: File,
    log_file: File,
    index_file: File,
    /// The main file at the latest look, and the checkpoints just before that.
    seen: Option<(FileStart, Checkpoints)>,
    /// The [`LatestCommit::number`] at the latest look. It never falls.
    commits: u32,
}

/// What has become of one of the files.
#[derive(Debug, thiserror::Error)]
pub(super) enum Loss {
    #[error("{0} was deleted, moved or replaced while it was in use")]
    Moved(PathBuf),
    #[error("{0}, or a file beside it, was written over while it was in use")]
    Overwritten(PathBuf),
}

/// A path, and the file that it led to.
struct WatchedPath {
    path: PathBuf,
    file: (u64, u64),
}

impl WatchedPath {
    fn of(path: PathBuf) -> Result<Self, Error> {
        Ok(Self { file: file_at(&path).map_err(at(&path))?, path })
    }

    fn is_unchanged(&self) -> bool {
        file_at(&self.path).is_ok_and(|file| file == self.file)
    }
}

/// The device and inode that a path leads to. Asking Linux for a file's times as well would make
/// it store a finer time at the next write, which adds half to the cost of a sync.
#[cfg(target_os = "linux")]
fn file_at(path: &Path) -> io::Result<(u64, u64)> {
    use rustix::fs::{AtFlags, CWD, StatxFlags, makedev, statx};
    let about = statx(CWD, path, AtFlags::empty(), StatxFlags::INO)?;
    Ok((makedev(about.stx_dev_major, about.stx_dev_minor), about.stx_ino))
}

#[cfg(not(target_os = "linux"))]
fn file_at(path: &Path) -> io::Result<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().map(|about| (about.dev(), about.ino()))
}

impl FileGuard {
    /// Begins to look after a journal that has just been opened to write.
    pub(super) fn new(journal: &Path, connection: &Connection) -> Result<Self, Error> {
        let log = files::log_of(journal);
        let index = files::index_of(journal);
        let open = |path: &Path| File::open(path).map_err(at(path));
        let index_file = open(&index)?;
        // After a crash SQLite assumes that a checkpoint was cut short, which would excuse any
        // change.
        if Checkpoints::read(&index_file).is_ok_and(Checkpoints::is_unfinished) {
            let _ = connection.pragma_update(None, "wal_checkpoint", "PASSIVE");
        }
        Ok(Self {
            main_file: open(journal)?,
            log_file: open(&log)?,
            index_file,
            main: WatchedPath::of(journal.into())?,
            side_files: [WatchedPath::of(log)?, WatchedPath::of(index)?],
            seen: None,
            commits: 0,
        })
    }

    /// Checks that what is committed now will be found by whoever opens the journal next.
    pub(super) fn check(&mut self) -> Result<(), Loss> {
        let is_whole = (0..LOOKS).any(|look| {
            if look > 0 {
                thread::sleep(BETWEEN_LOOKS);
            }
            self.is_main_whole() && self.is_log_whole()
        });
        if !is_whole {
            return Err(Loss::Overwritten(self.main.path.clone()));
        }
        let moved =
            std::iter::once(&self.main).chain(&self.side_files).find(|it| !it.is_unchanged());
        moved.map_or(Ok(()), |name| Err(Loss::Moved(name.path.clone())))
    }

    /// How long the log is, unless all of it has been copied into the main file.
    pub(super) fn pages_to_copy(&self) -> u32 {
        let pages = LatestCommit::read(&self.index_file).map_or(0, |latest| latest.pages());
        let is_copied = Checkpoints::read(&self.index_file).is_ok_and(|it| it.copied() == pages);
        if is_copied { 0 } else { pages }
    }

    /// Saves what the open files still hold, and leaves nothing behind that could spoil whatever
    /// has taken the journal's place. Gives what the operator should be told.
    pub(super) fn salvage(&mut self, connection: &Connection, loss: &Loss) -> String {
        let _ = connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
        let rescued = matches!(loss, Loss::Moved(_)).then(|| {
            let copy = self.rescue(connection);
            // This brings the main file up to date, wherever it has gone.
            let _ = connection.pragma_update(None, "wal_checkpoint", "TRUNCATE");
            copy
        });
        if self.main.path.exists() && !(self.main.is_unchanged() && self.is_main_whole()) {
            for name in self.side_files.iter().filter(|name| name.is_unchanged()) {
                let _ = fs::remove_file(&name.path);
            }
        }
        let advice = match rescued {
            Some(Ok(copy)) => format!(
                "All that was answered is saved in {}. Stop gridhall, and run gridhall restore on \
                 that file",
                copy.display()
            ),
            Some(Err(failure)) => format!("No copy of it could be made ({failure}). Stop gridhall"),
            None => "Stop gridhall, see what gridhall verify makes of it, and if need be run \
                     gridhall restore on a backup"
                .into(),
        };
        format!("{loss}, so nothing more is recorded. {advice}")
    }

    /// Copies the journal into its folder, or into the nearest above that if the folder has gone.
    fn rescue(&self, connection: &Connection) -> Result<PathBuf, Error> {
        let folder = self.main.path.ancestors().skip(1).find(|folder| folder.is_dir());
        let name = format!("{RESCUED}{}.sqlite", backup::time_for_a_name());
        let copy = folder.unwrap_or(Path::new("/")).join(name);
        backup::copy(connection, &copy).map(|()| copy)
    }

    fn is_log_whole(&mut self) -> bool {
        let Ok(latest) = LatestCommit::read(&self.index_file) else { return false };
        let is_whole = latest.is_in(&self.log_file) && latest.number() >= self.commits;
        if is_whole {
            self.commits = latest.number();
        }
        is_whole
    }

    fn is_main_whole(&mut self) -> bool {
        let checkpoints = Checkpoints::read(&self.index_file);
        let Ok(start) = FileStart::read(&self.main_file) else { return false };
        let is_whole = !start.is_backup() && self.follows_latest_look(&start);
        if is_whole && let Ok(checkpoints) = checkpoints {
            self.seen = Some((start, checkpoints));
        }
        is_whole
    }

    /// Whether the main file is as it was, or a checkpoint may have made it what it is.
    fn follows_latest_look(&self, start: &FileStart) -> bool {
        let Some((before, checkpoints)) = &self.seen else { return true };
        let has_run = |now: Checkpoints| now != *checkpoints || now.is_unfinished();
        start == before
            || (start.age() >= before.age()
                && Checkpoints::read(&self.index_file).is_ok_and(has_run))
    }
}
