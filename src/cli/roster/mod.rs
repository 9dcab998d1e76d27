//! `gridhall roster`

mod add;
mod erase;
mod export;
mod import;
mod slips;

use std::io::Write;

use crate::course::{Enrolment, Roster, Student, in_section};
use crate::records::journal::{self, DataFolder, Reader, TableWriter};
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
    /// Add a file's students, and print a login code for each new one
    Import(import::Args),
    /// Add one student and print their code, or move one to another section
    Add(add::Args),
    /// List the students
    List {
        /// Only those in this section
        #[arg(long, value_name = "NAME")]
        section: Option<String>,

        #[command(flatten)]
        settings: Settings,
    },
    /// Print new codes for some students or for all; their old ones stop working
    Reset {
        /// The students' ids
        #[arg(value_name = "ID", required_unless_present_any = ["all", "section"])]
        ids: Vec<String>,

        /// Every student
        #[arg(long, conflicts_with = "ids")]
        all: bool,

        /// Every student in this section, and no others
        #[arg(long, value_name = "NAME", conflicts_with = "ids")]
        section: Option<String>,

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
    /// Print all that is held about a student, as JSON, to give to them
    Export(export::Args),
    /// Delete every trace of a student from the data folder, after asking
    Erase(erase::Args),
}

impl Command {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        match self {
            Self::Import(args) => args.run(out),
            Self::Add(args) => args.run(out),
            Self::List { section, settings } => {
                let students = enrolled(&settings.reader()?, &[], section.as_deref())?;
                let has_sections = students.iter().any(|student| !student.sections.is_empty());
                let header = row(["ID", "NAME", if has_sections { "SECTION" } else { "" }]);
                let rows =
                    students.iter().map(|it| row([it.id.as_str(), &it.name, it.sections.as_str()]));
                Ok(Aligned::new(out).write([header].into_iter().chain(rows))?)
            }
            Self::Reset { ids, all, section, slips, settings } => {
                let students = enrolled(&settings.clone().reader()?, &ids, section.as_deref())?;
                issue(
                    &Enrolment::issuing(students),
                    &slips,
                    all && section.is_none(),
                    settings,
                    out,
                )
            }
            Self::Remove { ids, settings } => {
                let folder = settings.folder()?;
                let students = enrolled(&Reader::open(&folder)?, &ids, None)?;
                let students = students.into_iter().map(Student::removed).collect_vec();
                Student::store_all(&mut TableWriter::open(&folder)?, &students)?;
                tell_server(&folder)?;
                Ok(writeln!(out, "Removed {}.", counted(students.len(), "student"))?)
            }
            Self::Export(args) => args.run(out),
            Self::Erase(args) => args.run(out),
        }
    }
}

/// Everyone who has ever been on the roster. There may be no journal yet.
fn known_students(settings: &Settings) -> anyhow::Result<Vec<Student>> {
    match Reader::open(&settings.clone().folder()?) {
        Err(journal::Error::Missing(_)) => Ok(Vec::new()),
        reader => Ok(Student::read_all(&reader?)?),
    }
}

/// The students with these ids, or with none given, all of them or of one section.
fn enrolled(
    reader: &Reader,
    ids: &[String],
    section: Option<&str>,
) -> anyhow::Result<Vec<Student>> {
    if ids.is_empty() {
        return Ok(in_section(Roster::read(reader)?.students(), section)?
            .into_iter()
            .cloned()
            .collect());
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
