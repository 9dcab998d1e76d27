//! The data folder: its files, their privacy, and the locks that show which processes are alive.
//!
//! The system releases a file lock when its holder dies, however it dies. So a lock that can be
//! taken proves that its process is gone, which a process id never could.

use std::fs::{self, DirBuilder, File, Permissions, TryLockError};
use std::io;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::Error;

const PRIVATE_FOLDER: u32 = 0o700;
const PRIVATE_FILE: u32 = 0o600;

/// Where a journal is kept.
#[derive(Clone, Debug)]
pub struct DataFolder {
    path: PathBuf,
}

/// Keeps other servers out of a data folder until it is dropped.
#[derive(Debug)]
pub struct ServerLock {
    _file: File,
}

/// Shows that a recording process is alive. Its sessions carry its name.
#[derive(Debug)]
pub(super) struct RecorderLock {
    pub(super) name: String,
    _file: NamedTempFile,
}

impl DataFolder {
    /// Names a folder, without creating it.
    pub fn new(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Ok(Self { path: std::path::absolute(path).map_err(at(path))? })
    }

    /// The folder's full path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Claims the folder for one server, creating it if need be.
    pub fn lock_for_server(&self) -> Result<ServerLock, Error> {
        self.create()?;
        let path = self.path.join("server.lock");
        let file = open_private(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(ServerLock { _file: file }),
            Err(TryLockError::WouldBlock) => Err(Error::InUse(self.path.clone())),
            Err(TryLockError::Error(error)) => Err(at(&path)(error)),
        }
    }

    pub(super) fn journal(&self) -> PathBuf {
        self.path.join("journal.sqlite")
    }

    /// Creates what is missing, and makes other starting recorders wait until the file is dropped.
    pub(super) fn lock_for_setup(&self) -> Result<File, Error> {
        self.create()?;
        let path = self.path.join("setup.lock");
        let file = open_private(&path)?;
        file.lock().map_err(at(&path))?;
        // SQLite would create it readable by all, and gives its side files the same mode. One that
        // exists is left alone: closing it would drop the locks of this process's connections.
        if !self.journal().exists() {
            open_private(&self.journal())?;
        }
        Ok(file)
    }

    /// Takes a lock under a fresh name, and clears away the locks of the dead.
    pub(super) fn lock_for_recorder(&self) -> Result<RecorderLock, Error> {
        let folder = self.recorders();
        let lock = || {
            for entry in fs::read_dir(&folder)? {
                let path = entry?.path();
                if !is_locked(&path)? {
                    fs::remove_file(path).or_else(already_gone)?;
                }
            }
            let file = tempfile::Builder::new().prefix("").rand_bytes(12).tempfile_in(&folder)?;
            file.as_file().lock()?;
            let name = file.path().file_name().unwrap_or_default().to_string_lossy().into();
            Ok(RecorderLock { name, _file: file })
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
        let folder = self.recorders();
        let any = || {
            fs::read_dir(&folder)?
                .try_fold(false, |any, entry| Ok(any || is_locked(&entry?.path())?))
        };
        any().map_err(at(&folder))
    }

    fn recorders(&self) -> PathBuf {
        self.path.join("recorders")
    }

    fn create(&self) -> Result<(), Error> {
        let create = || {
            fs::create_dir_all(&self.path)?;
            // A folder that holds other things keeps its mode; the files made in it are private.
            if fs::read_dir(&self.path)?.next().is_none() {
                fs::set_permissions(&self.path, Permissions::from_mode(PRIVATE_FOLDER))?;
            }
            DirBuilder::new().recursive(true).mode(PRIVATE_FOLDER).create(self.recorders())
        };
        create().map_err(at(&self.path))
    }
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

fn open_private(path: &Path) -> Result<File, Error> {
    File::options().append(true).create(true).mode(PRIVATE_FILE).open(path).map_err(at(path))
}

pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    |source| Error::Io { path: path.into(), source }
}
