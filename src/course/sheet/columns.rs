//! Which of a table's columns hold ids, names, sections and roles.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use super::{BadSheet, ColumnChoice, Headings, Row};
use crate::course::Student;
use crate::course::matching::loosely;

#[derive(Default)]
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

    /// The same, with any that the instructor has named.
    pub(super) fn with_choice(
        mut self,
        choice: &ColumnChoice,
        headings: &Headings,
    ) -> Result<Self, BadSheet> {
        let find = |heading: &String| {
            let by_number = || heading.parse::<u8>().ok()?.checked_sub(1).map(usize::from);
            headings
                .column(heading)
                .or_else(by_number)
                .ok_or_else(|| BadSheet::NoColumn(heading.clone()))
        };
        if let Some(heading) = &choice.id {
            self.ids = vec![find(heading)?];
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
        let exact: HashSet<_> = known.iter().map(|student| student.id.as_str()).collect();
        let loose: HashSet<_> = exact.iter().map(|id| loosely(id)).collect();
        self.ids.iter().copied().min_by_key(|&column| {
            let ids = || rows.iter().map(|row| row.id(column)).filter(|id| !id.is_empty());
            let known = ids().filter(|id| loose.contains(&loosely(id))).count();
            Reverse((known, ids().filter(|id| exact.contains(id)).count(), ids().count()))
        })
    }
}
