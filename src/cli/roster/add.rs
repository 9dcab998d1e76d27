//! `gridhall roster add`

use std::io::Write;

use anyhow::ensure;
use itertools::Itertools;

use super::Slips;
use crate::cli::remark;
use crate::cli::settings::Settings;
use crate::course::{Enrolment, Sections, Student, are_alike, in_section};
use crate::state::StudentId;
use crate::text::printable;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What they log in with; for grades to find their row, the id that the course system has
    id: String,

    /// Their name
    name: Vec<String>,

    /// Their section
    #[arg(long, value_name = "NAME")]
    section: Option<String>,

    #[command(flatten)]
    slips: Slips,

    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let plain = |text: &str| printable(&text.split_whitespace().join(" "));
        let (id, name) = (plain(self.id.trim_prefix('#')), plain(&self.name.join(" ")));
        let student = Student {
            columns: Student::plain_columns(&id, &name),
            sections: Sections::new(&plain(self.section.as_deref().unwrap_or_default())),
            ..Student::new(StudentId::new(&id), name)
        };
        student.check()?;
        let known = super::known_students(&self.settings)?;
        if let Some(other) = known.iter().find(|other| other.id.matches(&id)) {
            let is_same = are_alike(&other.name, &student.name);
            ensure!(
                is_same,
                "that is the id of {}; to rename them, import a file",
                other.name_and_id()
            );
        }
        let enrolment = Enrolment::of(vec![student], self.section.is_some(), &known);
        super::issue(&enrolment, &self.slips, false, self.settings, out)?;

        for student in enrolment.students() {
            let done = if enrolment.kept.is_empty() { "Added" } else { "Kept the code of" };
            let section = match student.sections.as_str() {
                "" => "no section",
                name => name,
            };
            remark(format!("{done} {}, in {section}.", student.name_and_id()));
        }
        if let Err(unknown) = in_section(&known, self.section.as_deref()) {
            remark(format!("Until now, {unknown}."));
        }
        Ok(())
    }
}
