//! Notices when the files that a writer has open are no longer the journal, and saves what it can.
//!
//! A file that is deleted or replaced lives on for whoever has it open, so SQLite would go on
//! committing to it without a complaint.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::config::DbConfig;

use super::files::{self, Header};
use super::folder::at;
use super::{Error, backup};

/// The journal's files, as they were when a writer opened them.
///
/// It must outlive the writer's connection, because closing the main file drops the process's locks.
pub(super) struct Guard {
    main: Name,
    side_files: [Name; 2],
    main_file: File,
    log_file: File,
    /// The main file's [`Header::age`] at the latest look.
    age: (u32, u32),
}

/// What has become of one of the files.
#[derive(Debug, thiserror::Error)]
pub(super) enum Loss {
    #[error("{0} was deleted, moved or replaced while it was in use")]
    Moved(PathBuf),
    #[error("{0} was written over while it was in use")]
    Overwritten(PathBuf),
}

/// A path, and the file that it led to.
struct Name {
    path: PathBuf,
    file: (u64, u64),
}

impl Name {
    fn of(path: PathBuf) -> Result<Self, Error> {
        let about = path.metadata().map_err(at(&path))?;
        Ok(Self { path, file: (about.dev(), about.ino()) })
    }

    fn is_unchanged(&self) -> bool {
        self.path.metadata().is_ok_and(|about| (about.dev(), about.ino()) == self.file)
    }
}

impl Guard {
    /// Begins to look after a journal that has just been opened to write.
    pub(super) fn new(journal: &Path) -> Result<Self, Error> {
        let (log, open) = (files::log_of(journal), |path| File::open(path).map_err(at(path)));
        Ok(Self {
            main_file: open(journal)?,
            log_file: open(&log)?,
            main: Name::of(journal.into())?,
            side_files: [Name::of(log.clone())?, Name::of(files::index_of(journal))?],
            age: (0, 0),
        })
    }

    /// Checks that what is committed now will be found by whoever opens the journal next.
    pub(super) fn check(&mut self) -> Result<(), Loss> {
        // The first look may have caught another process in the middle of writing the header.
        if !self.is_main_whole() && !self.is_main_whole() {
            return Err(Loss::Overwritten(self.main.path.clone()));
        } else if !files::is_log_whole(&self.log_file) {
            return Err(Loss::Overwritten(files::log_of(&self.main.path)));
        }
        let moved =
            std::iter::once(&self.main).chain(&self.side_files).find(|it| !it.is_unchanged());
        moved.map_or(Ok(()), |name| Err(Loss::Moved(name.path.clone())))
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
                "All that was answered is saved in {}. Stop gridhall, and run gridhall restore on that file",
                copy.display()
            ),
            Some(Err(failure)) => format!("No copy of it could be made ({failure}). Stop gridhall"),
            None => "Stop gridhall, and run gridhall restore on a backup".into(),
        };
        format!("{loss}, so nothing more is recorded. {advice}")
    }

    /// Copies the journal into its folder, or into the nearest above that if the folder has gone.
    fn rescue(&self, connection: &Connection) -> Result<PathBuf, Error> {
        let folder = self.main.path.ancestors().skip(1).find(|folder| folder.is_dir());
        let name = format!("journal-rescued-{}.sqlite", backup::time_for_a_name());
        let copy = folder.unwrap_or(Path::new("/")).join(name);
        backup::copy(connection, &copy).map(|()| copy)
    }

    fn is_main_whole(&mut self) -> bool {
        let header = Header::read(&self.main_file).ok().filter(|header| !header.is_backup());
        let age = header.map(|header| header.age()).filter(|&age| age >= self.age);
        age.inspect(|&age| self.age = age).is_some()
    }
}
