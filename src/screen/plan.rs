//! Where a board's cells go: how large they are, and which of them are in sight.

use std::ops::Range;

use super::area::{Area, Spot};
use super::table::Table;
use crate::rules::board::{BoardView, CellId, Geometry};

/// The width and height of a square, in characters.
type Scale = (usize, usize);

/// Room for one symbol with a bracket on each side.
const TIGHT: Scale = (3, 1);
/// Room for eight small symbols, for twelve, and for all sixteen.
const ROOMY: Scale = (5, 2);
const WIDE: Scale = (7, 2);
pub(super) const LARGE: Scale = (7, 3);

/// A board's place on the screen.
pub(super) struct Plan {
    pub rows: Axis,
    pub cols: Axis,
    /// The width of the rows' labels.
    pub margin: usize,
    geometry: Geometry,
    /// The top left corner of its frame.
    corner: Spot,
}

/// The rows or the columns of a board.
pub(super) struct Axis {
    /// The characters that one takes.
    pub cell: usize,
    /// Where each would begin if all were in sight. Some have a gap before them, for a wall or air.
    starts: Vec<usize>,
    /// Those that are in sight.
    pub visible: Range<usize>,
}

impl Plan {
    /// The whole board, as small as it can be drawn.
    pub(super) fn smallest(board: &BoardView) -> Self {
        Self::at_scale(board, TIGHT, false)
    }

    /// The board as it best fits `room`. If it cannot all be seen, the cursor can.
    pub(super) fn fitted(table: &Table, room: Area) -> Self {
        let board = &table.board;
        let fits = |plan: &Self| plan.width() <= room.width && plan.height() <= room.height;
        let at_scale = |scale| Self::at_scale(board, scale, false);
        let best = match board.geometry {
            // There is room for notes from the start, so that the first does not move the board.
            Geometry::Squares => {
                let for_marks = if board.cells.cols() > 9 { WIDE } else { ROOMY };
                let fitting = [LARGE, for_marks].into_iter().map(at_scale).find(fits);
                fitting.or_else(|| board.shows_marks.then(|| at_scale(for_marks)))
            }
            _ => Some(Self::at_scale(board, TIGHT, true)).filter(fits),
        };
        let mut plan = best.unwrap_or_else(|| Self::smallest(board));
        let (corner, cursor) = (table.corner, table.cursor);
        plan.rows.narrow(room.height, corner.row.into(), cursor.row.into());
        plan.cols.narrow(
            room.width.saturating_sub(plan.margin),
            corner.col.into(),
            cursor.col.into(),
        );
        plan.corner = Spot { x: room.x + plan.margin, y: room.y };
        plan
    }

    pub(super) fn width(&self) -> usize {
        self.margin + self.frame().width
    }

    pub(super) fn height(&self) -> usize {
        self.frame().height
    }

    /// The cells that are in sight, with the line around them.
    pub(super) fn frame(&self) -> Area {
        let Spot { x, y } = self.corner;
        Area { x, y, width: self.cols.extent(), height: self.rows.extent() }
    }

    /// The top left cell that is in sight.
    pub(super) fn first(&self) -> CellId {
        CellId::new(self.rows.visible.start, self.cols.visible.start)
    }

    /// Where a cell is drawn, if it is in sight.
    pub(super) fn area_of(&self, id: CellId) -> Option<Area> {
        let rows_below = self.rows.len() - 1 - usize::from(id.row);
        let slant = if self.geometry == Geometry::Triangle { 2 * rows_below } else { 0 };
        let area = Area {
            x: self.corner.x + self.cols.offset(id.col.into())? + slant,
            y: self.corner.y + self.rows.offset(id.row.into())?,
            width: self.cols.cell,
            height: self.rows.cell,
        };
        (area.columns().end < self.frame().columns().end).then_some(area)
    }

    fn at_scale(board: &BoardView, (width, height): Scale, is_airy: bool) -> Self {
        let cells = &board.cells;
        let region = |row, col| cells.get(row, col).map(|cell| cell.region);
        let has_walls = board.geometry == Geometry::Squares;
        let rows = Axis::new(cells.rows(), height, |row| {
            let has_wall = || (0..cells.cols()).any(|col| region(row - 1, col) != region(row, col));
            is_airy || has_walls && has_wall()
        });
        let cols = Axis::new(cells.cols(), width, |col| {
            !has_walls || (0..cells.rows()).any(|row| region(row, col - 1) != region(row, col))
        });
        let margin = (board.first_label + cells.rows() - 1).to_string().len() + 1;
        Self { rows, cols, margin, geometry: board.geometry, corner: Spot::default() }
    }
}

impl Axis {
    fn new(count: usize, cell: usize, has_gap_before: impl Fn(usize) -> bool) -> Self {
        let mut starts = vec![0; count];
        for index in 1..count {
            starts[index] = starts[index - 1] + cell + usize::from(has_gap_before(index));
        }
        Self { cell, starts, visible: 0..count }
    }

    /// How many there are, in sight or not.
    pub(super) fn len(&self) -> usize {
        self.starts.len()
    }

    /// How far one begins from the frame, if it is in sight.
    pub(super) fn offset(&self, index: usize) -> Option<usize> {
        let first = self.starts[self.visible.start];
        self.visible.contains(&index).then(|| 1 + self.starts[index] - first)
    }

    /// The characters that those in sight take, with the frame.
    fn extent(&self) -> usize {
        self.span(self.visible.clone()) + 2
    }

    fn span(&self, range: Range<usize>) -> usize {
        self.starts[range.end - 1] - self.starts[range.start] + self.cell
    }

    /// Keeps in sight as many as fit `room`, from `first` on if that takes in `wanted`. Otherwise
    /// `wanted` goes in the middle, so that few steps of the cursor move the board.
    fn narrow(&mut self, room: usize, first: usize, wanted: usize) {
        let len = self.len();
        let always_fit =
            |&count: &usize| (0..=len - count).all(|at| self.span(at..at + count) + 2 <= room);
        let count = (1..=len).rev().find(always_fit).unwrap_or(1);
        let is_in_sight = (first..first + count).contains(&wanted);
        let first = if is_in_sight { first } else { wanted.saturating_sub(count / 2) };
        let first = first.min(len - count);
        self.visible = first..first + count;
    }
}
