//! Tells what one line of a puzzle file is.

use std::borrow::Cow;

use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use super::squares::{Squares, value};
use crate::rules::sudoku::{Digit, Size, Variant};

/// The most squares in a row. A longer run of them is a whole puzzle.
const LONGEST_ROW: usize = 16;

/// The fewest squares in a row, less one for a slip.
const SHORTEST_ROW: usize = 3;

pub(super) enum LineKind {
    Blank,
    /// A comment, markup, or a rule between boxes.
    Ignored,
    /// A title, a header or a footer.
    Words,
    /// The letter that a course file begins with.
    Letter(Variant),
    Row(Row),
    /// Whole puzzles.
    Puzzles(SmallVec<Squares, 1>),
}

/// One row of a grid. With 16 squares it may yet turn out to be a whole 4x4 puzzle.
pub(super) struct Row {
    pub(super) squares: Squares,
    /// It had a label to its left, as in gridhall's own drawing.
    pub(super) labeled: bool,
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
            trimmed if trimmed.starts_with("//") || is_rule(trimmed) => Self::Ignored,
            _ => Self::of_content(content),
        }
    }

    fn of_content(line: &str) -> Self {
        let (line, labeled) = without_label(line);
        let squares = (in_a_field(line))
            .or_else(|| in_spreadsheet_cells(line).map(Squares::from))
            .or_else(|| spread_out(line).map(Squares::from));
        match squares {
            Some(squares) if squares.symbols.len() > LONGEST_ROW + 2 => {
                Self::Puzzles([squares].into())
            }
            Some(squares) => Self::Row(Row { squares, labeled }),
            None if fields(line).next().is_none() => Self::Blank,
            None => Self::Words,
        }
    }
}

/// What comes between squares or fields, and means nothing.
fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | ':' | '|' | '!' | '+' | '=' | '"' | '\'' | '`' | '>' | '/')
        || matches!(c, '[' | ']' | '{' | '}' | '(' | ')' | '\u{2500}'..='\u{257f}')
}

fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// A line such as `+---+---+` or `.-----.-----.`. One with a dash for each square of a row is left
/// for its grid to judge.
fn is_rule(line: &str) -> bool {
    if line.bytes().any(|byte| byte.is_ascii_alphanumeric()) {
        return false;
    }
    let could_be_row = fields(line).all(|field| field.bytes().all(|byte| byte == b'-'))
        && Size::with_side(line.matches('-').count()).is_some();
    ["--", "==", "\u{2500}", "\u{2550}"].iter().any(|stroke| line.contains(stroke)) && !could_be_row
}

fn without_label(line: &str) -> (&str, bool) {
    let is_label =
        |label: &str| label.len() <= 2 && label.bytes().all(|b| b.is_ascii_alphanumeric());
    match line.trim().strip_suffix('|').and_then(|line| line.split_once(" |")) {
        Some((label, row)) if !label.is_empty() && is_label(label) => (row, true),
        _ => (line, false),
    }
}

/// A byte for each character, if nearly all of them could be squares.
fn symbols(text: impl Iterator<Item = char>) -> Option<Vec<u8>> {
    let byte =
        |c| if "\u{b7}\u{2013}".contains(c) { b'.' } else { u8::try_from(c).unwrap_or(u8::MAX) };
    let symbols: Vec<u8> = text.map(byte).collect();
    let plain = symbols.iter().filter(|&&s| value(s) <= 9).count();
    let letters = symbols.iter().filter(|&&s| (10..=16).contains(&value(s))).count();
    let fitting = plain + if symbols.len() >= LONGEST_ROW - 1 { letters } else { 0 };
    (plain >= SHORTEST_ROW && fitting * 8 >= symbols.len() * 7).then_some(symbols)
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
    (!is_one_of_rows).then(|| Squares { symbols, next_field: rest.next().unwrap_or("").into() })
}

/// A square in each cell of a spreadsheet's row, where an empty cell is an empty square.
fn in_spreadsheet_cells(line: &str) -> Option<Vec<u8>> {
    let cells = line.split([',', ';', '\t']).map(|cell| cell.trim_matches([' ', '"']));
    let cells = cells.map(|cell| cell.strip_suffix(".0").unwrap_or(cell));
    let symbols = cells.map(|cell| if cell.is_empty() { Some(b'.') } else { one_square(cell) });
    let mut symbols: Vec<u8> = symbols.collect::<Option<_>>()?;
    let fits = |count| Size::with_side(count).or(Size::with_area(count)).is_some();
    if !fits(symbols.len()) && line.ends_with([',', ';', '\t']) {
        symbols.pop();
    }
    fits(symbols.len()).then_some(symbols)
}

/// Squares with blanks or box lines among them.
fn spread_out(line: &str) -> Option<Vec<u8>> {
    let is_word = |field: &str| field.bytes().filter(|&byte| value(byte) > 16).count() > 1;
    if fields(line).any(is_word) {
        return None;
    }
    let numbers: Option<Vec<u8>> = fields(line).map(one_square).collect();
    numbers
        .filter(|numbers| [LONGEST_ROW, Size::Sixteen.area()].contains(&numbers.len()))
        .or_else(|| symbols(fields(line).flat_map(str::chars)))
}

/// The symbol for one character, or for a number from 10 to 16.
fn one_square(field: &str) -> Option<u8> {
    match *field.as_bytes() {
        [symbol] => (value(symbol) <= 16).then_some(symbol),
        [b'1', _] => Digit::new(field.parse().ok()?).map(|digit| digit.symbol() as u8),
        _ => None,
    }
}
