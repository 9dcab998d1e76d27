//! The locks that show which processes are recording to a journal, and on which machines.
//!
//! The system releases a file lock when its holder dies, however it dies. So a lock that can be
//! taken proves that its process is gone, which a process id never could. A network file system
//! may not pass locks between machines, so each recorder also keeps rewriting its machine's name.

use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::folder::at;
use super::{DataFolder, Error};

/// How often a recorder rewrites its file, and how long that shows it to be alive.
const HEARTBEAT: Duration = Duration::from_secs(5);
pub(super) const LEASE: Duration = Duration::from_secs(30);

/// Shows that a recording process is alive. Its sessions carry its name.
#[derive(Debug)]
pub(super) struct RecorderLock {
    pub(super) name: String,
    _file: NamedTempFile,
    /// Dropping it stops the heartbeat.
    _alive: mpsc::Sender<()>,
}

impl DataFolder {
    /// Refuses a folder that another machine is recording to. SQLite's processes take turns through
    /// shared memory, so two machines would misread the journal or damage it.
    pub(crate) fn check_machine(&self) -> Result<(), Error> {
        for path in self.recorder_files()? {
            let machine = fs::read_to_string(&path).unwrap_or_default();
            if machine.is_empty() || machine == this_machine() {
                continue;
            }
            let written = path.metadata().and_then(|about| about.modified());
            let is_recent = written.is_ok_and(|time| time.elapsed().unwrap_or_default() < LEASE);
            if is_recent || is_locked(&path).map_err(at(&path))? {
                return Err(Error::OtherMachine { folder: self.path().into(), machine });
            }
        }
        Ok(())
    }

    /// Takes a lock under a fresh name, and clears away the locks of the dead.
    pub(super) fn lock_for_recorder(&self) -> Result<RecorderLock, Error> {
        let folder = self.recorders();
        let others = self.recorder_files()?;
        let lock = || {
            for path in others {
                if !is_locked(&path)? {
                    fs::remove_file(path).or_else(already_gone)?;
                }
            }
            let file = tempfile::Builder::new().prefix("").rand_bytes(12).tempfile_in(&folder)?;
            file.as_file().lock()?;
            let name = file.path().file_name().unwrap_or_default().to_string_lossy().into();
            Ok(RecorderLock { name, _alive: start_heartbeat(file.reopen()?)?, _file: file })
        };
        lock().map_err(at(&folder))
    }

    /// Whether the recorder of this name is still running.
    pub(super) fn is_alive(&self, recorder: &str) -> Result<bool, Error> {
        let path = self.recorders().join(recorder);
        is_locked(&path).map_err(at(&path))
    }

    /// Whether any recorder is running.
    pub(super) fn has_recorder(&self) -> Result<bool, Error> {
        let mut files = self.recorder_files()?.into_iter();
        files.try_fold(false, |any, path| Ok(any || is_locked(&path).map_err(at(&path))?))
    }

    fn recorder_files(&self) -> Result<Vec<PathBuf>, Error> {
        let folder = self.recorders();
        match fs::read_dir(&folder) {
            Ok(entries) => entries.map(|entry| Ok(entry?.path())).collect(),
            Err(error) => already_gone(error).map(|()| Vec::new()),
        }
        .map_err(at(&folder))
    }
}

fn start_heartbeat(file: File) -> io::Result<mpsc::Sender<()>> {
    let beat = move || {
        let machine = this_machine();
        file.write_all_at(machine.as_bytes(), 0)?;
        file.set_len(machine.len() as u64)?;
        file.sync_data()
    };
    beat()?;
    let (alive, dropped) = mpsc::channel();
    thread::Builder::new().name("heartbeat".into()).spawn(move || {
        while dropped.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
            // A disk that fails here fails the commits too, and those are reported.
            let _ = beat();
        }
    })?;
    Ok(alive)
}

fn this_machine() -> String {
    gethostname::gethostname().to_string_lossy().into()
}

fn is_locked(path: &Path) -> io::Result<bool> {
    match File::open(path).map(|file| file.try_lock_shared()) {
        Ok(Ok(())) => Ok(false),
        Ok(Err(TryLockError::WouldBlock)) => Ok(true),
        Ok(Err(TryLockError::Error(error))) | Err(error) => already_gone(error).map(|()| false),
    }
}

/// A recorder that ends normally removes its own lock, at any moment.
fn already_gone(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) }
}
