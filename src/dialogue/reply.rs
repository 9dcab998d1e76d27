//! What the dialogue says, as a type, and its text.

use std::fmt::{self, Display};

use serde::Serialize;

use super::Position;
use crate::game::{Outcome, Scene, View};

/// Something said to a player. It prints with `\n` line ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The greeting, or the answer to a line.
    Answer {
        /// The words and the board.
        scene: Scene,
        /// What is asked next.
        prompt: Prompt,
        /// Why the line was not carried out, if it was not.
        trouble: Option<Trouble>,
        /// The game in hand. Only a program is told it.
        position: Option<Box<Position>>,
    },
    /// Something that the player did not ask for.
    Notice(String),
    /// The board of someone that the player is watching. It is a notice too.
    Watched {
        /// Who did what.
        caption: String,
        /// The board for people.
        view: View,
        /// The board for programs.
        position: Box<Position>,
    },
    /// The last words of a session.
    Goodbye(String),
}

/// What a player is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// An id and a code.
    Login,
    /// The game's own first question.
    Opening(&'static str),
    /// A move.
    Move,
    /// The next row of a pasted puzzle.
    MoreRows,
    /// Whether to go on with a replay, or to stop watching.
    PressEnter,
    /// What to do now that the game is over.
    Next {
        /// The command that starts another, or `None` during an assignment.
        game: Option<&'static str>,
        /// How this one ended.
        outcome: Outcome,
    },
}

/// Why a line was not carried out. These are the error codes of `docs/json.md`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Trouble {
    /// The rules say no.
    Refused,
    /// It was not understood.
    Unclear,
    /// It is past the limit on a line's length.
    TooLong,
    /// Help with this puzzle is withheld for an assignment.
    Withheld,
    /// It needs a login.
    LoginRequired,
    /// The login or resume code is wrong.
    WrongCode,
    /// The assignment, player or name is not to be had.
    Unavailable,
    /// It could not be stored.
    NotSaved,
    /// The server failed to work it out.
    Failed,
}

impl Reply {
    /// The same reply, with a line more under a finished game's verdict.
    pub fn with_verdict(mut self, more: &str) -> Self {
        if let Self::Answer {
            scene: Scene { view: Some(View { verdict: Some(verdict), .. }), .. },
            ..
        } = &mut self
        {
            *verdict = format!("{verdict}\n{}", Scene::saying(more).to_string().trim_end());
        }
        self
    }
}

impl Prompt {
    /// The prompt itself, without any advice before it.
    pub(super) fn question(self) -> &'static str {
        match self {
            Self::Login => "Login: ",
            Self::Opening(question) => question,
            Self::Move => "Enter move: ",
            Self::MoreRows => "More rows: ",
            Self::PressEnter => "Press Enter: ",
            Self::Next { .. } => "What next? ",
        }
    }
}

impl Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer { scene, prompt, .. } => write!(out, "{scene}{prompt}"),
            Self::Notice(text) => writeln!(out, "\n* {text}"),
            Self::Watched { caption, view, .. } => {
                writeln!(out, "\n* {caption}{view}(Enter stops watching.)")
            }
            Self::Goodbye(text) => writeln!(out, "{text}"),
        }
    }
}

impl Display for Prompt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Next { game: Some(game), outcome } => {
                let review = if outcome == Outcome::Stuck { "review to see why, " } else { "" };
                writeln!(out, "Type {review}undo, restart, {game} for a new game, or quit.")?;
            }
            Self::Next { game: None, outcome: Outcome::Stuck } => {
                writeln!(out, "Type undo to go back, or restart to try again.")?;
            }
            Self::Next { game: None, outcome: Outcome::Won } => {
                writeln!(
                    out,
                    "Type assignments for the list, assignment NAME for another, or quit."
                )?;
            }
            _ => {}
        }
        out.write_str(self.question())
    }
}
