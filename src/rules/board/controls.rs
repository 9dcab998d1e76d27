//! Playing with a pointer or with keys: what a board offers, and what a player does to it.
//!
//! The cursor and the selection stay with the door. A game turns a whole [`Gesture`] into a move,
//! whose line then takes the same path as a typed one.

use serde::{Deserialize, Serialize};

use super::CellId;

/// What can be done to a board as it stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Controls {
    /// The rules in a sentence or two, with no word of what to type.
    pub rules: String,
    /// What to do next, in a sentence. It is empty once the game is over.
    pub task: &'static str,
    /// The cells for which a tap is a move.
    pub taps: Vec<CellId>,
    /// Each cell whose piece can move, with a cell where it can land.
    pub drags: Vec<[CellId; 2]>,
    /// What can be written in a cell.
    pub symbols: Vec<char>,
    /// Groups of cells that bear on each other.
    pub clusters: Vec<Vec<CellId>>,
}

/// Something that a player does to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Gesture {
    Tap(CellId),
    Drag {
        from: CellId,
        to: CellId,
    },
    /// Writes a symbol in a cell, or takes it out if it is there already.
    Write {
        cell: CellId,
        symbol: char,
        pen: Pen,
    },
    Clear(CellId),
}

/// What a symbol is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Pen {
    /// What the cell holds.
    Fill,
    /// One of its notes.
    Note,
    /// A mark that is struck out.
    RuleOut,
}

/// The move that a gesture stands for. The rules may yet refuse it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct GestureMove {
    /// Its plain spelling.
    pub line: String,
    /// The cells that are in its way.
    pub obstacles: Vec<CellId>,
}
