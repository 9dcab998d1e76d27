//! What a game provides so that it can be set as an assignment, and marked.

use std::fmt::{self, Display};

use super::{Game, JobContext, Outcome, Prospect, Rejection, SearchDepth};
use crate::text::counted;

/// How a game is assigned. Each method may be slow, and all but `gauge` and `prospect` are called on an
/// opening.
///
/// A game that leaves all of this out cannot be assigned.
pub(crate) trait Coursework: Game {
    /// The puzzle that an instructor describes. It is refused unless it is known to be winnable.
    fn assign(_spec: PuzzleSpec<'_>, _context: &dyn JobContext) -> Result<Self, Rejection> {
        Err(Rejection::Refused("This game cannot be assigned.".into()))
    }

    /// Puzzles as hard as this one, which each other's moves do not solve. It may repeat itself.
    fn versions(self, _context: &dyn JobContext) -> impl Iterator<Item = Self> {
        std::iter::once(self)
    }

    /// A measure for the positions of this game. It is the same whichever of them it is made from.
    fn gauge(&self) -> impl Fn(&Self) -> Progress + Send + Sync + use<Self> {
        |game| {
            let is_won = game.stage().outcome() == Some(Outcome::Won);
            Progress { to_go: usize::from(!is_won), measure: Measure::WonOrNot }
        }
    }

    /// Whether a game that is not yet won can be. Only staff are told.
    fn prospect(&self, _depth: SearchDepth, _context: &dyn JobContext) -> Prospect {
        Prospect::Unknown
    }

    /// What this puzzle shares with any other whose solution is as good as its own. Disguises can
    /// get past this, so it serves only to tell when two puzzles happen to be the same.
    fn identity(&self) -> String {
        self.setup()
    }

    /// Whether this is on the same kind of board as `assigned`, so that a player could make it
    /// into that puzzle. It must not depend on which puzzle on that board is assigned.
    fn could_give_away(&self, _assigned: &Self) -> bool {
        true
    }
}

/// An instructor's description of a puzzle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PuzzleSpec<'a> {
    /// What a player would type after the game's name.
    pub request: &'a str,
    /// The text of a file that holds the puzzle.
    pub file: Option<&'a str>,
}

/// How near a position is to a win. A solver may have been asked, so this is never told to a
/// player.
///
/// It prints in the game's own words: `3 pegs left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Progress {
    /// How many right moves are still needed.
    pub to_go: usize,
    /// What the game counts.
    pub measure: Measure,
}

/// What a game counts to show its progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Measure {
    /// Only whether it is won.
    WonOrNot,
    /// So many pieces are left: `3 pegs left`.
    Left { count: usize, noun: &'static str },
    /// All but [`Progress::to_go`] of a total are done, and some others are filled in wrongly:
    /// `40 of 55 squares right`.
    OutOf { total: usize, wrong: usize, words: &'static str },
    /// All but [`Progress::to_go`] of a series' questions have been answered rightly:
    /// `150 of 200 right`.
    Answers { total: usize },
}

impl Progress {
    /// Whether nothing is left to do.
    pub(crate) fn is_won(self) -> bool {
        self.to_go == 0
    }

    /// How many cells hold the wrong symbol.
    pub(crate) fn wrong(self) -> usize {
        if let Measure::OutOf { wrong, .. } = self.measure { wrong } else { 0 }
    }

    /// The stretch from here to a `later` position, in words: `9 to 7 pegs left`.
    pub(crate) fn up_to(self, later: Self) -> String {
        match self.measure {
            Measure::Left { count, .. } if self.to_go != later.to_go => {
                format!("{count} to {later}")
            }
            Measure::OutOf { total, .. } if self.to_go != later.to_go => {
                format!("{} to {later}", total - self.to_go)
            }
            _ => later.to_string(),
        }
    }

    /// Whether it says more than a player can see on the board.
    pub(crate) fn is_secret(self) -> bool {
        matches!(self.measure, Measure::OutOf { .. })
    }
}

impl Display for Progress {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.measure {
            Measure::WonOrNot => out.write_str(if self.is_won() { "won" } else { "not won" }),
            Measure::Left { count, noun } => write!(out, "{} left", counted(count, noun)),
            Measure::OutOf { total, words, .. } => {
                write!(out, "{} of {total} {words}", total - self.to_go)
            }
            Measure::Answers { total } => write!(out, "{} of {total} right", total - self.to_go),
        }
    }
}
