//! A session in brief, for listings.

use std::borrow::Borrow;
use std::fmt::{self, Display};

use jiff::Timestamp;
use serde::Serialize;

use super::{Tally, printable};
use crate::catalog;
use crate::event::{Ending, Event, Timed};
use crate::game::Outcome;

/// How many games back a resumed game is looked for.
const RECENT: usize = 256;

/// A session in brief.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Summary {
    /// How it ended, or `None` if it is still going on.
    pub ending: Option<Ending>,
    /// The games in which a move was made or help was asked for, oldest first.
    pub games: Vec<GameSummary>,
}

/// One game in brief. It prints as `peg english (won with help)`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GameSummary {
    /// Its name in the catalog.
    pub game: String,
    /// Its opening position.
    pub setup: String,
    /// The assignment that it is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assignment: Option<String>,
    /// How it has gone.
    #[serde(flatten)]
    pub tally: Tally,
    #[serde(skip)]
    began: Timestamp,
    /// The index of the event that began it.
    #[serde(skip)]
    pub first_event: usize,
}

impl Summary {
    /// Sums up a session's events.
    pub fn of(events: impl IntoIterator<Item: Borrow<Timed>>) -> Self {
        let mut summary = Self::default();
        for (index, timed) in events.into_iter().enumerate() {
            let Timed { time, event, session, .. } = timed.borrow();
            match (event, summary.games.last_mut()) {
                (Event::Game { game, setup, assignment }, _) => {
                    summary.games.pop_if(|game| game.tally.is_untouched());
                    // A game that is taken up twice is still one game.
                    let mut recent = summary
                        .games
                        .iter()
                        .enumerate()
                        .rev()
                        .take(if session.is_some() { RECENT } else { 0 });
                    if let Some((same, _)) =
                        recent.find(|(_, game)| (game.began, &game.setup) == (*time, setup))
                    {
                        summary.games.remove(same);
                    }
                    summary.games.push(GameSummary {
                        game: game.clone(),
                        setup: setup.clone(),
                        assignment: assignment.clone(),
                        tally: Tally::default(),
                        began: *time,
                        first_event: index,
                    });
                }
                (Event::End { ending }, _) => summary.ending = Some(*ending),
                (event, Some(game)) => game.tally.note(event),
                (_, None) => {}
            }
        }
        summary.games.pop_if(|game| game.tally.is_untouched());
        summary
    }
}

impl GameSummary {
    /// The game and its board, in a few words: `sudoku classic 9x9 easy`.
    pub fn name(&self) -> String {
        let play = catalog::find(&self.game).and_then(|kind| (kind.open)(&self.setup).ok());
        play.map_or_else(|| printable(&self.game), |play| format!("{} {}", self.game, play.name()))
    }

    /// How it went, in a few words.
    pub fn outcome(&self) -> &'static str {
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
        self.assignment.iter().try_for_each(|name| write!(out, "{}: ", printable(name)))?;
        write!(out, "{} ({})", self.name(), self.outcome())
    }
}
