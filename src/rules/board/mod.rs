//! The board model: a position as a player sees it, with no rule and no drawing in it.
//!
//! A game describes its board once, as a [`BoardView`]. Text, JSON and the pages are all drawn
//! from that, so none of them knows one game from another.

mod controls;
mod lens;
mod picture;
mod text;

use serde::{Deserialize, Serialize};

pub(crate) use controls::{Controls, Gesture, GestureMove, Pen};
pub(crate) use lens::{Lens, Window};
pub(crate) use picture::{Picture, Sketch, Tone};
pub(crate) use text::Palette;

/// A position as the player sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BoardView {
    /// One line that names the game and gives its progress.
    pub title: String,
    /// What the cells are, and how they lie.
    pub geometry: Geometry,
    /// The number that players type for the first row, and for the first column.
    pub first_label: usize,
    pub cells: Cells,
    /// Whether the cells' [`Marks`] are to be drawn.
    pub shows_marks: bool,
    /// The part of it that is to be drawn, if that is not all.
    pub window: Option<Window>,
    /// The symbol whose places are highlighted.
    pub sought: Option<char>,
    /// Where the last move happened. With several cells, a piece travelled along them.
    pub path: Vec<CellId>,
    /// Lines that go under the board.
    pub legend: Vec<String>,
    /// What to say about a game that is over.
    pub verdict: Option<String>,
}

/// A rectangle of places. A board of another shape has no cell in some of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    rows: usize,
    cols: usize,
    /// In reading order. Every reply makes one of these, so it is a single allocation.
    places: Vec<Option<Cell>>,
}

/// What a board's cells are, and how they lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Geometry {
    /// Squares that touch, with walls between their regions.
    Squares,
    /// Holes in rows and columns.
    Holes,
    /// Holes in a triangle. Each row is centered, and has one hole more than the row above.
    Triangle,
}

/// Which cell is meant, counting rows and columns from 0. It stays the same all through a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[u8; 2]", into = "[u8; 2]")]
pub(crate) struct CellId {
    pub row: u8,
    pub col: u8,
}

/// One hole or square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Cell {
    pub id: CellId,
    pub role: Role,
    /// The one character that stands for what it holds.
    pub symbol: char,
    /// What it could still hold, if it is blank.
    #[serde(skip_serializing_if = "Marks::is_empty")]
    pub marks: Marks,
    /// What the player has noted in it, if it is blank.
    #[serde(skip_serializing_if = "Marks::is_empty")]
    pub notes: Marks,
    /// What the player has ruled out, if it is blank.
    #[serde(skip_serializing_if = "Marks::is_empty")]
    pub struck: Marks,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub highlight: Option<Highlight>,
    /// Neighbors in different regions have a wall between them.
    pub region: u8,
    /// A sign for a cluster that neither its row, its column nor its region shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub badge: Option<char>,
    /// The game must end here.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_goal: bool,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    /// A hole with no peg in it.
    Hole,
    /// A hole with a peg.
    Peg,
    /// A square that is yet to be filled.
    Blank,
    /// A square that the puzzle filled.
    Given,
    /// A square that the player filled.
    Entered,
}

/// Why a cell stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Highlight {
    /// The last move changed it.
    LastMove,
    /// It holds the symbol that the player is looking for, or still could.
    Sought,
    /// A hint says to look at it, or reasons from it.
    HintClue,
    /// The move that a hint gives would change it.
    HintTarget,
}

/// The cells that a hint is about. They are recorded with its words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HintCells {
    pub clues: Vec<CellId>,
    pub targets: Vec<CellId>,
    /// The board that goes with its words in text, if they need one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub show: Option<HintBoard>,
    /// The symbol that its words say to write in its target.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub writes: Option<char>,
    /// Its target holds a mistake.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_mistake: bool,
}

/// How a board is drawn beside a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum HintBoard {
    /// As it usually is.
    Board,
    /// With its marks, which the hint reasons from.
    Marks,
}

/// A cell's pencil marks: any of `1` to `9` and `A` to `G`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Marks(u16);

impl BoardView {
    /// A board with only its cells, labelled from 0.
    pub(crate) fn new(geometry: Geometry, cells: Cells) -> Self {
        Self {
            title: String::new(),
            geometry,
            first_label: 0,
            cells,
            shows_marks: false,
            window: None,
            sought: None,
            path: Vec::new(),
            legend: Vec::new(),
            verdict: None,
        }
    }

    /// The same board, with a hint's cells standing out.
    pub(crate) fn with_hint(mut self, hint: &HintCells) -> Self {
        for cell in self.cells.iter_mut() {
            if hint.targets.contains(&cell.id) {
                cell.highlight = Some(Highlight::HintTarget);
            } else if hint.clues.contains(&cell.id) {
                cell.highlight = Some(Highlight::HintClue);
            } else {
                cell.highlight = None;
            }
        }
        self.window.take_if(|window| !hint.cells().all(|id| window.contains(id)));
        if hint.show == Some(HintBoard::Marks) { self.with_only_marks() } else { self }
    }

    /// The same board with its marks drawn, and no notes in their way.
    pub(crate) fn with_only_marks(mut self) -> Self {
        for cell in self.cells.iter_mut() {
            cell.notes = Marks::default();
        }
        Self { shows_marks: true, ..self }
    }
}

impl HintCells {
    fn cells(&self) -> impl Iterator<Item = CellId> {
        self.clues.iter().chain(&self.targets).copied()
    }
}

impl Cells {
    /// Puts each cell in the place that its id names.
    pub(crate) fn new(rows: usize, cols: usize, cells: impl Iterator<Item = Cell>) -> Self {
        let mut places = vec![None; rows * cols];
        for cell in cells {
            places[usize::from(cell.id.row) * cols + usize::from(cell.id.col)] = Some(cell);
        }
        Self { rows, cols, places }
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn cols(&self) -> usize {
        self.cols
    }

    /// The cell at a row and a column, if there is one.
    pub(crate) fn get(&self, row: usize, col: usize) -> Option<&Cell> {
        if row < self.rows && col < self.cols {
            self.places[row * self.cols + col].as_ref()
        } else {
            None
        }
    }

    /// Every cell, in reading order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Cell> {
        self.places.iter().flatten()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
        self.places.iter_mut().flatten()
    }

    /// How many pegs and blanks there are. Anyone who sees the board can count them.
    pub(crate) fn left(&self) -> usize {
        self.iter().filter(|cell| matches!(cell.role, Role::Peg | Role::Blank)).count()
    }

    /// A string for each row: its cells' symbols, with a space where there is no cell.
    pub(crate) fn symbols(&self) -> Vec<String> {
        let symbol = |row, col| self.get(row, col).map_or(' ', |cell| cell.symbol);
        (0..self.rows).map(|row| (0..self.cols).map(|col| symbol(row, col)).collect()).collect()
    }
}

impl CellId {
    /// No board has as many as 256 rows or columns.
    pub(crate) fn new(row: usize, col: usize) -> Self {
        Self { row: row as u8, col: col as u8 }
    }
}

impl From<[u8; 2]> for CellId {
    fn from([row, col]: [u8; 2]) -> Self {
        Self { row, col }
    }
}

impl From<CellId> for [u8; 2] {
    fn from(id: CellId) -> Self {
        [id.row, id.col]
    }
}

impl Cell {
    /// A cell that has nothing special about it.
    pub(crate) fn new(id: CellId, role: Role, symbol: char) -> Self {
        Self {
            id,
            role,
            symbol,
            marks: Marks::default(),
            notes: Marks::default(),
            struck: Marks::default(),
            highlight: None,
            region: 0,
            badge: None,
            is_goal: false,
        }
    }
}

impl Marks {
    const SYMBOLS: &str = "123456789ABCDEFG";

    /// The marks at these places in the order of symbols, counting from 0.
    pub(crate) fn at(indexes: impl Iterator<Item = usize>) -> Self {
        Self(indexes.fold(0, |bits, index| bits | 1 << index))
    }

    /// Each mark's place in the order of symbols, and its symbol.
    pub(crate) fn iter(self) -> impl Iterator<Item = (usize, char)> {
        Self::SYMBOLS.char_indices().filter(move |(index, _)| self.0 >> index & 1 == 1)
    }

    /// Each mark's symbol.
    pub(crate) fn symbols(self) -> impl Iterator<Item = char> {
        self.iter().map(|(_, symbol)| symbol)
    }

    /// Whether there are none.
    pub(crate) fn is_empty(&self) -> bool {
        self.0 == 0
    }
}
