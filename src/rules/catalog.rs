//! The list of games.

use crate::rules::game::{GameKind, Rejection, SeriesKind};
use crate::rules::peg::Solitaire;
use crate::rules::sudoku::Sudoku;

/// Every game.
pub(crate) static GAMES: &[GameKind] =
    &[GameKind::with_series::<Solitaire>(), GameKind::with_series::<Sudoku>()];

/// The name and setup of the game that a session opens with.
pub(crate) const FIRST_GAME: (&str, &str) = ("peg", "4x4");

/// The game that `daily` means by itself.
pub(crate) const DAILY_GAME: &str = "sudoku";

/// The game that a person means by `word`.
pub(crate) fn named(word: &str) -> Option<&'static GameKind> {
    GAMES.iter().find(|kind| kind.guide.topic.is_named(word))
}

/// The game that records call `name`.
pub(crate) fn find(name: &str) -> Option<&'static GameKind> {
    GAMES.iter().find(|kind| kind.name() == name)
}

/// What the game that records call `name` provides for a series.
pub(crate) fn series(name: &str) -> Result<&'static SeriesKind, Rejection> {
    find(name).ok_or_else(|| Rejection::Unclear("There is no such game.".into()))?.series()
}

/// A setup's [identity](crate::rules::game::Coursework::identity), among the puzzles of every game.
pub(crate) fn identity(game: &str, setup: &str) -> Option<String> {
    Some(format!("{game} {}", (find(game)?.identity)(setup).ok()?))
}
