//! Draws a rectangle of cells with labels and gridlines.

use std::fmt::{self, Display};
use std::ops::Range;

use anstyle::Style;

use super::Grid;
use crate::text::append;

/// A rectangle of cells that [`draw`] can draw.
pub(crate) trait Drawable {
    fn rows(&self) -> usize;

    fn cols(&self) -> usize;

    /// Adds a cell's text to `out`. It is aligned to the right, and may have several lines.
    fn write_cell(&self, row: usize, col: usize, out: &mut String);

    fn first_row_label(&self) -> usize {
        0
    }

    fn first_column_label(&self) -> usize {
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

    /// The ANSI style that a cell is printed in, if any.
    fn style(&self, _row: usize, _col: usize) -> Option<Style> {
        None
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
    let printed = PrintedGrid::of(grid);
    let line_length = printed.margin + (printed.cols + 2) * (printed.cell_width + 3);
    let mut canvas = Canvas(String::with_capacity((printed.rows + 3) * line_length));
    printed.draw_column_labels(&mut canvas);
    for row in 0..printed.rows {
        printed.draw_line_above(row, &mut canvas);
        printed.draw_row(row, &mut canvas);
    }
    printed.draw_line_above(printed.rows, &mut canvas);
    canvas.0
}

/// A grid whose cells have been printed and measured.
struct PrintedGrid<'a, G> {
    grid: &'a G,
    rows: usize,
    cols: usize,
    /// The text of every cell, one after another.
    text: String,
    /// In reading order.
    cells: Vec<PrintedCell>,
    /// The width of the row labels.
    margin: usize,
    cell_width: usize,
    /// Whether room is kept for a line to the left of each column, and to the right of the last.
    gutters: Vec<bool>,
}

struct PrintedCell {
    /// Where its text is, among that of all cells.
    bytes: Range<usize>,
    width: usize,
    height: usize,
    region: u8,
    /// Whether a line runs along its left side, and along its top.
    has_line_left: bool,
    has_line_above: bool,
}

impl<'a, G: Drawable> PrintedGrid<'a, G> {
    fn of(grid: &'a G) -> Self {
        let (rows, cols) = (grid.rows(), grid.cols());
        let label_width = |first: usize, count: usize| digits((first + count).saturating_sub(1));
        let mut printed = Self {
            grid,
            rows,
            cols,
            text: String::with_capacity(4 * rows * cols),
            cells: Vec::with_capacity(rows * cols),
            margin: label_width(grid.first_row_label(), rows),
            cell_width: label_width(grid.first_column_label(), cols) + grid.label_inset(),
            gutters: vec![false; cols + 1],
        };
        printed.gutters[cols] = rows > 0 && cols > 0;
        for row in 0..rows {
            for col in 0..cols {
                printed.add_cell(row, col);
            }
        }
        printed
    }

    fn add_cell(&mut self, row: usize, col: usize) {
        let start = self.text.len();
        self.grid.write_cell(row, col, &mut self.text);
        let (width, height) = measure(&self.text[start..]);
        let region = self.grid.region(row, col);
        let differs = |back: usize| self.cells[self.cells.len() - back].region != region;
        let has_line_left = col == 0 || differs(1);
        let has_line_above = row == 0 || differs(self.cols);
        self.cell_width = self.cell_width.max(width);
        self.gutters[col] |= has_line_left;
        let bytes = start..self.text.len();
        self.cells.push(PrintedCell {
            bytes,
            width,
            height,
            region,
            has_line_left,
            has_line_above,
        });
    }

    fn row(&self, row: usize) -> &[PrintedCell] {
        &self.cells[row * self.cols..][..self.cols]
    }

    /// Whether a line runs along the left of a place. The border is to the left of one past the
    /// end.
    fn has_line_left(&self, row: usize, col: usize) -> bool {
        row < self.rows && self.row(row).get(col).is_none_or(|cell| cell.has_line_left)
    }

    /// Whether a line runs along the top of a place. The border is above one past the end.
    fn has_line_above(&self, row: usize, col: usize) -> bool {
        col < self.cols && (row == self.rows || self.row(row)[col].has_line_above)
    }

    /// The character where the gridlines cross, above and to the left of a place.
    fn crossing(&self, row: usize, col: usize) -> char {
        let across =
            self.has_line_above(row, col) || (col > 0 && self.has_line_above(row, col - 1));
        let down = self.has_line_left(row, col) || (row > 0 && self.has_line_left(row - 1, col));
        match (across, down) {
            (true, true) => '+',
            (true, false) => '-',
            (false, true) => '|',
            (false, false) => ' ',
        }
    }

    fn draw_column_labels(&self, canvas: &mut Canvas) {
        let mut end = self.margin;
        for col in 0..self.cols {
            end += 2 * usize::from(self.gutters[col]) + 1 + self.cell_width;
            let width = end - self.grid.label_inset() - canvas.0.len();
            canvas.number(self.grid.first_column_label() + col, width);
        }
        canvas.end_line();
    }

    fn draw_line_above(&self, row: usize, canvas: &mut Canvas) {
        if !(0..self.cols).any(|col| self.has_line_above(row, col)) {
            return;
        }
        canvas.fill(' ', self.margin + 1);
        canvas.fill(self.crossing(row, 0), 1);
        for col in 0..self.cols {
            let stroke = if self.has_line_above(row, col) { '-' } else { ' ' };
            canvas.fill(stroke, self.cell_width + 1);
            if self.gutters[col + 1] {
                canvas.fill(stroke, 1);
                canvas.fill(self.crossing(row, col + 1), 1);
            }
        }
        canvas.end_line();
    }

    fn draw_row(&self, row: usize, canvas: &mut Canvas) {
        let cells = self.row(row);
        for depth in 0..cells.iter().map(|cell| cell.height).max().unwrap_or(1) {
            if depth == 0 {
                canvas.number(self.grid.first_row_label() + row, self.margin);
            } else {
                canvas.fill(' ', self.margin);
            }
            for (col, cell) in cells.iter().enumerate() {
                if self.gutters[col] {
                    canvas.gutter(cell.has_line_left);
                }
                let (line, width) = self.line_of(cell, depth);
                canvas.fill(' ', 1 + self.cell_width - width);
                canvas.styled(line, self.grid.style(row, col));
            }
            if self.gutters[self.cols] {
                canvas.gutter(true);
            }
            canvas.end_line();
        }
    }

    /// One of a cell's lines, and that line's width.
    fn line_of(&self, cell: &PrintedCell, depth: usize) -> (&str, usize) {
        let text = &self.text[cell.bytes.clone()];
        if depth == 0 && cell.height == 1 {
            return (text, cell.width);
        }
        let line = text.lines().nth(depth).unwrap_or_default();
        (line, line.chars().count())
    }
}

/// The width of some text in characters, and its height in lines.
fn measure(text: &str) -> (usize, usize) {
    let mut width = 0;
    let mut height = 1;
    let mut column = 0;
    for symbol in text.chars() {
        if symbol == '\n' {
            height += 1;
            column = 0;
        } else {
            column += 1;
            width = width.max(column);
        }
    }
    (width, height)
}

fn digits(number: usize) -> usize {
    number.checked_ilog10().map_or(1, |power| power as usize + 1)
}

/// A drawing in progress.
struct Canvas(String);

impl Canvas {
    fn fill(&mut self, stroke: char, width: usize) {
        for _ in 0..width {
            self.0.push(stroke);
        }
    }

    /// Adds a number, aligned to the right of `width`.
    fn number(&mut self, number: usize, width: usize) {
        self.fill(' ', width - digits(number));
        self.0.push_str(itoa::Buffer::new().format(number));
    }

    fn gutter(&mut self, has_line: bool) {
        self.0.push_str(if has_line { " |" } else { "  " });
    }

    fn styled(&mut self, text: &str, style: Option<Style>) {
        match style {
            Some(style) => append(&mut self.0, format_args!("{style}{text}{style:#}")),
            None => self.0.push_str(text),
        }
    }

    fn end_line(&mut self) {
        self.0.push('\n');
    }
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
