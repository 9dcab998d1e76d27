//! What a game must provide, and what is written once for all games.
//!
//! A game fills in [`Game`]: it reads a move from a line, plays a move, and draws itself. Reading
//! and playing are separate steps, and a move prints as a line that reads back, so a record is
//! loaded by playing it. [`Kind`] wraps a game in undo, redo and restart, and hides its type
//! behind [`Play`]. [`Coursework`] adds what an assignment needs.
//!
//! Nothing here or in a game touches a socket, a clock, a file or a global random source.

mod advice;
mod command;
mod coursework;
mod diagram;
mod history;
mod job;
mod play;
mod review;
mod scene;
mod words;

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

pub use advice::{Advice, Ask, undo_advice};
pub use command::{Command, Topic, Verb};
pub use coursework::{Brief, Course, Coursework, Gauge, Progress};
pub use diagram::{Diagram, Figure, Point, UNIT, point};
pub use history::History;
pub use job::{Alone, Effort, Job};
pub use play::{Counsel, Intent, Kind, Play, Step};
pub use review::{Judgement, Played};
pub use scene::{Palette, Role, SCREEN_WIDTH, Scene, View};
pub use words::{Token, Words};

/// One position of one game.
///
/// The methods with a body are extras. A game can be played, recorded and replayed without them.
pub trait Game: Clone + Send + 'static {
    /// A move. It prints in its plain spelling, which must read back as the same move.
    type Move: Clone + Display + Send;

    /// The game's name and help.
    const GUIDE: Guide;

    /// The game's own commands.
    const COMMANDS: &'static [Command<Verb<Self>>] = &[];

    /// The opening position that a player asks for with the words after the game's name.
    fn deal(request: Words<'_>) -> Result<Deal<Self>, Objection>;

    /// This game's opening position in full, as one line for the record.
    fn setup(&self) -> String;

    /// The opening position that [`Game::setup`] described.
    fn from_setup(setup: &str) -> Result<Self, Objection>;

    /// Reads a line that is not a command as a move.
    fn read_move(&self, line: Words<'_>) -> Result<Self::Move, Objection>;

    /// The position after a move.
    fn play(self, action: &Self::Move) -> Result<Self, Objection>;

    /// How far the game has come.
    fn stage(&self) -> Stage;

    /// The position as the player sees it.
    fn view(&self, palette: Palette) -> View;

    /// A few lines on how to play from this opening position.
    fn instructions(&self) -> String;

    /// The board in a few words, for listings: `english`, `classic 9x9 easy`.
    fn name(&self) -> String;

    /// The board under which a win is ranked in `scores`. A puzzle that the player chose has none.
    fn league(&self, _is_fresh: bool) -> Option<String> {
        Some(self.name())
    }

    /// Has a solver check a puzzle that was dealt as [`Deal::Unchecked`]. It runs as a [`Job`].
    fn check(&self) -> Result<(), Objection> {
        Ok(())
    }

    /// The position as a string a row and a character a column, for programs.
    fn rows(&self) -> Vec<String> {
        self.view(Palette::Plain).drawing.lines().map(String::from).collect()
    }

    /// The position as shapes, for a page. Without any, the page shows only the words.
    fn diagram(&self) -> Diagram {
        Diagram::default()
    }

    /// A verdict on each of one game's moves, in order. It runs as a [`Job`].
    fn review(moves: &[Played<Self>], _effort: &dyn Effort) -> Vec<Judgement> {
        vec![Judgement::Unknown; moves.len()]
    }

    /// Helps with the latest position of a game that is not yet won. It runs as a [`Job`].
    fn advise(_history: &History<Self>, _ask: Ask, _effort: &dyn Effort) -> Advice<Self::Move> {
        Advice::saying("This game has no hints.")
    }
}

/// The answer to a request for a new game.
#[derive(Debug)]
pub enum Deal<T> {
    /// Here it is.
    Now(T),
    /// It is the player's own, and may not be a proper puzzle.
    Unchecked(T),
    /// It is the one that they named, and takes some work.
    Later(Job<Result<T, Objection>>),
    /// It is made at random, so no one can have chosen it.
    Fresh(Job<Result<T, Objection>>),
    /// The player is about to paste it. Ask again, with the pasted lines after the request's own.
    Paste,
}

impl<G: Game> Deal<G> {
    /// Does any work that is needed on this thread.
    pub fn wait(self, effort: &dyn Effort) -> Result<G, Objection> {
        match self {
            Self::Now(dealt) => Ok(dealt),
            Self::Unchecked(own) => own.check().map(|()| own),
            Self::Later(job) | Self::Fresh(job) => job.run(effort),
            Self::Paste => Err(Objection::Unclear("The puzzle is missing.".into())),
        }
    }
}

/// What the dialogue tells players about a game.
#[derive(Debug)]
pub struct Guide {
    /// The command that starts the game. Its first name is the game's name in records.
    pub topic: Topic,
    /// What to type for a puzzle that is dealt as [`Deal::Fresh`].
    pub fresh: &'static str,
    /// What may follow the game's name, and a summary of each, for `boards`.
    pub boards: &'static [(&'static str, &'static str)],
    /// The ways to type a move, as a usage and a summary each, for `help`.
    pub moves: &'static [(&'static str, &'static str)],
    /// The rules in full, for `help rules`.
    pub rules: &'static str,
}

/// A board of the instructor's own, which players ask for by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preset {
    /// The game's name.
    pub game: &'static str,
    /// What players type after it.
    pub name: String,
    /// A few words for `boards`.
    pub summary: String,
    /// The request that the name stands for.
    pub request: String,
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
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
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Over(outcome) => Some(outcome),
            Self::Opening { .. } | Self::Underway => None,
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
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

/// Why a line changes nothing. Each variant holds whole sentences for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Objection {
    /// Every word was understood, and the rules say no. The line and the reason are recorded.
    #[error("{0}")]
    Refused(String),
    /// The line was not understood. It may be a mistyped secret, so it is never recorded.
    #[error("{0}")]
    Unclear(String),
}

impl Objection {
    /// The refusal of a move, for a reason that reads as the rest of a sentence.
    pub fn not_allowed(reason: impl Display) -> Self {
        Self::Refused(format!("Not allowed: {reason}."))
    }
}

/// A count with its noun: `1 peg`, `2 pegs`.
pub fn counted(count: usize, noun: &str) -> impl Display {
    fmt::from_fn(move |out| {
        let plural = if count == 1 { "" } else { "s" };
        write!(out, "{count} {noun}{plural}")
    })
}
