//! `gridhall roster export`

use std::io::{self, Write};

use anyhow::bail;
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
        let (id, present) = match one_called(&Student::read_all(&reader)?, &self.id) {
            Err(NotFound::Student(_)) => (StudentId::new(&self.id), None),
            found => {
                let student = found?;
                (
                    student.id.clone(),
                    Some(personal_data(student, &self.settings.assignments()?, &reader, now)?),
                )
            }
        };
        let mut earlier = serde_json::Map::new();
        for (name, term) in folder.terms()? {
            let reader = Reader::open(&term)?;
            if let Some(student) = Student::read_any(&reader, &id)? {
                let assignments = CourseSettings::last_assignments(&reader)?;
                earlier.insert(name, personal_data(&student, &assignments, &reader, now)?);
            }
        }
        if present.is_none() && earlier.is_empty() {
            bail!(NotFound::Student(self.id));
        }
        let all = json!({"exported": now, "this_term": present, "earlier_terms": earlier});
        serde_json::to_writer_pretty(&mut *out, &all).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    }
}
