//! What a dialogue cannot answer by itself.

use std::fmt::{self, Debug};

use super::{Proposal, SolverRequest};
use crate::rules::game::{GameKind, Job};
use crate::state::ShareCode;

/// A command that needs slow work, the journal, the course, the clock or the other players.
#[derive(Debug)]
pub(crate) enum Request {
    /// A new puzzle that takes some work to make.
    Deal(Job<Proposal>),
    /// A hint, a check, a solution, or the check on a player's own puzzle.
    Solver(Box<SolverRequest>),
    /// `history`, `replay` or `review`
    LookBack(LookBack),
    /// `login ID CODE`
    Login(Credentials),
    /// `resume CODE`
    ResumeSession(Secret),
    /// `resume N`, or `resume` by itself
    ResumeGame(Option<usize>),
    /// `daily`, for this game
    Daily(&'static GameKind),
    /// `share`
    Share,
    /// `play CODE`
    PlayShared(ShareCode),
    /// `assignments`, or `assignment` by itself
    Assignments,
    /// `assignment NAME`
    Assignment(String),
    /// `attempt NAME`
    Attempt(String),
    /// `practice NAME`, or `practice` by itself
    Practice(Option<String>),
    /// `name NAME`, or `name` by itself
    Name(Option<String>),
    /// `who NAME`, or `who` by itself
    Who(Option<String>),
    /// `watch NAME`
    Watch(String),
    /// `private on` or `private off`
    Private(bool),
    /// `hand`
    Hand(HandWish),
    /// `race` or `race off`
    Race(bool),
    /// `scores`, with any words that the board's name must have
    Scores(String),
}

impl Request {
    /// Whether a guest who makes it is only told to log in.
    pub(crate) fn is_for_students(&self) -> bool {
        matches!(self, Self::Assignments | Self::Assignment(_) | Self::Attempt(_))
    }
}

/// What a player wants done with their hand.
#[derive(Debug)]
pub(crate) enum HandWish {
    /// It is to go up, with any note for the staff.
    Raise(Option<String>),
    Lower,
}

/// A player's look back at their own games.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LookBack {
    pub kind: LookBackKind,
    /// The game's number in `history`. Without one, the latest in which a move was made.
    pub game: Option<usize>,
}

/// The commands that look back.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LookBackKind {
    History,
    Replay,
    Review,
}

/// An id and a login code, as they were typed.
#[derive(Debug)]
pub(crate) struct Credentials {
    /// It is secret too, because people type the two the wrong way round.
    pub id: Secret,
    pub code: Secret,
}

/// Text that no log may show.
pub(crate) struct Secret(pub String);

impl Debug for Secret {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Secret")
    }
}
