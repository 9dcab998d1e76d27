//! `gridhall grade`

use std::io::Write;

use anyhow::{Context, ensure};
use itertools::Itertools;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::settings::Settings;
use super::tables::{Aligned, Rows, row};
use crate::course::{Assignment, Mark, Override, Roster, one_called};
use crate::records::journal::{Reader, TableWriter};
use crate::text::{local_time, printable};

/// The most characters in a reason.
const LONGEST_REASON: usize = 500;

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
    why: String,

    #[command(flatten)]
    settings: Settings,
}

fn mark(text: &str) -> Result<Mark, String> {
    text.parse().map_err(|cause| format!("{cause}; or else write excused"))
}

fn reason(text: &str) -> Result<String, String> {
    let reason = printable(&text.split_whitespace().join(" "));
    let is_allowed = (1..=LONGEST_REASON).contains(&reason.chars().count());
    is_allowed
        .then_some(reason)
        .ok_or(format!("a reason has from 1 to {LONGEST_REASON} characters"))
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
        may_exceed: bool,
        out: &mut impl Write,
    ) -> anyhow::Result<()> {
        let assignments = self.settings.assignments()?;
        let folder = self.settings.folder()?;
        let roster = Roster::read(&Reader::open(&folder)?)?;
        let student = one_called(roster.students(), &self.student)?;
        let assignment = Assignment::called(&assignments, &self.assignment)?;
        let (who, name, worth) =
            (student.name_and_id(), assignment.name.as_str(), assignment.points);
        ensure!(
            assignment.times_for(student).is_some(),
            "{name:?} is not set for the section of {who}"
        );
        ensure!(
            may_exceed || !matches!(mark, Some(Mark::Points(points)) if points > worth),
            "{name:?} is worth {}; to give more, pass --extra-credit",
            worth.in_words()
        );
        let change = Override {
            assignment: assignment.name.clone(),
            mark,
            why: self.why,
            who: this_user()?,
            time: Timestamp::now(),
        };
        change.store(&student.id, &mut TableWriter::open(&folder)?)?;
        Ok(match mark {
            Some(Mark::Points(points)) => {
                writeln!(out, "{who} has {points} of {} for {name}.", worth.in_words())
            }
            Some(Mark::Excused) => writeln!(out, "{who} is excused from {name}."),
            None => writeln!(out, "{who} has what their game earns for {name}."),
        }?)
    }
}

/// The account that runs this, after that of the person who reached it through `sudo`.
fn this_user() -> anyhow::Result<String> {
    let account = whoami::username().context("cannot tell whose account this is")?;
    Ok(match std::env::var("SUDO_USER") {
        Ok(person) if person != account => printable(&format!("{person} as {account}")),
        _ => account,
    })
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
