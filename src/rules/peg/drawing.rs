//! Describes a pegboard in the board model, from which it is drawn.

use std::fmt::{self, Display};

use super::{Hole, Lattice, Pegboard, Shape, Slot};
use crate::rules::board::{BoardView, Cell, CellId, Cells, Geometry, Palette, Role};

impl From<Hole> for CellId {
    fn from(hole: Hole) -> Self {
        Self::new(hole.row(), hole.col())
    }
}

impl Shape {
    /// The board with `cell(hole)` for each of its holes.
    pub(crate) fn view(self, cell: impl Fn(Hole) -> Cell) -> BoardView {
        let geometry = match self.lattice() {
            Lattice::Triangular => Geometry::Triangle,
            Lattice::Orthogonal | Lattice::Diagonal => Geometry::Holes,
        };
        let cells = Cells::new(self.rows(), self.cols(), self.holes().iter().map(cell));
        BoardView::new(geometry, cells)
    }
}

impl Pegboard {
    /// One of its holes, with or without a peg.
    pub(super) fn cell(&self, hole: Hole) -> Cell {
        let has_peg = self.peg_holes().contains(hole);
        let (role, slot) = if has_peg { (Role::Peg, Slot::Peg) } else { (Role::Hole, Slot::Empty) };
        Cell::new(hole.into(), role, slot.symbol())
    }
}

impl Display for Pegboard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.shape();
        shape.view(|hole| self.cell(hole)).drawing(Palette::Plain).fmt(out)?;
        if shape.lattice() != shape.usual_lattice() {
            writeln!(out, "jumps: {}", shape.lattice())?;
        }
        Ok(())
    }
}
