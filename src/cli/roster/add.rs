//! `gridhall roster add`

use std::io::Write;

use anyhow::ensure;

use super::Slips;
use crate::cli::remark;
use crate::cli::settings::Settings;
use crate::course::{Enrolment, Sections, Student, in_section};
use crate::state::StudentId;
use crate::text::one_line;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What they log in with; for grades to find their row, the id that the course system has
    id: String,

    /// Their name
    name: Vec<String>,

    /// Their section
    #[arg(long, value_name = "NAME")]
    section: Option<String>,

    /// Give this name to the student who has the id already
    #[arg(long)]
    rename: bool,

    #[command(flatten)]
    slips: Slips,

    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (id, name) = (one_line(self.id.trim_prefix('#')), one_line(&self.name.join(" ")));
        let student = Student {
            columns: Student::plain_columns(&id, &name),
            sections: Sections::new(&one_line(self.section.as_deref().unwrap_or_default())),
            ..Student::new(StudentId::new(&id), name)
        };
        student.check()?;
        let known = super::known_students(&self.settings)?;
        if let Some(other) = known.iter().find(|other| other.id.matches(&id)) {
            let is_same = self.rename || other.shares_a_name_with(&student);
            ensure!(
                is_same,
                "that is the id of {}; to rename them, pass --rename",
                other.name_and_id()
            );
        }
        let enrolment = Enrolment::of(vec![student], self.section.is_some(), &known);
        super::issue(&enrolment, &self.slips, false, self.settings, out)?;

        for (student, _) in &enrolment.issued {
            remark(format!("Added {}.", student.name_and_id()));
        }
        for student in &enrolment.kept {
            remark(format!(
                "{} is on the roster already, and keeps their code.",
                student.name_and_id()
            ));
        }
        super::describe_changes(&enrolment.kept, &known);
        let has_sections = known.iter().any(|student| !student.sections.is_empty());
        if has_sections && self.section.is_none() && !enrolment.issued.is_empty() {
            remark("They are in no section. Run this again with --section to put them in one.");
        } else if has_sections && in_section(&known, self.section.as_deref()).is_err() {
            remark("No one else is in that section. gridhall roster list shows the others.");
        }
        Ok(())
    }
}
