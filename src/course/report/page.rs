//! The gradebook as one page, with no script and no network. It is written a part at a time.

use std::io::Write;

use itertools::Itertools;
use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;
use serde_json::json;
use strum::VariantArray;

use super::pitfalls::{Missteps, Pitfalls};
use super::{Damage, Report};
use crate::course::grading::Status;
use crate::course::{Assignment, Error, GradebookEntry, Student};
use crate::records::replay::COLORS;
use crate::state::SessionId;
use crate::text::{clock, day_and_time, points};

/// The page's parts, in their order. The ending of each name turns on escaping.
const TOP: (&str, &str) = ("top.html", include_str!("top.html"));
const POINTS_ROW: (&str, &str) = ("points_row.html", include_str!("points_row.html"));
const ASSIGNMENT: (&str, &str) = ("assignment.html", include_str!("assignment.html"));

/// One student's row of the table of points.
#[derive(Serialize)]
struct PointsRow<'a> {
    id: &'a str,
    name: &'a str,
    entries: Vec<PointsCell>,
    total: String,
}

#[derive(Serialize)]
struct PointsCell {
    status: String,
    points: String,
}

/// The part of the page that is about one assignment.
#[derive(Serialize)]
struct Section<'a> {
    number: usize,
    name: &'a str,
    worth: String,
    due: Option<String>,
    /// How many students have each status.
    counts: Vec<(usize, String)>,
    pitfalls: Pitfalls,
    students: Vec<DetailRow<'a>>,
}

/// One student's row of an assignment's own table.
#[derive(Serialize)]
struct DetailRow<'a> {
    name: &'a str,
    entry: PointsCell,
    session: Option<SessionId>,
    work: Option<serde_json::Value>,
}

impl Report {
    /// Writes the page, and gives the games that are damaged. The solvers review every game for
    /// it, which takes longer than the grades do.
    pub(crate) fn write_page(&self, out: &mut impl Write) -> Result<Vec<Damage<'_>>, Error> {
        let mut parts = Environment::new();
        for (name, text) in [TOP, POINTS_ROW, ASSIGNMENT] {
            parts.add_template(name, text)?;
        }
        let names = self.assignments.iter().map(|assignment| &assignment.name).collect_vec();
        write_part(&parts, TOP, json!({"assignments": names, "colors": COLORS}), out)?;
        let damage = self.for_each_row(|student, entries| {
            write_part(&parts, POINTS_ROW, PointsRow::of(student, entries), out)
        })?;
        writeln!(out, "  </table>\n</section>")?;
        for (number, assignment) in (1..).zip(&self.assignments) {
            write_part(&parts, ASSIGNMENT, self.section(number, assignment)?, out)?;
        }
        writeln!(out, "</body>\n</html>")?;
        Ok(damage)
    }

    fn section<'a>(
        &'a self,
        number: usize,
        assignment: &'a Assignment,
    ) -> Result<Section<'a>, Error> {
        let students = self.roster.students();
        let graded = self.reader.in_parallel(students, |reader, student| {
            let entry = GradebookEntry::read(reader, assignment, student)?;
            let missteps = match (entry.game, &entry.standing) {
                (Some(game), Some(_)) => Missteps::of(reader, game)?,
                _ => Missteps::default(),
            };
            Ok::<_, Error>((entry, missteps))
        })?;
        let (entries, missteps): (Vec<_>, Vec<_>) = graded.into_iter().unzip();
        let counts = entries.iter().counts_by(|entry| entry.credit.status);
        let counts =
            Status::VARIANTS.iter().rev().filter_map(|it| Some((*counts.get(it)?, it.to_string())));
        Ok(Section {
            number,
            name: assignment.name.as_str(),
            worth: points(assignment.points).to_string(),
            due: assignment
                .deadline
                .map(|deadline| day_and_time(&assignment.due_time(deadline)).to_string()),
            counts: counts.collect(),
            pitfalls: Pitfalls::of(&missteps),
            students: students.iter().zip(&entries).map(DetailRow::of).collect(),
        })
    }
}

fn write_part(
    parts: &Environment<'_>,
    (name, _): (&str, &str),
    context: impl Serialize,
    out: &mut impl Write,
) -> Result<(), Error> {
    Ok(writeln!(out, "{}", parts.get_template(name)?.render(Serde(context))?)?)
}

impl<'a> PointsRow<'a> {
    fn of(student: &'a Student, entries: &[GradebookEntry]) -> Self {
        let total = entries
            .iter()
            .filter_map(|entry| entry.credit.points)
            .fold(0.0, |sum, more| sum + more);
        Self {
            id: student.id.as_str(),
            name: &student.name,
            entries: entries.iter().map(PointsCell::of).collect(),
            total: ((total * 1e6).round() / 1e6).to_string(),
        }
    }
}

impl PointsCell {
    fn of(entry: &GradebookEntry) -> Self {
        let points = entry.credit.points.map(|points| points.to_string()).unwrap_or_default();
        Self { status: entry.credit.status.to_string(), points }
    }
}

impl<'a> DetailRow<'a> {
    fn of((student, entry): (&'a Student, &GradebookEntry)) -> Self {
        let work = entry.standing.as_ref().map(|standing| {
            json!({
                "progress": standing.best().progress.to_string(),
                "late": entry.credit.lateness.map(clock),
                "attempts": standing.attempts,
                "moves": standing.tally.moves,
                "time": clock(standing.time),
                "hints": standing.tally.hints,
            })
        });
        Self {
            name: student.full_name(),
            entry: PointsCell::of(entry),
            session: entry.session(),
            work,
        }
    }
}
