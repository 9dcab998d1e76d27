//! What the dialogue says, as a type, and its text.

use std::fmt::{self, Display};

use crate::game::{Outcome, Scene};

/// Something said to a player. It prints with `\n` line ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The greeting, or the answer to a line.
    Answer {
        /// The words and the board.
        scene: Scene,
        /// What is asked next.
        prompt: Prompt,
    },
    /// Something that the player did not ask for.
    Notice(String),
    /// The last words of a session.
    Goodbye(String),
}

/// What a player is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// The game's own first question.
    Opening(&'static str),
    /// A move.
    Move,
    /// The next row of a pasted puzzle.
    MoreRows,
    /// Whether to go on with a replay.
    PressEnter,
    /// What to do now that the game is over.
    Next {
        /// The command that starts another.
        game: &'static str,
        /// How this one ended.
        outcome: Outcome,
    },
}

impl Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer { scene, prompt } => write!(out, "{scene}{prompt}"),
            Self::Notice(text) => writeln!(out, "\n* {text}"),
            Self::Goodbye(text) => writeln!(out, "{text}"),
        }
    }
}

impl Display for Prompt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Opening(question) => out.write_str(question),
            Self::Move => out.write_str("Enter move: "),
            Self::MoreRows => out.write_str("More rows: "),
            Self::PressEnter => out.write_str("Press Enter: "),
            Self::Next { game, outcome } => {
                let review = if *outcome == Outcome::Stuck { "review to see why, " } else { "" };
                write!(
                    out,
                    "Type {review}undo, restart, {game} for a new game, or quit.\nWhat next? "
                )
            }
        }
    }
}
