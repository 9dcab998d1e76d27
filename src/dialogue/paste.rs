//! Gathers a puzzle that is pasted over several lines.

use crate::rules::game::GameKind;

/// The most that is kept, in bytes. A boxed 16x16 grid takes about 1,200.
const MOST_BYTES: usize = 8 * 1024;

/// A request for a game, with the rows that have followed it so far.
pub(super) struct Paste {
    pub(super) kind: &'static GameKind,
    /// `None` once it is past the limit. Later rows are still swallowed, or they would be moves.
    text: Option<String>,
}

impl Paste {
    pub(super) fn new(kind: &'static GameKind, request: &str) -> Self {
        Self { kind, text: Some(format!("{request}\n")) }
    }

    pub(super) fn add(&mut self, row: &str) {
        if let Some(text) = &mut self.text {
            text.extend([row, "\n"]);
        }
        self.text.take_if(|text| text.len() > MOST_BYTES);
    }

    /// The request and its rows, or what to say if there were too many.
    pub(super) fn text(&self) -> Result<&str, String> {
        let too_much =
            || format!("That is too much for one puzzle: the limit is {MOST_BYTES} bytes.");
        self.text.as_deref().ok_or_else(too_much)
    }
}
