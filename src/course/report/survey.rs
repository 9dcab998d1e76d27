//! A class's commonest mistake at one assignment, kept up as the class plays.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;

use super::faults::CommonFault;
use super::pitfalls::Pitfalls;
use crate::course::missteps::Illustration;
use crate::course::{Assignment, Depth, GradebookEntry, Standing, Student, StudentWork};
use crate::records::journal::{Error, Reader};
use crate::rules::game::JobContext;
use crate::state::{Bookmark, StudentId};

/// Reviewed games. One is reviewed again only once it has gone on.
#[derive(Default)]
pub(crate) struct MistakeSurvey(HashMap<(StudentId, String), Reviewed>);

struct Reviewed {
    games: Vec<Bookmark>,
    entry: Option<GradebookEntry>,
}

/// A mistake that several students have made. It names none of them.
#[derive(Serialize)]
pub(crate) struct CommonMistake {
    students: usize,
    /// In words that can follow "3 students".
    what: String,
    /// Only those who have won were counted.
    is_of_winners: bool,
    /// It shows a better move, so it is help.
    illustration: Option<Illustration>,
}

impl MistakeSurvey {
    /// The commonest mistake of these students, if several have made one, as they may all be shown it.
    ///
    /// Unless they `may_be_helped`, a count that rose with a move would say that the move was wrong. So
    /// it is then only of games that are won, or of answers, whose marks their students are told.
    pub(crate) fn commonest(
        &mut self,
        assignment: &Assignment,
        students: &[&Student],
        may_be_helped: bool,
        reader: &Reader,
        context: &dyn JobContext,
    ) -> Result<Option<CommonMistake>, Error> {
        let key = |student: &Student| (student.id.clone(), assignment.name.key());
        for student in students.iter().take_while(|_| context.should_continue()) {
            let games = reader.assignment_games(&student.id, Some(&assignment.name))?;
            let games = games.into_iter().map(|it| it.game).collect_vec();
            if self.0.get(&key(student)).is_none_or(|known| known.games != games) {
                let entry = StudentWork::read(reader, student)?.entry(assignment, Depth::Review)?;
                self.0.insert(key(student), Reviewed { games, entry });
            }
        }
        let entries = students.iter().filter_map(|it| self.0.get(&key(it))?.entry.as_ref());
        let is_of_winners = !may_be_helped && assignment.series.is_none();
        let entries = entries
            .filter(|it| !is_of_winners || it.standing.as_ref().is_some_and(Standing::is_won));
        Ok(commonest(&entries.collect_vec(), reader)?.map(|(students, what, drawn)| {
            CommonMistake {
                students,
                what,
                is_of_winners,
                illustration: drawn.filter(|_| may_be_helped),
            }
        }))
    }
}

/// How many made it, what it is, and any drawing of it.
fn commonest(
    entries: &[&GradebookEntry],
    reader: &Reader,
) -> Result<Option<(usize, String, Option<Illustration>)>, Error> {
    let Pitfalls { shared, causes, .. } = Pitfalls::of(entries, reader)?;
    let faults = CommonFault::among(entries).into_iter().filter(|it| it.students > 1);
    let faults = faults.map(|it| (it.students, it.kind, None));
    let causes = causes.into_iter().map(|(count, cause, drawn)| (count, cause, Some(drawn)));
    let same_place = || "went wrong at the same place".to_owned();
    let shared = shared.into_iter().map(|(count, drawn)| (count, same_place(), Some(drawn)));
    // Of two that are as common, the kind of mistake says more than its place.
    Ok(faults.chain(causes).chain(shared).min_by_key(|&(count, ..)| Reverse(count)))
}
