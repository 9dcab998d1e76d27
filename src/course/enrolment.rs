//! Changes to the roster, and the codes that they issue.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::roster_file::loosely;
use super::{LoginCode, Student};

/// A change to the roster that has not been stored yet.
#[derive(Default)]
pub(crate) struct Enrolment {
    /// The students who get a new code, each with it. Only its hash is ever stored.
    pub issued: Vec<(Student, LoginCode)>,
    /// The students who keep the code that they have.
    pub kept: Vec<Student>,
}

impl Enrolment {
    /// Merges a file's students with those who are `known`.
    pub(crate) fn of(listed: Vec<Student>, known: &[Student]) -> Self {
        let exact = |student: &Student| student.id.key();
        let in_file: HashSet<_> = listed.iter().map(exact).collect();
        let by_id: HashMap<_, _> = known.iter().map(|student| (exact(student), student)).collect();
        // A spreadsheet drops an id's leading zeros, and that makes no new student.
        let unlisted = known.iter().filter(|student| !in_file.contains(&exact(student)));
        let mut unlisted: HashMap<_, _> =
            unlisted.map(|student| (loosely(student.id.as_str()), student)).collect();

        let merged = listed.into_iter().map(|student| {
            match by_id
                .get(&exact(&student))
                .copied()
                .or_else(|| unlisted.remove(&loosely(student.id.as_str())))
            {
                Some(known) if known.id != student.id => known.clone(),
                Some(known) => {
                    Student { name: student.name, columns: student.columns, ..known.clone() }
                }
                None => student,
            }
        });
        let (kept, new) = merged.partition(Student::is_enrolled);
        Self { kept, ..Self::issuing(new) }
    }

    /// Gives each of these students a new code.
    pub(crate) fn issuing(students: Vec<Student>) -> Self {
        let issued = students.into_par_iter().map(|student| {
            let code = LoginCode::random();
            (Student { code_hash: Some(code.hash()), ..student }, code)
        });
        Self { issued: issued.collect(), kept: Vec::new() }
    }

    /// Everyone, as they are to be stored.
    pub(crate) fn students(&self) -> impl Iterator<Item = &Student> {
        self.kept.iter().chain(self.issued.iter().map(|(student, _)| student))
    }
}
