//! The report as rows of text: one for each student and assignment, or one for each student.

use std::io::{self, Write};

use itertools::Itertools;

use crate::course::{Assignment, Report, ReportRow};
use crate::text::tables::{Aligned, Rows, row};
use crate::text::{clock, counted, printable, roughly};

/// How many kinds of fault are named for each series.
const FAULTS_NAMED: usize = 5;

/// Lengths of time are numbers, because a spreadsheet would take `3:07` for a time of day.
pub(super) fn for_a_spreadsheet(report: &Report, mut rows: impl Rows) -> io::Result<()> {
    let header = "id name assignment status points out_of progress progress_in_time late_seconds \
                  attempts moves seconds hints session section won_at why set_by set_at observed";
    rows.add(&row(header.split(' ')))?;
    for own @ ReportRow { student, .. } in report.rows() {
        for (place, assignment, entry) in own.entries() {
            let (credit, game) = (&entry.credit, entry.standing.as_ref());
            let time = |time| assignment.local(time).strftime("%Y-%m-%dT%H:%M:%S%:z").to_string();
            rows.add(&[
                student.id.to_string(),
                student.name.clone(),
                assignment.name.to_string(),
                credit.status.to_string(),
                text(credit.points),
                assignment.points.to_string(),
                text(game.map(|it| it.best.progress)),
                text(entry.progress_in_time),
                text(credit.lateness.map(|it| it.as_secs())),
                text(game.map(|it| it.signs.tries.attempts)),
                text(game.map(|it| it.tally.moves)),
                text(game.map(|it| it.time.as_secs())),
                text(game.map(|it| it.tally.hints)),
                text(entry.session()),
                student.sections.to_string(),
                text(game.and_then(|it| it.won_at()).map(time)),
                text(credit.why()),
                text(credit.set_by_hand().map(|it| &it.who)),
                text(credit.set_by_hand().map(|it| time(it.time))),
                own.observations(place).join("; "),
            ])?;
        }
    }
    rows.finish()
}

/// What is too long for a column comes after the table.
pub(super) fn for_a_terminal(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let mut rows = Aligned::new(&mut *out);
    let header =
        "ID NAME ASSIGNMENT STATUS POINTS PROGRESS WON LATE ATTEMPTS MOVES TIME HINTS SESSION";
    rows.add(&row(header.split(' ')))?;
    let mut reasons = Vec::new();
    for own @ ReportRow { student, .. } in report.rows() {
        for (_, assignment, entry) in own.entries() {
            let (credit, game) = (&entry.credit, entry.standing.as_ref());
            let time = |time| assignment.local(time).strftime("%Y-%m-%d %H:%M").to_string();
            let unknown = if credit.set_by_hand().is_some() { "-" } else { "?" };
            let points = credit.points.map_or(unknown.into(), |points| points.to_string());
            rows.add(&[
                student.id.to_string(),
                student.name.clone(),
                assignment.name.to_string(),
                credit.status.to_string(),
                format!("{points}/{}", assignment.points),
                text(game.map(|it| it.best.progress)),
                text(game.and_then(|it| it.won_at()).map(time)),
                text(credit.lateness.map(roughly)),
                text(game.map(|it| it.signs.tries.attempts)),
                text(game.map(|it| it.tally.moves)),
                text(game.map(|it| clock(it.time))),
                text(game.map(|it| it.tally.hints)),
                text(entry.session()),
            ])?;
            let why = credit.why_and_by_whom(assignment);
            reasons.extend(
                why.map(|why| format!("{}, {}: {why}", assignment.name, student.name_and_id())),
            );
        }
    }
    rows.finish()?;
    let mut faults = Vec::new();
    let mut observations = Vec::new();
    for (place, Assignment { name, .. }) in report.assignments.iter().enumerate() {
        faults.extend(report.common_faults(place).iter().take(FAULTS_NAMED).map(|it| {
            let students = counted(it.students, "student");
            format!("{name}: {students} {}, {} in their best attempt", it.kind, it.still)
        }));
        for (student, pace) in report.quick_wins(place) {
            observations.push(format!("{name}, {}: {pace}", student.name_and_id()));
        }
        for (moves, group) in report.groups_with_same_moves(place) {
            let group = group.iter().map(|student| student.name_and_id());
            observations.push(format!("{name}, {moves}: {}", group.format("; ")));
        }
    }
    let facts = "Pace and same moves. These are facts, not verdicts, and they change no grade";
    let why = "Why the points are what they are";
    for (heading, notes) in
        [(why, reasons), ("The commonest faults", faults), (facts, observations)]
    {
        if !notes.is_empty() {
            writeln!(out, "\n{heading}:\n  {}", printable(&notes.join("\n  ")))?;
        }
    }
    Ok(())
}

/// A cell that may be empty.
fn text(value: Option<impl ToString>) -> String {
    value.map_or_default(|value| value.to_string())
}
