//! Tells what one line of a puzzle file is.

use std::borrow::Cow;

use itertools::Itertools;
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use super::squares::{LARGEST_SIDE, Squares, one_square, value};
use super::{Unreadable, blanks, drawing, tatham};
use crate::rules::sudoku::{Size, Variant};
use crate::text::draws_a_box;

/// The most squares in a row. A longer run of them is a whole puzzle.
const LONGEST_ROW: usize = 16;

/// From this many squares on, a row has digits above 9.
const WIDE_ROW: usize = 10;

/// The fewest squares in a row, less one for a slip.
const SHORTEST_ROW: usize = 3;

/// What comes after each cell of a spreadsheet's row.
const CELL_ENDS: [char; 3] = [',', ';', '\t'];

/// These are empty squares in some files, and draw rules in others.
pub(super) const STROKES: &[u8] = b"-*_";

pub(super) enum LineKind {
    Blank,
    /// A comment, markup, or a rule between boxes.
    Ignored,
    /// A title, a header or a footer.
    Words,
    /// It has no word in it, and is no row that can be read.
    Garbled,
    /// The letter that a course file begins with.
    Letter(Variant),
    Row(Row),
    /// Whole puzzles.
    Puzzles(SmallVec<Squares, 1>),
    /// A whole puzzle that cannot be used.
    Fault(Unreadable),
}

/// One row of a grid. With 16 squares it may yet turn out to be a whole 4x4 puzzle.
#[derive(Default)]
pub(super) struct Row {
    pub(super) squares: Squares,
    /// It had a label to its left, as in gridhall's own drawing.
    pub(super) labeled: bool,
    /// Its empty squares are blanks.
    pub(super) has_blanks: bool,
    /// It is a spreadsheet's row with nothing in it, which may be no part of the grid.
    pub(super) is_unfilled: bool,
    /// An empty cell at its end was taken for a trailing separator.
    pub(super) has_spare_cell: bool,
    /// See [`drawing::DrawnRow::bracketed`]. It is empty for a row of plain digits.
    pub(super) bracketed: Vec<bool>,
}

impl LineKind {
    pub(super) fn of(line: &str) -> Self {
        // Large collections are bare lines, and solving one takes less time than the tests below.
        let is_bare = |bare, byte: u8| bare & (byte.is_ascii_digit() | (byte == b'.'));
        if line.len() == Size::Nine.area() && line.bytes().fold(true, is_bare) {
            return Self::Puzzles([Vec::from(line).into()].into());
        }
        // Word processors turn three dots into one character, and some keyboards type wide digits.
        let line: Cow<'_, str> = if line.is_ascii() { line.into() } else { line.nfkc().collect() };
        // A forum or a mail program puts this before each line that it quotes.
        let line = line.trim_prefix("> ");
        if let Some(symbols) = blanks::in_one_line(line) {
            return Self::Puzzles([symbols.into()].into());
        } else if let Some(symbols) = blanks::between_bars(line) {
            return Self::Row(Row { squares: symbols.into(), has_blanks: true, ..Row::default() });
        } else if !line.starts_with('#')
            && let Some(id) = line.split_whitespace().find_map(tatham::read)
        {
            return id.map_or_else(Self::Fault, |squares| Self::Puzzles([squares].into()));
        }
        let line = line.trim_matches(|c: char| (c.is_whitespace() && c != '\t') || c == '\u{feff}');
        if line.starts_with('<') {
            let whole = |squares: &Squares| Size::with_area(squares.symbols.len()).is_some();
            let puzzles: SmallVec<_, 1> =
                line.split('<').filter_map(in_a_field).filter(whole).collect();
            return if puzzles.is_empty() { Self::Ignored } else { Self::Puzzles(puzzles) };
        }
        // Tabs at the ends are kept for now, because they may mark a spreadsheet's empty cells.
        let content = line.split_once('#').map_or(line, |(before, _)| before);
        match content.trim() {
            _ if line.is_empty() => Self::Blank,
            "t" | "T" => Self::Letter(Variant::Classic),
            "d" | "D" => Self::Letter(Variant::Diagonal),
            "s" | "S" => Self::Letter(Variant::Sixy),
            "" if content.len() < line.len() => Self::Ignored,
            trimmed if is_a_time(trimmed) && trimmed.len() <= LARGEST_SIDE => Self::Words,
            trimmed if trimmed.starts_with("//") || is_rule(trimmed) => Self::Ignored,
            _ => Self::of_content(content),
        }
    }

    /// A line that is no row is taken for one if it has the `width` that its grid wants and is
    /// mostly squares. The fault that is named is then the symbol, such as an O for a 0.
    pub(super) fn or_mistyped_row(self, line: &str, width: impl Fn() -> Option<usize>) -> Self {
        let (Self::Words | Self::Garbled) = self else { return self };
        let symbols = fields(line).flat_map(str::chars).map(byte).collect_vec();
        let plain = symbols.iter().filter(|&&symbol| value(symbol) <= 9).count();
        if Some(symbols.len()) == width() && plain * 2 > symbols.len() {
            Self::Row(Row { squares: symbols.into(), ..Row::default() })
        } else {
            self
        }
    }

    fn of_content(line: &str) -> Self {
        let (line, labeled) = without_label(line);
        let mut bracketed = Vec::new();
        let squares = (with_placed_digits(line))
            .or_else(|| in_spreadsheet_cells(line).map(Squares::from))
            .or_else(|| in_numbers(line).map(Squares::from))
            .or_else(|| {
                let drawn = drawing::read_row(line)?;
                bracketed = drawn.bracketed;
                Some(drawn.squares)
            })
            .or_else(|| in_a_field(line))
            .or_else(|| spread_out(line).map(Squares::from));
        match squares {
            Some(squares) if squares.symbols.len() > LARGEST_SIDE => {
                Self::Puzzles([squares].into())
            }
            Some(squares) => {
                let is_unfilled = fields(line).next().is_none();
                let has_spare_cell = line.ends_with(CELL_ENDS)
                    && line.matches(CELL_ENDS).count() == squares.symbols.len();
                Self::Row(Row {
                    squares,
                    labeled,
                    has_blanks: false,
                    is_unfilled,
                    has_spare_cell,
                    bracketed,
                })
            }
            None if fields(line).next().is_none() => Self::Blank,
            None if is_garbled(line) => Self::Garbled,
            None => Self::Words,
        }
    }
}

/// What comes between squares or fields, and means nothing.
fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | ':' | '|' | '!' | '+' | '=' | '"' | '\'' | '`' | '>' | '/')
        || matches!(c, '[' | ']' | '{' | '}' | '(' | ')')
        || draws_a_box(c)
}

fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// A line such as `+---+---+` or `.-----.-----.`. One with a stroke for each square of a row is
/// left for its grid to judge.
fn is_rule(line: &str) -> bool {
    if line.bytes().any(|byte| byte.is_ascii_alphanumeric()) {
        return false;
    }
    let could_be_row = |stroke: char| {
        fields(line).all(|field| field.chars().all(|c| c == stroke))
            && Size::with_side(line.matches(stroke).count()).is_some()
    };
    let is_drawn_with = |stroke: char| {
        line.contains(stroke) && fields(line).flat_map(str::chars).all(|c| c == stroke)
    };
    let has_stroke =
        ["--", "==", "\u{2500}", "\u{2550}"].iter().any(|stroke| line.contains(stroke));
    (has_stroke || "*_~".chars().any(is_drawn_with))
        && !STROKES.iter().any(|&it| could_be_row(it.into()))
}

/// Whether a line has neither a word nor a step of a solver's, such as `r1c1=5`.
fn is_garbled(line: &str) -> bool {
    let is_word = |field: &str| field.chars().filter(|c| c.is_alphabetic()).unique().count() > 1;
    !line.contains(['=', ':', '(']) && !fields(line).any(is_word)
}

/// `0.0012345` is as long as a row, but no grid has both of those for an empty square.
fn is_a_time(line: &str) -> bool {
    line.strip_prefix("0.")
        .is_some_and(|rest| rest.len() > 4 && rest.bytes().all(|it| it.is_ascii_digit()))
}

fn without_label(line: &str) -> (&str, bool) {
    let is_label =
        |label: &str| label.len() <= 2 && label.bytes().all(|b| b.is_ascii_alphanumeric());
    match line.trim().strip_suffix('|').and_then(|line| line.split_once(" |")) {
        Some((label, row)) if !label.is_empty() && is_label(label) => (row, true),
        _ => (line, false),
    }
}

/// A character as one symbol. Some editors make a middle dot or a long dash of an empty square.
fn byte(c: char) -> u8 {
    if "\u{b7}\u{2013}".contains(c) { b'.' } else { u8::try_from(c).unwrap_or(u8::MAX) }
}

/// A byte for each character, if nearly all of them could be squares.
fn symbols(text: impl Iterator<Item = char>) -> Option<Vec<u8>> {
    let symbols: Vec<u8> = text.map(byte).collect();
    let plain = symbols.iter().filter(|&&s| value(s) <= 9).count();
    let letters = symbols.iter().filter(|&&s| (10..=16).contains(&value(s))).count();
    let fitting = plain + if symbols.len() >= LONGEST_ROW - 1 { letters } else { 0 };
    let is_nearly_all = plain >= SHORTEST_ROW && fitting * 8 >= symbols.len() * 7;
    (is_nearly_all || is_lettered(&symbols)).then_some(symbols)
}

/// Whether these are a row or the whole of a large puzzle whose digits may all be letters. Unlike a
/// word, such a row repeats no letter, keeps to one letter case, and has only the alphabet's first
/// few.
fn is_lettered(symbols: &[u8]) -> bool {
    let is_row = symbols.len() <= LARGEST_SIDE;
    let side = if is_row { symbols.len() } else { symbols.len().isqrt() };
    let digits = symbols.iter().filter(|&&symbol| value(symbol) != 0);
    side >= WIDE_ROW
        && digits.clone().all(|&symbol| usize::from(value(symbol)) < side + 10)
        && digits
            .clone()
            .filter(|it| it.is_ascii_alphabetic())
            .map(u8::is_ascii_uppercase)
            .all_equal()
        && (!is_row || digits.clone().all_unique())
}

/// A puzzle with a `+` before each digit that a player has placed, as HoDoKu writes it.
fn with_placed_digits(line: &str) -> Option<Squares> {
    let is_whole = |squares: &Squares| squares.symbols.len() == Size::Nine.area();
    in_a_field(&line.replace('+', "")).filter(is_whole)
}

/// A puzzle written as one field, among others such as a name, a rating or a solution.
fn in_a_field(line: &str) -> Option<Squares> {
    // The first of the longest, because a solution comes after its puzzle.
    let longest = fields(line).map(str::len).max().filter(|&length| length >= LONGEST_ROW)?;
    let wanted =
        |field: &str| field.len() == longest || (field.len() > longest * 3 / 4 && longest > 32);
    let mut rest = fields(line).skip_while(|field| !wanted(field));
    let symbols = symbols(rest.next()?.chars())?;
    // Sixteen fields of sixteen are the rows of one puzzle.
    let is_one_of_rows = symbols.len() == LONGEST_ROW && rest.clone().count() == LONGEST_ROW - 1;
    (!is_one_of_rows).then(|| Squares {
        symbols,
        next_field: rest.next().unwrap_or("").into(),
        ..Squares::default()
    })
}

/// A square in each cell of a spreadsheet's row, where an empty cell is an empty square.
fn in_spreadsheet_cells(line: &str) -> Option<Vec<u8>> {
    let cells = line.split(CELL_ENDS).map(|cell| cell.trim_matches([' ', '"']));
    let cells = cells.map(|cell| cell.strip_suffix(".0").unwrap_or(cell));
    let symbols = cells.map(|cell| if cell.is_empty() { Some(b'.') } else { one_square(cell) });
    let mut symbols: Vec<u8> = symbols.collect::<Option<_>>()?;
    let fits = |count| Size::with_side(count).or(Size::with_area(count)).is_some();
    if !fits(symbols.len()) && fits(symbols.len() - 1) && line.ends_with(CELL_ENDS) {
        symbols.pop();
    }

    // Otherwise it may be a row that is written out in full, in a sheet with more columns.
    let cells = line.trim_end_matches(CELL_ENDS).split(CELL_ENDS);
    let is_other_size =
        symbols.len() > 4 && fields(line).next().is_some() && cells.count() != Size::Nine.side();
    (fits(symbols.len()) || is_other_size).then_some(symbols)
}

/// Squares with blanks between them because some take two characters.
fn in_numbers(line: &str) -> Option<Vec<u8>> {
    let numbers: Vec<u8> = fields(line).map(one_square).collect::<Option<_>>()?;
    (numbers.len() >= WIDE_ROW || fields(line).any(|field| field == "-1")).then_some(numbers)
}

/// Squares with blanks or box lines among them.
fn spread_out(line: &str) -> Option<Vec<u8>> {
    let is_word = |field: &str| field.bytes().filter(|&byte| value(byte) > 16).count() > 1;
    let symbols = symbols(fields(line).flat_map(str::chars))?;
    (!fields(line).any(is_word) || is_lettered(&symbols)).then_some(symbols)
}
