//! The gradebook as one page that needs no network. It is written a part at a time, from the
//! templates in `pages/report`.

use std::io::Write;
use std::ops::Range;

use itertools::Itertools;
use jiff::Timestamp;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};
use serde::Serialize;
use strum::VariantArray;

use super::pitfalls::Pitfalls;
use super::{MarkCell, Report, ReportRow};
use crate::course::grading::Status;
use crate::course::{Assignment, Error, GradebookEntry, Student, Times};
use crate::records::replay::{bundled_script, bundled_style};
use crate::state::Points;
use crate::text::{clock, day_and_time, roughly};

/// The ending of each name turns on escaping.
const TEMPLATES: [(&str, &str); 5] = [
    ("student.html", include_str!("../../pages/report/student.html")),
    ("top.html", include_str!("../../pages/report/top.html")),
    ("points.html", include_str!("../../pages/report/points.html")),
    ("assignment.html", include_str!("../../pages/report/assignment.html")),
    ("end.html", include_str!("../../pages/report/end.html")),
];

/// How many assignments fit across a sheet of paper, beside a name and a total.
const ASSIGNMENTS_ACROSS: usize = 10;

/// A page as it is being written.
struct Page<'a> {
    report: &'a Report,
    rows: Vec<ReportRow<'a>>,
    /// Any flags that a command needs to find the same journal.
    flags: &'a [String],
    now: Timestamp,
}

/// A student, told from any other of the same name.
#[derive(Serialize)]
struct Who<'a> {
    name: &'a str,
    id: &'a str,
    sections: &'a str,
}

/// A student who looks stuck on an assignment.
#[derive(Serialize)]
struct Need<'a> {
    who: Who<'a>,
    assignment: &'a str,
    sign: String,
    progress: String,
    last_played: String,
    command: String,
    is_past_due: bool,
}

/// One student's row of an assignment's own table.
#[derive(Serialize)]
struct DetailRow<'a> {
    who: Who<'a>,
    mark: MarkCell,
    /// Why the points are what they are, and who set them.
    why: Option<String>,
    /// Its progress or when it was won, how late, its attempts, moves, time and hints, as text.
    game: Option<[String; 6]>,
}

impl Report {
    /// Writes the page. `flags` are any that a command needs to find the same journal.
    pub(crate) fn write_page(
        &self,
        flags: &[String],
        now: Timestamp,
        out: &mut impl Write,
    ) -> Result<(), Error> {
        let mut templates = Environment::new();
        for (name, text) in TEMPLATES {
            templates.add_template(name, text)?;
        }
        let mut write = |name, context| -> Result<(), Error> {
            Ok(writeln!(out, "{}", templates.get_template(name)?.render(context)?)?)
        };
        let page = Page { report: self, rows: self.rows().collect(), flags, now };
        let count = self.assignments.len();
        write("top.html", page.top())?;
        let totals = page.totals();
        let across = count.div_ceil(count.div_ceil(ASSIGNMENTS_ACROSS).max(1)).max(1);
        for first in (0..count).step_by(across) {
            write("points.html", page.points(first..count.min(first + across), &totals))?;
        }
        for place in 0..count {
            write("assignment.html", page.assignment(place)?)?;
        }
        let script = bundled_script(include_str!("../../pages/report/report.js"));
        write("end.html", context! { script })
    }
}

impl<'a> Page<'a> {
    fn top(&self) -> Value {
        let Report { assignments, section, warnings, .. } = self.report;
        let work = self.rows.iter().flat_map(|row| row.work());
        let needs = work
            .sorted_by_key(|&(_, place, _)| place)
            .filter_map(|(row, place, entry)| self.need(row.student, &assignments[place], entry));
        context! {
            style => bundled_style(include_str!("../../pages/report/report.css")),
            made => assignments.first().map(|it| day_and_time(&it.local(self.now)).to_string()),
            students => self.rows.len(),
            names => Serde(assignments.iter().map(|it| &it.name).collect_vec()),
            needs => Serde(needs.collect_vec()),
            section => section.clone(),
            warnings => warnings.clone(),
        }
    }

    fn need(
        &self,
        student: &'a Student,
        assignment: &'a Assignment,
        entry: &GradebookEntry,
    ) -> Option<Need<'a>> {
        let (sign, standing) = (entry.stuck()?, entry.standing.as_ref()?);
        Some(Need {
            who: Who::of(student),
            assignment: assignment.name.as_str(),
            sign: sign.to_string(),
            progress: standing.latest.progress.to_string(),
            last_played: short_time(assignment, standing.latest.time),
            command: self.replay_command(student.id.as_str(), assignment),
            is_past_due: entry.times.is_past_due(self.now),
        })
    }

    fn replay_command(&self, student: &str, assignment: &Assignment) -> String {
        let flags = self.flags.iter().map(String::as_str);
        let words =
            ["gridhall", "replay", student, assignment.name.as_str()].into_iter().chain(flags);
        shlex::try_join(words).unwrap_or_default()
    }

    /// What each student has earned in all, and what they could have.
    fn totals(&self) -> Vec<[String; 2]> {
        let total = |row: &ReportRow<'_>| {
            let marks = row.entries().filter_map(|(_, assignment, entry)| {
                let counts =
                    entry.times.has_opened(self.now) || entry.credit.set_by_hand().is_some();
                let marks = (entry.credit.points.filter(|_| counts)?, assignment.points);
                Some((assignment.title().to_ascii_lowercase(), marks))
            });
            // A student who has moved may have two assignments that share a column.
            let best = marks.into_grouping_map().max().into_values();
            let (earned, out_of): (Vec<_>, Vec<_>) = best.unzip();
            [earned, out_of].map(|all| all.into_iter().sum::<Points>().to_string())
        };
        self.rows.iter().map(total).collect()
    }

    fn points(&self, places: Range<usize>, totals: &[[String; 2]]) -> Value {
        let rows = self.rows.iter().zip(totals).map(|(row, total)| {
            let cells = places
                .clone()
                .map(|place| Some(MarkCell::of(row.entry(place)?.as_ref(), self.now)));
            (Who::of(row.student), cells.collect_vec(), total)
        });
        let assignments = self.report.assignments[places.clone()].iter();
        context! {
            first => places.start,
            all => self.report.assignments.len(),
            assignments => Serde(assignments.map(|it| (&it.name, it.points.to_string())).collect_vec()),
            rows => Serde(rows.collect_vec()),
        }
    }

    fn assignment(&self, place: usize) -> Result<Value, Error> {
        let assignment = &self.report.assignments[place];
        let statuses =
            self.rows.iter().filter_map(|row| Some(row.entry(place)?.credit.status)).counts();
        let statuses = Status::VARIANTS
            .iter()
            .rev()
            .filter_map(|it| Some((statuses.get(it)?, it.to_string())));
        let begun =
            self.rows.iter().filter_map(|row| Some((row.student, row.begun(place)?))).collect_vec();
        let entries = begun.iter().map(|&(_, entry)| entry).collect_vec();
        let rows = begun.iter().map(|&(student, entry)| self.detail(student, assignment, entry));
        let due =
            |times: &Times| Some(day_and_time(&assignment.due_time(times.deadline?)).to_string());
        let sections =
            assignment.sections.iter().filter_map(|(name, times)| Some((name, due(times)?)));
        Ok(context! {
            number => place + 1,
            name => assignment.name.as_str(),
            worth => assignment.points.in_words().to_string(),
            due => due(&assignment.times),
            sections => Serde(sections.collect_vec()),
            only => assignment.only.clone(),
            statuses => Serde(statuses.collect_vec()),
            pitfalls => Serde(Pitfalls::of(&entries, &self.report.reader)?),
            series => assignment.series.map(|series| series.to_string()),
            faults => Serde(self.report.common_faults(place)),
            observed => self.observations(place),
            command => self.replay_command("ID", assignment),
            rows => Serde(rows.collect_vec()),
        })
    }

    fn observations(&self, place: usize) -> Value {
        let quick = self.report.quick_wins(place).map(|(student, pace)| (Who::of(student), pace));
        let groups = self.report.groups_with_same_moves(place);
        let groups =
            groups.map(|(moves, group)| (moves, group.into_iter().map(Who::of).collect_vec()));
        context! { quick => Serde(quick.collect_vec()), groups => Serde(groups.collect_vec()) }
    }

    fn detail(
        &self,
        student: &'a Student,
        assignment: &Assignment,
        entry: &GradebookEntry,
    ) -> DetailRow<'a> {
        let credit = &entry.credit;
        let game = entry.standing.as_ref().map(|standing| {
            let won = standing.won_at().map(|time| short_time(assignment, time));
            [
                won.unwrap_or_else(|| standing.best.progress.to_string()),
                credit.lateness.map_or_default(roughly),
                standing.signs.tries.attempts.to_string(),
                standing.tally.moves.to_string(),
                clock(standing.time),
                standing.tally.hints.to_string(),
            ]
        });
        DetailRow {
            who: Who::of(student),
            mark: MarkCell::of(entry, self.now),
            why: credit.why_and_by_whom(assignment),
            game,
        }
    }
}

impl<'a> Who<'a> {
    fn of(student: &'a Student) -> Self {
        Self { name: &student.name, id: student.id.as_str(), sections: student.sections.as_str() }
    }
}

fn short_time(assignment: &Assignment, time: Timestamp) -> String {
    assignment.local(time).strftime("%-d %b %Y %H:%M:%S").to_string()
}
