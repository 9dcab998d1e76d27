//! Digits, and sets of them.

use std::fmt::{self, Display, Write};
use std::num::NonZeroU8;
use std::ops::{BitAnd, BitOr, Sub};

use super::Size;
use super::wording::listed;

/// A digit from 1 to 16. Those above 9 print as `A` to `G`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit of this value, if it is from 1 to 16.
    pub fn new(value: u8) -> Option<Self> {
        NonZeroU8::new(if value <= 16 { value } else { 0 }).map(Self)
    }

    /// The digit's value, from 1.
    pub fn value(self) -> u8 {
        self.0.get()
    }

    /// The character that it prints as.
    pub fn symbol(self) -> char {
        Self::byte(Some(self)).into()
    }

    /// The character for a square, with `.` for an empty one.
    pub(super) fn byte(square: Option<Self>) -> u8 {
        b".123456789ABCDEFG"[usize::from(square.map_or(0, Self::value))]
    }

    pub(super) fn from_index(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8 % 16))
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.value() - 1) % 16
    }
}

impl Display for Digit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_char(self.symbol())
    }
}

/// A bit list of digits, with 1 in the lowest bit. It prints as `1, 2 and 5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digits(pub(super) u16);

impl Digits {
    /// No digits.
    pub const NONE: Self = Self(0);

    /// Every digit of a board of this size.
    pub fn all(size: Size) -> Self {
        Self(u16::MAX >> (16 - size.side()))
    }

    /// Whether `digit` is in the set.
    pub fn contains(self, digit: Digit) -> bool {
        !(self & digit).is_empty()
    }

    /// How many digits the set has.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no digits.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The digits, from the lowest.
    pub fn iter(self) -> impl Iterator<Item = Digit> + Clone {
        ones(self.0).map(Digit::from_index)
    }

    /// The set's digit, if it has exactly one.
    pub fn only(self) -> Option<Digit> {
        Digit::new((self.0.trailing_zeros() as u8 + 1) * u8::from(self.0.is_power_of_two()))
    }

    /// The digits as alternatives: `1, 2 or 5`.
    pub(super) fn either(self) -> impl Display {
        listed(self.iter(), "or")
    }
}

impl Display for Digits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        listed(self.iter(), "and").fmt(out)
    }
}

impl From<Digit> for Digits {
    fn from(digit: Digit) -> Self {
        Self(1 << digit.index())
    }
}

impl<D: Into<Self>> FromIterator<D> for Digits {
    fn from_iter<I: IntoIterator<Item = D>>(digits: I) -> Self {
        digits.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl<D: Into<Self>> BitOr<D> for Digits {
    type Output = Self;

    fn bitor(self, other: D) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<D: Into<Self>> BitAnd<D> for Digits {
    type Output = Self;

    fn bitand(self, other: D) -> Self {
        Self(self.0 & other.into().0)
    }
}

impl<D: Into<Self>> Sub<D> for Digits {
    type Output = Self;

    fn sub(self, other: D) -> Self {
        Self(self.0 & !other.into().0)
    }
}

/// The indices of the bits that are on, from the lowest.
pub(super) fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
