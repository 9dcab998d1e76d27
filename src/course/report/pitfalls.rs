//! Where a class most often went wrong on one assignment.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use crate::records::journal::{Error, Reader};
use crate::rules::board::Palette;
use crate::rules::catalog;
use crate::rules::game::{Judgement, Progress, Unlimited};
use crate::state::{Bookmark, Event, GameState, TimedEvent};
use crate::text::printable;

/// How much of each game is looked at. It is several times what a student's evening comes to.
const MOST_EVENTS: usize = 2_000;

/// How many mistakes and refusals are named.
const NAMED: usize = 3;

/// What went wrong in one student's game.
#[derive(Default)]
pub(super) struct Missteps {
    /// Each move that is proved to have lost the game, once.
    mistakes: Vec<LosingMove>,
    /// One reason of each kind for which a line was refused.
    refusals: Vec<String>,
}

#[derive(Clone, Serialize)]
struct LosingMove {
    #[serde(skip)]
    setup: String,
    text: String,
    advice: String,
    /// The board that it was made on.
    board: String,
    #[serde(skip)]
    progress: Progress,
}

/// Each thing comes with the number of students that it happened to.
#[derive(Serialize)]
pub(super) struct Pitfalls {
    /// How far students had come at their first mistake, earliest first.
    stages: Vec<(usize, String)>,
    mistakes: Vec<(usize, LosingMove)>,
    refusals: Vec<(usize, String)>,
}

impl Missteps {
    pub(super) fn of(reader: &Reader, game: Bookmark) -> Result<Self, Error> {
        let events = reader.play_game(game, |events| {
            Some(events.take(MOST_EVENTS).take_while(|timed| !timed.event.is_win()).collect_vec())
        });
        let events = events?.unwrap_or_default();
        let reasons = events.iter().filter_map(|timed| match &timed.event {
            Event::Refused { reason, .. } => Some(printable(reason)),
            _ => None,
        });
        let mistakes = mistakes(&events).unwrap_or_default();
        Ok(Self {
            mistakes: mistakes.into_iter().unique_by(|it| it.text.clone()).collect(),
            refusals: reasons.unique_by(|reason| kind_of(reason)).collect(),
        })
    }
}

fn mistakes(events: &[TimedEvent]) -> Option<Vec<LosingMove>> {
    let (first, later) = events.split_first()?;
    let Event::Game { game, setup, .. } = &first.event else { return None };
    let steps = later.iter().filter_map(|timed| timed.event.step()).collect_vec();
    let review = catalog::find(game)?.review;
    let mut judgements = review(setup, &steps, &Unlimited(0)).ok()?.into_iter();
    let mut state = GameState::begin(&first.event, first.time).ok()?;
    let mut mistakes = Vec::new();
    for TimedEvent { event, time, .. } in later.iter().filter(|it| it.event.step().is_some()) {
        if let Event::Move { text, .. } = event
            && let Judgement::Mistake(lesson) = judgements.next()?
        {
            mistakes.push(LosingMove {
                setup: setup.clone(),
                text: text.clone(),
                advice: lesson.advice,
                board: state.view().drawing(Palette::Plain).to_string(),
                progress: state.play().progress(),
            });
        }
        state.apply(event, *time).ok()?;
    }
    Some(mistakes)
}

impl Pitfalls {
    pub(super) fn of(class: &[Missteps]) -> Self {
        let firsts = class.iter().filter_map(|missteps| Some(&missteps.mistakes.first()?.progress));
        let stages = firsts.sorted().rev().dedup_with_count();
        let mistakes = class.iter().flat_map(|missteps| &missteps.mistakes);
        let mistakes = mistakes
            .sorted_by_key(|it| (&it.setup, &it.text))
            .dedup_by_with_count(|a, b| (&a.setup, &a.text) == (&b.setup, &b.text));
        Self {
            stages: stages.map(|(count, progress)| (count, progress.to_string())).collect(),
            mistakes: commonest(mistakes),
            refusals: commonest(
                class
                    .iter()
                    .flat_map(|missteps| &missteps.refusals)
                    .sorted_by_key(|reason| kind_of(reason))
                    .dedup_by_with_count(|a, b| kind_of(a) == kind_of(b)),
            ),
        }
    }
}

/// The same for reasons that differ only in their numbers.
fn kind_of(reason: &str) -> String {
    reason.replace(|c: char| c.is_ascii_digit() || c == '-', "")
}

fn commonest<'a, T: Clone + 'a>(counted: impl Iterator<Item = (usize, &'a T)>) -> Vec<(usize, T)> {
    counted
        .sorted_by_key(|&(count, _)| Reverse(count))
        .take(NAMED)
        .map(|(count, item)| (count, item.clone()))
        .collect()
}
