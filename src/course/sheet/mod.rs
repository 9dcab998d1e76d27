//! Finds the class in a table that a course system or a spreadsheet has saved. A roster and a
//! gradebook to fill in are both read through this.

mod columns;
mod fields;
mod file;
mod guessing;
mod headings;
mod others;
mod rows;

use std::cmp::Reverse;

use itertools::{Either, Itertools};

pub(super) use fields::fields;
pub(crate) use file::SheetFile;
pub(crate) use headings::ColumnChoice;
pub(super) use headings::Headings;
pub(crate) use others::NoStudent;
pub(super) use rows::Row;

use super::{Sections, Student};
use crate::state::StudentId;
use columns::Columns;
use guessing::{grouped_number, guess_table};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// How far down the header may be.
const TITLE_ROWS: usize = 50;

/// The most students in one file.
const MOST_STUDENTS: usize = 20_000;

/// A table with a row for each student.
pub(super) struct Sheet {
    pub separator: u8,
    /// If the file has none, this is on line 0 and numbers its columns.
    pub header: Row,
    /// No heading is known, so the columns were told by their cells.
    pub is_guessed: bool,
    pub headings: Headings,
    pub columns: Columns,
    /// The one of the columns for ids that is taken.
    pub id_column: usize,
    pub students: Vec<Row>,
    /// The other rows below the header that are not empty.
    pub others: Vec<(Row, NoStudent)>,
}

/// Why no class can be found in a table.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadSheet {
    #[error(
        "no row has a heading such as ID, Student ID, Username or Email, and no column looks like \
         ids; add a first line such as id,name or pass --id-column"
    )]
    NoHeader,
    #[error("no column is headed {0:?}")]
    NoColumn(String),
    #[error("it has no students below its header")]
    Empty,
    #[error("it has more than {MOST_STUDENTS} students")]
    TooMany,
    #[error("line {0}: a quotation mark is never closed")]
    OpenQuote(usize),
    #[error(
        "it has no header, and {0:?} may be an id that a spreadsheet has put separators in; format \
         that column as text, or pass --id-column with the number of the column to take as it is"
    )]
    GroupedNumber(String),
}

impl Sheet {
    /// The column that holds most of the `known` students' ids is taken for ids.
    pub(super) fn read(
        text: &str,
        choice: &ColumnChoice,
        known: &[Student],
    ) -> Result<Self, BadSheet> {
        let (separator, header) = match find_header(text, choice) {
            Some((separator, header)) => (separator, Some(header)),
            None => (likeliest_separator(text), None),
        };
        let is_below_header = |row: &Row| {
            header.as_ref().is_none_or(|header| row.line > header.line && row.cells != header.cells)
        };
        let rows = rows::read(text, separator).filter(is_below_header);
        let mut rows = rows.take(2 * MOST_STUDENTS).collect_vec();
        let is_cut_short = rows.len() == 2 * MOST_STUDENTS;
        if let Some(last) =
            rows.last().filter(|last| last.runs_on && !text.trim_end().ends_with('"'))
        {
            return Err(BadSheet::OpenQuote(last.line));
        }

        let (header, guessed) = match header {
            Some(header) => (header, None),
            None if let (None, Some(number)) = (&choice.id, grouped_number(&rows)) => {
                return Err(BadSheet::GroupedNumber(number.into()));
            }
            None => {
                let (header, columns) = guess_table(&mut rows);
                (header, Some(columns))
            }
        };
        let headings = Headings::new(&header.cells);
        let is_guessed = guessed.is_some();
        let columns =
            guessed.unwrap_or_else(|| Columns::headed(&headings)).with_choice(choice, &headings)?;
        let (students, others): (Vec<_>, Vec<_>) = rows.into_iter().partition_map(|row| {
            match NoStudent::of(&row, &columns, header.width()) {
                None => Either::Left(row),
                Some(why) => Either::Right((row, why)),
            }
        });
        if students.len() > MOST_STUDENTS || is_cut_short {
            return Err(BadSheet::TooMany);
        }
        let id_column = columns.best_ids(&students, known).ok_or(BadSheet::NoHeader)?;
        if students.is_empty() {
            return Err(BadSheet::Empty);
        }
        Ok(Self { separator, header, is_guessed, headings, columns, id_column, students, others })
    }

    /// The student on a row, with no number or code.
    pub(super) fn student(&self, row: &Row) -> Student {
        let Columns { ids, names, section, .. } = &self.columns;
        let (mut id, mut name) = (row.id(self.id_column).to_owned(), self.columns.name(row));
        if self.columns.has_names_for_ids && id.contains(' ') {
            name = id;
            id = name.replace(',', " ").split_whitespace().join(".");
        }
        let cell = |column| if ids.contains(&column) { row.id(column) } else { row.cell(column) };
        let is_kept = |&column: &usize| {
            self.headings.identifies(column) || column == self.id_column || names.contains(&column)
        };
        let columns = if self.header.line > 0 {
            let kept = (0..self.header.width()).filter(is_kept);
            kept.map(|column| (self.header.cell(column).into(), cell(column).into())).collect()
        } else {
            Student::plain_columns(&id, &name)
        };
        let sections = section.map_or_default(|column| Sections::new(row.cell(column)));
        Student { columns, sections, ..Student::new(StudentId::new(&id), name) }
    }
}

/// The row near the top that looks most like a header, with any separator.
fn find_header(text: &str, choice: &ColumnChoice) -> Option<(u8, Row)> {
    let candidates = SEPARATORS.into_iter().flat_map(|separator| {
        rows::read(text, separator).take(TITLE_ROWS).map(move |row| (separator, row))
    });
    let ranked = candidates.filter_map(|(separator, row)| {
        let headings = Headings::new(&row.cells);
        let has_ids = match &choice.id {
            // A number names a column of a file with no header.
            Some(heading) if heading.parse::<u8>().is_err() => headings.column(heading).is_some(),
            _ => headings.has_ids(),
        };
        has_ids.then(|| ((Reverse((headings.known(), row.width())), row.line), (separator, row)))
    });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, header)| header)
}

/// The one that cuts most of the first rows. A comma comes last among equals, as names have them.
fn likeliest_separator(text: &str) -> u8 {
    let cut = |&separator: &u8| {
        rows::read(text, separator).take(TITLE_ROWS).filter(|row| row.width() > 1).count()
    };
    SEPARATORS.into_iter().max_by_key(cut).unwrap_or(b',')
}
