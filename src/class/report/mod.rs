//! The gradebook: every student on the roster against every assignment.

mod page;
mod pitfalls;

use super::{Directory, Error, Mark, Status};
use crate::config::Assignment;
use crate::event::SessionId;
use crate::journal::{DataFolder, Reader, Student};

/// How many students' marks are held at once.
const STUDENTS_AT_ONCE: usize = 256;

/// A class that is ready to be marked. Its marks are worked out as they are asked for, so that a
/// large class takes no more memory than a small one.
pub struct Report {
    /// The assignments, in the settings' order.
    pub assignments: Vec<Assignment>,
    /// The students.
    pub roster: Directory,
    /// What the instructor should be told.
    pub warnings: Vec<String>,
    reader: Reader,
}

/// A game that cannot be marked.
#[derive(Debug, thiserror::Error)]
#[error(
    "the game of {:?} ({:?}) for {assignment:?} is damaged; gridhall verify {session} says how",
    student.id, student.name
)]
pub struct Damage<'a> {
    student: &'a Student,
    assignment: &'a str,
    session: SessionId,
}

impl Report {
    /// Prepares to mark the work in `folder`, from its recorded moves alone.
    pub fn of(folder: &DataFolder, mut assignments: Vec<Assignment>) -> Result<Self, Error> {
        let reader = Reader::open(folder)?;
        let (roster, mut warnings) = (Directory::read(&reader)?, Vec::new());
        for name in reader.assignments_begun()? {
            if !assignments.iter().any(|terms| terms.is_named(&name)) {
                warnings.push(format!(
                    "there is work for {name:?}, which is not among the assignments and is left out"
                ));
            }
        }
        for terms in &mut assignments {
            warnings.extend(terms.match_extensions(&roster).iter().map(ToString::to_string));
            warnings.extend(terms.help_warnings(&reader, &roster)?);
        }
        Ok(Self { assignments, roster, warnings, reader })
    }

    /// Gives `row` each student in turn, with a mark for each assignment. Gives back the games
    /// among those that are damaged.
    pub fn for_each_row(
        &self,
        mut row: impl FnMut(&Student, &[Mark]) -> Result<(), Error>,
    ) -> Result<Vec<Damage<'_>>, Error> {
        let (assignments, mut damage) = (&self.assignments, Vec::new());
        for students in self.roster.students().chunks(STUDENTS_AT_ONCE) {
            let rows = self.reader.in_parallel(students, |reader, student| {
                Mark::of_each(reader, assignments, student)
            })?;
            for (student, marks) in students.iter().zip(rows) {
                row(student, &marks)?;
                damage.extend(assignments.iter().zip(&marks).filter_map(|(terms, mark)| {
                    let session = mark.session().filter(|_| mark.status == Status::Damaged)?;
                    Some(Damage { student, assignment: &terms.name, session })
                }));
            }
        }
        Ok(damage)
    }
}
