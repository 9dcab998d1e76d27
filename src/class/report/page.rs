//! The gradebook as one page, with no script and no network. It is written a part at a time.

use std::io::Write;

use itertools::Itertools;
use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;
use serde_json::json;
use strum::VariantArray;

use super::pitfalls::{Pitfalls, Slips};
use super::{Damage, Report};
use crate::class::{Error, Mark, Status};
use crate::config::Assignment;
use crate::event::SessionId;
use crate::journal::Student;
use crate::replay::{COLORS, clock};

/// The page's parts, in their order. The ending of each name turns on escaping.
const TOP: (&str, &str) = ("top.html", include_str!("top.html"));
const POINTS_ROW: (&str, &str) = ("points_row.html", include_str!("points_row.html"));
const ASSIGNMENT: (&str, &str) = ("assignment.html", include_str!("assignment.html"));

/// One student's row of the table of points.
#[derive(Serialize)]
struct PointsRow<'a> {
    id: &'a str,
    name: &'a str,
    marks: Vec<Cell>,
    total: String,
}

#[derive(Serialize)]
struct Cell {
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
    mark: Cell,
    session: Option<SessionId>,
    work: Option<serde_json::Value>,
}

impl Report {
    /// Writes the page, and gives the games that are damaged. The solvers review every game for
    /// it, which takes longer than the marks do.
    pub fn write_page(&self, out: &mut impl Write) -> Result<Vec<Damage<'_>>, Error> {
        let mut parts = Environment::new();
        for (name, text) in [TOP, POINTS_ROW, ASSIGNMENT] {
            parts.add_template(name, text)?;
        }
        let names = self.assignments.iter().map(|terms| &terms.name).collect_vec();
        write_part(&parts, TOP, json!({"assignments": names, "colors": COLORS}), out)?;
        let damage = self.for_each_row(|student, marks| {
            write_part(&parts, POINTS_ROW, PointsRow::of(student, marks), out)
        })?;
        writeln!(out, "  </table>\n</section>")?;
        for (number, terms) in (1..).zip(&self.assignments) {
            write_part(&parts, ASSIGNMENT, self.section(number, terms)?, out)?;
        }
        writeln!(out, "</body>\n</html>")?;
        Ok(damage)
    }

    fn section<'a>(&'a self, number: usize, terms: &'a Assignment) -> Result<Section<'a>, Error> {
        let students = self.roster.students();
        let marked = self.reader.in_parallel(students, |reader, student| {
            let mark = Mark::of(reader, terms, student)?;
            let game = mark.game.filter(|_| mark.standing.is_some());
            let slips = game.map(|game| Slips::of(reader, game)).transpose()?;
            Ok::<_, Error>((mark, slips.unwrap_or_default()))
        })?;
        let (marks, slips): (Vec<_>, Vec<_>) = marked.into_iter().unzip();
        let counts = marks.iter().counts_by(|mark| mark.status);
        let counts =
            Status::VARIANTS.iter().rev().filter_map(|it| Some((*counts.get(it)?, it.to_string())));
        Ok(Section {
            number,
            name: &terms.name,
            worth: terms.worth(),
            due: terms.deadline.map(|deadline| terms.shown_due(deadline)),
            counts: counts.collect(),
            pitfalls: Pitfalls::of(&slips),
            students: students.iter().zip(&marks).map(DetailRow::of).collect(),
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
    fn of(student: &'a Student, marks: &[Mark]) -> Self {
        let total = marks.iter().filter_map(|mark| mark.points).fold(0.0, |sum, more| sum + more);
        Self {
            id: &student.id,
            name: &student.name,
            marks: marks.iter().map(Cell::of).collect(),
            total: ((total * 1e6).round() / 1e6).to_string(),
        }
    }
}

impl Cell {
    fn of(mark: &Mark) -> Self {
        let points = mark.points.map(|points| points.to_string()).unwrap_or_default();
        Self { status: mark.status.to_string(), points }
    }
}

impl<'a> DetailRow<'a> {
    fn of((student, mark): (&'a Student, &Mark)) -> Self {
        let work = mark.standing.as_ref().map(|standing| {
            json!({
                "progress": standing.best.words,
                "late": mark.lateness.map(clock),
                "attempts": standing.attempts,
                "moves": standing.tally.moves,
                "time": clock(standing.time),
                "hints": standing.tally.hints,
            })
        });
        Self { name: student.full_name(), mark: Cell::of(mark), session: mark.session(), work }
    }
}
