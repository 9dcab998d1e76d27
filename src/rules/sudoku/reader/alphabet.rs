//! The symbols that a file writes its digits in.

use std::borrow::Cow;

use super::squares::value;
use crate::rules::sudoku::{Digit, Puzzle, Size};

/// How a puzzle's digits were written. Where it can, each symbol keeps its usual value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alphabet {
    /// From 1, and `A` to `G` after 9.
    #[default]
    Usual,
    /// From 0, as in `0` to `F`. The 0 is taken for the board's highest digit.
    FromZero(Size),
    /// `A` to `P`, on a 16x16 board. `H` to `P` are taken for 1 to 9.
    Letters,
}

impl Alphabet {
    /// The alphabet of a whole puzzle's symbols.
    pub(super) fn of(symbols: &[u8], size: Size) -> Self {
        let has = |wanted: &dyn Fn(u8) -> bool| symbols.iter().any(|&symbol| wanted(symbol));
        if size == Size::Sixteen
            && has(&|it| value(it) > 16)
            && !has(&|it| (1..=9).contains(&value(it)))
        {
            return Self::Letters;
        }
        // A 0 that meant an empty square would be far more common.
        let zeros = memchr::memchr_iter(b'0', symbols).count();
        let is_from_zero = (1..=size.side()).contains(&zeros)
            && !has(&|it| usize::from(value(it)) == size.side())
            && match size {
                Size::Four | Size::Six => false,
                Size::Nine => has(&|it| it != b'0' && value(it) == 0),
                Size::Sixteen => true,
            };
        if is_from_zero { Self::FromZero(size) } else { Self::Usual }
    }

    /// The same squares in the usual alphabet.
    pub(super) fn in_usual(self, symbols: &[u8]) -> Cow<'_, [u8]> {
        let usual = |&symbol: &u8| match (self, value(symbol)) {
            (Self::FromZero(size), _) if symbol == b'0' => highest(size).symbol() as u8,
            (Self::Letters, letter @ 17..=25) => b'0' + letter - 16,
            _ => symbol,
        };
        if self == Self::Usual { symbols.into() } else { symbols.iter().map(usual).collect() }
    }

    /// A puzzle's [line](Puzzle::line), in this alphabet.
    pub fn write(self, puzzle: &Puzzle) -> String {
        let line = puzzle.line();
        match self {
            Self::Usual => line,
            Self::FromZero(size) => line.replace(highest(size).symbol(), "0"),
            Self::Letters => {
                let letter = |digit: char| char::from(digit as u8 - b'1' + b'H');
                line.chars().map(|it| if it.is_ascii_digit() { letter(it) } else { it }).collect()
            }
        }
    }

    /// How its symbols are shown wherever the usual ones are used, unless they are those.
    pub fn key(self) -> Option<String> {
        match self {
            Self::Usual => None,
            Self::FromZero(size) => Some(format!("the digit 0 is written as {}", highest(size))),
            Self::Letters => Some("the letters H to P are written as 1 to 9".into()),
        }
    }
}

fn highest(size: Size) -> Digit {
    Digit::from_index(size.side() - 1)
}
