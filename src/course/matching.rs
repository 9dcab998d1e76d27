//! Knows the students in a file for those who are on the roster already.

use std::collections::{HashMap, HashSet};

use itertools::{Itertools, iproduct};

use super::Student;
use super::sheet::Headings;
use crate::text::folded_words;

/// For each of the `listed` students, their place among the `known` ones.
///
/// The same id settles it. Failing that, a student whom the file does not otherwise list is known by
/// an id that has lost its zeros, or by another id that both have, such as an email address. Two
/// systems may give one number to different people, so then the names must bear it out.
pub(super) fn match_students(listed: &[Student], known: &[Student]) -> Vec<Option<usize>> {
    let by_id: HashMap<_, _> = known.iter().map(|student| student.id.key()).zip(0..).collect();
    let mut matches = listed.iter().map(|it| by_id.get(&it.id.key()).copied()).collect_vec();
    if matches.iter().all(Option::is_some) {
        return matches;
    }
    let taken: HashSet<_> = matches.iter().flatten().copied().collect();
    let free = (0..known.len()).filter(|index| !taken.contains(index));
    let by_any_id = free.flat_map(|index| ids_of(&known[index]).map(move |id| (id, index)));
    let by_any_id = by_any_id.into_group_map();

    // A student may have several rows, but no two students may have one record.
    let mut claims = HashMap::new();
    for (student, found) in listed.iter().zip(&mut matches).filter(|(_, found)| found.is_none()) {
        let fits = |id: String| match by_any_id.get(&id)?[..] {
            [index] if is_borne_out(&id, student, &known[index]) => Some(index),
            _ => None,
        };
        let claimant = || (student.id.key(), &student.name);
        *found = (ids_of(student).find_map(fits))
            .filter(|&index| *claims.entry(index).or_insert_with(claimant) == claimant());
    }
    matches
}

/// An id without the `#` that Brightspace puts before it, or the `.0` that it gets from a program
/// that took it for a number.
pub(super) fn unwrapped(id: &str) -> &str {
    let id = id.trim_prefix('#');
    id.strip_suffix(".0").filter(|whole| whole.parse::<u64>().is_ok()).unwrap_or(id)
}

/// An id as it would be after a spreadsheet had dropped its zeros. Version 0.1 unwrapped none.
pub(super) fn loosely(id: &str) -> String {
    unwrapped(id).trim_start_matches('0').to_ascii_lowercase()
}

/// Whether two names could be one person's, after a marriage or with a nickname.
pub(crate) fn are_alike(name: &str, other: &str) -> bool {
    name.is_empty() || other.is_empty() || !folded_words(name).is_disjoint(&folded_words(other))
}

/// Their own id, and then each other that their roster gave.
fn ids_of(student: &Student) -> impl Iterator<Item = String> {
    let columns = Headings::new(student.columns.iter().map(|(heading, _)| heading)).ids();
    let others = columns.into_iter().map(|column| student.columns[column].1.as_str());
    let others = others.filter(|id| !id.contains(' '));
    let ids = [student.id.as_str()].into_iter().chain(others);
    ids.map(loosely).filter(|id| !id.is_empty()).unique()
}

fn is_borne_out(id: &str, listed: &Student, known: &Student) -> bool {
    let is_own_id = |student: &Student| loosely(student.id.as_str()) == id;
    if id.contains('@') || is_own_id(listed) && is_own_id(known) {
        return known.every_name().any(|name| are_alike(name, &listed.name));
    }
    let is_number = id.bytes().all(|byte| byte.is_ascii_digit());
    let is_nameless = listed.name.is_empty() || known.name.is_empty();
    listed.shares_a_name_with(known) && !(is_number && is_nameless)
}

impl Student {
    /// Whether a name of one has every word of a name of the other, as an empty one's are in any.
    pub(crate) fn shares_a_name_with(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| it.every_name().map(folded_words).collect_vec());
        iproduct!(&own, &others).any(|(own, other)| own.is_subset(other) || other.is_subset(own))
    }

    /// Whether both have several ids, and only one of those is the same.
    pub(super) fn is_contradicted_by(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| ids_of(it).collect::<HashSet<_>>());
        own.len().min(others.len()) > 1 && own.intersection(&others).count() == 1
    }
}
