//! A session in brief, for listings.

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;

use crate::event::{Ending, Event, Record, SessionId};
use crate::game::Outcome;

/// A session in brief.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Summary {
    /// The session's id.
    pub id: SessionId,
    /// When it began.
    pub started: Timestamp,
    /// When its latest event happened.
    pub last_active: Timestamp,
    /// How it ended, or `None` if it is still going on.
    pub ending: Option<Ending>,
    /// The games in which a move was made, oldest first.
    pub games: Vec<GameSummary>,
}

/// One game in brief.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct GameSummary {
    /// Its name in the catalog.
    pub game: String,
    /// Its opening position.
    pub setup: String,
    /// The moves made, including any that were undone.
    pub moves: usize,
    /// A win if there was one, whatever followed. Otherwise the result of the last move.
    pub result: Option<Outcome>,
}

impl From<&Record> for Summary {
    fn from(record: &Record) -> Self {
        let mut games: Vec<GameSummary> = Vec::new();
        for timed in &record.events {
            match (&timed.event, games.last_mut()) {
                (Event::Game { game, setup }, _) => games.push(GameSummary {
                    game: game.clone(),
                    setup: setup.clone(),
                    moves: 0,
                    result: None,
                }),
                (Event::Move { result, .. }, Some(game)) => {
                    game.moves += 1;
                    if game.result != Some(Outcome::Won) {
                        game.result = *result;
                    }
                }
                _ => {}
            }
        }
        games.retain(|game| game.moves > 0);
        Self {
            id: record.session,
            started: record.started,
            last_active: record.events.last().map_or(record.started, |timed| timed.time),
            ending: record.ending(),
            games,
        }
    }
}

/// A length of time as `3:07` or `1:02:03`. A clock that was set back gives `0:00`.
pub fn clock(length: SignedDuration) -> String {
    let seconds = length.as_secs().max(0);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
