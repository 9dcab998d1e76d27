//! The session that a command is about: one in the journal, or an exported file.

use std::path::PathBuf;
use std::str::FromStr;

use crate::course::Student;
use crate::records::journal::{Reader, StoredSession};
use crate::records::replay::read_jsonl;
use crate::state::{Record, SessionId};
use crate::text::printable;
use anyhow::Context;
use indicatif::ProgressBar;

use super::input::InputFile;
use super::settings::Settings;

/// The help for a [`Source`] argument.
pub(super) const HELP: &str =
    "A session's number, last for the newest, or an exported file (- for stdin)";

#[derive(Clone)]
pub(super) enum Source {
    Id(SessionId),
    Last,
    File(PathBuf),
}

impl FromStr for Source {
    type Err = !;

    fn from_str(text: &str) -> Result<Self, !> {
        Ok(match text.parse() {
            Ok(id) => Self::Id(id),
            Err(_) if text.eq_ignore_ascii_case("last") => Self::Last,
            Err(_) => Self::File(text.into()),
        })
    }
}

impl Source {
    /// Lends the session's record to `work`, and says in any error which session that was.
    pub(super) fn with_record<T>(
        &self,
        settings: Settings,
        work: impl FnOnce(Record<'_>) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        if let Self::File(path) = self {
            let input = InputFile::open(Some(path))?;
            let name = input.name.clone();
            let record = read_jsonl(input.text(&ProgressBar::hidden()));
            let record = record.map_err(|cause| anyhow::anyhow!(printable(&cause.to_string())));
            return record.and_then(work).context(name);
        }
        let reader = settings.reader()?;
        let session = self.find(&reader)?;
        work(reader.record(&session)?).with_context(|| format!("session {}", session.id))
    }

    /// The name of the session's player, if the journal has one.
    pub(super) fn player(&self, settings: Settings) -> anyhow::Result<Option<String>> {
        if let Self::File(_) = self {
            return Ok(None);
        }
        let reader = settings.reader()?;
        let session = self.find(&reader)?;
        Ok(match &session.student {
            Some(id) => Student::read(&reader, id)?.map(|student| student.full_name().into()),
            None => reader.guest_name(session.id)?.map(|name| format!("{name} (guest)")),
        })
    }

    pub(super) fn find(&self, reader: &Reader) -> anyhow::Result<StoredSession> {
        match self {
            Self::Id(id) => Ok(reader.find(*id)?),
            Self::Last => Ok(reader.sessions().next().context("the journal has no sessions")??),
            Self::File(_) => {
                super::wrong_usage("--follow needs a session in the journal, not a file")
            }
        }
    }
}
