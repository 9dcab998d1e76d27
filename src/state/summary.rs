//! A session in brief, for listings.

use std::borrow::Borrow;
use std::fmt::{self, Display};

use jiff::civil::Date;
use serde::Serialize;

use super::{AssignmentName, Ending, Event, Tally, TimedEvent};
use crate::rules::catalog;
use crate::rules::game::Outcome;
use crate::text::printable;

/// A session in brief.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Summary {
    /// How it ended, or `None` if it is still going on.
    pub ending: Option<Ending>,
    /// The games in which a move was made or help was asked for, oldest first.
    pub games: Vec<GameSummary>,
}

/// One game in brief. It prints as `peg english (won with help)`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct GameSummary {
    /// Its name in the catalog.
    pub game: String,
    /// Its opening position.
    pub setup: String,
    /// The assignment that it is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assignment: Option<AssignmentName>,
    /// The day whose puzzle it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daily: Option<Date>,
    /// Its player's number in the race that it is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub racer: Option<u32>,
    /// How many questions it has, if it is an attempt at a series.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub questions: Option<usize>,
    /// The server dealt it at random.
    #[serde(skip)]
    pub is_fresh: bool,
    /// How it has gone.
    #[serde(flatten)]
    pub tally: Tally,
}

impl Summary {
    /// Sums up a session's events.
    pub(crate) fn of(events: impl IntoIterator<Item: Borrow<TimedEvent>>) -> Self {
        let mut summary = Self::default();
        for timed in events {
            let timed = timed.borrow();
            if let Some(game) = GameSummary::begun_by(timed) {
                summary.games.pop_if(|game| !game.is_worth_listing());
                summary.games.push(game);
            } else if let Event::End { ending } = timed.event {
                summary.ending = Some(ending);
            } else if let Some(game) = summary.games.last_mut() {
                game.tally.count(&timed.event);
            }
        }
        summary.games.pop_if(|game| !game.is_worth_listing());
        summary
    }
}

impl GameSummary {
    /// The game that an event begins, if it begins one.
    pub(crate) fn begun_by(timed: &TimedEvent) -> Option<Self> {
        let Event::Game { game, setup, assignment, fresh, daily, racer, attempt } = &timed.event
        else {
            return None;
        };
        let mut tally = Tally::default();
        tally.count(&timed.event);
        Some(Self {
            game: game.clone(),
            setup: setup.clone(),
            assignment: assignment.clone(),
            daily: *daily,
            racer: *racer,
            questions: attempt.as_ref().map(|set| set.questions.len()),
            is_fresh: *fresh,
            tally,
        })
    }

    /// Whether it was played, or is for an assignment, where opening it counts as beginning it.
    pub(crate) fn is_worth_listing(&self) -> bool {
        self.assignment.is_some() || !self.tally.is_untouched()
    }

    /// The game and its board, in a few words: `sudoku classic 9x9 easy`.
    pub(crate) fn name(&self) -> String {
        let play = catalog::find(&self.game).and_then(|kind| (kind.open)(&self.setup).ok());
        play.map_or_else(|| printable(&self.game), |play| format!("{} {}", self.game, play.name()))
    }

    /// How it went, in a few words.
    pub(crate) fn outcome(&self) -> &'static str {
        match self.tally.result {
            Some(Outcome::Won) if self.tally.hints > 0 => "won with help",
            Some(Outcome::Won) => "won",
            Some(Outcome::Stuck) => "stuck",
            None => "unfinished",
        }
    }
}

impl Display for GameSummary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.assignment {
            write!(out, "{}: ", printable(name.as_str()))?;
        } else if let Some(day) = self.daily {
            write!(out, "daily {day}: ")?;
        } else if self.racer.is_some() {
            out.write_str("race: ")?;
        }
        match (self.questions, self.tally.right.unwrap_or(0)) {
            (Some(count), right) => {
                write!(out, "{} series ({right} of {count} right)", self.name())
            }
            (None, _) => write!(out, "{} ({})", self.name(), self.outcome()),
        }
    }
}
