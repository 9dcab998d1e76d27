//! The rectangle of cells that every game is played on.

mod drawing;

use std::ops::{Index, IndexMut};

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
    /// Rows are lent out only as slices, so they keep their common length.
    cells: Vec<Vec<T>>,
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
        let cells = (0..rows).map(|row| (0..cols).map(|col| cell(row, col)).collect()).collect();
        Self { cells }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len()
    }

    /// The number of columns. A grid with no rows has none.
    pub fn cols(&self) -> usize {
        self.cells.first().map_or(0, Vec::len)
    }

    /// The cell at `row`, `col`, or `None` if that is off the grid.
    pub fn get(&self, row: usize, col: usize) -> Option<&T> {
        self.cells.get(row)?.get(col)
    }

    /// Every cell, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.cells.iter().flatten()
    }
}

impl<T> Index<usize> for Grid<T> {
    type Output = [T];

    fn index(&self, row: usize) -> &[T] {
        &self.cells[row]
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.cells[row]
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
