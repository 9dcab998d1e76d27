//! Finds students and sections by what an instructor types.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Student;
use super::matching::loosely;
use crate::text::{counted, folded, folded_words};

/// How many students an error names.
const MOST_NAMED: usize = 10;

/// Why no one student, or no section, was found.
#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
pub(crate) enum NotFound {
    #[error("no student has the id or name {0:?}; gridhall roster list shows them")]
    Student(String),
    #[error("{who:?} fits {}, so give an id: {named}", counted(*count, "student"))]
    Several { who: String, count: usize, named: String },
    #[error("no student is in a section called {0:?}; {1}")]
    Section(String, String),
}

/// The student with this id, or else those with this name, or else those whose names have all of
/// its words. A name may be a former one, and its accents and the order of its words do not matter.
pub(crate) fn called<'a>(students: &'a [Student], who: &str) -> Vec<&'a Student> {
    let who = who.trim();
    let words = folded_words(who);
    let tests: [&dyn Fn(&Student) -> bool; 4] = [
        &|student| student.id.matches(who),
        &|student| loosely(student.id.as_str()) == loosely(who),
        &|student| has_name(student, who),
        &|student| student.every_name().any(|name| folded_words(name).is_superset(&words)),
    ];
    let tests = if words.is_empty() { &tests[..1] } else { &tests };
    let mut fits = tests.iter().map(|test| students.iter().filter(|it| test(it)).collect_vec());
    fits.find(|students| !students.is_empty()).unwrap_or_default()
}

/// The same, where just one student is meant. One who has been removed gives way to any who has not.
pub(crate) fn one_called<'a>(students: &'a [Student], who: &str) -> Result<&'a Student, NotFound> {
    let mut fits = called(students, who);
    if fits.iter().any(|student| student.is_enrolled()) {
        fits.retain(|student| student.is_enrolled());
    }
    match fits[..] {
        [] => Err(NotFound::Student(who.into())),
        [student] => Ok(student),
        ref several => Err(NotFound::Several {
            who: who.into(),
            count: several.len(),
            named: several.iter().take(MOST_NAMED).map(|it| it.name_and_id()).join("; "),
        }),
    }
}

/// Whether this is the whole of a student's name, or was.
pub(super) fn has_name(student: &Student, name: &str) -> bool {
    let wanted = name_keys(name).collect_vec();
    student.every_name().flat_map(name_keys).any(|key| wanted.contains(&key))
}

/// What two spellings of one name have in common: its letters, or its words in any order.
pub(super) fn name_keys(name: &str) -> impl Iterator<Item = String> {
    [folded(name), folded_words(name).iter().join(" ")].into_iter().filter(|key| !key.is_empty())
}

/// The students in a section, or without one, all of them.
pub(crate) fn in_section<'a>(
    students: &'a [Student],
    section: Option<&str>,
) -> Result<Vec<&'a Student>, NotFound> {
    let Some(section) = section else { return Ok(students.iter().collect()) };
    let members = students.iter().filter(|student| student.sections.has(section)).collect_vec();
    if members.is_empty() {
        let names = students.iter().map(|student| student.sections.as_str());
        let names = names.filter(|name| !name.is_empty()).sorted().dedup().collect_vec();
        let others = match names[..] {
            [] => "no one has a section".into(),
            _ => format!("there are {:?}", names.iter().take(MOST_NAMED).format(", ")),
        };
        return Err(NotFound::Section(section.into(), others));
    }
    Ok(members)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::StudentId;

    #[test]
    fn an_id_comes_before_a_whole_name_and_that_before_a_part_of_one() {
        let students = [("00106", "Nguyễn, An"), ("106", "An Binh Nguyen"), ("007", "Bo King")];
        let mut students = students.map(|(id, name)| Student::new(StudentId::new(id), name.into()));
        students[2].former_names = vec!["Bo Li".into()];
        let ids = |who| called(&students, who).iter().map(|it| &it.id).join(" ");
        assert_eq!(
            ["106", "7", "an nguyen", "NGUYEN", "Li", "Ngu", ""].map(ids),
            ["106", "007", "00106", "00106 106", "007", "", ""]
        );
    }
}
