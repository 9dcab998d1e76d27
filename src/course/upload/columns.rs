//! Finds each assignment's column in a course system's gradebook.

use itertools::Itertools;

use super::BadGradebook;
use super::heading::Heading;
use crate::course::Assignment;
use crate::course::sheet::{Row, Sheet};
use crate::state::Points;
use crate::text::folded;

/// A column that is to be filled.
pub(super) struct GradeColumn {
    pub index: usize,
    /// The places of its assignments among the report's. It has several if each is for other
    /// sections.
    pub assignments: Vec<usize>,
    /// What the course system takes for full marks, if the file says.
    pub out_of: Option<Points>,
}

/// The columns that any of `assignments` fit, in the file's order.
pub(super) fn find(
    sheet: &Sheet,
    assignments: &[Assignment],
) -> Result<Vec<GradeColumn>, BadGradebook> {
    let grades = (0..sheet.header.width()).filter(|&column| !sheet.headings.identifies(column));
    let headings = grades.map(|it| (it, Heading::read(sheet.header.cell(it)))).collect_vec();
    let mut columns = Vec::<GradeColumn>::new();
    for (place, assignment) in assignments.iter().enumerate() {
        let fits = headings.iter().filter_map(|it| Some((it.1.fit(assignment.title())?, it)));
        let (index, heading) = match fits.min_set_by_key(|&(fit, _)| fit)[..] {
            [] => continue,
            [(_, (index, heading))] => (*index, heading),
            ref several => {
                let headings = several.iter().map(|(_, (it, _))| sheet.header.cell(*it).into());
                return Err(BadGradebook::SeveralColumns(
                    assignment.name.to_string(),
                    headings.collect(),
                ));
            }
        };
        let Some(shared) = columns.iter_mut().find(|column| column.index == index) else {
            let out_of = heading.out_of.or_else(|| points_row(sheet)?.cell(index).parse().ok());
            columns.push(GradeColumn { index, assignments: vec![place], out_of });
            continue;
        };
        let other = &assignments[shared.assignments[0]];
        if !other.title().eq_ignore_ascii_case(assignment.title()) {
            let names = [other, assignment].map(|it| it.name.to_string());
            return Err(BadGradebook::SeveralAssignments(sheet.header.cell(index).into(), names));
        }
        shared.assignments.push(place);
    }
    columns.sort_by_key(|column| column.index);
    Ok(columns)
}

/// The row in which Canvas and Google Classroom give each column's maximum.
fn points_row(sheet: &Sheet) -> Option<&Row> {
    let mut rows = sheet.others.iter().map(|(row, _)| row);
    rows.find(|row| ["pointspossible", "points"].contains(&&*folded(row.cell(0))))
}
