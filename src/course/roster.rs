//! The roster, indexed so that no question about it takes longer for a larger class.

use std::collections::HashMap;

use itertools::Itertools;

use super::lookup::name_keys;
use super::{Directions, Student};
use crate::records::journal::{Error, Reader};

/// One reading of the roster.
#[derive(Debug, Default)]
pub(crate) struct Roster {
    /// Those who are on it, in order of enrolment.
    students: Vec<Student>,
    /// The greatest number that anyone has had on it.
    ever_enrolled: usize,
    /// Indexes among the students, by id in lower case.
    by_id: HashMap<String, usize>,
    /// The same, by each folded spelling that could be taken for them.
    by_spelling: HashMap<String, Vec<usize>>,
    /// The same, by each key of each name that they have or had.
    by_name: HashMap<String, Vec<usize>>,
    /// Where their slips tell them to connect.
    pub slips: Vec<Directions>,
}

impl Roster {
    /// Reads the roster.
    pub(crate) fn read(reader: &Reader) -> Result<Self, Error> {
        let mut students = Student::read_all(reader)?;
        let ever_enrolled = students.last().map_or(0, |student| student.number as usize);
        students.retain(Student::is_enrolled);
        let by_id = students.iter().map(|student| student.id.key()).zip(0..).collect();
        let spellings = students.iter().enumerate().flat_map(|(index, student)| {
            student.spellings().into_iter().unique().map(move |spelling| (spelling, index))
        });
        let names = students.iter().enumerate().flat_map(|(index, student)| {
            student.every_name().flat_map(name_keys).map(move |key| (key, index))
        });
        let (by_spelling, by_name) = (spellings.into_group_map(), names.into_group_map());
        let slips = Directions::handed_out(reader)?;
        Ok(Self { by_spelling, by_name, by_id, ever_enrolled, students, slips })
    }

    /// Those who are on the roster, in order of enrolment.
    pub(crate) fn students(&self) -> &[Student] {
        &self.students
    }

    /// The student with this id, in any letter case.
    pub(crate) fn student(&self, id: &str) -> Option<&Student> {
        Some(&self.students[*self.by_id.get(&id.to_ascii_lowercase())?])
    }

    /// Whether a student has been given another code since they logged in.
    pub(crate) fn has_new_code_for(&self, student: &Student) -> bool {
        self.student(student.id.as_str()).is_some_and(|now| now.code_hash != student.code_hash)
    }

    /// A student who logged in a while ago, in the sections that they are in now.
    pub(crate) fn with_present_sections(&self, student: &Student) -> Student {
        let Student { sections, former_sections, .. } =
            self.student(student.id.as_str()).unwrap_or(student).clone();
        Student { sections, former_sections, ..student.clone() }
    }

    /// Whether a course that was opened with `other` suits this roster too. Codes may differ.
    pub(crate) fn suits_course_of(&self, other: &Self) -> bool {
        let is_known = |student: &Student| {
            let known = other.student(student.id.as_str());
            known.is_some_and(|it| {
                (&it.name, &it.sections, &it.extensions)
                    == (&student.name, &student.sections, &student.extensions)
            })
        };
        self.students.iter().all(is_known) && self.students.is_empty() == other.students.is_empty()
    }

    pub(super) fn ever_enrolled(&self) -> usize {
        self.ever_enrolled
    }

    /// The student with this id, or else those who have or had this whole name.
    pub(super) fn with_id_or_name(&self, who: &str) -> Vec<&Student> {
        let named = || {
            let indexes = name_keys(who).filter_map(|key| self.by_name.get(&key)).flatten();
            indexes.sorted().dedup().map(|&index| &self.students[index]).collect()
        };
        self.student(who).map_or_else(named, |student| vec![student])
    }

    /// The students whom a folded name could be taken for.
    pub(super) fn spelled(&self, name: &str) -> impl Iterator<Item = &Student> + use<'_> {
        let indexes = if name.is_empty() { None } else { self.by_spelling.get(name) };
        indexes.into_iter().flatten().map(|&index| &self.students[index])
    }
}
