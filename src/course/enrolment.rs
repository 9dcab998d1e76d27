//! Changes to the roster, and the codes that they issue.

use std::collections::HashSet;

use rayon::prelude::*;

use super::matching::match_students;
use super::{LoginCode, Student};

/// A change to the roster that has not been stored yet.
#[derive(Default)]
pub(crate) struct Enrolment {
    /// The students who get a new code, each with it. Only its hash is ever stored.
    pub issued: Vec<(Student, LoginCode)>,
    /// The students who keep the code that they have.
    pub kept: Vec<Student>,
    /// The students who are on the roster, and were not listed.
    pub unlisted: Vec<Student>,
    /// The students who are taken off it.
    pub removed: Vec<Student>,
}

impl Enrolment {
    /// Merges a file's students with those who are `known`. Unless it `has_sections`, no one's
    /// change.
    pub(crate) fn of(listed: Vec<Student>, has_sections: bool, known: &[Student]) -> Self {
        let matches = match_students(&listed, known);
        let found: HashSet<_> = matches.iter().flatten().collect();
        let unlisted = (0..known.len()).filter(|index| !found.contains(index));
        let unlisted = unlisted.map(|index| &known[index]).filter(|it| it.is_enrolled());
        let merged = listed.into_iter().zip(&matches).map(|(student, found)| match *found {
            Some(index) => updated(known[index].clone(), student, has_sections),
            None => student,
        });
        let (kept, new) = merged.partition(Student::is_enrolled);
        Self { kept, unlisted: unlisted.cloned().collect(), ..Self::issuing(new) }
    }

    /// Gives each of these students a new code.
    pub(crate) fn issuing(students: Vec<Student>) -> Self {
        let issued = students.into_par_iter().map(|student| {
            let code = LoginCode::random();
            (Student { code_hash: Some(code.hash()), ..student }, code)
        });
        Self { issued: issued.collect(), ..Self::default() }
    }

    /// Takes the students who were not listed off the roster.
    pub(crate) fn remove_unlisted(&mut self) {
        self.removed.extend(self.unlisted.drain(..).map(Student::removed));
    }

    /// Everyone who changes, as they are to be stored.
    pub(crate) fn students(&self) -> impl Iterator<Item = &Student> {
        self.kept.iter().chain(&self.removed).chain(self.issued.iter().map(|(student, _)| student))
    }
}

/// A student with what a later file says of them. They keep their id, and all that it lacks.
fn updated(mut student: Student, listed: Student, has_sections: bool) -> Student {
    let has_own_id = listed.id.matches(student.id.as_str());
    if has_own_id && listed.columns.len() >= student.columns.len() {
        student.columns = listed.columns;
    }
    if !listed.name.is_empty() {
        student.name = listed.name;
    }
    if has_sections {
        student.sections = listed.sections;
    }
    student
}
