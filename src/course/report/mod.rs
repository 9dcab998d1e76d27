//! The gradebook: every student on the roster against every assignment.

mod page;
mod pitfalls;

use super::grading::Status;
use super::{Assignment, Error, GradebookEntry, Roster, Student, warnings};
use crate::records::journal::{DataFolder, Reader};
use crate::state::SessionId;

/// About how many entries are held at once, and the fewest students, which keep every core busy.
const ENTRIES_AT_ONCE: usize = 8192;
const FEWEST_STUDENTS_AT_ONCE: usize = 64;

/// A class that is ready to be graded. Its entries are worked out as they are asked for, so that a
/// large class takes no more memory than a small one.
pub(crate) struct Report {
    /// The assignments, in the settings' order.
    pub assignments: Vec<Assignment>,
    /// The students.
    pub roster: Roster,
    /// What the instructor should be told.
    pub warnings: Vec<String>,
    reader: Reader,
}

/// A game that cannot be graded.
#[derive(Debug, thiserror::Error)]
#[error(
    "the game of {:?} ({:?}) for {assignment:?} is damaged; gridhall verify {session} says how",
    student.id.as_str(), student.name
)]
pub(crate) struct Damage<'a> {
    student: &'a Student,
    assignment: &'a str,
    session: SessionId,
}

impl Report {
    /// Prepares to grade the work in `folder`, from its recorded moves alone.
    pub(crate) fn of(folder: &DataFolder, mut assignments: Vec<Assignment>) -> Result<Self, Error> {
        let reader = Reader::open(folder)?;
        let roster = Roster::read(&reader)?;
        let mut warnings = Vec::new();
        for name in reader.assignments_begun()? {
            if !assignments.iter().any(|assignment| assignment.name.matches(&name)) {
                warnings.push(format!(
                    "there is work for {:?}, which is not among the assignments and is left out",
                    name.as_str()
                ));
            }
        }
        for assignment in &mut assignments {
            warnings.extend(assignment.match_extensions(&roster).iter().map(ToString::to_string));
            warnings.extend(warnings::about_help(assignment, &reader, &roster)?);
        }
        Ok(Self { assignments, roster, warnings, reader })
    }

    /// Gives `row` each student in turn, with an entry for each assignment. Gives back the games
    /// among those that are damaged.
    pub(crate) fn for_each_row(
        &self,
        mut row: impl FnMut(&Student, &[GradebookEntry]) -> Result<(), Error>,
    ) -> Result<Vec<Damage<'_>>, Error> {
        let assignments = &self.assignments;
        let mut damage = Vec::new();
        let at_once = (ENTRIES_AT_ONCE / assignments.len().max(1)).max(FEWEST_STUDENTS_AT_ONCE);
        for students in self.roster.students().chunks(at_once) {
            let rows = self.reader.in_parallel(students, |reader, student| {
                GradebookEntry::read_each(reader, assignments, student)
            })?;
            for (student, entries) in students.iter().zip(rows) {
                row(student, &entries)?;
                for (assignment, entry) in assignments.iter().zip(&entries) {
                    if entry.credit.status == Status::Damaged
                        && let Some(session) = entry.session()
                    {
                        damage.push(Damage {
                            student,
                            assignment: assignment.name.as_str(),
                            session,
                        });
                    }
                }
            }
        }
        Ok(damage)
    }
}
