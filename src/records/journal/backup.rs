//! Copies a journal while others write to it, and puts a copy back while no one does.

use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use jiff::ZonedDateTime;
use rusqlite::{Connection, OpenFlags};
use tempfile::NamedTempFile;

use super::folder::{PRIVATE_FOLDER, at};
use super::{DataFolder, Error, HOST_KEY, Reader, files, open, schema, tables};

/// How the name of a folder begins that holds a journal which a backup replaced.
pub(super) const REPLACED: &str = "replaced-";

impl Reader {
    /// Copies one snapshot of the journal to a new file, private to its owner. The file appears
    /// only when it is whole and on disk.
    pub(crate) fn back_up(&self, path: &Path) -> Result<(), Error> {
        copy(&self.connection, path)
    }
}

/// Makes `backup` the journal of `folder`. The journal that was there is kept, with its side files,
/// in the folder that this gives.
pub(crate) fn restore(folder: &DataFolder, backup: &Path) -> Result<Option<PathBuf>, Error> {
    if !backup.metadata().map_err(at(backup))?.is_file() {
        return Err(Error::Foreign(backup.into()));
    }
    let source = open::at_rest(backup).and_then(|it| schema::check_pages(&it).map(|()| it));
    let source = source.map_err(|failure| match failure {
        Error::Missing(path) => Error::Foreign(path),
        Error::Damaged(_) => Error::DamagedBackup,
        other => other,
    })?;

    let _locks = (folder.lock_for_server()?, folder.lock_for_setup()?);
    if folder.has_recorder()? {
        return Err(Error::InUse(folder.path().into()));
    }
    let journal = folder.journal();
    let copy = snapshot(&source, folder.path())?;
    // The old journal may well be past reading.
    if let Ok(old) = open::at_rest(&journal) {
        let new = open::connect(copy.path(), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        skip_sessions(&old, &new)?;
        keep_host_key(&old, &new)?;
    }
    let aside = set_aside(folder)?;
    put_in_place(copy, &journal).map(|()| aside)
}

pub(super) fn copy(source: &Connection, path: &Path) -> Result<(), Error> {
    if path.exists() {
        return Err(Error::Exists(path.into()));
    }
    let path = std::path::absolute(path).map_err(at(path))?;
    put_in_place(snapshot(source, &path.with_file_name(""))?, &path)
}

/// The time, as a part of a file's name.
pub(super) fn time_for_a_name() -> String {
    ZonedDateTime::now().strftime("%Y%m%d-%H%M%S%.3f").to_string()
}

fn snapshot(source: &Connection, folder: &Path) -> Result<NamedTempFile, Error> {
    // The next error would name a temporary file.
    folder.metadata().map_err(at(folder))?;
    let copy = NamedTempFile::new_in(folder).map_err(at(folder))?;
    (source.execute("VACUUM INTO ?1", [copy.path().to_string_lossy()]))
        .map_err(|cause| Error::Copy(folder.into(), cause))?;
    Ok(copy)
}

fn put_in_place(copy: NamedTempFile, path: &Path) -> Result<(), Error> {
    copy.as_file().sync_all().map_err(at(path))?;
    copy.persist_noclobber(path).map_err(|failure| at(path)(failure.error))?;
    sync_folder(&path.with_file_name(""))
}

pub(super) fn sync_folder(folder: &Path) -> Result<(), Error> {
    File::open(folder).and_then(|folder| folder.sync_all()).map_err(at(folder))
}

fn last_session(journal: &Connection) -> rusqlite::Result<i64> {
    journal
        .query_one("SELECT seq FROM sqlite_sequence WHERE name = 'sessions'", [], |row| row.get(0))
}

/// Keeps the old journal's ids from being used again. Their resume codes are still in players'
/// hands.
fn skip_sessions(old: &Connection, new: &Connection) -> rusqlite::Result<()> {
    let Ok(last) = last_session(old) else { return Ok(()) };
    let last = last_session(new).unwrap_or(0).max(last);
    new.execute("DELETE FROM sqlite_sequence WHERE name = 'sessions'", [])?;
    new.execute("INSERT INTO sqlite_sequence VALUES ('sessions', ?1)", [last]).map(drop)
}

/// A backup may be older than the host key. With a new key, every student's `ssh` would refuse to
/// connect.
fn keep_host_key(old: &Connection, new: &Connection) -> rusqlite::Result<()> {
    let Ok(Some(key)) = tables::fact(old, HOST_KEY) else { return Ok(()) };
    new.execute(tables::ADD_FACT, (HOST_KEY, key)).map(drop)
}

/// The side files go first, so that at no moment could a log be taken for another journal's.
fn set_aside(folder: &DataFolder) -> Result<Option<PathBuf>, Error> {
    let journal = folder.journal();
    let mut old = vec![files::index_of(&journal), files::log_of(&journal), journal];
    old.retain(|path| path.exists());
    if old.is_empty() {
        return Ok(None);
    }
    let aside = folder.path().join(format!("{REPLACED}{}", time_for_a_name()));
    DirBuilder::new().mode(PRIVATE_FOLDER).create(&aside).map_err(at(&aside))?;
    for path in old {
        fs::rename(&path, aside.join(path.file_name().unwrap_or_default())).map_err(at(&path))?;
    }
    sync_folder(&aside).and_then(|()| sync_folder(folder.path())).map(|()| Some(aside))
}
