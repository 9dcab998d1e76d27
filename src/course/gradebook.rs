//! Reads what [`grade`] needs from the journal, and picks the game that counts.

use std::collections::HashMap;

use itertools::Itertools;

use super::grading::{Credit, GameRecord, Terms, grade};
use super::missteps::{MOST_EVENTS, Missteps};
use super::{Assignment, Attempts, Override, Standing, Student, Times};
use crate::records::journal::{Error, Reader};
use crate::rules::game::Progress;
use crate::state::{AssignmentName, Bookmark, Scorecard, SessionId};

/// One student against one assignment that is set for them.
#[derive(Clone, Debug)]
pub(crate) struct GradebookEntry {
    pub credit: Credit,
    /// Their own, with any extension.
    pub times: Times,
    /// The game that counts, if they have begun one.
    pub game: Option<Bookmark>,
    /// How that went, unless it is damaged.
    pub standing: Option<Standing>,
    /// The nearest that it came to a win by their deadline, if it was begun by then.
    pub progress_in_time: Option<Progress>,
    /// What went wrong in it, if it was reviewed.
    pub(super) missteps: Missteps,
    /// Every attempt, if it is a series. The game is then the best of them.
    pub attempts: Attempts,
}

/// How closely games are looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Grades,
    /// The solvers review them too.
    Review,
}

/// What the journal has of one student's work.
pub(crate) struct StudentWork<'a> {
    reader: &'a Reader,
    student: &'a Student,
    /// By the key of their assignment's name.
    games: HashMap<String, Vec<Bookmark>>,
    overrides: Vec<Override>,
}

impl Terms<'_> {
    /// The same terms with any disclosure that the journal has now.
    pub(super) fn with_disclosure(self, reader: &Reader, student: &Student) -> Result<Self, Error> {
        let (name, opens) = (&self.assignment.name, self.assignment.first_opening());
        Ok(Self { disclosed: reader.disclosed(name, opens, &student.id)?, ..self })
    }
}

impl<'a> StudentWork<'a> {
    pub(crate) fn read(reader: &'a Reader, student: &'a Student) -> Result<Self, Error> {
        let games = reader.assignment_games(&student.id, None)?.into_iter();
        let games = games.map(|it| (it.assignment.key(), it.game)).into_group_map();
        Ok(Self { reader, student, games, overrides: Override::read_all(reader, &student.id)? })
    }

    /// Whether it has a game for an assignment, or a change by hand.
    pub(super) fn has(&self, Assignment { name, .. }: &Assignment) -> bool {
        self.games.contains_key(&name.key()) || Override::latest(&self.overrides, name).is_some()
    }

    /// Grades the student for an assignment, unless it is not set for them.
    ///
    /// They have several games if it is a series, or if they have had to begin afresh. The latest
    /// comes last, and counts unless an earlier one is better.
    pub(crate) fn entry(
        &self,
        assignment: &Assignment,
        depth: Depth,
    ) -> Result<Option<GradebookEntry>, Error> {
        let Some(terms) = Terms::of(assignment, self.student) else { return Ok(None) };
        let mut best = GradebookEntry::not_started(terms.times);
        let mut attempts = Attempts::default();
        for &game in self.games.get(&assignment.name.key()).into_iter().flatten() {
            let terms = terms.with_disclosure(self.reader, self.student)?;
            let entry = self.grade_game(game, &terms, depth)?;
            attempts.count(&entry, self.reader)?;
            if entry.credit.is_begun() && entry.rank() >= best.rank() {
                best = entry;
            }
        }
        if let Some(standing) = best.standing.as_mut().filter(|_| attempts.used > 0) {
            standing.signs.tries.attempts = attempts.used;
        }
        if let Some(change) = Override::latest(&self.overrides, &assignment.name) {
            best.credit = best.credit.overridden(change);
        }
        Ok(Some(GradebookEntry { attempts, ..best }))
    }

    /// The game that counts for an assignment, or else their latest for it.
    pub(crate) fn game(&self, assignment: &Assignment) -> Result<Option<Bookmark>, Error> {
        let counted = self.entry(assignment, Depth::Grades)?.and_then(|entry| entry.game);
        Ok(counted.or_else(|| self.latest_game(&assignment.name)))
    }

    /// Their latest game that is filed under this name.
    pub(crate) fn latest_game(&self, name: &AssignmentName) -> Option<Bookmark> {
        self.games.get(&name.key())?.last().copied()
    }

    fn grade_game(
        &self,
        game: Bookmark,
        terms: &Terms<'_>,
        depth: Depth,
    ) -> Result<GradebookEntry, Error> {
        let entry = GradebookEntry { game: Some(game), ..GradebookEntry::not_started(terms.times) };
        let mut to_review = Vec::new();
        let keep = |timed| {
            if depth == Depth::Review && to_review.len() < MOST_EVENTS {
                to_review.push(timed);
            }
        };
        let played =
            self.reader.play_game(game, |events| Standing::of(events, game.session, keep))?;
        let Some((standing, milestones)) = played else {
            let damaged = GameRecord::Damaged { last_played: self.reader.last_played(game)? };
            return Ok(GradebookEntry { credit: grade(terms, damaged), ..entry });
        };
        Ok(GradebookEntry {
            credit: grade(terms, GameRecord::Sound(&standing, &milestones)),
            progress_in_time: milestones.nearest_where(|it| !terms.times.is_past_due(it.time)),
            missteps: Missteps::of(&to_review, &standing, &milestones),
            standing: Some(standing),
            ..entry
        })
    }
}

impl GradebookEntry {
    pub(super) fn not_started(times: Times) -> Self {
        Self {
            credit: Credit::NOT_STARTED,
            times,
            game: None,
            standing: None,
            progress_in_time: None,
            missteps: Missteps::default(),
            attempts: Attempts::default(),
        }
    }

    /// The marks of the game that counts, if that is an attempt at a series.
    pub(super) fn scorecard(&self) -> Option<&Scorecard> {
        self.standing.as_ref()?.scorecard.as_ref()
    }

    /// Of two attempts that earn the same, as late ones may, the one with more right is shown.
    fn rank(&self) -> impl Ord + use<> {
        (self.credit.rank(), self.scorecard().map(|card| card.right))
    }

    /// A session whose record shows the game.
    pub(crate) fn session(&self) -> Option<SessionId> {
        let played = self.standing.as_ref().map(|standing| standing.session);
        played.or(self.game.map(|game| game.session))
    }
}
