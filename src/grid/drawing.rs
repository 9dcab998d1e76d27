//! Draws a grid with labels and gridlines.

use std::fmt::{self, Display, Write};

use super::Grid;

impl<T: Display> Display for Grid<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin = width(self.rows().saturating_sub(1));
        let widest_label = width(self.cols().saturating_sub(1));
        let cell_width = self.iter().map(width).fold(widest_label, usize::max);
        let border = |out: &mut fmt::Formatter<'_>| {
            let inside = self.cols() * (cell_width + 1) + 1;
            writeln!(out, "{:margin$} +{:-<inside$}+", "", "")
        };

        write!(out, "{:margin$}  ", "")?;
        for col in 0..self.cols() {
            write!(out, " {col:>cell_width$}")?;
        }
        writeln!(out)?;
        border(out)?;
        for (row, cells) in self.cells.iter().enumerate() {
            write!(out, "{row:>margin$} |")?;
            for cell in cells {
                // Padded here, because most `Display` impls ignore a requested width.
                let padding = 1 + cell_width - width(cell);
                write!(out, "{:padding$}{cell}", "")?;
            }
            writeln!(out, " |")?;
        }
        border(out)
    }
}

/// How many characters `value` prints as.
fn width(value: impl Display) -> usize {
    struct Counter(usize);

    impl Write for Counter {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text.chars().count();
            Ok(())
        }
    }

    let mut counter = Counter(0);
    // A value that cannot print fails again, visibly, when it is drawn.
    let _ = write!(counter, "{value}");
    counter.0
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
    fn a_grid_draws_to_a_file() {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        write!(file, "{}", Grid::new(1, 2, 'X')).unwrap();
        assert_eq!(
            std::fs::read_to_string(file.path()).unwrap(),
            "    0 1\n  +-----+\n0 | X X |\n  +-----+\n"
        );
    }
}
