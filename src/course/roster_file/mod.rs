//! Reads a roster as Canvas, Moodle, Blackboard or a spreadsheet saves it.

mod headings;
mod sheet;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;

pub(crate) use headings::ColumnChoice;
use sheet::{Row, Sheet};

use super::Student;
use crate::state::StudentId;
use crate::text::folded;

/// The most students in one file, and the most characters in an id or a name.
const MOST_STUDENTS: usize = 20_000;
const LONGEST_CELL: usize = 200;

/// The names in rows that course systems and people add, and that are no student's.
const NOT_STUDENTS: &[&str] = &["pointspossible", "studenttest", "teststudent", "total"];

/// What was read from a roster file.
#[derive(Debug)]
pub(crate) struct RosterFile {
    /// The heading of the column that the ids came from.
    pub id_column: String,
    /// The headings of the columns that the names came from.
    pub name_columns: Vec<String>,
    /// Its students, with no numbers or codes yet.
    pub students: Vec<Student>,
    /// The lines that hold something but not a student, each with its first words.
    pub skipped: Vec<(u64, String)>,
    /// The headings of better columns for ids, which were passed over because some cell is empty.
    pub passed_over: Vec<String>,
}

/// Why a roster cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadRoster {
    #[error(
        "no row has a heading such as ID, Student ID, Username or Email; add a first line such as \
         id,name or pass --id-column"
    )]
    NoHeader,
    #[error("no column is headed {0:?}")]
    NoColumn(String),
    #[error("it has no students below its header")]
    Empty,
    #[error("it has more than {MOST_STUDENTS} students")]
    TooMany,
    #[error("line {0}: a quotation mark is never closed")]
    OpenQuote(u64),
    #[error(
        "line {0}: there are more cells than headings; a name with a comma needs quotation marks"
    )]
    TooWide(u64),
    #[error("line {0}: an id or a name is longer than {LONGEST_CELL} characters")]
    TooLong(u64),
    #[error("line {0}: the cell under {1:?} is empty; fill it in, or pass --id-column")]
    NoId(u64, String),
    #[error(
        "line {0}: the id {1:?} has a blank in it or ends in a comma, so it cannot be typed after \
         login"
    )]
    Blank(u64, String),
    #[error(
        "line {0}: a spreadsheet has rounded the id to {1}; format that column as text and export \
         it again"
    )]
    Rounded(u64, String),
    #[error("lines {0} and {1} give the id {2:?} to different names")]
    Twice(u64, u64, String),
}

impl RosterFile {
    /// Reads a file's text. The column that holds most of the `known` students' ids is taken
    /// again, so that importing a later export does not enrol everyone twice.
    pub(crate) fn read(
        text: &str,
        choice: &ColumnChoice,
        known: &[Student],
    ) -> Result<Self, BadRoster> {
        // The parser counts lines rightly only when they end in LF.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let Sheet { header, headings, rows } = Sheet::read(&text, choice)?;
        let chosen = |heading: &String| {
            headings.column(heading).ok_or_else(|| BadRoster::NoColumn(heading.clone()))
        };
        let names = match &choice.names[..] {
            [] => headings.names(),
            own => own.iter().map(chosen).try_collect()?,
        };
        let name =
            |row: &Row| names.iter().map(|&column| row.cell(column)).join(" ").trim().to_owned();

        let ids = headings.ids(choice);
        let is_student = |row: &Row| {
            let is_note = row.width() == 1
                && header.width() > 1
                && !names.contains(&0)
                && (row.cell(0).contains(' ')
                    || folded(row.cell(0)).is_empty()
                    || !ids.contains(&0));
            let is_nameless = name(row).is_empty() && ids.iter().all(|&id| row.cell(id).is_empty());
            let is_label = [name(row), row.cell(0).into()]
                .iter()
                .any(|text| NOT_STUDENTS.contains(&&*folded(text)));
            !(is_note || is_nameless || is_label)
        };
        let (rows, skipped): (Vec<_>, Vec<_>) = rows.into_iter().partition(is_student);
        if rows.is_empty() {
            return Err(BadRoster::Empty);
        }
        let id_column = best_ids(&ids, &rows, known).ok_or(BadRoster::Empty)?;
        if rows.len() > MOST_STUDENTS {
            return Err(BadRoster::TooMany);
        }

        let is_kept = |&column: &usize| {
            headings.identifies(column) || column == id_column || names.contains(&column)
        };
        let kept = (0..header.width()).filter(is_kept).collect_vec();
        let mut students = Vec::new();
        let mut seen = HashMap::new();
        for row in &rows {
            let id = row.cell(id_column).to_owned();
            let name = name(row);
            check(row, &header, id_column, &name)?;
            match seen.entry(id.to_ascii_lowercase()) {
                Entry::Vacant(place) => {
                    place.insert((row.line, name.clone()));
                }
                // A student in two sections is listed twice.
                Entry::Occupied(first) if first.get().1 == name => continue,
                Entry::Occupied(first) => {
                    return Err(BadRoster::Twice(first.get().0, row.line, id));
                }
            }
            let columns =
                kept.iter().map(|&column| (header.cell(column).into(), row.cell(column).into()));
            students.push(Student {
                columns: columns.collect(),
                ..Student::new(StudentId::new(&id), name)
            });
        }
        Ok(Self {
            id_column: header.cell(id_column).into(),
            name_columns: names.iter().map(|&column| header.cell(column).into()).collect(),
            students,
            skipped: skipped.iter().map(|row| (row.line, row.first_words())).collect(),
            passed_over: (ids.iter().take_while(|&&column| column != id_column))
                .filter(|&&column| rows.iter().any(|row| row.cell(column).is_empty()))
                .map(|&column| header.cell(column).into())
                .collect(),
        })
    }
}

/// An id as it would be after a spreadsheet had taken it for a number.
pub(super) fn loosely(id: &str) -> String {
    id.trim_start_matches('0').to_ascii_lowercase()
}

fn best_ids(columns: &[usize], rows: &[Row], known: &[Student]) -> Option<usize> {
    let known: HashSet<_> = known.iter().map(|student| loosely(student.id.as_str())).collect();
    columns.iter().copied().min_by_key(|&column| {
        let ids = rows.iter().map(|row| row.cell(column)).filter(|id| !id.is_empty());
        Reverse((ids.clone().filter(|id| known.contains(&loosely(id))).count(), ids.count()))
    })
}

fn check(row: &Row, header: &Row, id_column: usize, name: &str) -> Result<(), BadRoster> {
    let line = row.line;
    let id = row.cell(id_column);
    Err(if row.width() > header.width() {
        BadRoster::TooWide(line)
    } else if id.chars().count().max(name.chars().count()) > LONGEST_CELL {
        BadRoster::TooLong(line)
    } else if id.is_empty() {
        BadRoster::NoId(line, header.cell(id_column).into())
    } else if id.contains(' ') || id.ends_with(',') {
        BadRoster::Blank(line, id.into())
    } else if id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok() {
        BadRoster::Rounded(line, id.into())
    } else {
        return Ok(());
    })
}
