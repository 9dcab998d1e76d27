//! Gathers a puzzle that is pasted over several lines.

use super::MAX_LINE;
use crate::rules::game::GameKind;

/// The most that is kept, in bytes. A boxed 16x16 grid takes about 1,200, and with its marks 5,000.
const MOST_BYTES: usize = 8 * 1024;

/// A request for a game, with the rows that have followed it so far.
pub(super) struct Paste {
    pub(super) kind: &'static GameKind,
    /// Once it is past a limit, this says so. Later rows are still swallowed, or they would be
    /// moves.
    text: Result<String, String>,
}

impl Paste {
    pub(super) fn new(kind: &'static GameKind, request: &str) -> Self {
        Self { kind, text: Ok(format!("{request}\n")) }
    }

    pub(super) fn add(&mut self, row: &str) {
        let Ok(text) = &mut self.text else { return };
        text.extend([row, "\n"]);
        if text.len() > MOST_BYTES {
            self.text =
                Err(format!("That is too much for one puzzle: the limit is {MOST_BYTES} bytes."));
        }
    }

    /// Notes a row that was too long to read.
    pub(super) fn lose_a_row(&mut self) {
        if let Ok(text) = &self.text {
            let line = text.lines().count();
            self.text = Err(format!("Not loaded: line {line} is longer than {MAX_LINE} bytes."));
        }
    }

    /// The request and its rows, or what to say if they were too much.
    pub(super) fn text(&self) -> Result<&str, &str> {
        self.text.as_deref().map_err(String::as_str)
    }
}
