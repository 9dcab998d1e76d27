//! The list of games.

use crate::game::Kind;
use crate::peg::Pegboard;

/// Every game. A session opens with the first.
pub static GAMES: &[Kind] = &[Kind::of::<Pegboard>()];

/// The game that records call `name`.
pub fn find(name: &str) -> Option<&'static Kind> {
    GAMES.iter().find(|kind| kind.guide.topic.name == name)
}
