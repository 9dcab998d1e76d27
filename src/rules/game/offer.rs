//! Lines that a door with buttons offers, so that its player has no command to learn.

use serde::Serialize;

use crate::rules::board::Picture;
use crate::text::counted;

/// A line, and what its button says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Offer {
    pub label: String,
    pub line: String,
    /// The board that it leads to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preview: Option<Picture>,
}

/// One game's part of the menu.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Menu {
    /// The game's name in full.
    pub title: &'static str,
    pub rows: Vec<MenuRow>,
    /// Those that few will want, which are folded away.
    pub more: Vec<MenuRow>,
}

/// A family of boards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct MenuRow {
    pub name: String,
    pub summary: String,
    /// What all of its boards look like.
    pub preview: Option<Picture>,
    /// Each starts a game.
    pub offers: Vec<Offer>,
}

impl Offer {
    pub(crate) fn new(label: impl ToString, line: impl ToString) -> Self {
        Self { label: label.to_string(), line: line.to_string(), preview: None }
    }

    /// What follows a hint that has only nudged.
    pub(crate) fn more() -> Self {
        Self::new("Tell me more", "hint again")
    }

    /// What follows a hint that has given a move.
    pub(crate) fn apply() -> Self {
        Self::new("Make that move", "hint apply")
    }

    /// The way back to where a game was sound.
    pub(crate) fn undo(steps: usize) -> Self {
        Self::new(format!("Go back {}", counted(steps, "move")), format!("undo {steps}"))
    }
}

impl MenuRow {
    pub(crate) fn new(
        name: impl ToString,
        summary: impl ToString,
        offers: impl IntoIterator<Item = Offer>,
    ) -> Self {
        let offers = offers.into_iter().collect();
        Self { name: name.to_string(), summary: summary.to_string(), preview: None, offers }
    }
}
