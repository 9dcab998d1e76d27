//! The kinds of help that a player can ask for, and what comes back.

use serde::{Deserialize, Serialize};

use super::Offer;
use crate::rules::board::{HintCells, Picture};
use crate::text::counted;

/// How much help is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum HintKind {
    /// Whether the game can still be won.
    Check,
    /// A first `hint`: where to look.
    Nudge,
    /// A second `hint`: the next move, and why.
    Step,
    /// The next move, made.
    Apply,
    /// The whole solution.
    Solve,
}

impl HintKind {
    /// What a player types to ask for it.
    pub(crate) fn command(self) -> &'static str {
        match self {
            Self::Check => "check",
            Self::Nudge | Self::Step => "hint",
            Self::Apply => "hint apply",
            Self::Solve => "solve",
        }
    }
}

/// A game's answer to a [`HintKind`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hint<M> {
    /// Whole sentences for the player.
    pub text: String,
    /// Good moves from here, in order. They are kept with the game, whatever the text gives away.
    pub plan: Vec<M>,
    /// The cells that the text is about. They give away no more than it does.
    pub cells: Option<HintCells>,
    /// The lines that the text says to type.
    pub offers: Vec<Offer>,
    /// The board or the moves that the text spells out.
    pub pictures: Vec<Picture>,
}

impl<M> Hint<M> {
    /// Words with no moves behind them.
    pub(crate) fn saying(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            plan: Vec::new(),
            cells: None,
            offers: Vec::new(),
            pictures: Vec::new(),
        }
    }
}

/// The start of a sentence that sends a player back: `Type undo 3 to go back 3 moves`.
pub(crate) fn undo_advice(steps: usize) -> String {
    let command = if steps == 1 { "undo".into() } else { format!("undo {steps}") };
    format!("Type {command} to go back {}", counted(steps, "move"))
}
