//! What went wrong in one student's game, as the solvers see it.

use itertools::Itertools;
use serde::Serialize;

use super::Standing;
use super::line_of_play::LineOfPlay;
use super::milestones::Milestones;
use crate::rules::board::Picture;
use crate::rules::catalog;
use crate::rules::game::{Judgement, Progress, Step, Unlimited};
use crate::state::{Event, GameState, TimedEvent};
use crate::text::printable;

/// How much of each game is looked at. It is several times what a student's evening comes to.
pub(super) const MOST_EVENTS: usize = 2_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Missteps {
    /// Each move that is proved to have lost the game, once, in the order that they were made.
    pub mistakes: Vec<Mistake>,
    /// One reason of each kind for which a line was refused.
    pub refusals: Vec<String>,
    /// The game cannot be won from where it stands.
    pub is_lost: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Mistake {
    /// How many moves came before it.
    pub moves_before: usize,
    /// The best that those had reached.
    pub stage: Progress,
    /// See [`Lesson`](crate::rules::game::Lesson) for these two.
    pub cause: String,
    pub fingerprint: u64,
}

/// A mistake as it is shown.
#[derive(Serialize)]
pub(super) struct Illustration {
    pub played: String,
    pub advice: String,
    /// The move and a better one, on the board that it was made on.
    pub picture: Picture,
}

impl Missteps {
    /// Reviews the first `events` of a game.
    pub(super) fn of(events: &[TimedEvent], standing: &Standing, milestones: &Milestones) -> Self {
        let reasons = events.iter().filter_map(|timed| match &timed.event {
            Event::Refused { reason, .. } => Some(printable(reason)),
            _ => None,
        });
        let refusals = reasons.unique_by(|reason| kind_of_refusal(reason)).collect();
        // A win with nothing wrong and nothing taken back needs no solver.
        let is_flawless = standing.is_won()
            && standing.latest.slips == 0
            && standing.sequence.length == standing.tally.moves;
        let needs_review = !is_flawless && standing.scorecard.is_none();
        let Some(judgements) = needs_review.then(|| review(events)).flatten() else {
            return Self { refusals, ..Self::default() };
        };
        let is_whole = events.len() < MOST_EVENTS;
        let is_lost = is_whole && ends_lost(events, &judgements);
        let mistakes =
            judgements.into_iter().enumerate().filter_map(|(moves_before, judgement)| {
                let Judgement::Mistake(lesson) = judgement else { return None };
                let stage = milestones.nearest_where(|it| it.moves <= moves_before)?;
                Some(Mistake {
                    moves_before,
                    stage,
                    fingerprint: lesson.fingerprint,
                    cause: lesson.cause,
                })
            });
        Self { mistakes: mistakes.unique_by(|it| it.fingerprint).collect(), refusals, is_lost }
    }
}

impl Mistake {
    /// Draws it, from the events that it was found in.
    pub(super) fn illustrate(&self, events: &[TimedEvent]) -> Option<Illustration> {
        let Judgement::Mistake(lesson) = review(events)?.into_iter().nth(self.moves_before)? else {
            return None;
        };
        let (first, later) = events.split_first()?;
        let mut state = GameState::begin(&first.event, first.time).ok()?;
        for TimedEvent { event, time, .. } in later.iter().filter(|it| it.event.step().is_some()) {
            if let Event::Move { text, .. } = event
                && state.tally().moves == self.moves_before
            {
                let picture = lesson.picture(&state.play().view());
                return Some(Illustration { played: text.clone(), advice: lesson.advice, picture });
            }
            state.apply(event, *time).ok()?;
        }
        None
    }
}

/// The same for reasons that differ only in their numbers.
pub(super) fn kind_of_refusal(reason: &str) -> String {
    reason.replace(|c: char| c.is_ascii_digit() || c == '-', "")
}

fn steps(events: &[TimedEvent]) -> impl Iterator<Item = Step<'_>> {
    events.iter().filter_map(|timed| timed.event.step())
}

/// A verdict on each move.
fn review(events: &[TimedEvent]) -> Option<Vec<Judgement>> {
    let Event::Game { game, setup, .. } = &events.first()?.event else { return None };
    let mut play = (catalog::find(game)?.open)(setup).ok()?;
    play.review(&steps(events).collect_vec(), &Unlimited(0)).ok()
}

fn ends_lost(events: &[TimedEvent], judgements: &[Judgement]) -> bool {
    let mut judgements = judgements.iter();
    let mut is_lost = LineOfPlay::new(false);
    for step in steps(events) {
        is_lost.take(step, |_, _| {
            matches!(judgements.next(), Some(Judgement::Mistake(_) | Judgement::Astray))
        });
    }
    is_lost.now()
}
