//! The flags shared by every command that uses the journal or the settings.

use std::path::PathBuf;

use gridhall::class::Syllabus;
use gridhall::config::{Assignment, Config};
use gridhall::journal::{DataFolder, Reader};

#[derive(Clone, clap::Args)]
pub(crate) struct Settings {
    /// The folder that holds the journal [default: gridhall-data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,

    /// A settings file; a flag beats it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Settings {
    pub(super) fn load(self) -> anyhow::Result<Config> {
        let config = self.config.as_deref().map(Config::load).transpose()?.unwrap_or_default();
        Ok(Config { data: self.data.unwrap_or(config.data), ..config })
    }

    /// The file's assignments, or without a file those that were last in force.
    pub(super) fn assignments(self) -> anyhow::Result<Vec<Assignment>> {
        Ok(match self.config {
            Some(_) => self.load()?.read_assignments()?,
            None => Syllabus::last_assignments(&self.reader()?)?,
        })
    }

    pub(super) fn folder(self) -> anyhow::Result<DataFolder> {
        Ok(DataFolder::new(self.load()?.data)?)
    }

    pub(super) fn reader(self) -> anyhow::Result<Reader> {
        Ok(Reader::open(&self.folder()?)?)
    }
}
