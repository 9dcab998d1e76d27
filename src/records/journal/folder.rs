//! The data folder: its files, their privacy, and the locks that let one process at a time set it
//! up or serve from it.

use std::fs::{self, DirBuilder, File, Permissions, TryLockError};
use std::io;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{Error, backup, guard};

pub(super) const PRIVATE_FOLDER: u32 = 0o700;
const PRIVATE_FILE: u32 = 0o600;

/// Where a journal is kept.
#[derive(Clone, Debug)]
pub(crate) struct DataFolder {
    path: PathBuf,
}

/// Keeps other servers out of a data folder until it is dropped.
#[derive(Debug)]
pub(crate) struct ServerLock {
    _file: File,
}

impl DataFolder {
    /// Names a folder, without creating it.
    pub(crate) fn new(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Ok(Self { path: std::path::absolute(path).map_err(at(path))? })
    }

    /// The folder's full path.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Claims the folder for one server, creating it if need be.
    pub(crate) fn lock_for_server(&self) -> Result<ServerLock, Error> {
        self.check_machine()?;
        self.create()?;
        let path = self.path.join("server.lock");
        let file = open_private(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(ServerLock { _file: file }),
            Err(TryLockError::WouldBlock) => Err(Error::InUse(self.path.clone())),
            Err(TryLockError::Error(error)) => Err(at(&path)(error)),
        }
    }

    /// The room that is left on its disk, if the system will say.
    pub(crate) fn free_bytes(&self) -> Option<u64> {
        rustix::fs::statvfs(&self.path).ok().map(|disk| disk.f_bavail * disk.f_frsize)
    }

    /// The copies of the journal that a rescue or a restore has left in it.
    pub(crate) fn copies(&self) -> Vec<PathBuf> {
        [guard::RESCUED, backup::REPLACED].map(|start| self.entries_named(start)).concat()
    }

    /// What it holds under a name that begins with `start`, in the order of their names.
    pub(super) fn entries_named(&self, start: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let named = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(start));
        named.map(|entry| entry.path()).sorted().collect()
    }

    /// A folder inside it.
    pub(super) fn inner(&self, name: impl AsRef<Path>) -> Self {
        Self { path: self.path.join(name) }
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
        Ok(file)
    }

    /// SQLite would create it readable by all, and gives its side files the same mode. One that
    /// exists is left alone: closing it would drop the locks of this process's connections.
    pub(super) fn create_journal(&self) -> Result<(), Error> {
        if !self.journal().exists() {
            open_private(&self.journal())?;
        }
        Ok(())
    }

    pub(super) fn recorders(&self) -> PathBuf {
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

fn open_private(path: &Path) -> Result<File, Error> {
    File::options().append(true).create(true).mode(PRIVATE_FILE).open(path).map_err(at(path))
}

pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    |source| Error::Io { path: path.into(), source }
}
