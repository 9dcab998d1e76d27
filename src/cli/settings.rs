//! The flags shared by every command that uses the journal or the settings.

use std::path::PathBuf;

use crate::config::Config;
use crate::course::CourseSettings;
use crate::records::journal::{self, DataFolder, Reader};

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

    /// The course that `config` sets. Without a file it has the assignments that were last in
    /// force, or a server that was started without its settings would give them away.
    pub(super) fn course_settings(&self, config: &Config) -> anyhow::Result<CourseSettings> {
        let mut course_settings = config.course_settings()?;
        if self.config.is_none() {
            match Reader::open(&DataFolder::new(&config.data)?) {
                Err(journal::Error::Missing(_)) => {}
                reader => course_settings.assignments = CourseSettings::last_assignments(&reader?)?,
            }
        }
        Ok(course_settings)
    }

    pub(super) fn folder(self) -> anyhow::Result<DataFolder> {
        Ok(DataFolder::new(self.load()?.data)?)
    }

    pub(super) fn reader(self) -> anyhow::Result<Reader> {
        Ok(Reader::open(&self.folder()?)?)
    }
}
