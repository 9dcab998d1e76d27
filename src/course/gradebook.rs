//! Reads what [`grade`] needs from the journal, and picks the game that counts.

use itertools::Itertools;
use jiff::Timestamp;

use super::grading::{Credit, GameRecord, Status, Terms, grade};
use super::{Assignment, Standing, Student};
use crate::records::journal::{Error, Reader};
use crate::state::{Bookmark, SessionId};

/// One student against one assignment.
#[derive(Clone, Debug)]
pub(crate) struct GradebookEntry {
    pub credit: Credit,
    /// The game that counts, if they have begun one.
    pub game: Option<Bookmark>,
    /// How that went, unless it is damaged.
    pub standing: Option<Box<Standing>>,
    /// The first instant at which their work is late.
    pub deadline: Option<Timestamp>,
}

impl<'a> Terms<'a> {
    /// The terms of an assignment for one student, as the journal has them now.
    pub(crate) fn read(
        reader: &Reader,
        assignment: &'a Assignment,
        student: &Student,
    ) -> Result<Self, Error> {
        let disclosed = reader.disclosed(&assignment.name, assignment.opens, &student.id)?;
        Ok(Self { assignment, deadline: assignment.deadline_for(student), disclosed })
    }
}

impl GameRecord {
    fn read(reader: &Reader, game: Bookmark) -> Result<Self, Error> {
        Ok(match Standing::read(reader, game)? {
            Some(standing) => Self::Sound(standing),
            None => Self::Damaged { last_played: reader.last_played(game)? },
        })
    }
}

impl GradebookEntry {
    /// Grades a student for one assignment.
    pub(crate) fn read(
        reader: &Reader,
        assignment: &Assignment,
        student: &Student,
    ) -> Result<Self, Error> {
        let games = reader.assignment_games(&student.id, Some(&assignment.name))?;
        Self::best_of(&games.iter().map(|it| it.game).collect_vec(), reader, assignment, student)
    }

    /// Grades a student for each of these assignments.
    pub(crate) fn read_each<'a>(
        reader: &Reader,
        assignments: impl IntoIterator<Item = &'a Assignment>,
        student: &Student,
    ) -> Result<Vec<Self>, Error> {
        let games = reader.assignment_games(&student.id, None)?.into_iter();
        let games = games.map(|it| (it.assignment.key(), it.game)).into_group_map();
        let entry = |assignment: &Assignment| {
            let own = games.get(&assignment.name.key()).map_or(&[][..], Vec::as_slice);
            Self::best_of(own, reader, assignment, student)
        };
        assignments.into_iter().map(entry).collect()
    }

    /// The points to post to a course system at `now`. There are none to post while a student can
    /// still earn them, because a 0 there would count against them.
    pub(crate) fn points_to_post(&self, now: Timestamp) -> Option<f64> {
        let is_past_due = self.deadline.is_some_and(|deadline| deadline <= now);
        if self.credit.status == Status::Won || is_past_due { self.credit.points } else { None }
    }

    /// A session whose record shows the game.
    pub(crate) fn session(&self) -> Option<SessionId> {
        let played = self.standing.as_ref().map(|standing| standing.session);
        played.or(self.game.map(|game| game.session))
    }

    /// A student has several games only if they have had to begin afresh. The latest comes last,
    /// and counts unless an earlier one is better.
    fn best_of(
        games: &[Bookmark],
        reader: &Reader,
        assignment: &Assignment,
        student: &Student,
    ) -> Result<Self, Error> {
        let deadline = assignment.deadline_for(student);
        let mut best = Self { credit: Credit::NOT_STARTED, game: None, standing: None, deadline };
        for &game in games {
            let record = GameRecord::read(reader, game)?;
            let credit = grade(&Terms::read(reader, assignment, student)?, &record);
            if credit.status != Status::NotStarted && credit.status >= best.credit.status {
                let standing = match record {
                    GameRecord::Sound(standing) => Some(Box::new(standing)),
                    GameRecord::Damaged { .. } => None,
                };
                best = Self { credit, game: Some(game), standing, deadline };
            }
        }
        Ok(best)
    }
}
