//! What a student has earned. The report, the list of assignments and the words after a win all
//! come from here.

use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};

use super::Standing;
use crate::config::Assignment;
use crate::event::SessionId;
use crate::journal::{Bookmark, Error, Reader, Student};

/// One student against one assignment.
#[derive(Clone, Debug)]
pub struct Mark {
    /// How far they have come.
    pub status: Status,
    /// What they have earned. It is unknown if their game is damaged.
    pub points: Option<f64>,
    /// How long after their due time they made their best progress.
    pub lateness: Option<SignedDuration>,
    /// The game that is marked, if they have begun one.
    pub game: Option<Bookmark>,
    /// How it went, unless it is damaged.
    pub standing: Option<Standing>,
}

/// How far a student has come with an assignment. Of several games, the greatest is marked.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    /// They have not begun it since it opened.
    #[strum(to_string = "not started")]
    NotStarted,
    /// They have not won.
    Unfinished,
    /// They won before their due time, but after its help had returned.
    #[strum(to_string = "after help")]
    AfterHelp,
    /// They won after their due time.
    Late,
    /// Their game's record cannot be read, or does not follow the rules.
    Damaged,
    /// They won in time.
    Won,
}

impl Mark {
    const NOT_STARTED: Self = Self {
        status: Status::NotStarted,
        points: Some(0.0),
        lateness: None,
        game: None,
        standing: None,
    };

    /// Marks a student for one assignment.
    pub fn of(reader: &Reader, terms: &Assignment, student: &Student) -> Result<Self, Error> {
        let work = reader.work(&student.id, Some(&terms.name))?;
        Self::best_of(work.iter().map(|work| work.game), reader, terms, student)
    }

    /// Marks a student for each of these assignments.
    pub fn of_each<'a>(
        reader: &Reader,
        assignments: impl IntoIterator<Item = &'a Assignment>,
        student: &Student,
    ) -> Result<Vec<Self>, Error> {
        let work = reader.work(&student.id, None)?.into_iter();
        let games = work.map(|it| (it.assignment.to_ascii_lowercase(), it.game)).into_group_map();
        let mark = |terms: &Assignment| {
            let own = games.get(&terms.name.to_ascii_lowercase()).into_iter().flatten();
            Self::best_of(own.copied(), reader, terms, student)
        };
        assignments.into_iter().map(mark).collect()
    }

    /// The points to post to a course system at `now`. There are none to post while a student can
    /// still earn them, because a 0 there would count against them.
    pub fn grade(&self, terms: &Assignment, student: &Student, now: Timestamp) -> Option<f64> {
        self.points.filter(|_| self.status == Status::Won || terms.is_past_due(student, now))
    }

    /// A session whose record shows the game.
    pub fn session(&self) -> Option<SessionId> {
        let played = self.standing.as_ref().map(|standing| standing.session);
        played.or(self.game.map(|game| game.session))
    }

    /// A student has several games only if they have had to begin afresh. The latest comes last.
    fn best_of(
        games: impl Iterator<Item = Bookmark>,
        reader: &Reader,
        terms: &Assignment,
        student: &Student,
    ) -> Result<Self, Error> {
        let marks = games.map(|game| Self::of_game(game, reader, terms, student));
        let best = marks.process_results(|marks| marks.max_by_key(|mark| mark.status))?;
        Ok(best.unwrap_or(Self::NOT_STARTED))
    }

    fn of_game(
        game: Bookmark,
        reader: &Reader,
        terms: &Assignment,
        student: &Student,
    ) -> Result<Self, Error> {
        let deadline = terms.deadline_for(student);
        let Some(standing) = Standing::of(reader, game, deadline)? else {
            if reader.last_played(game)?.is_some_and(|time| !terms.has_opened(time)) {
                return Ok(Self::NOT_STARTED);
            }
            let status = Status::Damaged;
            return Ok(Self { status, points: None, game: Some(game), ..Self::NOT_STARTED });
        };
        if !terms.has_opened(standing.began) {
            return Ok(Self::NOT_STARTED);
        }
        let lateness = (deadline.filter(|_| standing.tally.moves > 0))
            .map(|deadline| standing.best_at.duration_since(deadline))
            .filter(|lateness| !lateness.is_negative())
            .map(|lateness| SignedDuration::from_secs(lateness.as_secs() + 1));
        let status = if !standing.is_won() {
            Status::Unfinished
        } else if lateness.is_some() {
            Status::Late
        } else if is_won_after_help(&standing, reader, terms, student)? {
            Status::AfterHelp
        } else {
            Status::Won
        };
        let points = Some(if status == Status::Won { terms.points } else { 0.0 });
        Ok(Self { status, points, lateness, game: Some(game), standing: Some(standing) })
    }
}

/// This goes by what was recorded at the time and not by `help_from`, which may have been edited since.
fn is_won_after_help(
    standing: &Standing,
    reader: &Reader,
    terms: &Assignment,
    student: &Student,
) -> Result<bool, Error> {
    // Version 0.1 gave help from the due time on, and recorded no disclosure.
    let took_overdue_help = (standing.last_help.zip(terms.deadline))
        .is_some_and(|(help, deadline)| !terms.hints && help >= deadline);
    let disclosed = reader.disclosed(&terms.name, terms.opens, &student.id)?;
    Ok(took_overdue_help || disclosed.is_some_and(|time| time <= standing.best_at))
}
