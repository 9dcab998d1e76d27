//! The list of games.

use crate::game::Kind;
use crate::peg::Solitaire;
use crate::sudoku::Sudoku;

/// Every game.
pub static GAMES: &[Kind] = &[Kind::of::<Solitaire>(), Kind::of::<Sudoku>()];

/// The name and setup of the game that a session opens with.
pub const FIRST_GAME: (&str, &str) = ("peg", "4x4");

/// The game that a person means by `word`.
pub fn named(word: &str) -> Option<&'static Kind> {
    GAMES.iter().find(|kind| kind.guide.topic.is_named(word))
}

/// The game that records call `name`.
pub fn find(name: &str) -> Option<&'static Kind> {
    GAMES.iter().find(|kind| kind.guide.topic.name == name)
}

/// A setup's [identity](crate::game::Coursework::identity), among the puzzles of every game.
pub fn identity(game: &str, setup: &str) -> Option<String> {
    Some(format!("{game} {}", (find(game)?.course.identity)(setup).ok()?))
}
