//! `gridhall roster`

mod add;
mod erase;
mod export;
mod import;
mod slips;

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use crate::course::{Assistant, Enrolment, Office, Roster, Student, in_section, one_called};
use crate::records::journal::{self, DataFolder, Reader, TableWriter};
use crate::text::{counted, folded_words};
use itertools::Itertools;
use jiff::Timestamp;

use super::office::{in_office, refresh_server, this_user};
use super::remark;
use super::settings::Settings;
use crate::text::tables::{Aligned, Rows, Spreadsheet, row};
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
        /// The students' ids or names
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
        /// The students' ids or names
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
                let removal = Enrolment { removed: students.clone(), ..Enrolment::default() };
                in_office(&folder, |office| office.enrol(&removal))?;
                refresh_server(&folder)?;
                let names = students.iter().map(Student::name_and_id).join("; ");
                Ok(writeln!(out, "Removed {}: {names}.", counted(students.len(), "student"))?)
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

/// Takes any assistants out of a file's students, and says so. A course system lists them too.
fn without_assistants(
    mut students: Vec<Student>,
    settings: &Settings,
) -> anyhow::Result<Vec<Student>> {
    let assistants = match Reader::open(&settings.clone().folder()?) {
        Err(journal::Error::Missing(_)) => Vec::new(),
        reader => Assistant::read_all(&reader?)?,
    };
    for left_out in
        students.extract_if(.., |student| assistants.iter().any(|it| student.id.matches(&it.id)))
    {
        remark(format!("Left out {}, who is an assistant.", left_out.name_and_id()));
    }
    Ok(students)
}

/// The students with these ids or names, or with none given, all of them or of one section.
fn enrolled(
    reader: &Reader,
    who: &[String],
    section: Option<&str>,
) -> anyhow::Result<Vec<Student>> {
    let roster = Roster::read(reader)?;
    let students = match who {
        [] => in_section(roster.students(), section)?,
        _ => who.iter().map(|who| one_called(roster.students(), who)).try_collect()?,
    };
    Ok(students.into_iter().unique_by(|student| student.number).cloned().collect())
}

/// Whether a student is the `other` who has their id in the journal at `place`. An id may be given
/// again in a later term.
fn is_same_person(student: &Student, other: &Student, place: &Path) -> bool {
    let is_same = student.shares_a_name_with(other) && !student.is_contradicted_by(other);
    if !is_same {
        let (name, place) = (other.name_and_id(), place.display());
        remark(format!(
            "Left out {place}, where that id is {name}, with another name or address. If they are the same, use --term."
        ));
    }
    is_same
}

/// Names each student who has a new name or a new section.
fn describe_changes(kept: &[Student], known: &[Student]) {
    let before: HashMap<_, _> = known.iter().map(|student| (&student.id, student)).collect();
    for (now, old) in kept.iter().filter_map(|now| Some((now, before.get(&now.id)?))) {
        if folded_words(&now.name) != folded_words(&old.name) && !old.name.is_empty() {
            remark(format!("Renamed {} to {}.", old.name_and_id(), now.name));
        }
        if now.sections != old.sections && !old.sections.is_empty() {
            let (from, to) = (old.sections.as_str(), now.sections.as_str());
            remark(format!("Moved {} from {from:?} to {to:?}.", now.name_and_id()));
        }
    }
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
    let staff = this_user();
    let mut office = Office::new(TableWriter::open(&folder)?, &staff, Timestamp::now());
    office.enrol(enrolment)?;

    let issued = enrolment
        .issued
        .iter()
        .map(|(student, code)| row([student.id.as_str(), &student.name, &code.to_string()]));
    let rows = [row(["id", "name", "code"])].into_iter().chain(issued);
    // Each of these is tried, whichever of the others fails.
    let saved = page.map(|page| page.save(&mut office.tables)).transpose();
    drop(office);
    let told = refresh_server(&folder);
    Spreadsheet::new(out, false)?.write(rows)?;
    saved.and(told)
}
