//! The gradebook as one page, with no script and no network.

use minijinja::Environment;
use minijinja::value::Serde;
use serde_json::{Value, json};

use super::Report;
use super::pitfalls::{Pitfalls, Slips};
use crate::class::{Error, Mark, Status};
use crate::replay::{COLORS, clock};

impl Report {
    /// The page. The solvers review every game for it, which takes longer than the marks do.
    pub fn page(&self) -> Result<String, Error> {
        let assignments = self.assignments.iter().enumerate().map(|(index, terms)| {
            let games: Vec<_> = (self.rows.iter())
                .filter_map(|(student, _)| self.games.get(&(student.id.clone(), index)).copied())
                .collect();
            let slips = self.reader.in_parallel(&games, |reader, &game| Slips::of(reader, game))?;
            let count = |status| {
                (
                    status,
                    self.rows.iter().filter(|(_, marks)| marks[index].status == status).count(),
                )
            };
            let counts =
                [Status::Won, Status::Late, Status::Unfinished, Status::NotStarted].map(count);
            Ok(json!({
                "name": terms.name,
                "worth": terms.worth(),
                "due": terms.deadline.map(|deadline| terms.shown_due(deadline)),
                "counts": counts.map(|(status, count)| (count, status.to_string())),
                "pitfalls": Pitfalls::of(&slips),
            }))
        });
        let students = self.rows.iter().map(|(student, marks)| {
            let total = marks.iter().fold(0.0, |total, mark| total + mark.points);
            let marks: Vec<_> = marks.iter().map(cells).collect();
            json!({"id": student.id, "name": student.name, "total": format!("{}", (total * 1e6).round() / 1e6), "marks": marks})
        });
        let context = json!({
            "assignments": assignments.collect::<Result<Vec<_>, Error>>()?,
            "students": students.collect::<Vec<_>>(),
            "colors": COLORS,
        });
        Ok(Environment::new().render_named_str(
            "page.html",
            include_str!("page.html"),
            Serde(context),
        )?)
    }
}

fn cells(mark: &Mark) -> Value {
    let work = mark.standing.as_ref().map(|standing| {
        json!({
            "progress": standing.best.words,
            "late": mark.lateness.map(clock),
            "attempts": standing.attempts,
            "moves": standing.tally.moves,
            "time": clock(standing.time),
            "hints": standing.tally.hints,
            "session": standing.session,
        })
    });
    json!({"status": mark.status.to_string(), "points": mark.points.to_string(), "work": work})
}
