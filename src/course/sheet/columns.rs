//! Which of a table's columns hold ids, names, sections and roles.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use super::{BadSheet, ColumnChoice, Headings, Row};
use crate::course::Student;
use crate::course::matching::loosely;

/// How many columns of a file with no header are looked at.
const MOST_GUESSED: usize = 30;

pub(crate) struct Columns {
    /// Those that could hold ids, best first.
    pub ids: Vec<usize>,
    /// The parts of a name, in order.
    pub names: Vec<usize>,
    pub section: Option<usize>,
    pub role: Option<usize>,
    /// An id may be a name. GitHub Classroom has nothing else for a student who is yet to join.
    pub has_names_for_ids: bool,
    /// The first row that is a student's, in a file whose header is missing or is not understood.
    pub first_line: usize,
}

impl Columns {
    pub(super) fn headed(headings: &Headings) -> Self {
        let (section, role) = (headings.section(), headings.role());
        let has_names_for_ids = headings.column("identifier") == Some(0);
        Self {
            ids: headings.ids(),
            names: headings.names(),
            section,
            role,
            has_names_for_ids,
            first_line: 0,
        }
    }

    /// What the cells themselves look like. A column of ids has one in nearly every row and no two
    /// alike, and the first row that has one is the first student's.
    pub(super) fn guessed(rows: &[Row]) -> Self {
        let width = rows.iter().map(Row::width).max().unwrap_or(0).min(MOST_GUESSED);
        let full = rows.iter().filter(|row| row.width() > 1 || width == 1).collect_vec();
        // One row may be a header in words that are not known.
        let is_nearly_all = |count: usize| count > 0 && count + 1 >= full.len() * 9 / 10;
        let ranked = (0..width).filter_map(|column| {
            let ids = full.iter().map(|row| row.id(column)).filter(|cell| looks_like_an_id(cell));
            let ids = ids.unique().collect_vec();
            let counts_rows = ids.iter().zip(1..).all(|(id, number)| *id == number.to_string());
            let is_number =
                |id: &&str| id.contains(|c: char| c.is_ascii_digit()) && !id.contains('@');
            let kind = (counts_rows, !ids.iter().all(is_number), Reverse(ids.len()));
            is_nearly_all(ids.len()).then_some((kind, column))
        });
        let id = ranked.min().map(|(_, column)| column);
        let has_id = |row: &&&Row| id.is_some_and(|id| looks_like_an_id(row.id(id)));
        let students = full.iter().skip_while(|row| !has_id(row)).collect_vec();
        let is_a_name = |&column: &usize| {
            let names = students.iter().filter(|row| looks_like_a_name(row.cell(column)));
            Some(column) != id && 2 * names.count() > students.len()
        };
        let mut names = (0..width).filter(is_a_name).take(2).collect_vec();
        // A second part stands beside the first, unless that is a whole name already.
        let is_whole = |column| students.iter().all(|row| row.cell(column).contains(' '));
        if let [first, second] = names[..]
            && (second > first + 1 || is_whole(first))
        {
            names.pop();
        }
        let first_line = students.first().map_or(0, |row| row.line);
        Self {
            ids: id.into_iter().collect(),
            names,
            section: None,
            role: None,
            has_names_for_ids: false,
            first_line,
        }
    }

    /// The same, with any that the instructor has named.
    pub(super) fn with_choice(
        mut self,
        choice: &ColumnChoice,
        headings: &Headings,
    ) -> Result<Self, BadSheet> {
        let find = |heading: &String| {
            headings.column(heading).ok_or_else(|| BadSheet::NoColumn(heading.clone()))
        };
        if let Some(heading) = &choice.id {
            self.ids = vec![find(heading)?];
            self.names.retain(|column| !self.ids.contains(column) || self.first_line == 0);
        }
        if !choice.names.is_empty() {
            self.names = choice.names.iter().map(find).try_collect()?;
        }
        self.section = choice.section.as_ref().map(find).transpose()?.or(self.section);
        Ok(self)
    }

    pub(super) fn name(&self, row: &Row) -> String {
        self.names.iter().map(|&column| row.cell(column)).join(" ").trim().into()
    }

    /// The column with most of the `known` students' ids, so that a later export does not enrol
    /// everyone twice, and then the one with fewest gaps.
    pub(super) fn best_ids(&self, rows: &[Row], known: &[Student]) -> Option<usize> {
        let known: HashSet<_> = known.iter().map(|student| loosely(student.id.as_str())).collect();
        self.ids.iter().copied().min_by_key(|&column| {
            let ids = rows.iter().map(|row| row.id(column)).filter(|id| !id.is_empty());
            Reverse((ids.clone().filter(|id| known.contains(&loosely(id))).count(), ids.count()))
        })
    }
}

/// A number, an email address, or a username in lower case.
fn looks_like_an_id(cell: &str) -> bool {
    let has_sign = cell.contains(|c: char| c.is_ascii_digit() || c == '@');
    cell.starts_with(char::is_alphanumeric)
        && cell.chars().all(|c| c.is_ascii_alphanumeric() || "@.-_+/".contains(c))
        && (has_sign || !cell.contains(char::is_uppercase))
}

fn looks_like_a_name(cell: &str) -> bool {
    cell.chars().count() > 1
        && cell.contains(|c: char| c.is_alphabetic() && !c.is_lowercase())
        && !cell.contains(|c: char| c.is_ascii_digit() || c == '@')
}
