//! All that is held about one student: to give it to them, and to erase it.

use itertools::Itertools;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::lookup::has_name;
use super::{Assignment, CourseSettings, Depth, Error, OpenMode, Student, StudentWork};
use crate::records::journal::{Reader, TableWriter};

/// What stands in place of someone who has been erased, in the reason for another's grade.
const ERASED: &str = "[erased]";

/// A shorter name or id could be a part of any word or number.
const SHORTEST_MENTION: usize = 4;

/// What one journal holds about a student, and their marks as they would be shown them at `now`.
/// It has nothing about anyone else.
pub(crate) fn personal_data(
    student: &Student,
    assignments: &[Assignment],
    reader: &Reader,
    now: Timestamp,
) -> Result<Value, Error> {
    let work = StudentWork::read(reader, student)?;
    let class = Student::read_all(reader)?;
    let mut marks = Vec::new();
    for assignment in assignments {
        let own = assignment.extensions.iter().filter(|(who, _)| student.answers_to(who, &class));
        let extension =
            own.map(|(_, &deadline)| deadline).chain(student.extension(&assignment.name)).max();
        let extensions = extension.map(|it| (student.id.to_string(), it)).into_iter().collect();
        let Some(entry) =
            work.entry(&Assignment { extensions, ..assignment.clone() }, Depth::Grades)?
        else {
            continue;
        };
        let (points, why) = entry.as_shown_to_its_student(assignment, now);
        marks.push(json!({
            "assignment": assignment.name,
            "status": entry.credit.status.to_string(),
            "points": points,
            "out_of": assignment.points,
            "why": why,
            "extended_to": extension.map(|deadline| assignment.due_time(deadline).timestamp()),
        }));
    }
    let sessions = reader.sessions_of(&student.id)?.into_iter().map(|session| {
        let events = reader.own_events(&session)?;
        Ok(json!({"id": session.id, "started": session.started, "address": session.peer, "events": events}))
    });
    Ok(json!({
        "id": student.id,
        "name": student.name,
        "roster_columns": student.columns,
        "enrolled": student.is_enrolled(),
        "marks": marks,
        "other_records": reader.rows_about(&student.id)?,
        "sessions": sessions.collect::<Result<Vec<_>, Error>>()?,
    }))
}

/// Erases a student from one journal, and from what was written there about the course and others.
pub(crate) fn erase(student: &Student, tables: &mut TableWriter) -> Result<(), Error> {
    let class = Student::read_all(tables.reader())?;
    let mut assignments = CourseSettings::last_assignments(tables.reader())?;
    for assignment in &mut assignments {
        assignment.extensions.retain(|who, _| !student.answers_to(who, &class));
    }
    CourseSettings { assignments, ..CourseSettings::default() }
        .store(tables, OpenMode::NewSettings)?;
    let mentions = student.mentions();
    // One word of a name may be anyone's, unless the same reason is known to be about them.
    let words = student.every_name().flat_map(|name| name.split([' ', ','])).filter(is_telling);
    let pieces = mentions.iter().map(String::as_str).chain(words).collect_vec();
    let reword = |text: &str| {
        let is_about_them = mentions.iter().any(|it| without(text, it) != text);
        is_about_them
            .then(|| pieces.iter().fold(text.into(), |text: String, it| without(&text, it)))
    };
    tables.reword("overrides", "why", reword)?;
    tables.reword("staff_log", "action", reword)?;
    Ok(tables.erase(&student.id)?)
}

impl Student {
    /// Whether an extension that is filed under `who` is theirs. One under a name belongs to the first
    /// in the `class` who had it.
    pub(crate) fn answers_to(&self, who: &str, class: &[Self]) -> bool {
        let mut earlier = class.iter().filter(|it| it.number < self.number && it.is_enrolled());
        self.id.matches(who) || has_name(self, who) && !earlier.any(|it| has_name(it, who))
    }

    /// The pieces of text that would give them away: their names either way round, any email
    /// address, and their id.
    pub(crate) fn mentions(&self) -> Vec<String> {
        let turned = self.every_name().filter_map(|name| name.split_once(", "));
        let turned = turned.map(|(family, given)| format!("{given} {family}"));
        let names = self.every_name().map(String::from).chain(turned);
        let addresses =
            self.columns.iter().map(|(_, cell)| cell.clone()).filter(|it| it.contains('@'));
        let all = addresses.chain(names).chain([self.id.to_string()]);
        all.filter(|it| is_telling(&it.as_str())).unique().collect()
    }
}

fn is_telling(text: &&str) -> bool {
    text.chars().count() >= SHORTEST_MENTION
}

/// `text` with a `piece` of it erased, in capitals or not.
fn without(text: &str, piece: &str) -> String {
    let lowered = text.to_ascii_lowercase();
    let mut text = text.to_owned();
    for (at, found) in lowered.rmatch_indices(&piece.to_ascii_lowercase()) {
        text.replace_range(at..at + found.len(), ERASED);
    }
    text
}
