//! The gradebook: every student on the roster against every assignment.

mod page;
mod pitfalls;

use std::collections::{BTreeSet, HashMap};

use super::{Error, Mark};
use crate::config::Assignment;
use crate::journal::{Bookmark, DataFolder, Reader, Student};

/// Every student's marks.
pub struct Report {
    /// The assignments, in the settings' order.
    pub assignments: Vec<Assignment>,
    /// Each student on the roster, with a mark for each assignment.
    pub rows: Vec<(Student, Vec<Mark>)>,
    /// What the instructor should be told.
    pub warnings: Vec<String>,
    reader: Reader,
    /// The games, by student's id and assignment's index.
    games: HashMap<(String, usize), Bookmark>,
}

impl Report {
    /// Marks the work in `folder`, from its recorded moves alone.
    pub fn of(folder: &DataFolder, assignments: Vec<Assignment>) -> Result<Self, Error> {
        let reader = Reader::open(folder)?;
        let mut students = reader.students()?;
        let (mut games, mut unset) = (HashMap::new(), BTreeSet::new());
        for work in reader.work(None)? {
            match assignments.iter().position(|terms| terms.is_named(&work.assignment)) {
                Some(index) => _ = games.insert((work.student, index), work.game),
                None => _ = unset.insert(work.assignment),
            }
        }
        let warnings = (unset.iter())
            .map(|name| {
                format!(
                    "there is work for {name:?}, which is not among the assignments and is left out"
                )
            })
            .chain(assignments.iter().flat_map(|terms| terms.stray_extensions(&students)))
            .collect();
        students.retain(Student::is_enrolled);

        let marks = |reader: &Reader, student: &Student| {
            let marks = assignments.iter().enumerate().map(|(index, terms)| {
                Mark::of(reader, games.get(&(student.id.clone(), index)).copied(), terms, student)
            });
            marks.collect::<Result<_, Error>>().map(|marks| (student.clone(), marks))
        };
        let rows = reader.in_parallel(&students, marks)?;
        Ok(Self { assignments, rows, warnings, reader, games })
    }
}
