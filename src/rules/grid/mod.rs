//! The rectangle of cells that every game is played on.

mod drawing;

use std::ops::{Index, IndexMut, Range};

pub(crate) use drawing::{Drawable, draw};

/// A rectangle of cells, stored as a vector of row vectors.
///
/// `grid[r][c]` reads and assigns a cell, counting from 0. [`Display`](std::fmt::Display) draws
/// the grid with labels and gridlines, so `write!` sends it to a terminal or a file alike.
///
/// ```
/// use gridhall::grid::Grid;
///
/// let mut grid = Grid::new(2, 3, 'X');
/// grid[1][2] = 'O';
///
/// assert_eq!((grid.rows(), grid.cols()), (2, 3));
/// assert_eq!(
///     grid.to_string(),
///     "    0 1 2
///   +-------+
/// 0 | X X X |
/// 1 | X X O |
///   +-------+
/// "
/// );
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    rows: usize,
    cols: usize,
    /// In reading order. Each move copies a grid, so it is a single allocation.
    cells: Box<[T]>,
}

impl<T> Grid<T> {
    /// Makes a grid with `fill` in every cell.
    pub fn new(rows: usize, cols: usize, fill: T) -> Self
    where
        T: Clone,
    {
        Self::from_fn(rows, cols, |_, _| fill.clone())
    }

    /// Makes a grid by calling `cell(row, col)` for each cell in reading order.
    pub fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        let cols = if rows == 0 { 0 } else { cols };
        let cells = (0..rows * cols).map(|index| cell(index / cols, index % cols)).collect();
        Self { rows, cols, cells }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns. A grid with no rows has none.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cell at `row`, `col`, or `None` if that is off the grid.
    pub fn get(&self, row: usize, col: usize) -> Option<&T> {
        (row < self.rows && col < self.cols).then(|| &self[row][col])
    }

    /// Every cell, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.cells.iter()
    }

    /// Where a row's cells are. Like indexing, it panics if there is no such row.
    fn span(&self, row: usize) -> Range<usize> {
        assert!(row < self.rows, "row {row} is off a grid of {} rows", self.rows);
        row * self.cols..(row + 1) * self.cols
    }
}

impl<T> Index<usize> for Grid<T> {
    type Output = [T];

    fn index(&self, row: usize) -> &[T] {
        &self.cells[self.span(row)]
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        let span = self.span(row);
        &mut self.cells[span]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn assigning_a_cell_changes_that_cell_alone() {
        let mut grid = Grid::new(2, 3, 0);
        grid[1][0] = 7;
        assert!(grid.iter().eq(&[0, 0, 0, 7, 0, 0]));
    }

    #[test]
    fn get_is_none_off_the_grid() {
        let grid = Grid::from_fn(2, 3, |row, col| (row, col));
        assert_eq!(grid.get(1, 2), Some(&(1, 2)));
        assert_eq!(grid.get(2, 0), None);
        assert_eq!(grid.get(0, 3), None);
    }
}
