//! The flags shared by every command that uses the journal or the settings.

use std::path::PathBuf;

use crate::config::Config;
use crate::course::{Assignment, CourseSettings};
use crate::records::journal::{self, DataFolder, Reader};

#[derive(Clone, clap::Args)]
pub(crate) struct Settings {
    /// The folder that holds the journal [default: gridhall-data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,

    /// A settings file; a flag beats it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// A term that has ended, in place of the present one
    #[arg(long, value_name = "NAME")]
    term: Option<String>,
}

impl Settings {
    pub(super) fn load(self) -> anyhow::Result<Config> {
        let config = self.config.as_deref().map(Config::load).transpose()?.unwrap_or_default();
        let data = self.data.unwrap_or(config.data);
        let data = match &self.term {
            Some(name) => DataFolder::new(data)?.term(name)?.path().into(),
            None => data,
        };
        Ok(Config { data, ..config })
    }

    /// The assignments of the settings file, or else those that were last in force.
    pub(super) fn assignments(&self) -> anyhow::Result<Vec<Assignment>> {
        Ok(self.course_settings(&self.clone().load()?)?.assignments)
    }

    pub(super) fn is_ended_term(&self) -> bool {
        self.term.is_some()
    }

    /// The same flags again, for a command that is shown to the user.
    pub(super) fn flags(&self) -> Vec<String> {
        let path = |path: &Option<PathBuf>| path.as_ref().map(|it| it.display().to_string());
        let flags = [
            ("--data", path(&self.data)),
            ("--config", path(&self.config)),
            ("--term", self.term.clone()),
        ];
        flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.into(), value?]))
            .flatten()
            .collect()
    }

    /// The course that `config` sets. Without a file it has the assignments that were last in
    /// force, or a server that was started without its settings would give them away. So has a term
    /// that has ended, since the file may by now have the next one's dates.
    pub(super) fn course_settings(&self, config: &Config) -> anyhow::Result<CourseSettings> {
        let mut course_settings = config.course_settings()?;
        if self.config.is_none() || self.is_ended_term() {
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
