//! A board with a cursor on it. Keys and clicks become [`Gesture`]s here, and the game says what
//! move each one is, as it does for the page.

use itertools::Itertools;

use super::key::{Button, Direction, Key};
use crate::rules::board::{
    BoardView, Cell, CellId, Controls, Geometry, Gesture, Highlight, Pen, Role,
};

/// The way from one cell to another as it looks: the sign of the step down, and of the step across.
type Bearing = (i32, i32);

/// For each bearing, its key on a number pad and what is drawn where a piece would land.
const BEARINGS: [(Bearing, char, char); 8] = [
    ((-1, -1), '7', '7'),
    ((-1, 0), '8', '↑'),
    ((-1, 1), '9', '9'),
    ((0, -1), '4', '←'),
    ((0, 1), '6', '→'),
    ((1, -1), '1', '1'),
    ((1, 0), '2', '↓'),
    ((1, 1), '3', '3'),
];

/// The board on show, and what the player has in hand.
pub(super) struct Table {
    pub board: BoardView,
    /// There are none while the board is someone else's, or a replay's.
    pub controls: Option<Controls>,
    pub cursor: CellId,
    /// The piece that has been picked up.
    pub lifted: Option<CellId>,
    pub pen: Pen,
    /// The cells that were in the way of the last gesture.
    pub obstacles: Vec<CellId>,
    /// The top left cell that is drawn, if they do not all fit.
    pub corner: CellId,
    /// A cell that the latest reply is about, which is to be brought into sight.
    pub news: Option<CellId>,
    /// Why the last key did nothing.
    remark: Option<&'static str>,
}

/// What a key comes to.
pub(super) enum Outcome {
    /// It means nothing on this board.
    Ignored,
    /// It has done all that it does, such as moving the cursor.
    Done,
    Gesture(Gesture),
}

impl Table {
    pub(super) fn new(board: BoardView) -> Self {
        let cursor = board.cells.iter().next().map_or(CellId::new(0, 0), |cell| cell.id);
        Self {
            board,
            controls: None,
            cursor,
            lifted: None,
            pen: Pen::Fill,
            obstacles: Vec::new(),
            corner: CellId::new(0, 0),
            news: None,
            remark: None,
        }
    }

    /// Puts a board on show. The cursor stays where it is, if the board has that cell.
    pub(super) fn show(&mut self, board: BoardView, controls: Option<Controls>) {
        let with = |highlight| board.cells.iter().find(|it| it.highlight == Some(highlight));
        let hinted = with(Highlight::HintTarget).or_else(|| with(Highlight::HintClue));
        let moved = board.path.last().filter(|_| board.path != self.board.path);
        let framed = board.window.filter(|_| board.window != self.board.window);
        let news = hinted.map(|cell| cell.id).or(moved.copied()).or(framed.map(|it| it.first));
        let Self { cursor, pen, corner, .. } = *self;
        *self = Self { controls, pen, corner, news, ..Self::new(board) };
        if self.cell(cursor).is_some() {
            self.cursor = cursor;
        }
    }

    pub(super) fn cell(&self, id: CellId) -> Option<&Cell> {
        self.board.cells.get(id.row.into(), id.col.into())
    }

    /// What can be written in a cell.
    pub(super) fn symbols(&self) -> &[char] {
        self.controls.as_ref().map_or(&[], |controls| &controls.symbols)
    }

    /// Whether a hint's cells stand out on it.
    pub(super) fn has_hint(&self) -> bool {
        let is_hinted = |it| matches!(it, Highlight::HintClue | Highlight::HintTarget);
        self.board.cells.iter().filter_map(|cell| cell.highlight).any(is_hinted)
    }

    /// Each cell where the lifted piece can land, with the sign of the key that takes it there.
    pub(super) fn landings(&self) -> impl Iterator<Item = (CellId, char)> {
        BEARINGS.iter().filter_map(|&(bearing, _, sign)| Some((self.landing(bearing)?, sign)))
    }

    /// What to do next, in a sentence.
    pub(super) fn task(&self) -> Option<&'static str> {
        let controls = self.controls.as_ref().filter(|controls| !controls.task.is_empty())?;
        Some(match (self.remark, self.pen) {
            (Some(remark), _) => remark,
            _ if self.lifted.is_some() => {
                "To jump, press the arrow or digit that marks a landing. Esc puts it down."
            }
            _ if !controls.taps.is_empty() => "Choose a peg to remove, and press Enter.",
            _ if !controls.drags.is_empty() => "Choose a peg to jump, and press Enter.",
            (_, Pen::Fill) if controls.symbols.iter().any(char::is_ascii_alphabetic) => {
                "Move to a square, and press its digit or letter. Press : before a command."
            }
            (_, Pen::Fill) => "Move to a square, and press its digit.",
            (_, Pen::Note) => "NOTES: a digit is noted in the square. Enter goes back to filling.",
            (_, Pen::RuleOut) => "RULING OUT: a digit is struck from the square. Enter goes back.",
        })
    }

    pub(super) fn press(&mut self, key: Key) -> Outcome {
        self.remark = None;
        if let Some(to) = self.landing_for(key) {
            return self.choose(to);
        }
        let (direction, goes_to_the_edge) = match key {
            Key::Home => (Direction::Left, true),
            Key::End => (Direction::Right, true),
            _ if let Some(direction) = key.direction() => (direction, false),
            _ if self.symbols().is_empty() => return self.press_among_pieces(key),
            _ => return self.press_to_write(key),
        };
        while let Some(next) = self.neighbor(direction) {
            self.cursor = next;
            if !goes_to_the_edge {
                break;
            }
        }
        Outcome::Done
    }

    /// A button has gone down on a cell.
    pub(super) fn click(&mut self, id: CellId, button: Button) -> Outcome {
        self.remark = None;
        self.cursor = id;
        match (self.symbols().is_empty(), button) {
            (true, Button::Left) => self.choose(id),
            (false, Button::Right) => self.take_pen(Pen::Note),
            _ => Outcome::Done,
        }
    }

    /// The button has come up on a cell, which ends a drag if that began on another.
    pub(super) fn release(&mut self, id: CellId) -> Outcome {
        let is_drag = self.lifted == Some(self.cursor) && id != self.cursor;
        if is_drag { self.choose(id) } else { Outcome::Done }
    }

    fn press_among_pieces(&mut self, key: Key) -> Outcome {
        match key {
            Key::Enter | Key::Char(' ') => self.choose(self.cursor),
            Key::Escape if self.lifted.take().is_some() => Outcome::Done,
            // A digit that is a slip of the finger must not begin a line.
            Key::Char('0'..='9') if self.lifted.is_some() => Outcome::Done,
            _ => Outcome::Ignored,
        }
    }

    /// Takes a piece away, picks it up or puts it down.
    fn choose(&mut self, id: CellId) -> Outcome {
        let Some(controls) = &self.controls else { return Outcome::Ignored };
        self.cursor = id;
        let is_piece = self.cell(id).is_some_and(|cell| cell.role == Role::Peg);
        match self.lifted.take() {
            _ if controls.taps.contains(&id) => return Outcome::Gesture(Gesture::Tap(id)),
            Some(from) if from == id => {}
            _ if controls.drags.iter().any(|&[from, _]| from == id) => self.lifted = Some(id),
            _ if is_piece => self.remark = Some("That peg cannot jump. Choose another."),
            Some(from) => return Outcome::Gesture(Gesture::Drag { from, to: id }),
            None => self.remark = Some("That hole is empty. Choose the peg that is to jump."),
        }
        Outcome::Done
    }

    fn press_to_write(&mut self, key: Key) -> Outcome {
        let (cell, pen) = (self.cursor, self.pen);
        match key {
            Key::Char(typed) if self.symbols().contains(&typed.to_ascii_uppercase()) => {
                Outcome::Gesture(Gesture::Write { cell, symbol: typed.to_ascii_uppercase(), pen })
            }
            Key::Char('0' | ' ' | '.') | Key::Backspace | Key::Delete => {
                Outcome::Gesture(Gesture::Clear(cell))
            }
            Key::Char('1'..='9') => {
                self.remark = Some("This board has no such digit.");
                Outcome::Done
            }
            Key::Enter | Key::Escape if pen != Pen::Fill => self.take_pen(Pen::Fill),
            Key::Enter => self.take_pen(Pen::Note),
            Key::Char('-') => self.take_pen(Pen::RuleOut),
            _ => Outcome::Ignored,
        }
    }

    /// Takes up a pen, or puts it down if it is in hand.
    fn take_pen(&mut self, pen: Pen) -> Outcome {
        self.pen = if self.pen == pen { Pen::Fill } else { pen };
        Outcome::Done
    }

    /// Where a key takes the lifted piece. An arrow does so only while the cursor is still on it.
    fn landing_for(&self, key: Key) -> Option<CellId> {
        let pad_key = match (key.direction().filter(|_| self.lifted == Some(self.cursor)), key) {
            (Some(Direction::Up), _) => '8',
            (Some(Direction::Down), _) => '2',
            (Some(Direction::Left), _) => '4',
            (Some(Direction::Right), _) => '6',
            (None, Key::Char(digit)) => digit,
            _ => return None,
        };
        let (bearing, ..) = *BEARINGS.iter().find(|&&(_, key, _)| key == pad_key)?;
        match bearing {
            // A triangle has no way straight up or down, so either slant will do if it is alone.
            (down, 0) if self.board.geometry == Geometry::Triangle => {
                let slants = [-1, 1].into_iter().filter_map(|across| self.landing((down, across)));
                slants.exactly_one().ok()
            }
            _ => self.landing(bearing),
        }
    }

    fn landing(&self, bearing: Bearing) -> Option<CellId> {
        let lifted = self.lifted?;
        let drags = self.controls.as_ref()?.drags.iter();
        let mut landings = drags.filter(|&&[from, _]| from == lifted).map(|&[_, to]| to);
        landings.find(|&to| {
            let (down, across) = self.step(lifted, to);
            (down.signum(), across.signum()) == bearing
        })
    }

    /// The nearest cell in a direction from the cursor.
    fn neighbor(&self, direction: Direction) -> Option<CellId> {
        let distance = |id: CellId| {
            let (down, across) = self.step(self.cursor, id);
            let (ahead, aside) = match direction {
                Direction::Up => (-down, across),
                Direction::Down => (down, across),
                Direction::Left if down == 0 => (-across, 0),
                Direction::Right if down == 0 => (across, 0),
                _ => return None,
            };
            // On a triangle two are as near, and the one in the same column comes first.
            (ahead > 0).then_some((ahead, aside.abs(), id.col != self.cursor.col))
        };
        let ahead = self.board.cells.iter().filter_map(|cell| Some((distance(cell.id)?, cell.id)));
        ahead.min_by_key(|&(distance, _)| distance).map(|(_, id)| id)
    }

    /// How many rows down one cell looks from another, and how many half cells across.
    fn step(&self, from: CellId, to: CellId) -> (i32, i32) {
        let down = i32::from(to.row) - i32::from(from.row);
        let slant = if self.board.geometry == Geometry::Triangle { down } else { 0 };
        (down, 2 * (i32::from(to.col) - i32::from(from.col)) - slant)
    }
}
