//! How a player has chosen to look at their board. It is no part of a game, and is not recorded.

use std::ops::Range;

use super::{BoardView, CellId, Highlight, Role};

/// A way to look at a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lens {
    /// Marks are drawn on every board that has any.
    pub keeps_marks: bool,
    /// The symbol whose places stand out.
    pub sought: Option<char>,
    pub window: Option<Window>,
}

/// A rectangle of a board's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    /// Its top left cell.
    pub first: CellId,
    /// Its bottom right cell.
    pub last: CellId,
}

impl Lens {
    /// What is kept of it for another game, whose board may be of any size.
    pub(crate) fn for_another_game(self) -> Self {
        Self { keeps_marks: self.keeps_marks, ..Self::default() }
    }

    /// Moves its window, if need be, to where the board's last move was made.
    pub(crate) fn follow(&mut self, board: &BoardView) {
        if let (Some(window), Some(&cell)) = (&mut self.window, board.path.first()) {
            let (top, bottom) = slide(window.rows(), cell.row, board.cells.rows());
            let (left, right) = slide(window.cols(), cell.col, board.cells.cols());
            *window = Window { first: CellId::new(top, left), last: CellId::new(bottom, right) };
        }
    }

    /// The board as it is seen through this.
    pub(crate) fn apply(self, mut board: BoardView) -> BoardView {
        board.shows_marks |=
            self.keeps_marks && board.cells.iter().any(|cell| cell.role == Role::Blank);
        board.window = self.window;
        board.sought = self.sought;
        if let Some(sought) = self.sought {
            for cell in board.cells.iter_mut() {
                let is_place = cell.symbol == sought || cell.marks.symbols().any(|it| it == sought);
                cell.highlight = is_place.then_some(Highlight::Sought);
            }
        }
        board
    }
}

impl Window {
    pub(crate) fn rows(self) -> Range<usize> {
        self.first.row.into()..usize::from(self.last.row) + 1
    }

    pub(crate) fn cols(self) -> Range<usize> {
        self.first.col.into()..usize::from(self.last.col) + 1
    }

    pub(super) fn contains(self, cell: CellId) -> bool {
        self.rows().contains(&cell.row.into()) && self.cols().contains(&cell.col.into())
    }
}

/// The first and last of as many lines as `span` has, among `count`, that take in `wanted`.
fn slide(span: Range<usize>, wanted: u8, count: usize) -> (usize, usize) {
    let wanted = usize::from(wanted);
    let tile = (wanted - wanted % span.len()).min(count - span.len());
    let first = if span.contains(&wanted) { span.start } else { tile };
    (first, first + span.len() - 1)
}
