//! `gridhall roster`

mod import;
mod slips;

use std::io::Write;

use crate::course::{Enrolment, Roster, Student};
use crate::records::journal::{DataFolder, Reader, TableWriter};
use crate::server::operations::RefreshRoster;
use crate::server::{ControlError, ask};
use crate::state::StudentId;
use crate::text::counted;
use anyhow::Context;
use itertools::Itertools;

use super::settings::Settings;
use super::tables::{Aligned, Rows, Spreadsheet, row};
use slips::Slips;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Add a CSV file's students, and print a login code for each new one
    Import(import::Args),
    /// List the students
    List(Settings),
    /// Print new codes for some students or for all; their old ones stop working
    Reset {
        /// The students' ids
        #[arg(value_name = "ID", required_unless_present = "all")]
        ids: Vec<String>,

        /// Every student
        #[arg(long, conflicts_with = "ids")]
        all: bool,

        #[command(flatten)]
        slips: Slips,

        #[command(flatten)]
        settings: Settings,
    },
    /// Take students off the roster; their work is kept, in case they are imported again
    Remove {
        /// The students' ids
        #[arg(value_name = "ID", required = true)]
        ids: Vec<String>,

        #[command(flatten)]
        settings: Settings,
    },
}

impl Command {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        match self {
            Self::Import(args) => args.run(out),
            Self::List(settings) => {
                let students = enrolled(&settings.reader()?, &[])?;
                let rows = students.iter().map(|student| row([student.id.as_str(), &student.name]));
                Ok(Aligned::new(out).write([row(["ID", "NAME"])].into_iter().chain(rows))?)
            }
            Self::Reset { ids, all, slips, settings } => {
                let enrolment = Enrolment::issuing(enrolled(&settings.clone().reader()?, &ids)?);

                issue(&enrolment, &slips, all, settings, out)
            }
            Self::Remove { ids, settings } => {
                let folder = settings.folder()?;
                let mut students = enrolled(&Reader::open(&folder)?, &ids)?;
                for student in &mut students {
                    student.code_hash = None;
                }
                Student::store_all(&mut TableWriter::open(&folder)?, &students)?;
                tell_server(&folder)?;
                Ok(writeln!(out, "Removed {}.", counted(students.len(), "student"))?)
            }
        }
    }
}

/// The students with these ids, or with none given, all of them.
fn enrolled(reader: &Reader, ids: &[String]) -> anyhow::Result<Vec<Student>> {
    if ids.is_empty() {
        return Ok(Roster::read(reader)?.students().to_vec());
    }
    let ids = ids.iter().unique_by(|id| id.to_ascii_lowercase());
    ids.map(|id| {
        Student::read(reader, &StudentId::new(id))?.with_context(|| {
            format!("no student has the id {id:?}; gridhall roster list shows them")
        })
    })
    .collect()
}

/// Stores an enrolment, and hands out its codes. This is the only time that they can be shown.
fn issue(
    enrolment: &Enrolment,
    slips: &Slips,
    is_all: bool,
    settings: Settings,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let config = settings.load()?;
    let folder = DataFolder::new(&config.data)?;
    let page = slips.prepare(enrolment, &config, &folder, is_all)?;
    let mut tables = TableWriter::open(&folder)?;
    Student::store_all(&mut tables, enrolment.students())?;

    let issued = enrolment
        .issued
        .iter()
        .map(|(student, code)| row([student.id.as_str(), &student.name, &code.to_string()]));
    let rows = [row(["id", "name", "code"])].into_iter().chain(issued);
    // Each of these is tried, whichever of the others fails.
    let saved = page.map(|page| page.save(&mut tables)).transpose();
    drop(tables);
    let told = tell_server(&folder);
    Spreadsheet::new(out, false)?.write(rows)?;
    saved.and(told)
}

fn tell_server(folder: &DataFolder) -> anyhow::Result<()> {
    match ask(folder, &RefreshRoster) {
        Ok(warnings) => super::warn(&warnings),
        Err(ControlError::NoServer(_)) => {}
        Err(failure) => {
            return Err(failure).context(
                "the roster is stored, but the running server has not taken it up; run gridhall \
                 reload",
            );
        }
    }
    Ok(())
}
