//! A session in brief, for listings.

use std::borrow::Borrow;
use std::fmt::{self, Display};

use serde::Serialize;

use super::printable;
use crate::catalog;
use crate::event::{Ending, Event, Timed};
use crate::game::Outcome;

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
    /// The moves made, including any that were undone.
    pub moves: usize,
    /// How often help was given, up to its first win.
    pub hints: usize,
    /// A win if there was one, whatever followed. Otherwise the result of the last move.
    pub result: Option<Outcome>,
    /// The index of the event that began it.
    #[serde(skip)]
    pub first_event: usize,
}

impl Summary {
    /// Sums up a session's events.
    pub fn of(events: impl IntoIterator<Item: Borrow<Timed>>) -> Self {
        let mut summary = Self::default();
        for (index, timed) in events.into_iter().enumerate() {
            match (&timed.borrow().event, summary.games.last_mut()) {
                (Event::Game { game, setup }, _) => {
                    summary.games.pop_if(|game| game.is_untouched());
                    let (game, setup) = (game.clone(), setup.clone());
                    let begun = GameSummary {
                        game,
                        setup,
                        moves: 0,
                        hints: 0,
                        result: None,
                        first_event: index,
                    };
                    summary.games.push(begun);
                }
                (Event::End { ending }, _) => summary.ending = Some(*ending),
                (event, Some(game)) => game.note(event),
                (_, None) => {}
            }
        }
        summary.games.pop_if(|game| game.is_untouched());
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
        match self.result {
            Some(Outcome::Won) if self.hints > 0 => "won with help",
            Some(Outcome::Won) => "won",
            Some(Outcome::Stuck) => "stuck",
            None => "unfinished",
        }
    }

    fn is_untouched(&self) -> bool {
        self.moves + self.hints == 0
    }

    fn note(&mut self, event: &Event) {
        let is_won = self.result == Some(Outcome::Won);
        self.hints += usize::from(event.is_help() && !is_won);
        if let Event::Move { result, .. } = event {
            self.moves += 1;
            self.result = if is_won { self.result } else { *result };
        }
    }
}

impl Display for GameSummary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} ({})", self.name(), self.outcome())
    }
}
