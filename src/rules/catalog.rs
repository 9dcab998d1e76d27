//! The list of games.

use crate::rules::game::GameKind;
use crate::rules::peg::Solitaire;
use crate::rules::sudoku::Sudoku;

/// Every game.
pub(crate) static GAMES: &[GameKind] = &[GameKind::of::<Solitaire>(), GameKind::of::<Sudoku>()];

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

/// A setup's [identity](crate::rules::game::Coursework::identity), among the puzzles of every game.
pub(crate) fn identity(game: &str, setup: &str) -> Option<String> {
    Some(format!("{game} {}", (find(game)?.identity)(setup).ok()?))
}
