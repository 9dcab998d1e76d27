//! Where a class most often went wrong on one assignment.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use crate::catalog;
use crate::event::Event;
use crate::game::{Alone, Judgement, Progress, Step};
use crate::journal::{Bookmark, Error, Reader};
use crate::replay::{Table, printable};

/// How much of each game is looked at. It is several times what a student's evening comes to.
const MOST_EVENTS: usize = 2_000;

/// How many mistakes and refusals are named.
const NAMED: usize = 3;

/// What went wrong in one student's game.
#[derive(Default)]
pub(super) struct Slips {
    /// Each move that is proved to have lost the game, once.
    mistakes: Vec<Mistake>,
    /// One reason of each kind for which a line was refused.
    refusals: Vec<String>,
}

#[derive(Clone, Serialize)]
struct Mistake {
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
    mistakes: Vec<(usize, Mistake)>,
    refusals: Vec<(usize, String)>,
}

impl Slips {
    pub(super) fn of(reader: &Reader, game: Bookmark) -> Result<Self, Error> {
        let events = reader.play_game(game, |events| {
            let events = events.take(MOST_EVENTS).map(|timed| timed.event);
            Some(events.take_while(|event| !event.is_win()).collect_vec())
        });
        let events = events?.unwrap_or_default();
        let reasons = events.iter().filter_map(|event| match event {
            Event::Refused { reason, .. } => Some(printable(reason)),
            _ => None,
        });
        // Marking needs only the moves, so a game whose other events are wrong gets this far.
        let mistakes = mistakes(&events).unwrap_or_default();
        Ok(Self {
            mistakes: mistakes.into_iter().unique_by(|it| it.text.clone()).collect(),
            refusals: reasons.unique_by(|reason| kind_of(reason)).collect(),
        })
    }
}

fn mistakes(events: &[Event]) -> Option<Vec<Mistake>> {
    let first @ Event::Game { game, setup, .. } = events.first()? else { return None };
    let (kind, steps) = (catalog::find(game)?, events.iter().filter_map(Event::step).collect_vec());
    let mut judgements = (kind.review)(setup, &steps, &Alone(0)).ok()?.into_iter();
    let (mut table, mut gauge) = (Table::open(first).ok()?, (kind.course.gauge)(setup).ok()?);
    let (mut mistakes, mut progress) = (Vec::new(), gauge(None).ok()?);
    for (event, step) in events.iter().filter_map(|event| Some((event, event.step()?))) {
        if let Step::Move(text) = step
            && let Judgement::Mistake(advice) = judgements.next()?
        {
            let board = table.view().drawing;
            mistakes.push(Mistake {
                setup: setup.clone(),
                text: text.into(),
                advice,
                board,
                progress,
            });
        }
        table.apply(event).ok()?;
        progress = gauge(Some(step)).ok()?;
    }
    Some(mistakes)
}

impl Pitfalls {
    pub(super) fn of(class: &[Slips]) -> Self {
        let firsts = class.iter().filter_map(|slips| Some(&slips.mistakes.first()?.progress));
        let stages = firsts.sorted().rev().dedup_with_count();
        let mistakes = class.iter().flat_map(|slips| &slips.mistakes);
        let mistakes = mistakes
            .sorted_by_key(|it| (&it.setup, &it.text))
            .dedup_by_with_count(|a, b| (&a.setup, &a.text) == (&b.setup, &b.text));
        Self {
            stages: stages.map(|(count, progress)| (count, progress.words.clone())).collect(),
            mistakes: commonest(mistakes),
            refusals: commonest(
                class
                    .iter()
                    .flat_map(|slips| &slips.refusals)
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
