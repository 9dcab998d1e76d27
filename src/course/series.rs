//! A series: an assignment of many fresh questions, which a student may attempt more than once.

use std::fmt::{self, Display};
use std::sync::Arc;

use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{DealtAssignment, GradebookEntry};
use crate::records::journal::{Error, Reader};
use crate::rules::catalog;
use crate::rules::game::{Check, JobContext, Rejection};
use crate::state::{Event, Failure, QuestionSet, Scorecard};
use crate::text::{counted, roughly};

/// What makes an assignment a series. It prints as `200 puzzles in 60 seconds`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Series {
    pub check: Check,
    /// How many questions an attempt has.
    pub count: usize,
    /// The time for them all.
    pub seconds: Option<u32>,
    /// How many attempts a student has.
    pub attempts: Option<usize>,
}

/// All of one student's attempts at a series, since it opened for them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Attempts {
    pub used: usize,
    /// How many of those lost time because gridhall stopped. They count, but are not held against
    /// the student's number.
    pub(super) given_back: usize,
    /// The marks of their latest game for it, if that is such an attempt.
    pub latest: Option<Scorecard>,
    /// Each kind of fault that any of them had.
    pub(super) failures: Vec<Failure>,
}

impl Series {
    pub(crate) const MOST_QUESTIONS: usize = 1_000;
    pub(crate) const MOST_SECONDS: u32 = 24 * 60 * 60;

    /// This holds even where the settings give no number, because each is marked again whenever its
    /// student's grade is wanted.
    pub(crate) const MOST_ATTEMPTS: usize = 200;

    /// How many more attempts a student may begin.
    pub(crate) fn attempts_left(self, so_far: &Attempts) -> usize {
        (self.attempts.unwrap_or(Self::MOST_ATTEMPTS) + so_far.given_back)
            .saturating_sub(so_far.used)
    }

    /// Whether they have none left, and none under way at `now`.
    pub(super) fn is_used_up(self, so_far: &Attempts, now: Timestamp) -> bool {
        self.attempts_left(so_far) == 0 && so_far.under_way(now).is_none()
    }

    /// Whether it could be meant to be played by hand.
    pub(crate) fn suits_people(self) -> bool {
        const MOST_BY_HAND: usize = 10;
        self.check == Check::Solve && self.count <= MOST_BY_HAND
    }

    /// How many attempts they have left, where that is worth saying.
    pub(super) fn few_attempts_left(self, so_far: &Attempts) -> Option<usize> {
        const FEW: usize = 10;
        Some(self.attempts_left(so_far)).filter(|&left| self.attempts.is_some() || left < FEW)
    }
}

impl Display for Series {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.check {
            Check::Solve => counted(self.count, "puzzle").fmt(out),
            Check::Rules => write!(out, "{} on the rules", counted(self.count, "question")),
        }?;
        match self.seconds {
            Some(seconds) if seconds.is_multiple_of(60) => {
                write!(out, " in {}", roughly(SignedDuration::from_secs(seconds.into())))
            }
            Some(seconds) => write!(out, " in {}", counted(seconds as usize, "second")),
            None => Ok(()),
        }
    }
}

impl Attempts {
    /// The marks of the one that can be gone on with at `now`.
    pub(crate) fn under_way(&self, now: Timestamp) -> Option<&Scorecard> {
        self.latest.as_ref().filter(|card| card.is_under_way(now))
    }

    /// Counts a student's next game for the assignment, which has been graded as `entry`.
    pub(super) fn count(&mut self, entry: &GradebookEntry, reader: &Reader) -> Result<(), Error> {
        self.latest = entry.scorecard().filter(|_| entry.credit.is_begun()).cloned();
        let Some(card) = &self.latest else { return Ok(()) };
        self.used += 1;
        let resumed = entry.standing.iter().flat_map(|standing| standing.breaks.iter().copied());
        let last = entry.game.filter(|_| card.is_on_the_clock()).map(|game| game.last_event);
        let outages = resumed.chain(last).map(|event| reader.outage_at(event));
        let was_cut_off =
            outages.process_results(|it| it.flatten().any(|at| !card.is_out_of_time(at)))?;
        self.given_back += usize::from(was_cut_off);
        for failure in &card.failures {
            failure.clone().add_to(&mut self.failures);
        }
        Ok(())
    }
}

impl DealtAssignment {
    /// Deals fresh questions for it, which is slow. Without a `number`, they are for practice.
    pub(crate) fn deal_attempt(
        &self,
        Series { check, count, seconds, .. }: Series,
        number: Option<usize>,
        context: &dyn JobContext,
    ) -> Result<(Event, Arc<QuestionSet>), Rejection> {
        let (game, name, board) = (&self.assignment.game, &self.assignment.name, self.board());
        let questions = (catalog::series(game)?.questions)(board, check, count, context)?;
        let set = Arc::new(QuestionSet { series: name.clone(), number, check, seconds, questions });
        let event = Event::Game {
            game: game.clone(),
            setup: board.into(),
            assignment: number.map(|_| name.clone()),
            fresh: true,
            daily: None,
            racer: None,
            attempt: Some(Arc::clone(&set)),
        };
        Ok((event, set))
    }
}
