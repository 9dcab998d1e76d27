//! A puzzle's squares as they were written, and the puzzle that they make.

use super::{Alphabet, Reading, Unreadable};
use crate::rules::sudoku::{Digit, Digits, Entry, Layout, Puzzle, Size, Variant};

/// The value of each byte as a square: 0 for an empty one, and 255 if it is not a square at all.
/// A table, because givens and empty squares come in no order that a branch could predict.
const VALUES: [u8; 256] = {
    let mut values = [u8::MAX; 256];
    let mut byte = 0;
    while byte < values.len() {
        values[byte] = match (byte as u8 as char, (byte as u8 as char).to_digit(36)) {
            ('.' | '-' | '_' | '*' | '?' | 'x' | 'X', _) => 0,
            (_, Some(value)) => value as u8,
            (_, None) => u8::MAX,
        };
        byte += 1;
    }
    values
};

/// The most rows of any size that people make. Such a puzzle is known, though it is not offered.
pub(super) const LARGEST_SIDE: usize = 25;

/// The number that a digit or a letter stands for, with 0 for an empty square and 255 for anything
/// else.
pub(super) fn value(symbol: u8) -> u8 {
    VALUES[usize::from(symbol)]
}

/// The symbol for one character, or for a number or a mark of two.
pub(super) fn one_square(field: &str) -> Option<u8> {
    let symbol = match *field.as_bytes() {
        [symbol] | [b'0', symbol @ b'0'..=b'9'] => symbol,
        [mark, same] if mark == same && value(mark) == 0 => mark,
        [b'1' | b'2', _] => char::from_digit(field.parse().ok()?, 26)?.to_ascii_uppercase() as u8,
        [b'-', b'1'] => b'.',
        _ => return None,
    };
    (usize::from(value(symbol)) <= LARGEST_SIDE).then_some(symbol)
}

#[derive(Default)]
pub(super) struct Squares {
    /// A byte for each square, in reading order.
    pub(super) symbols: Vec<u8>,
    /// The next field on the puzzle's line: a jigsaw's regions, or a solution, or a rating.
    pub(super) next_field: Vec<u8>,
    /// Each square's pencil marks, if any were given.
    pub(super) marks: Vec<Digits>,
    /// The variant that the text itself shows.
    pub(super) variant: Option<Variant>,
}

impl From<Vec<u8>> for Squares {
    fn from(symbols: Vec<u8>) -> Self {
        Self { symbols, ..Self::default() }
    }
}

impl Squares {
    /// What they make, on a board of `variant` if one is asked for.
    pub(super) fn read(
        &self,
        line: usize,
        variant: Option<Variant>,
    ) -> Result<Reading, Unreadable> {
        let Self { symbols, next_field, .. } = self;
        let size =
            Size::with_area(symbols.len()).ok_or_else(|| Unreadable::of_length(symbols.len()))?;
        let alphabet = Alphabet::of(symbols, size);
        let usual = alphabet.in_usual(symbols);
        let values = usual.iter().map(|&symbol| value(symbol));
        if let Some(at) = values.clone().position(|value| usize::from(value) > size.side())
            && let Some(place) = size.places().nth(at)
        {
            return Err(Unreadable::Symbol {
                place,
                size,
                symbol: symbols[at].is_ascii().then_some(symbols[at].into()),
            });
        }
        let has_other_mark = || symbols.iter().any(|&symbol| symbol != b'0' && value(symbol) == 0);
        if size == Size::Sixteen
            && alphabet == Alphabet::Usual
            && symbols.contains(&b'0')
            && has_other_mark()
        {
            return Err(Unreadable::Zero);
        }
        let layout = match variant.or(self.variant) {
            Some(Variant::Jigsaw) if !next_field.is_empty() => Layout::jigsaw(size, next_field),
            Some(variant) => Layout::of(variant, size),
            None if looks_like_regions(next_field, size) => Layout::jigsaw(size, next_field),
            None => Layout::of(Variant::Classic, size),
        }?;
        let puzzle = Puzzle::new(layout, values.map(Digit::new));
        Ok(Reading { line, alphabet, ruled_out: self.ruled_out(&puzzle), puzzle: Ok(puzzle) })
    }

    /// The possibilities that the marks leave out, though no digit rules them out.
    fn ruled_out(&self, puzzle: &Puzzle) -> Vec<Entry> {
        let layout = puzzle.layout();
        let marked = layout.places().iter().zip(&self.marks).filter(|(_, marks)| !marks.is_empty());
        let lacking = marked.flat_map(|(&place, &marks)| {
            let seen: Digits =
                layout.peers(place).iter().filter_map(|it| puzzle.digit(it)).collect();
            (Digits::all(layout.size()) - seen - marks)
                .iter()
                .map(move |digit| Entry { place, digit })
        });
        lacking.collect()
    }
}

/// In a map of regions, many neighbors are equal. In a solution hardly any are.
fn looks_like_regions(field: &[u8], size: Size) -> bool {
    field.len() == size.area()
        && field.iter().all(u8::is_ascii_alphanumeric)
        && field.array_windows().filter(|[a, b]| a == b).count() >= size.area() / 4
}
