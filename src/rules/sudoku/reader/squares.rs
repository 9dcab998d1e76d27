//! A puzzle's squares as they were written, and the puzzle that they make.

use super::Unreadable;
use crate::rules::sudoku::{Digit, Layout, Puzzle, Size, Variant};

/// The value of each byte as a square: 0 for an empty one, and 255 if it is not a square at all.
/// A table, because givens and empty squares come in no order that a branch could predict.
const VALUES: [u8; 256] = {
    let mut values = [u8::MAX; 256];
    let mut byte = 0;
    while byte < values.len() {
        values[byte] = match (byte as u8 as char, (byte as u8 as char).to_digit(17)) {
            ('.' | '-' | '_' | '*' | '?' | 'x' | 'X', _) => 0,
            (_, Some(value)) => value as u8,
            (_, None) => u8::MAX,
        };
        byte += 1;
    }
    values
};

/// The digit that a byte stands for, with 0 for an empty square and 255 for anything else.
pub(super) fn value(symbol: u8) -> u8 {
    VALUES[usize::from(symbol)]
}

pub(super) struct Squares {
    /// A byte for each square, in reading order.
    pub(super) symbols: Vec<u8>,
    /// The next field on the puzzle's line: a jigsaw's regions, or a solution, or a rating.
    pub(super) next_field: Vec<u8>,
}

impl From<Vec<u8>> for Squares {
    fn from(symbols: Vec<u8>) -> Self {
        Self { symbols, next_field: Vec::new() }
    }
}

impl Squares {
    pub(super) fn puzzle(&self, variant: Option<Variant>) -> Result<Puzzle, Unreadable> {
        let Self { symbols, next_field } = self;
        let size = Size::with_area(symbols.len()).ok_or(Unreadable::Length(symbols.len()))?;
        let is_bad = |&symbol: &u8| usize::from(value(symbol)) > size.side();
        if let Some(place) = symbols.iter().position(is_bad).and_then(|at| size.places().nth(at)) {
            return Err(Unreadable::Symbol { place, size });
        }
        let has_other_mark = || symbols.iter().any(|&symbol| symbol != b'0' && value(symbol) == 0);
        if size == Size::Sixteen && symbols.contains(&b'0') && has_other_mark() {
            return Err(Unreadable::Hexadecimal);
        }

        let layout = match variant {
            Some(Variant::Jigsaw) if !next_field.is_empty() => Layout::jigsaw(size, next_field),
            Some(variant) => Layout::of(variant, size),
            None if looks_like_regions(next_field, size) => Layout::jigsaw(size, next_field),
            None => Layout::of(Variant::Classic, size),
        }?;
        Ok(Puzzle::new(layout, symbols.iter().map(|&symbol| Digit::new(value(symbol)))))
    }
}

/// In a map of regions, many neighbors are equal. In a solution hardly any are.
fn looks_like_regions(field: &[u8], size: Size) -> bool {
    field.len() == size.area()
        && field.iter().all(u8::is_ascii_alphanumeric)
        && field.array_windows().filter(|[a, b]| a == b).count() >= size.area() / 4
}
