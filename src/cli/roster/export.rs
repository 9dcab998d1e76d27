//! `gridhall roster export`

use std::io::{self, Write};

use anyhow::ensure;
use jiff::Timestamp;
use serde_json::json;

use crate::cli::settings::Settings;
use crate::course::{CourseSettings, NotFound, Student, one_called, personal_data};
use crate::records::journal::Reader;
use crate::state::StudentId;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The student's id, or their name
    id: String,

    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let now = Timestamp::now();
        let folder = self.settings.clone().folder()?;
        let reader = Reader::open(&folder)?;
        // Someone who has left is known only by their id, in the terms that they were in.
        let mut student = match one_called(&Student::read_all(&reader)?, &self.id) {
            Err(NotFound::Student(_)) => None,
            found => Some(found?.clone()),
        };
        let assignments = self.settings.assignments()?;
        let present =
            student.as_ref().map(|it| personal_data(it, &assignments, &reader, now)).transpose()?;
        let id = student.as_ref().map_or_else(|| StudentId::new(&self.id), |it| it.id.clone());
        let mut earlier = serde_json::Map::new();
        for (name, term) in folder.terms()? {
            let reader = Reader::open(&term)?;
            if let Some(then) = Student::read_any(&reader, &id)?
                && super::is_same_person(
                    student.get_or_insert_with(|| then.clone()),
                    &then,
                    term.path(),
                )
            {
                let assignments = CourseSettings::last_assignments(&reader)?;
                earlier.insert(name, personal_data(&then, &assignments, &reader, now)?);
            }
        }
        ensure!(student.is_some(), NotFound::Student(self.id));
        let all = json!({"exported": now, "this_term": present, "earlier_terms": earlier});
        serde_json::to_writer_pretty(&mut *out, &all).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    }
}
