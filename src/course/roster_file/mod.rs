//! Reads a roster, as a course system or a spreadsheet saves it.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use itertools::izip;

use super::matching::match_students;
use super::sheet::{BadSheet, ColumnChoice, NoStudent, Sheet};
use super::{BadStudent, Student};

/// What was read from a roster file.
#[derive(Debug)]
pub(crate) struct RosterFile {
    /// No heading is known, so the columns were told by their cells.
    pub is_guessed: bool,
    /// The heading of the column that the ids came from.
    pub id_column: String,
    /// The headings of the columns that the names came from.
    pub name_columns: Vec<String>,
    /// The heading of the column that the sections came from.
    pub section_column: Option<String>,
    /// Its students, with no numbers or codes yet.
    pub students: Vec<Student>,
    /// The lines that hold something but not a student, each with its first words.
    pub skipped: Vec<(usize, NoStudent, String)>,
    /// The headings of better columns for ids, which were passed over because some cell is empty.
    pub passed_over: Vec<String>,
}

/// Why a roster cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadRoster {
    #[error(transparent)]
    Sheet(#[from] BadSheet),
    #[error(
        "line {0}: there are more cells than headings; a name with a comma needs quotation marks"
    )]
    TooWide(usize),
    #[error("line {0}: the cell under {1:?} is empty; fill it in, or pass --id-column")]
    NoId(usize, String),
    #[error("line {0}: {1}")]
    Student(usize, BadStudent),
    #[error(
        "line {0}: that id is on the roster as {1}, with another name and another address or \
         username; correct the id, or if they are the same, first use gridhall roster add --rename"
    )]
    AnothersId(usize, String),
    #[error("lines {0} and {1} give the id {2:?} to different students")]
    Twice(usize, usize, String),
}

impl RosterFile {
    /// Reads a file's text, for a roster that has the `known` students already.
    pub(crate) fn read(
        text: &str,
        choice: &ColumnChoice,
        known: &[Student],
    ) -> Result<Self, BadRoster> {
        let sheet = Sheet::read(text, choice, known)?;
        let heading = |column: usize| sheet.header.cell(column).to_owned();
        let better_ids = sheet.columns.ids.iter().copied().take_while(|&it| it != sheet.id_column);
        let has_gap = |&column: &usize| sheet.students.iter().any(|row| row.id(column).is_empty());
        Ok(Self {
            is_guessed: sheet.is_guessed,
            id_column: heading(sheet.id_column),
            name_columns: sheet.columns.names.iter().copied().map(heading).collect(),
            section_column: sheet.columns.section.map(heading),
            students: students(&sheet, known)?,
            skipped: sheet
                .others
                .iter()
                .map(|(row, why)| (row.line, *why, row.first_words()))
                .collect(),
            passed_over: better_ids.filter(has_gap).map(heading).collect(),
        })
    }
}

fn students(sheet: &Sheet, known: &[Student]) -> Result<Vec<Student>, BadRoster> {
    let listed: Vec<_> = sheet.students.iter().map(|row| sheet.student(row)).collect();
    let matches = match_students(&listed, known);
    let mut students = Vec::<Student>::new();
    let mut seen = HashMap::new();
    for (row, mut student, found) in izip!(&sheet.students, listed, matches) {
        if row.width() > sheet.header.width() {
            return Err(BadRoster::TooWide(row.line));
        }
        if student.id.as_str().is_empty() {
            let no_id = || BadRoster::NoId(row.line, sheet.header.cell(sheet.id_column).into());
            let Student { id, columns, .. } = known[found.ok_or_else(no_id)?].clone();
            student = Student { id, columns, ..student };
        }
        if let Some(other) =
            found.map(|it| &known[it]).filter(|it| it.is_someone_other_than(&student))
        {
            return Err(BadRoster::AnothersId(row.line, other.name_and_id()));
        }
        student.check().map_err(|cause| BadRoster::Student(row.line, cause))?;
        match seen.entry(student.id.key()) {
            Entry::Vacant(place) => {
                place.insert((row.line, students.len()));
                students.push(student);
            }
            // A student in two sections may be listed twice.
            Entry::Occupied(place) => {
                let (line, first) = (place.get().0, &mut students[place.get().1]);
                if first.name != student.name || first.is_contradicted_by(&student) {
                    return Err(BadRoster::Twice(line, row.line, student.id.to_string()));
                }
                first.sections = first.sections.and(&student.sections);
            }
        }
    }
    Ok(students)
}
