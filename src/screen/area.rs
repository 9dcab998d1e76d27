//! Places and sizes on a terminal, counted in characters from its top left.

use std::ops::Range;

/// The place of one character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spot {
    pub x: usize,
    pub y: usize,
}

/// How much of a terminal is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(super) width: usize,
    pub(super) height: usize,
}

/// A rectangle of places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Size {
    const USUAL: Self = Self { width: 80, height: 24 };

    /// Every board fits this with its marks. It bounds the memory that a client can claim.
    const LARGEST: Self = Self { width: 160, height: 60 };

    /// The size to use for a terminal that says it has this one. Zero means that it does not know.
    pub(crate) fn claimed(width: u32, height: u32) -> Self {
        if width == 0 || height == 0 {
            return Self::USUAL;
        }
        Self {
            width: Self::LARGEST.width.min(width as usize),
            height: Self::LARGEST.height.min(height as usize),
        }
    }

    pub(super) fn area(self) -> Area {
        Area { x: 0, y: 0, width: self.width, height: self.height }
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Area {
    pub(super) fn contains(self, spot: Spot) -> bool {
        self.columns().contains(&spot.x) && self.rows().contains(&spot.y)
    }

    pub(super) fn columns(self) -> Range<usize> {
        self.x..self.x + self.width
    }

    pub(super) fn rows(self) -> Range<usize> {
        self.y..self.y + self.height
    }

    /// Each of its rows, from the top.
    pub(super) fn lines(self) -> impl Iterator<Item = Self> {
        self.rows().map(move |y| Self { y, height: 1, ..self })
    }

    /// Its first `count` rows, or as many as it has, and the rest.
    pub(super) fn split_top(self, count: usize) -> (Self, Self) {
        let height = count.min(self.height);
        (Self { height, ..self }, Self { y: self.y + height, height: self.height - height, ..self })
    }

    /// All but its last `count` rows, and those.
    pub(super) fn split_bottom(self, count: usize) -> (Self, Self) {
        self.split_top(self.height.saturating_sub(count))
    }

    /// Its first `count` columns, or as many as it has, and the rest.
    pub(super) fn split_left(self, count: usize) -> (Self, Self) {
        let width = count.min(self.width);
        (Self { width, ..self }, Self { x: self.x + width, width: self.width - width, ..self })
    }

    /// All but its first `count` columns.
    pub(super) fn indented(self, count: usize) -> Self {
        self.split_left(count).1
    }
}
