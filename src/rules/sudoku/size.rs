//! The sizes of board.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::Place;

/// How many rows, columns and digits a board has. It prints as `9x9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    /// 4x4, with 2x2 boxes.
    Four = 4,
    /// 6x6, with boxes of two rows and three columns.
    Six = 6,
    /// 9x9, with 3x3 boxes.
    Nine = 9,
    /// 16x16, with 4x4 boxes.
    Sixteen = 16,
}

/// No board has this many rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the sizes are 4, 6, 9 and 16")]
pub struct UnknownSize;

impl Size {
    /// Every size, from the smallest.
    pub const ALL: [Self; 4] = [Self::Four, Self::Six, Self::Nine, Self::Sixteen];

    /// The size with this many squares in a row.
    pub fn with_side(side: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|size| size.side() == side)
    }

    /// The size with this many squares in all.
    pub fn with_area(area: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|size| size.area() == area)
    }

    /// The number of squares in a row.
    pub fn side(self) -> usize {
        self as usize
    }

    /// The number of squares in all.
    pub fn area(self) -> usize {
        self.side() * self.side()
    }

    /// Every place, in reading order.
    pub fn places(self) -> impl Iterator<Item = Place> + Clone {
        (0..self.side()).flat_map(move |row| (0..self.side()).map(move |col| Place::new(row, col)))
    }

    /// The rows and columns of a box.
    pub(super) fn box_shape(self) -> (usize, usize) {
        let rows = self.side().isqrt();
        (rows, self.side() / rows)
    }
}

impl Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{0}x{0}", self.side())
    }
}

impl FromStr for Size {
    type Err = UnknownSize;

    /// Reads `9` or `9x9`.
    fn from_str(text: &str) -> Result<Self, UnknownSize> {
        let (rows, cols) = text.split_once(['x', 'X']).unwrap_or((text, text));
        if rows != cols {
            return Err(UnknownSize);
        }
        rows.parse().ok().and_then(Self::with_side).ok_or(UnknownSize)
    }
}
