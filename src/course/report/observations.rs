//! What stands out about how games were played. These are facts for a person to weigh: each has
//! innocent causes, and none changes a grade.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Report, ReportRow};
use crate::course::standing::TOO_QUICK;
use crate::course::{GradebookEntry, Standing, Student};
use crate::text::counted;

/// The fewest moves that say anything, in a win and in a game that is unfinished.
const FEWEST_IN_A_WIN: usize = 5;
const FEWEST_OTHERWISE: usize = 10;

/// How many of the others with the same moves are named beside a student.
const MOST_NAMED: usize = 3;

/// The places of the students who have each sequence of moves, by its assignment's place and its
/// digest. A sequence that only one has is left out.
pub(super) struct SameMoves(HashMap<(usize, u64), Vec<usize>>);

impl SameMoves {
    pub(super) fn among(class: &[Vec<(usize, GradebookEntry)>]) -> Self {
        let games = class.iter().enumerate().flat_map(|(student, entries)| {
            entries.iter().filter_map(move |(assignment, entry)| {
                Some(((*assignment, telling_digest(entry.standing.as_ref()?)?), student))
            })
        });
        let mut groups = games.into_group_map();
        groups.retain(|_, students| students.len() > 1);
        Self(groups)
    }
}

impl Report {
    /// The students who won the assignment at a place more quickly than anyone types, each with how.
    pub(crate) fn quick_wins(&self, assignment: usize) -> impl Iterator<Item = (&Student, String)> {
        self.rows().filter_map(move |row| Some((row.student, row.pace(assignment)?)))
    }

    /// Each sequence of moves that several students have for it, in a few words, and who they are.
    pub(crate) fn groups_with_same_moves(
        &self,
        assignment: usize,
    ) -> impl Iterator<Item = (String, Vec<&Student>)> {
        let groups = self.rows().filter_map(move |row| row.with_same_moves(assignment));
        groups.unique_by(|(_, places)| places[0]).map(|(moves, places)| {
            (moves, places.iter().map(|&place| self.row(place).student).collect())
        })
    }
}

impl<'a> ReportRow<'a> {
    /// Each fact about their game for the assignment at a place.
    pub(crate) fn observations(self, assignment: usize) -> Vec<String> {
        let group = self.with_same_moves(assignment).map(|(moves, students)| {
            let others = students.iter().filter(|&&place| place != self.place).take(MOST_NAMED);
            let named =
                others.map(|&place| self.report.row(place).student.name_and_id()).join("; ");
            match (students.len() - 1).saturating_sub(MOST_NAMED) {
                0 => format!("{moves} as {named}"),
                more => format!("{moves} as {named}; and {}", counted(more, "other")),
            }
        });
        self.pace(assignment).into_iter().chain(group).collect()
    }

    /// How quickly a win's moves came, if most came more quickly than anyone types them.
    fn pace(self, assignment: usize) -> Option<String> {
        let standing = self.begun(assignment)?.standing.as_ref()?;
        let (quick, length) = (standing.sequence.quick, standing.sequence.length);
        (standing.is_won() && quick + 1 >= FEWEST_IN_A_WIN && 2 * quick >= length).then(|| {
            let gap = TOO_QUICK.as_secs_f64();
            format!("{quick} of the win's {length} moves came within {gap} s of the one before")
        })
    }

    /// Their moves in a few words, and everyone who has the same, if anyone else does.
    fn with_same_moves(self, assignment: usize) -> Option<(String, &'a [usize])> {
        let Report { same_moves: SameMoves(groups), .. } = self.report;
        let standing = self.begun(assignment)?.standing.as_ref()?;
        let students = groups.get(&(assignment, telling_digest(standing)?))?;
        let hints = if standing.tally.hints > 0 { " (with hints)" } else { "" };
        Some((
            format!("the same {} moves{hints} in the same order", standing.sequence.length),
            students,
        ))
    }
}

fn telling_digest(standing: &Standing) -> Option<u64> {
    let fewest = if standing.is_won() { FEWEST_IN_A_WIN } else { FEWEST_OTHERWISE };
    (standing.sequence.length >= fewest).then_some(standing.sequence.digest)
}
