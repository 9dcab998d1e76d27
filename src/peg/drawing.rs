//! Draws a pegboard, or anything else that has a value for each hole.

use std::fmt::{self, Display};

use anstyle::Style;

use super::{Hole, Lattice, Pegboard, Shape};
use crate::grid::Grid;

impl Shape {
    /// The board with `cell(hole)`, one character wide, in each hole.
    pub fn draw<T: Display>(
        self,
        cell: impl Fn(Hole) -> T,
        style: impl Fn(Hole) -> Style,
    ) -> String {
        let cells = Grid::from_fn(self.rows(), self.cols(), |row, col| {
            let cell = self.hole(row, col).map(&cell);
            fmt::from_fn(move |out| cell.as_ref().map_or(Ok(()), |cell| cell.fmt(out)))
        });
        self.draw_grid(&cells, style)
    }

    fn hole(self, row: usize, col: usize) -> Option<Hole> {
        Hole::new(row, col).filter(|&hole| self.holes().contains(hole))
    }

    fn draw_grid(self, cells: &Grid<impl Display>, style: impl Fn(Hole) -> Style) -> String {
        let style = |row, col| self.hole(row, col).map_or(Style::new(), &style);
        match self.lattice() {
            Lattice::Triangular => fmt::from_fn(|out| triangle(cells, &style, out)).to_string(),
            _ => cells.drawing().styles(&style).to_string(),
        }
    }
}

/// Columns slant down to the left, so their labels go underneath.
fn triangle(
    cells: &Grid<impl Display>,
    style: &impl Fn(usize, usize) -> Style,
    out: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let side = cells.rows();
    writeln!(out, "  +{}-+", "--".repeat(side))?;
    for row in 0..side {
        let margin = " ".repeat(side - 1 - row);
        write!(out, "{row} |{margin}")?;
        for (col, cell) in cells[row][..=row].iter().enumerate() {
            write!(out, " {0}{cell}{0:#}", style(row, col))?;
        }
        writeln!(out, "{margin} |")?;
    }
    write!(out, "  +{}-+\n ", "/-".repeat(side))?;
    (0..side).try_for_each(|col| write!(out, " {col}"))?;
    writeln!(out)
}

impl Pegboard {
    /// The board's holes and pegs, each in a style.
    pub fn draw(&self, style: impl Fn(Hole) -> Style) -> String {
        self.shape().draw_grid(self.grid(), style)
    }
}

impl Display for Pegboard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.draw(|_| Style::new()))?;
        match self.shape().lattice() {
            usual if usual == self.shape().usual_lattice() => Ok(()),
            other => writeln!(out, "jumps: {other}"),
        }
    }
}
