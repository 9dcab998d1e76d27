//! `gridhall grade` and `extend`

use std::error::Error;
use std::io::Write;

use anyhow::Context;
use jiff::tz::TimeZone;

use super::office::{in_office, refresh_server, tell_server};
use super::settings::Settings;
use crate::config::read_deadline;
use crate::course::{Assignment, GradeChange, Mark, Override, Reason, Roster, Student, one_called};
use crate::records::journal::{DataFolder, Reader};
use crate::server::operations::Regrade;
use crate::text::local_time;
use crate::text::tables::{Aligned, Rows, row};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Give a student points in place of what their game earns, or excuse them
    Set {
        #[command(flatten)]
        change: Change,

        /// The points, or excused
        #[arg(value_name = "POINTS|excused", allow_negative_numbers = true, value_parser = mark)]
        mark: Mark,

        /// Allow more points than the assignment is worth
        #[arg(long)]
        extra_credit: bool,
    },
    /// Go back to what a student's game earns
    Clear(Change),
    /// List every change that was made by hand, with who made it and when
    List {
        /// Only this student's: an id or a name
        student: Option<String>,

        #[command(flatten)]
        settings: Settings,
    },
}

#[derive(clap::Args)]
pub(crate) struct Change {
    /// The student's id, or their name
    #[arg(value_name = "ID")]
    student: String,

    /// The assignment's name
    assignment: String,

    /// The reason, which is kept, and which the student is shown
    #[arg(long, value_name = "TEXT", value_parser = reason)]
    why: Reason,

    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
pub(crate) struct ExtendArgs {
    /// The student's id, or their name
    #[arg(value_name = "ID")]
    student: String,

    /// The assignment's name
    assignment: String,

    /// Their new due time, as in the settings: 2027-02-08, or 2027-02-08 17:00
    #[arg(required_unless_present = "clear")]
    due: Vec<String>,

    /// Take back the extension that this command or the dashboard gave
    #[arg(long, conflicts_with = "due")]
    clear: bool,

    #[command(flatten)]
    settings: Settings,
}

fn mark(text: &str) -> Result<Mark, String> {
    text.parse().map_err(|cause| format!("{cause}; or else write excused"))
}

fn reason(text: &str) -> Result<Reason, impl Error + use<>> {
    Reason::try_from(text.to_owned())
}

impl Command {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        match self {
            Self::Set { change, mark, extra_credit } => change.make(Some(mark), extra_credit, out),
            Self::Clear(change) => change.make(None, false, out),
            Self::List { student, settings } => list(student.as_deref(), &settings.reader()?, out),
        }
    }
}

impl Change {
    fn make(
        self,
        mark: Option<Mark>,
        is_extra_credit: bool,
        out: &mut impl Write,
    ) -> anyhow::Result<()> {
        let Self { student, assignment, why, settings } = self;
        let mark = mark.map(|mark| mark.to_string());
        let change = GradeChange { student, assignment, mark, why, is_extra_credit };
        let (folder, student, assignment) = find(&change.student, &change.assignment, &settings)?;
        let said = in_office(&folder, |office| office.set_grade(&student, &assignment, &change))?;
        writeln!(out, "{said}")?;
        tell_server(&folder, &Regrade(student.id, assignment.name))
    }
}

/// The data folder, and the student and the assignment that are meant.
fn find(
    student: &str,
    assignment: &str,
    settings: &Settings,
) -> anyhow::Result<(DataFolder, Student, Assignment)> {
    let (assignments, folder) = (settings.assignments()?, settings.clone().folder()?);
    let roster = Roster::read(&Reader::open(&folder)?)?;
    let student = one_called(roster.students(), student)?.clone();
    Ok((folder, student, Assignment::called(&assignments, assignment)?.clone()))
}

impl ExtendArgs {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (folder, student, assignment) = find(&self.student, &self.assignment, &self.settings)?;
        let due = (!self.clear).then(|| self.due.join(" "));
        let deadline =
            due.map(|due| read_deadline(&due, &assignment.zone()).context(due)).transpose()?;
        let said = in_office(&folder, |office| office.extend(&student, &assignment, deadline))?;
        writeln!(out, "{said}")?;
        refresh_server(&folder)
    }
}

fn list(who: Option<&str>, reader: &Reader, out: &mut impl Write) -> anyhow::Result<()> {
    let roster = Roster::read(reader)?;
    let students = match who {
        Some(who) => std::slice::from_ref(one_called(roster.students(), who)?),
        None => roster.students(),
    };
    let mut changes = Vec::new();
    for student in students {
        changes
            .extend(Override::read_all(reader, &student.id)?.into_iter().map(|it| (student, it)));
    }
    changes.sort_by_key(|(_, change)| change.time);
    let zone = TimeZone::system();
    let rows = changes.iter().map(|(student, Override { assignment, mark, why, who, time })| {
        let time = local_time(*time, &zone).to_string();
        let mark = mark.map_or("cleared".into(), |mark| mark.to_string());
        row([&time, who, student.id.as_str(), &student.name, assignment.as_str(), &mark, why])
    });
    let header = row("WHEN WHO ID NAME ASSIGNMENT GRADE WHY".split(' '));
    Ok(Aligned::new(out).write([header].into_iter().chain(rows))?)
}
