//! What a game must provide, and what is written once for all games.
//!
//! A game implements [`Game`]: it reads a move from a line, plays a move, and describes its board.
//! A move prints as a line that reads back, so a record is loaded by playing it. [`Coursework`]
//! adds what an assignment needs, and [`Examinable`] what a series does.
//!
//! Later layers never name a game's type. They find its [`GameKind`] in the catalog, and that opens
//! a [`GameInPlay`], which has undo, redo and restart.

mod command;
mod coursework;
mod exhibit;
mod hint;
mod history;
mod job;
mod kind;
mod offer;
pub(crate) mod phrase;
mod play;
mod position;
mod rejection;
mod review;
mod series;
mod words;

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

pub(crate) use command::{Command, GameCommand, Guide, Shown, Topic};
pub(crate) use coursework::{Coursework, Measure, Progress, PuzzleSpec};
pub(crate) use hint::{Hint, HintKind, undo_advice};
pub(crate) use history::History;
pub(crate) use job::Job;
pub use job::{JobContext, Unlimited};
pub(crate) use kind::{Deal, GameKind, OwnPuzzle, Preset};
pub(crate) use offer::{Menu, MenuRow, Offer};
pub(crate) use play::{GameInPlay, Intent, LegalMove, Step};
pub(crate) use position::{Position, Prospect, SearchDepth};
pub(crate) use rejection::Rejection;
pub(crate) use review::{Judgement, Lesson, Played};
pub(crate) use series::{
    Check, Examinable, Examiner, Fault, ILLEGAL, Marker, Question, SeriesKind,
};
pub(crate) use words::{Few, Words};

use crate::rules::board::{BoardView, CellId, Controls, Gesture};

/// One position of one game.
///
/// The methods with a body are extras. A game can be played, recorded and replayed without them.
pub(crate) trait Game: Clone + Send + Sync + 'static {
    /// A move. It prints in its plain spelling, which must read back as the same move.
    type Move: Clone + Display + Send + Sync;

    /// The game's name and help.
    const GUIDE: Guide;

    /// The game's own commands.
    const COMMANDS: &'static [Command<GameCommand<Self>>] = &[];

    /// The opening position that a player asks for with the words after the game's name.
    fn deal(request: Words<'_>) -> Result<Deal<Self>, Rejection>;

    /// This game's opening position in full, as one line for the record.
    fn setup(&self) -> String;

    /// The opening position that [`Game::setup`] described.
    fn from_setup(setup: &str) -> Result<Self, Rejection>;

    /// Reads a line that is not a command as a move.
    fn read_move(&self, line: Words<'_>) -> Result<Self::Move, Rejection>;

    /// The position after a move.
    fn play(self, action: &Self::Move) -> Result<Self, Rejection>;

    /// How far the game has come.
    fn stage(&self) -> Stage;

    /// The position as the player sees it. Every drawing of the board is made from this.
    fn view(&self) -> BoardView;

    /// A few lines on how to play from this game's opening position.
    fn instructions(&self) -> String;

    /// The board in a few words, for listings: `english`, `classic 9x9 easy`.
    fn name(&self) -> String;

    /// What a pointer or keys can do to the board. Without any, moves can only be typed.
    fn controls(&self) -> Controls {
        Controls::default()
    }

    /// The move that a gesture stands for, legal or not. Its cells may be off the board.
    fn gesture(&self, _: Gesture) -> Option<Self::Move> {
        None
    }

    /// The cells that keep a move from being made.
    fn obstacles(&self, _: &Self::Move) -> Vec<CellId> {
        Vec::new()
    }

    /// The finished board, in a game that has only one. It runs as a [`Job`].
    fn solved(&self) -> Option<Self> {
        None
    }

    /// Every legal move, in a game that has few enough to list.
    fn legal_moves(&self) -> Option<Vec<Self::Move>> {
        None
    }

    /// The name under which a win is ranked in `scores`. A puzzle that the player chose has none.
    fn ranking(&self, is_fresh: bool) -> Option<String> {
        is_fresh.then(|| self.name())
    }

    /// What follows the game's name to ask for another game of this kind.
    fn request_for_another(&self) -> String {
        String::new()
    }

    /// What follows the game's name to ask for this very puzzle, on any server.
    fn request_for_same(&self) -> String {
        self.setup()
    }

    /// Has a solver check a puzzle that was dealt as [`Deal::Unchecked`], and adds what it learns,
    /// such as a grade. It runs as a [`Job`].
    fn checked(self) -> Result<Self, Rejection> {
        Ok(self)
    }

    /// A verdict on each of one game's moves, in order. It runs as a [`Job`].
    fn review(moves: &[Played<Self>], _context: &dyn JobContext) -> Vec<Judgement> {
        vec![Judgement::Unknown; moves.len()]
    }

    /// Helps with the latest position of a game that is not yet won. It runs as a [`Job`].
    fn hint(_: &History<Self>, _: HintKind, _: &dyn JobContext) -> Hint<Self::Move> {
        Hint::saying("This game has no hints.")
    }
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The game needs an answer before it can begin.
    Opening {
        /// The prompt that asks for it.
        question: &'static str,
    },
    /// Moves can be made.
    Underway,
    /// No move can be made.
    Over(Outcome),
}

impl Stage {
    /// How the game ended, if it has.
    pub(crate) fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Over(outcome) => Some(outcome),
            Self::Opening { .. } | Self::Underway => None,
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    /// The goal was reached.
    Won,
    /// No move is left, short of the goal.
    Stuck,
}

impl Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}
