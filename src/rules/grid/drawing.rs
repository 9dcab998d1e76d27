//! Draws a rectangle of cells with labels and gridlines.

use std::fmt::{self, Display, Write};
use std::iter::repeat_n;
use std::ops::Range;

use anstyle::Style;

use super::Grid;

/// A rectangle of cells that [`draw`] can draw.
pub(crate) trait Drawable {
    fn rows(&self) -> usize;

    fn cols(&self) -> usize;

    /// Adds a cell's text to `out`. It is aligned to the right, and may have several lines.
    fn write_cell(&self, row: usize, col: usize, out: &mut String);

    /// The label of the first row, and of the first column.
    fn first_label(&self) -> usize {
        0
    }

    /// How far in from the right of its cells a column's label stands.
    fn label_inset(&self) -> usize {
        0
    }

    /// A line is drawn wherever this differs between neighbors.
    fn region(&self, _row: usize, _col: usize) -> u8 {
        0
    }

    /// The ANSI style that a cell is printed in.
    fn style(&self, _row: usize, _col: usize) -> Style {
        Style::new()
    }
}

impl<T: Display> Drawable for Grid<T> {
    fn rows(&self) -> usize {
        self.rows()
    }

    fn cols(&self) -> usize {
        self.cols()
    }

    fn write_cell(&self, row: usize, col: usize, out: &mut String) {
        append(out, &self[row][col]);
    }
}

impl<T: Display> Display for Grid<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&draw(self))
    }
}

/// The drawing of `grid`, with a line end after each line.
pub(crate) fn draw(grid: &impl Drawable) -> String {
    let (rows, cols) = (grid.rows(), grid.cols());
    // Every cell is printed first, into one buffer, so that the widest is known.
    let mut printed = String::with_capacity(4 * rows * cols);
    let mut cells = Vec::with_capacity(rows * cols);
    for row in 0..rows {
        for col in 0..cols {
            let start = printed.len();
            grid.write_cell(row, col, &mut printed);
            cells.push(PrintedCell::measure(&printed, start));
        }
    }

    let label_width = |count: usize| digits((grid.first_label() + count).saturating_sub(1));
    let narrowest = label_width(cols) + grid.label_inset();
    let cell_width = cells.iter().map(|cell| cell.width).fold(narrowest, usize::max);
    let mut canvas = Canvas {
        grid,
        margin: label_width(rows),
        cell_width,
        gutters: (0..=cols).map(|col| (0..rows).any(|row| has_line_left(grid, row, col))).collect(),
        text: String::with_capacity((rows + 4) * (cols + 4) * (cell_width + 1)),
    };
    canvas.add_column_labels();
    for (row, cells) in cells.chunks(cols.max(1)).enumerate() {
        canvas.add_line_above(row);
        canvas.add_row(row, cells, &printed);
    }
    canvas.add_line_above(rows);
    canvas.text
}

/// The region of a place, or `None` off the grid. That difference makes the border.
fn region_at(grid: &impl Drawable, row: usize, col: usize) -> Option<u8> {
    (row < grid.rows() && col < grid.cols()).then(|| grid.region(row, col))
}

fn has_line_left(grid: &impl Drawable, row: usize, col: usize) -> bool {
    region_at(grid, row, col.wrapping_sub(1)) != region_at(grid, row, col)
}

fn has_line_above(grid: &impl Drawable, row: usize, col: usize) -> bool {
    region_at(grid, row.wrapping_sub(1), col) != region_at(grid, row, col)
}

/// The character where the gridlines cross, above and to the left of a place.
fn crossing(grid: &impl Drawable, row: usize, col: usize) -> char {
    let across = has_line_above(grid, row, col.wrapping_sub(1)) || has_line_above(grid, row, col);
    let down = has_line_left(grid, row.wrapping_sub(1), col) || has_line_left(grid, row, col);
    match (across, down) {
        (true, true) => '+',
        (true, false) => '-',
        (false, true) => '|',
        (false, false) => ' ',
    }
}

/// A drawing in progress.
struct Canvas<'a, G> {
    grid: &'a G,
    /// The width of the row labels.
    margin: usize,
    cell_width: usize,
    /// Whether room is kept for a line to the left of each column, and to the right of the last.
    gutters: Vec<bool>,
    text: String,
}

impl<G: Drawable> Canvas<'_, G> {
    fn add_column_labels(&mut self) {
        let mut end = self.margin;
        for col in 0..self.grid.cols() {
            let label = self.grid.first_label() + col;
            end += 2 * usize::from(self.gutters[col]) + 1 + self.cell_width;
            self.fill(' ', end - self.grid.label_inset() - digits(label) - self.text.len());
            append(&mut self.text, label);
        }
        self.text.push('\n');
    }

    fn add_line_above(&mut self, row: usize) {
        let grid = self.grid;
        if !(0..grid.cols()).any(|col| has_line_above(grid, row, col)) {
            return;
        }
        self.fill(' ', self.margin + 1);
        self.text.push(crossing(grid, row, 0));
        for col in 0..grid.cols() {
            let stroke = if has_line_above(grid, row, col) { '-' } else { ' ' };
            self.fill(stroke, self.cell_width + 1);
            if self.gutters[col + 1] {
                self.text.extend([stroke, crossing(grid, row, col + 1)]);
            }
        }
        self.text.push('\n');
    }

    fn add_row(&mut self, row: usize, cells: &[PrintedCell], printed: &str) {
        let label = self.grid.first_label() + row;
        let height = cells.iter().map(|cell| cell.height).max().unwrap_or(1);
        for depth in 0..height {
            if depth == 0 {
                self.fill(' ', self.margin - digits(label));
                append(&mut self.text, label);
            } else {
                self.fill(' ', self.margin);
            }
            for (col, cell) in cells.iter().enumerate() {
                self.add_gutter(row, col);
                let (line, width) = cell.line(depth, printed);
                self.fill(' ', 1 + self.cell_width - width);
                match self.grid.style(row, col) {
                    style if style.is_plain() => self.text.push_str(line),
                    style => append(&mut self.text, format_args!("{style}{line}{style:#}")),
                }
            }
            self.add_gutter(row, cells.len());
            self.text.push('\n');
        }
    }

    fn add_gutter(&mut self, row: usize, col: usize) {
        if self.gutters[col] {
            self.text.push_str(if has_line_left(self.grid, row, col) { " |" } else { "  " });
        }
    }

    fn fill(&mut self, stroke: char, width: usize) {
        self.text.extend(repeat_n(stroke, width));
    }
}

/// Where a cell's text is among that of all cells, and how much room it takes.
struct PrintedCell {
    bytes: Range<usize>,
    width: usize,
    height: usize,
}

impl PrintedCell {
    /// Measures the cell that runs from `start` to the end of `printed`.
    fn measure(printed: &str, start: usize) -> Self {
        let mut cell = Self { bytes: start..printed.len(), width: 0, height: 1 };
        let mut column = 0;
        for symbol in printed[start..].chars() {
            if symbol == '\n' {
                cell.height += 1;
                column = 0;
            } else {
                column += 1;
                cell.width = cell.width.max(column);
            }
        }
        cell
    }

    /// One of its lines, and that line's width.
    fn line<'a>(&self, depth: usize, printed: &'a str) -> (&'a str, usize) {
        let text = &printed[self.bytes.clone()];
        if depth == 0 && self.height == 1 {
            return (text, self.width);
        }
        let line = text.lines().nth(depth).unwrap_or_default();
        (line, line.chars().count())
    }
}

fn append(text: &mut String, value: impl Display) {
    // Writing to a string cannot fail.
    let _ = write!(text, "{value}");
}

fn digits(number: usize) -> usize {
    number.checked_ilog10().map_or(1, |power| power as usize + 1)
}

#[cfg(test)]
mod tests {
    use std::io::Write as _;

    use super::*;

    #[test]
    fn wide_cells_and_labels_stay_aligned() {
        let grid = Grid::from_fn(11, 2, |row, col| row * 10 * col);
        let drawing = grid.to_string();
        let lines: Vec<_> = drawing.lines().collect();
        assert_eq!(lines[0], "       0   1");
        assert_eq!(lines[1], "   +---------+");
        assert_eq!(lines[3], " 1 |   0  10 |");
        assert_eq!(lines[12], "10 |   0 100 |");
    }

    #[test]
    fn a_tall_cell_makes_its_row_tall() {
        let grid = Grid::from_fn(1, 2, |_, col| ["ab\nc", "d"][col]);
        let expected = "     0  1\n  +-------+\n0 | ab  d |\n  |  c    |\n  +-------+\n";
        assert_eq!(grid.to_string(), expected);
    }

    #[test]
    fn a_grid_draws_to_a_file() {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        write!(file, "{}", Grid::new(1, 2, 'X')).unwrap();
        assert_eq!(
            std::fs::read_to_string(file.path()).unwrap(),
            "    0 1\n  +-----+\n0 | X X |\n  +-----+\n"
        );
    }
}
