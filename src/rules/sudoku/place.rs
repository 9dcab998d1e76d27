//! Where a square is, and sets and tables of places.

use std::fmt::{self, Display};
use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

use super::wording::listed;
use super::{Digit, Size};

/// The index of a square on a board of any size. It prints as `r1c3`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place(pub(super) u8);

impl Place {
    /// The place at `row`, `col` as a [`Grid`](crate::rules::grid::Grid) counts them, from 0.
    ///
    /// # Panics
    /// If either is 16 or more.
    pub fn new(row: usize, col: usize) -> Self {
        assert!(row < 16 && col < 16, "no board has a row or a column past its sixteenth");
        Self((row * 16 + col) as u8)
    }

    /// The row, from 0.
    pub fn row(self) -> usize {
        usize::from(self.0 / 16)
    }

    /// The column, from 0.
    pub fn col(self) -> usize {
        usize::from(self.0 % 16)
    }

    /// The places that share an edge with this one.
    pub(super) fn neighbors(self, size: Size) -> impl Iterator<Item = Self> {
        let (row, col) = (self.row(), self.col());
        [(row.wrapping_sub(1), col), (row, col.wrapping_sub(1)), (row, col + 1), (row + 1, col)]
            .into_iter()
            .filter(move |&(row, col)| row.max(col) < size.side())
            .map(|(row, col)| Self::new(row, col))
    }
}

impl Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "r{}c{}", self.row() + 1, self.col() + 1)
    }
}

/// A digit in a square, actual or possible. It prints as `r1c3=4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// The square.
    pub place: Place,
    /// The digit.
    pub digit: Digit,
}

impl Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}={}", self.place, self.digit)
    }
}

/// A value for every place. It has room for the largest board, so indexing needs no check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PerPlace<T>([T; 256]);

impl<T: Copy> PerPlace<T> {
    #[inline(always)]
    pub(super) fn new(fill: T) -> Self {
        Self([fill; 256])
    }

    #[inline(always)]
    pub(super) fn map<U: Copy + Default>(&self, change: impl Fn(T) -> U) -> PerPlace<U> {
        let mut changed = PerPlace::new(U::default());
        for (new, &old) in changed.0.iter_mut().zip(&self.0) {
            *new = change(old);
        }
        changed
    }
}

impl<T> Index<Place> for PerPlace<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, place: Place) -> &T {
        &self.0[usize::from(place.0)]
    }
}

impl<T> IndexMut<Place> for PerPlace<T> {
    #[inline(always)]
    fn index_mut(&mut self, place: Place) -> &mut T {
        &mut self.0[usize::from(place.0)]
    }
}

/// A set of places. It prints as `r1c3, r1c4 and r2c2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Places([u64; 4]);

impl Places {
    pub(super) const NONE: Self = Self([0; 4]);

    pub(super) fn contains(self, place: Place) -> bool {
        self.0[usize::from(place.0 / 64)] >> (place.0 % 64) & 1 == 1
    }

    pub(super) fn insert(&mut self, place: Place) {
        self.0[usize::from(place.0 / 64)] |= 1 << (place.0 % 64);
    }

    pub(super) fn remove(&mut self, place: Place) {
        self.0[usize::from(place.0 / 64)] &= !(1 << (place.0 % 64));
    }

    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    /// The places, in reading order.
    pub(super) fn iter(self) -> impl Iterator<Item = Place> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let (index, word) = rest.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let bit = word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(Place((index * 64 + bit) as u8))
        })
    }

    /// The set's place, if it has exactly one.
    pub(super) fn only(self) -> Option<Place> {
        let mut places = self.iter();
        let first = places.next()?;
        places.next().is_none().then_some(first)
    }

    /// The places as alternatives: `r1c3 or r1c4`.
    pub(super) fn either(self) -> impl Display {
        listed(self.iter(), "or")
    }

    fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| words(self.0[index], other.0[index])))
    }
}

impl Display for Places {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        listed(self.iter(), "and").fmt(out)
    }
}

impl FromIterator<Place> for Places {
    fn from_iter<I: IntoIterator<Item = Place>>(places: I) -> Self {
        let mut set = Self::NONE;
        for place in places {
            set.insert(place);
        }
        set
    }
}

impl From<Place> for Places {
    fn from(place: Place) -> Self {
        Self::from_iter([place])
    }
}

impl BitOr for Places {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, BitOr::bitor)
    }
}

impl BitAnd for Places {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, BitAnd::bitand)
    }
}

impl Sub for Places {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |kept, dropped| kept & !dropped)
    }
}
