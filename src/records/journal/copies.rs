//! What else a data folder holds: copies of the journal, and files that are not gridhall's.

use std::path::{Path, PathBuf};

use rusqlite::OpenFlags;

use super::{DataFolder, Error, Reader, TableWriter, files, open, schema};

/// How many folders down files are looked for.
const DEEPEST: usize = 3;

impl DataFolder {
    /// Every file in it and below it, apart from its journal's own. The folder of a term, or of any
    /// other class, is left out.
    pub(crate) fn other_files(&self) -> Vec<PathBuf> {
        let journal = self.journal();
        let own = [files::log_of(&journal), files::index_of(&journal), journal, self.recorders()];
        let terms = self.terms().unwrap_or_default();
        let mut found = Vec::new();
        let mut folders = vec![(self.clone(), 0)];
        while let Some((folder, depth)) = folders.pop() {
            for path in folder.entries_named("") {
                let inner = folder.inner(path.file_name().unwrap_or_default());
                let is_anothers =
                    || inner.recorders().exists() || terms.iter().any(|(_, it)| it.path() == path);
                match path.symlink_metadata() {
                    _ if own.contains(&path) => {}
                    Ok(about) if about.is_file() => found.push(path),
                    Ok(about) if about.is_dir() && depth < DEEPEST && !is_anothers() => {
                        folders.push((inner, depth + 1));
                    }
                    _ => {}
                }
            }
        }
        found
    }
}

impl TableWriter {
    /// Opens a file that is a copy of a journal, without bringing its schema up to date. It gives
    /// `None` for any other file.
    pub(crate) fn open_copy(path: &Path) -> Result<Option<Self>, Error> {
        match open::at_rest(path) {
            Err(Error::Foreign(_) | Error::Missing(_)) => return Ok(None),
            copy => schema::check_pages(&copy?)?,
        }
        let connection = open::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        schema::recognize(&connection, path)?;
        Ok(Some(Self(Reader { connection, folder: DataFolder::new(path.with_file_name(""))? })))
    }
}
