//! Draws a [`BoardView`] as lines of text.

use std::fmt::{self, Display};
use std::ops::Range;

use anstyle::{AnsiColor, Style};

use super::{BoardView, Cell, Geometry, Highlight, Role};
use crate::rules::grid::{self, Drawable};
use crate::text::SCREEN_WIDTH;

const MARKS_LEGEND: &str =
    "[3] is a given and (3) is yours. Bare digits are what a square can still be.";

const NOTES_LEGEND: &str = "Digits in braces are notes.";
const WINDOW_LEGEND: &str = "This is a part of the board. Type view all for the whole.";
const TOO_TALL_LEGEND: &str =
    "To see a part that fits a screen, type view r1c1 for its box, or view rows 1-2.";

/// The most lines of a drawing that fit a usual screen, with a title and a prompt.
const MOST_LINES: usize = 20;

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
            (Some(Highlight::Sought | Highlight::HintClue), _) => {
                AnsiColor::Black.on(AnsiColor::Cyan)
            }
            (Some(Highlight::HintTarget), _) => AnsiColor::Black.on(AnsiColor::Green),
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
            let drawing = self.bare_drawing(palette);
            out.write_str(&drawing)?;
            self.legend.iter().try_for_each(|line| writeln!(out, "{line}"))?;
            if self.geometry == Geometry::Squares {
                let is_too_tall = self.has_small_digits() && drawing.lines().count() > MOST_LINES;
                self.keys(is_too_tall).try_for_each(|line| writeln!(out, "{line}"))?;
            }
            Ok(())
        })
    }

    /// The same, without the legends.
    pub(crate) fn bare_drawing(&self, palette: Palette) -> String {
        match self.geometry {
            Geometry::Triangle => fmt::from_fn(|out| self.draw_triangle(palette, out)).to_string(),
            Geometry::Squares | Geometry::Holes => grid::draw(&Rectangle::fitted(self, palette)),
        }
    }

    /// Lines that explain the signs in a drawing of squares.
    fn keys(&self, is_too_tall: bool) -> impl Iterator<Item = String> {
        let has = |highlight| self.cells.iter().any(|cell| cell.highlight == Some(highlight));
        let hint = match (has(Highlight::HintClue), has(Highlight::HintTarget)) {
            (true, true) => {
                Some("The hint reasons from the squares with >, and changes those with !")
            }
            (false, true) => Some("The hint changes the square with !"),
            (true, false) => Some("The hint is about the squares with >"),
            (false, false) => None,
        };
        let sought = self.sought.filter(|_| hint.is_none()).map(|digit| {
            format!("{digit} is, or can go, in the squares with >. Type digit off to stop.")
        });
        let part =
            if is_too_tall { Some(TOO_TALL_LEGEND) } else { self.window.and(Some(WINDOW_LEGEND)) };
        let marks = self.shows_marks.then_some(MARKS_LEGEND);
        let notes = self.has_notes().then_some(NOTES_LEGEND);
        let fixed = [marks, notes, hint].into_iter().flatten().map(String::from);
        fixed.chain(sought).chain(part.map(String::from))
    }

    fn has_notes(&self) -> bool {
        self.cells.iter().any(|cell| !cell.notes.is_empty())
    }

    /// Whether any square is drawn with marks or notes, which may take several lines.
    fn has_small_digits(&self) -> bool {
        self.shows_marks || self.has_notes()
    }

    /// A triangle's columns slant down to the left, so each one's label goes under its last hole.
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
        write!(out, "  +{}-+\n   ", "-/".repeat(side))?;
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
    /// The part of the board that is drawn.
    rows: Range<usize>,
    cols: Range<usize>,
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
            rows: board.window.map_or(0..board.cells.rows(), |window| window.rows()),
            cols: board.window.map_or(0..board.cells.cols(), |window| window.cols()),
            has_badges: board.cells.iter().any(|cell| cell.badge.is_some()),
            marks_a_line: board.cells.cols() + 2,
        };
        let has_small_digits = board.geometry == Geometry::Squares && board.has_small_digits();
        while has_small_digits && rectangle.marks_a_line > FEWEST_A_LINE && !rectangle.fits() {
            rectangle.marks_a_line -= 1;
        }
        Self { palette, ..rectangle }
    }

    fn fits(&self) -> bool {
        grid::draw(self).lines().all(|line| line.len() <= SCREEN_WIDTH)
    }

    fn cell(&self, row: usize, col: usize) -> Option<&Cell> {
        self.board.cells.get(self.rows.start + row, self.cols.start + col)
    }

    /// `5` is a given, `+5` the player's digit, and `.` a blank. A sign takes the place of the `+`.
    fn write_value(&self, cell: &Cell, out: &mut String) {
        match cell.role {
            Role::Hole | Role::Peg => {}
            Role::Blank | Role::Given => out.push(sign(cell).unwrap_or(' ')),
            Role::Entered => out.push(sign(cell).unwrap_or('+')),
        }
        out.push(cell.symbol);
        self.write_badge(cell, out);
    }

    /// `[5]` is a given and `(5)` the player's digit. A sign takes the place of the first bracket.
    fn write_in_brackets(&self, cell: &Cell, out: &mut String) {
        let [open, close] = if cell.role == Role::Given { ['[', ']'] } else { ['(', ')'] };
        out.extend([sign(cell).unwrap_or(open), cell.symbol, close]);
        if self.cols.len() <= MOST_ROOMY_COLUMNS {
            self.write_badge(cell, out);
        }
    }

    /// Writes a blank's marks or notes, on as many lines as they need.
    fn write_small(&self, cell: &Cell, symbols: impl Iterator<Item = char>, out: &mut String) {
        for (count, symbol) in sign(cell).into_iter().chain(symbols).enumerate() {
            if count > 0 && count.is_multiple_of(self.marks_a_line) {
                self.write_badge(cell, out);
                out.push('\n');
            }
            out.push(symbol);
        }
        self.write_badge(cell, out);
    }

    fn write_badge(&self, cell: &Cell, out: &mut String) {
        if self.has_badges {
            out.push(cell.badge.unwrap_or(' '));
        }
    }
}

/// What stands before a square that is highlighted. It does not depend on color.
fn sign(cell: &Cell) -> Option<char> {
    match cell.highlight? {
        Highlight::LastMove => None,
        Highlight::Sought | Highlight::HintClue => Some('>'),
        Highlight::HintTarget => Some('!'),
    }
}

impl Drawable for Rectangle<'_> {
    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn cols(&self) -> usize {
        self.cols.len()
    }

    fn write_cell(&self, row: usize, col: usize, out: &mut String) {
        let Some(cell) = self.cell(row, col) else { return };
        match (cell.role, self.board.shows_marks) {
            (Role::Blank, _) if !cell.notes.is_empty() => {
                self.write_small(cell, itertools::chain!(['{'], cell.notes.symbols(), ['}']), out);
            }
            (Role::Blank, true) if cell.marks.is_empty() => {
                self.write_small(cell, "-".chars(), out);
            }
            (Role::Blank, true) => self.write_small(cell, cell.marks.symbols(), out),
            (Role::Given | Role::Entered, true) => self.write_in_brackets(cell, out),
            _ => self.write_value(cell, out),
        }
    }

    fn first_row_label(&self) -> usize {
        self.board.first_label + self.rows.start
    }

    fn first_column_label(&self) -> usize {
        self.board.first_label + self.cols.start
    }

    fn label_inset(&self) -> usize {
        usize::from(self.has_badges)
    }

    fn region(&self, row: usize, col: usize) -> u8 {
        self.cell(row, col).map_or(0, |cell| cell.region)
    }

    fn style(&self, row: usize, col: usize) -> Option<Style> {
        self.palette.style(self.cell(row, col)?)
    }
}
