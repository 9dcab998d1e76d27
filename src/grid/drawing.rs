//! Draws a grid with labels and gridlines.

use std::fmt::{self, Display, Write};

use anstyle::Style;

use super::Grid;

/// A way to draw a [`Grid`], from [`Grid::drawing`]. It draws when it is displayed.
///
/// Cells are aligned to the right, and may print as several lines.
///
/// ```
/// # use gridhall::grid::Grid;
/// let grid = Grid::new(2, 2, '.');
/// let corner = |row, col| usize::from((row, col) == (0, 0));
/// assert_eq!(
///     grid.drawing().numbered_from(1).regions(&corner).to_string(),
///     "    1   2
///   +---+---+
/// 1 | . | . |
///   +---+   |
/// 2 | .   . |
///   +-------+
/// "
/// );
/// ```
pub struct Drawing<'a, T> {
    grid: &'a Grid<T>,
    first_label: usize,
    overhang: usize,
    region: Option<&'a dyn Fn(usize, usize) -> usize>,
    style: Option<&'a dyn Fn(usize, usize) -> Style>,
}

impl<T: Display> Grid<T> {
    /// The drawing that `Display` makes, to be adjusted.
    pub fn drawing(&self) -> Drawing<'_, T> {
        Drawing { grid: self, first_label: 0, overhang: 0, region: None, style: None }
    }
}

impl<T: Display> Display for Grid<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.drawing().fmt(out)
    }
}

impl<'a, T> Drawing<'a, T> {
    /// Labels rows and columns from `first` rather than from 0.
    pub fn numbered_from(self, first: usize) -> Self {
        Self { first_label: first, ..self }
    }

    /// Puts each column's label this far in from the right of its cells.
    pub fn overhang(self, overhang: usize) -> Self {
        Self { overhang, ..self }
    }

    /// Draws a line wherever `region(row, col)` differs between neighbours.
    pub fn regions(self, region: &'a dyn Fn(usize, usize) -> usize) -> Self {
        Self { region: Some(region), ..self }
    }

    /// Prints each cell in the ANSI style `style(row, col)`.
    pub fn styles(self, style: &'a dyn Fn(usize, usize) -> Style) -> Self {
        Self { style: Some(style), ..self }
    }

    /// The region of a place. Everywhere off the grid is one more, which makes the border.
    fn region_at(&self, row: usize, col: usize) -> Option<usize> {
        self.grid.get(row, col).map(|_| self.region.map_or(0, |region| region(row, col)))
    }

    fn has_line_left(&self, row: usize, col: usize) -> bool {
        self.region_at(row, col.wrapping_sub(1)) != self.region_at(row, col)
    }

    fn has_line_above(&self, row: usize, col: usize) -> bool {
        self.region_at(row.wrapping_sub(1), col) != self.region_at(row, col)
    }

    /// The character where the gridlines cross, above and to the left of a place.
    fn crossing(&self, row: usize, col: usize) -> char {
        let across = self.has_line_above(row, col.wrapping_sub(1)) || self.has_line_above(row, col);
        let down = self.has_line_left(row.wrapping_sub(1), col) || self.has_line_left(row, col);
        match (across, down) {
            (true, true) => '+',
            (true, false) => '-',
            (false, true) => '|',
            (false, false) => ' ',
        }
    }
}

impl<T: Display> Display for Drawing<'_, T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        // Every cell is printed once, into one buffer, so that it can be measured.
        let (mut printed, mut ends) =
            (String::with_capacity(4 * rows * cols), Vec::with_capacity(rows * cols + 1));
        ends.push(0);
        for cell in self.grid.iter() {
            write!(printed, "{cell}")?;
            ends.push(printed.len());
        }
        let cells: Vec<_> =
            ends.array_windows().map(|&[from, to]| Cell::new(&printed[from..to])).collect();

        let label_width = |count: usize| digits((self.first_label + count).saturating_sub(1));
        let widths = cells.iter().map(|cell| cell.width);
        let mut sheet = Sheet {
            drawing: self,
            margin: label_width(rows),
            cell_width: widths.fold(label_width(cols) + self.overhang, usize::max),
            gutters: (0..=cols).map(|c| (0..rows).any(|r| self.has_line_left(r, c))).collect(),
            text: String::with_capacity(256),
        };
        sheet.labels()?;
        for (row, cells) in cells.chunks(cols.max(1)).enumerate() {
            sheet.rule_above(row);
            sheet.row(row, cells)?;
        }
        sheet.rule_above(rows);
        out.write_str(&sheet.text)
    }
}

/// A drawing in progress.
struct Sheet<'a, T> {
    drawing: &'a Drawing<'a, T>,
    /// The width of the row labels.
    margin: usize,
    cell_width: usize,
    /// Whether room is kept for a line to the left of each column, and to the right of the last.
    gutters: Vec<bool>,
    text: String,
}

impl<T> Sheet<'_, T> {
    fn labels(&mut self) -> fmt::Result {
        let mut end = self.margin;
        for col in 0..self.drawing.grid.cols() {
            let label = self.drawing.first_label + col;
            end += 2 * usize::from(self.gutters[col]) + 1 + self.cell_width;
            self.fill(' ', end - self.drawing.overhang - digits(label) - self.text.len());
            write!(self.text, "{label}")?;
        }
        self.text.push('\n');
        Ok(())
    }

    fn rule_above(&mut self, row: usize) {
        let (drawing, cols) = (self.drawing, self.drawing.grid.cols());
        if !(0..cols).any(|col| drawing.has_line_above(row, col)) {
            return;
        }
        self.fill(' ', self.margin + 1);
        self.text.push(drawing.crossing(row, 0));
        for col in 0..cols {
            let stroke = if drawing.has_line_above(row, col) { '-' } else { ' ' };
            self.fill(stroke, self.cell_width + 1);
            if self.gutters[col + 1] {
                self.text.extend([stroke, drawing.crossing(row, col + 1)]);
            }
        }
        self.text.push('\n');
    }

    fn row(&mut self, row: usize, cells: &[Cell<'_>]) -> fmt::Result {
        let label = self.drawing.first_label + row;
        let height = cells.iter().map(|cell| cell.height).max().unwrap_or(1);
        for depth in 0..height {
            if depth == 0 {
                self.fill(' ', self.margin - digits(label));
                write!(self.text, "{label}")?;
            } else {
                self.fill(' ', self.margin);
            }
            for (col, cell) in cells.iter().enumerate() {
                self.gutter(row, col);
                let (line, width) = cell.line(depth);
                self.fill(' ', 1 + self.cell_width - width);
                match self.drawing.style.map(|style| style(row, col)) {
                    Some(style) if !style.is_plain() => {
                        write!(self.text, "{style}{line}{style:#}")?
                    }
                    _ => self.text.push_str(line),
                }
            }
            self.gutter(row, cells.len());
            self.text.push('\n');
        }
        Ok(())
    }

    fn gutter(&mut self, row: usize, col: usize) {
        if self.gutters[col] {
            self.text.push_str(if self.drawing.has_line_left(row, col) { " |" } else { "  " });
        }
    }

    fn fill(&mut self, stroke: char, width: usize) {
        (0..width).for_each(|_| self.text.push(stroke));
    }
}

/// A cell as it prints.
struct Cell<'a> {
    text: &'a str,
    width: usize,
    height: usize,
}

impl<'a> Cell<'a> {
    fn new(text: &'a str) -> Self {
        let (mut width, mut height, mut column) = (0, 1, 0);
        for symbol in text.chars() {
            (height, column) = if symbol == '\n' { (height + 1, 0) } else { (height, column + 1) };
            width = width.max(column);
        }
        Self { text, width, height }
    }

    /// One of its lines, and that line's width.
    fn line(&self, depth: usize) -> (&'a str, usize) {
        if (depth, self.height) == (0, 1) {
            return (self.text, self.width);
        }
        let line = self.text.lines().nth(depth).unwrap_or_default();
        (line, line.chars().count())
    }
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
