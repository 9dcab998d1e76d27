//! What a game says about moves that have been played.

use super::Game;

/// A move, and the positions on either side of it.
pub struct Played<G: Game> {
    /// The position that it was made in.
    pub before: G,
    /// The move.
    pub action: G::Move,
    /// The position that it led to.
    pub after: G,
}

/// The verdict on a move. All but the last are proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// The game can be won after it, without taking anything back.
    Sound,
    /// That was so before it and is not after. This holds whole sentences on what was better.
    Mistake(String),
    /// It is not so after it, and this move is not known to be the cause.
    Astray,
    /// The solver could not tell.
    Unknown,
}
