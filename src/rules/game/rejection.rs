//! Why the rules will not take a line.

use std::fmt::Display;

/// Why a line changes nothing. Each variant holds whole sentences for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Rejection {
    /// Every word was understood, and the rules say no. The line and the reason are recorded.
    #[error("{0}")]
    Refused(String),
    /// The line was not understood. It may be a mistyped secret, so it is never recorded.
    #[error("{0}")]
    Unclear(String),
}

impl Rejection {
    /// The refusal of a move, for a reason that reads as the rest of a sentence.
    pub(crate) fn not_allowed(reason: impl Display) -> Self {
        Self::Refused(format!("Not allowed: {reason}."))
    }
}
