//! The report with a row for each student, which a course system can take as it is.

use std::io;

use itertools::{Itertools, chain};
use jiff::Timestamp;

use super::Report;
use crate::course::upload::WideLayout;
use crate::course::{Assignment, Mark, Student};
use crate::text::tables::{Rows, row};

impl Report {
    /// Writes the grades that are ready at `now`, and says what it has left out.
    pub(crate) fn write_wide(
        &self,
        now: Timestamp,
        mut rows: impl Rows,
    ) -> io::Result<Vec<String>> {
        let assignments = &self.assignments;
        let (open, later): (Vec<_>, Vec<_>) = (0..assignments.len())
            .partition(|&place| assignments[place].has_opened_for_anyone(now));
        let not_open = |place: usize| {
            format!("Left out {:?}, which has not opened.", assignments[place].name.as_str())
        };
        let mut remarks = later.into_iter().map(not_open).collect_vec();

        // Assignments for different sections may share a title, and so a column.
        let title = |place: usize| assignments[place].title();
        let firsts = open.iter().unique_by(|&&place| title(place).to_ascii_lowercase());
        let sharing = |&first| {
            open.iter().copied().filter(move |&it| title(it).eq_ignore_ascii_case(title(first)))
        };
        let columns = firsts.map(|first| sharing(first).collect_vec()).collect_vec();

        let layout = WideLayout::of(self.roster.students());
        rows.add(&row(chain(
            layout.headings.iter().copied(),
            columns.iter().map(|it| title(it[0])),
        )))?;
        for own in self.rows() {
            let mut cells = layout.cells(own.student);
            for column in &columns {
                let mark = own.posting(column, now).map(|posting| posting.mark);
                cells.push(layout.grade(mark));
                if mark == Some(Mark::Excused) && layout.grade(mark).is_empty() {
                    let (who, title) = (own.student.name_and_id(), title(column[0]));
                    remarks
                        .push(format!("{who} is excused from {title:?}, so that cell is empty."));
                }
            }
            rows.add(&cells)?;
        }
        rows.finish().map(|()| remarks)
    }

    /// Whether all that a CSV could hold is ASCII.
    pub(crate) fn is_ascii(&self) -> bool {
        let is_plain = |student: &Student| {
            let columns = student.columns.iter().flat_map(|(heading, cell)| [heading, cell]);
            let own = [student.id.as_str(), &student.name, student.sections.as_str()];
            columns.map(String::as_str).chain(own).all(str::is_ascii)
        };
        let is_named_plainly =
            |it: &Assignment| it.name.as_str().is_ascii() && it.title().is_ascii();
        self.roster.students().iter().all(is_plain)
            && self.assignments.iter().all(is_named_plainly)
            && self.overrides().all(|change| change.why.is_ascii() && change.who.is_ascii())
    }
}
