//! A board as a page draws it. `pages/shared/picture.js` has the same types.

use serde::{Serialize, Serializer};

use super::{BoardView, Cell, CellId, Geometry, HintCells, Marks, Role};

/// A board, with any moves that are drawn over it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Picture<C = Cell> {
    pub title: String,
    geometry: Geometry,
    first_label: usize,
    rows: usize,
    cols: usize,
    shows_marks: bool,
    cells: Vec<C>,
    path: Vec<CellId>,
    pub sketches: Vec<Sketch>,
    /// The cells that are known to hold the wrong symbol.
    pub wrong: Vec<CellId>,
}

/// A move that is drawn on a board without being made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Sketch {
    pub tone: Tone,
    /// Its one cell, or those that a piece travels along.
    pub path: Vec<CellId>,
    /// What it writes.
    pub symbol: Option<char>,
}

/// What a sketch says of its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tone {
    Good,
    Bad,
}

impl From<&BoardView> for Picture {
    fn from(board: &BoardView) -> Self {
        Self {
            title: board.title.clone(),
            geometry: board.geometry,
            first_label: board.first_label,
            rows: board.cells.rows(),
            cols: board.cells.cols(),
            shows_marks: board.shows_marks,
            cells: board.cells.iter().copied().collect(),
            path: board.path.clone(),
            sketches: Vec::new(),
            wrong: Vec::new(),
        }
    }
}

impl Picture {
    /// A board with a hint's cells standing out. Among holes, its targets are the way of a move.
    pub(crate) fn of_hint(board: BoardView, hint: &HintCells) -> Self {
        let is_a_move = board.geometry != Geometry::Squares || hint.writes.is_some();
        let sketch = (is_a_move && !hint.targets.is_empty()).then(|| Sketch {
            symbol: hint.writes,
            ..Sketch::along(hint.targets.iter().copied(), Tone::Good)
        });
        Self {
            path: Vec::new(),
            sketches: sketch.into_iter().collect(),
            wrong: if hint.is_mistake { hint.targets.clone() } else { Vec::new() },
            ..Self::from(&board.with_hint(hint))
        }
    }

    /// A finished board, with all that was not given at the `start` shown as entered.
    pub(crate) fn of_solution(solved: &BoardView, start: &BoardView) -> Self {
        let mut picture = Self::from(solved);
        for (cell, first) in picture.cells.iter_mut().zip(start.cells.iter()) {
            if cell.role == Role::Given && first.role != Role::Given {
                cell.role = Role::Entered;
            }
        }
        picture
    }

    /// The same, with something else in place of each cell.
    pub(crate) fn map_cells<C>(self, change: impl FnMut(Cell) -> C) -> Picture<C> {
        Picture {
            title: self.title,
            geometry: self.geometry,
            first_label: self.first_label,
            rows: self.rows,
            cols: self.cols,
            shows_marks: self.shows_marks,
            cells: self.cells.into_iter().map(change).collect(),
            path: self.path,
            sketches: self.sketches,
            wrong: self.wrong,
        }
    }
}

impl Sketch {
    /// A move that writes nothing.
    pub(crate) fn along(path: impl IntoIterator<Item: Into<CellId>>, tone: Tone) -> Self {
        Self { tone, path: path.into_iter().map(Into::into).collect(), symbol: None }
    }
}

impl Serialize for Marks {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&self.symbols().collect::<String>())
    }
}
