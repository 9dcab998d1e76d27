//! Knows the students in a file for those who are on the roster already.

use std::collections::{HashMap, HashSet};

use itertools::{Itertools, iproduct};

use super::Student;
use super::sheet::Headings;
use crate::text::{folded, folded_words};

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

impl Student {
    /// Whether a name of one has every word of a name of the other, as an empty one's are in any.
    pub(crate) fn shares_a_name_with(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| it.every_name().map(folded_words).collect_vec());
        iproduct!(&own, &others).any(|(own, other)| own.is_subset(other) || other.is_subset(own))
    }

    /// Whether the two have different ids of one kind, such as email addresses, and no more than one
    /// id in common.
    pub(crate) fn is_contradicted_by(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| other_ids(it).into_group_map());
        let differs = |(kind, ids): (&String, &Vec<String>)| {
            others.get(kind).is_some_and(|theirs| !theirs.iter().any(|id| ids.contains(id)))
        };
        own.iter().any(differs) && ids_of(self).filter(|id| ids_of(other).contains(id)).count() < 2
    }

    /// Whether two who have an id in common are plainly two people. A new name alone is no proof.
    pub(super) fn is_someone_other_than(&self, other: &Self) -> bool {
        !self.shares_a_name_with(other) && self.is_contradicted_by(other)
    }
}

/// Their own id, and then each other that their roster gave.
fn ids_of(student: &Student) -> impl Iterator<Item = String> {
    let own = Some(loosely(student.id.as_str())).filter(|id| !id.is_empty());
    own.into_iter().chain(other_ids(student).map(|(_, id)| id)).unique()
}

/// Those others, each after its kind: its heading, or `@` for an address under any.
fn other_ids(student: &Student) -> impl Iterator<Item = (String, String)> {
    let own = loosely(student.id.as_str());
    let columns = Headings::new(student.columns.iter().map(|(heading, _)| heading)).ids();
    columns.into_iter().filter_map(move |column| {
        let (heading, cell) = &student.columns[column];
        let id =
            Some(loosely(cell)).filter(|id| !id.is_empty() && !id.contains(' ') && *id != own)?;
        Some((if id.contains('@') { "@".into() } else { folded(heading) }, id))
    })
}

/// An address is one person's. A number with no name beside it says little, unless it is the id that
/// both go by.
fn is_borne_out(id: &str, listed: &Student, known: &Student) -> bool {
    let is_own_id = |student: &Student| loosely(student.id.as_str()) == id;
    let is_number = id.bytes().all(|byte| byte.is_ascii_digit());
    let is_nameless = listed.name.is_empty() || known.name.is_empty();
    let says_little = is_number && is_nameless && !(is_own_id(listed) && is_own_id(known));
    let has_a_word_in_common = !folded_words(&listed.name).is_disjoint(&folded_words(&known.name));
    listed.shares_a_name_with(known) && !says_little || id.contains('@') && has_a_word_in_common
}
