//! Draws a [`BoardView`] as lines of text.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};

use super::{BoardView, Cell, Geometry, Highlight, Role};
use crate::rules::grid::{self, Drawable};
use crate::text::SCREEN_WIDTH;

const MARKS_LEGEND: &str =
    "[3] is a given and (3) is yours. Bare digits are what a square can still be.";

/// A board with more columns than this has no room for a badge beside a digit in brackets.
const MOST_ROOMY_COLUMNS: usize = 9;

/// Whether boards are drawn with ANSI color.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Palette {
    /// Plain ASCII.
    #[default]
    Plain,
    /// Colors that show on dark and light backgrounds alike.
    Color,
}

impl Palette {
    fn style(self, cell: &Cell) -> Option<Style> {
        (self == Self::Color).then(|| match (cell.highlight, cell.role) {
            (Some(Highlight::LastMove), _) => AnsiColor::Black.on(AnsiColor::Yellow),
            (None, Role::Given) => Style::new().bold(),
            (None, Role::Peg | Role::Entered) => AnsiColor::Cyan.on_default().bold(),
            (None, Role::Hole | Role::Blank) => Style::new().dimmed(),
        })
    }
}

impl BoardView {
    /// An empty line, the title, the [drawing](Self::drawing) and any verdict.
    pub(crate) fn text(&self, palette: Palette) -> impl Display {
        fmt::from_fn(move |out| {
            write!(out, "\n{}\n{}", self.title, self.drawing(palette))?;
            match &self.verdict {
                Some(verdict) => writeln!(out, "{verdict}"),
                None => Ok(()),
            }
        })
    }

    /// The cells with their labels and legends, with a line end after each line.
    pub(crate) fn drawing(&self, palette: Palette) -> impl Display {
        fmt::from_fn(move |out| {
            match self.geometry {
                Geometry::Triangle => self.draw_triangle(palette, out)?,
                Geometry::Squares | Geometry::Holes => {
                    out.write_str(&grid::draw(&Rectangle::fitted(self, palette)))?;
                }
            }
            if let Some(legend) = &self.legend {
                writeln!(out, "{legend}")?;
            }
            if self.shows_marks {
                writeln!(out, "{MARKS_LEGEND}")?;
            }
            Ok(())
        })
    }

    /// A triangle's columns slant down to the left, so their labels go underneath.
    fn draw_triangle(&self, palette: Palette, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.cells.rows();
        writeln!(out, "  +{}-+", "--".repeat(side))?;
        for row in 0..side {
            let margin = " ".repeat(side - 1 - row);
            write!(out, "{} |{margin}", self.first_label + row)?;
            for cell in (0..side).filter_map(|col| self.cells.get(row, col)) {
                let style = palette.style(cell).unwrap_or_default();
                write!(out, " {style}{}{style:#}", cell.symbol)?;
            }
            writeln!(out, "{margin} |")?;
        }
        write!(out, "  +{}-+\n ", "/-".repeat(side))?;
        for col in 0..side {
            write!(out, " {}", self.first_label + col)?;
        }
        writeln!(out)
    }
}

/// A board whose cells lie in rows and columns, and how each is written.
struct Rectangle<'a> {
    board: &'a BoardView,
    palette: Palette,
    /// Some cell has a badge, so all keep a column for one.
    has_badges: bool,
    /// How many of a cell's marks go on one line.
    marks_a_line: usize,
}

impl<'a> Rectangle<'a> {
    /// Puts each cell's marks on as few lines as let the board fit the screen.
    fn fitted(board: &'a BoardView, palette: Palette) -> Self {
        const FEWEST_A_LINE: usize = 2;
        let mut rectangle = Self {
            board,
            palette: Palette::Plain,
            has_badges: board.cells.iter().any(|cell| cell.badge.is_some()),
            marks_a_line: board.cells.cols().min(MOST_ROOMY_COLUMNS),
        };
        while board.shows_marks && rectangle.marks_a_line > FEWEST_A_LINE && !rectangle.fits() {
            rectangle.marks_a_line -= 1;
        }
        Self { palette, ..rectangle }
    }

    fn fits(&self) -> bool {
        grid::draw(self).lines().all(|line| line.len() <= SCREEN_WIDTH)
    }

    /// `5` is a given, `+5` the player's digit, and `.` a blank.
    fn write_value(&self, cell: &Cell, out: &mut String) {
        match cell.role {
            Role::Hole | Role::Peg => {}
            Role::Blank | Role::Given => out.push(' '),
            Role::Entered => out.push('+'),
        }
        out.push(cell.symbol);
        self.write_badge(cell, out);
    }

    /// `[5]` is a given and `(5)` the player's digit. A blank has its marks, or `-` for none.
    fn write_with_marks(&self, cell: &Cell, out: &mut String) {
        match cell.role {
            Role::Hole | Role::Peg => out.push(cell.symbol),
            Role::Given => out.extend(['[', cell.symbol, ']']),
            Role::Entered => out.extend(['(', cell.symbol, ')']),
            Role::Blank if cell.marks.is_empty() => out.push('-'),
            Role::Blank => {
                for (count, (_, mark)) in cell.marks.iter().enumerate() {
                    if count > 0 && count.is_multiple_of(self.marks_a_line) {
                        self.write_badge(cell, out);
                        out.push('\n');
                    }
                    out.push(mark);
                }
            }
        }
        if cell.role == Role::Blank || self.board.cells.cols() <= MOST_ROOMY_COLUMNS {
            self.write_badge(cell, out);
        }
    }

    fn write_badge(&self, cell: &Cell, out: &mut String) {
        if self.has_badges {
            out.push(cell.badge.unwrap_or(' '));
        }
    }
}

impl Drawable for Rectangle<'_> {
    fn rows(&self) -> usize {
        self.board.cells.rows()
    }

    fn cols(&self) -> usize {
        self.board.cells.cols()
    }

    fn write_cell(&self, row: usize, col: usize, out: &mut String) {
        match self.board.cells.get(row, col) {
            Some(cell) if self.board.shows_marks => self.write_with_marks(cell, out),
            Some(cell) => self.write_value(cell, out),
            None => {}
        }
    }

    fn first_label(&self) -> usize {
        self.board.first_label
    }

    fn label_inset(&self) -> usize {
        usize::from(self.has_badges)
    }

    fn region(&self, row: usize, col: usize) -> u8 {
        self.board.cells.get(row, col).map_or(0, |cell| cell.region)
    }

    fn style(&self, row: usize, col: usize) -> Option<Style> {
        self.palette.style(self.board.cells.get(row, col)?)
    }
}
