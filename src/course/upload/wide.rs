//! The columns that say who each student is, in a gradebook that gridhall makes itself.

use itertools::Itertools;

use crate::course::sheet::Headings;
use crate::course::{Mark, Student};

/// The identifying columns of the roster file that most of the class came from. A course system
/// would refuse a file that had those of two.
pub(crate) struct WideLayout<'a> {
    pub headings: Vec<&'a str>,
    id: Option<usize>,
    known: Headings,
}

impl<'a> WideLayout<'a> {
    pub(crate) fn of(students: &'a [Student]) -> Self {
        let layouts = students.iter().into_group_map_by(|student| headings_of(student));
        // A course system's own columns come before a bare id and name, however many have those.
        let rank = |(headings, members): &(Vec<&str>, Vec<&Student>)| {
            (
                headings.len() > 3,
                members.len(),
                headings.len(),
                std::cmp::Reverse(members[0].number),
            )
        };
        let (headings, members) = layouts.into_iter().max_by_key(rank).unwrap_or_default();
        let has_id = |column: usize| {
            members.iter().filter(|it| it.id.matches(&it.columns[column].1)).count()
        };
        let id = (0..headings.len()).rev().max_by_key(|&column| has_id(column));
        Self { known: Headings::new(&headings), headings, id }
    }

    /// A student's cells, with the sections that they are in now.
    pub(crate) fn cells(&self, student: &Student) -> Vec<String> {
        let mut cells = if headings_of(student) == self.headings {
            student.columns.iter().map(|(_, cell)| cell.clone()).collect()
        } else {
            self.cells_from_another_file(student)
        };
        if let Some(column) = self.known.section() {
            cells[column] = student.sections.to_string();
        }
        cells
    }

    /// Their id and name go under the headings that fit, and nothing where this course system's own
    /// ids go.
    fn cells_from_another_file(&self, student: &Student) -> Vec<String> {
        let mut cells = vec![String::new(); self.headings.len()];
        for (heading, cell) in student.columns.iter().filter(|(_, cell)| !student.id.matches(cell))
        {
            if let Some(column) = self.headings.iter().position(|own| own == heading) {
                cells[column].clone_from(cell);
            }
        }
        let name = student.name.as_str();
        let (first, last) = (name.split_once(", ").map(|(last, first)| (first, last)))
            .or(name.rsplit_once(' '))
            .unwrap_or(("", name));
        let names = self.known.names();
        let parts = if names.len() == 1 { vec![name] } else { vec![first, last] };
        let id = self.id.map(|column| (column, student.id.as_str()));
        for (column, text) in names.into_iter().zip(parts).chain(id) {
            cells[column] = text.into();
        }
        cells
    }

    /// A grade's cell.
    pub(crate) fn grade(&self, mark: Option<Mark>) -> String {
        match mark {
            Some(Mark::Points(points)) => points.to_string(),
            Some(Mark::Excused) => self.known.excusal().unwrap_or_default().into(),
            None => String::new(),
        }
    }
}

fn headings_of(student: &Student) -> Vec<&str> {
    student.columns.iter().map(|(heading, _)| heading.as_str()).collect()
}
