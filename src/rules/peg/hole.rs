//! Holes, and sets of them.

use std::fmt::{self, Display, Write};
use std::ops::{BitAnd, BitOr, BitXor, Sub};

/// How many bits apart the rows of a [`Holes`] are. Two spare columns keep a jump off one side of
/// the widest board from landing on the other.
pub(super) const STRIDE: u8 = 12;

/// The place of a hole on a board. Rows and columns count from 0. It prints as `1 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hole(pub(super) u8);

impl Hole {
    /// The most rows or columns that a board has, so that each label is one digit.
    pub const MAX_SIDE: usize = 10;

    /// The place at `row`, `col`, if any board could have it.
    pub fn new(row: impl TryInto<usize>, col: impl TryInto<usize>) -> Option<Self> {
        let (row, col) = (row.try_into().ok()?, col.try_into().ok()?);
        (row.max(col) < Self::MAX_SIDE).then(|| Self(row as u8 * STRIDE + col as u8))
    }

    /// The hole's row.
    pub fn row(self) -> usize {
        (self.0 / STRIDE).into()
    }

    /// The hole's column.
    pub fn col(self) -> usize {
        (self.0 % STRIDE).into()
    }

    /// Its row and column, as a board's moves take them.
    pub(super) fn coordinates(self) -> (i64, i64) {
        ((self.0 / STRIDE).into(), (self.0 % STRIDE).into())
    }

    /// An index for a table with room for 128 holes.
    pub(super) fn index(self) -> usize {
        usize::from(self.0 % 128)
    }
}

impl Display for Hole {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Every move is spelled out for the record, so this does without `write!`.
        let digit = |number| char::from(b'0' + number as u8);
        out.write_char(digit(self.row()))?;
        out.write_char(' ')?;
        out.write_char(digit(self.col()))
    }
}

/// A set of holes: those of a board, or those that hold pegs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Holes(pub(super) u128);

impl Holes {
    /// No holes.
    pub const NONE: Self = Self(0);

    /// Whether `hole` is in the set.
    pub fn contains(self, hole: Hole) -> bool {
        !(self & hole).is_empty()
    }

    /// How many holes the set has.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no holes.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The holes, in reading order.
    pub fn iter(self) -> impl Iterator<Item = Hole> + Clone {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let first = (bits != 0).then(|| Hole(bits.trailing_zeros() as u8))?;
            bits &= bits - 1;
            Some(first)
        })
    }
}

impl From<Hole> for Holes {
    fn from(hole: Hole) -> Self {
        Self(1 << hole.index())
    }
}

impl FromIterator<Hole> for Holes {
    fn from_iter<I: IntoIterator<Item = Hole>>(holes: I) -> Self {
        holes.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<H: Into<Holes>> $operator<H> for Holes {
            type Output = Self;

            fn $method(self, other: H) -> Self {
                let ($a, $b) = (self.0, other.into().0);
                Self($bits)
            }
        }
    };
}
operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(BitXor, bitxor, |a, b| a ^ b);
operator!(Sub, sub, |a, b| a & !b);
