//! A group of squares that must hold each digit once.

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

use super::Square;
use crate::rules::grid::Grid;
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::{Digit, Place};

/// The index of a cluster in its board's [`Layout`](crate::rules::sudoku::Layout).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClusterId(pub u8);

/// What shape a cluster has. It prints as its name, such as `row` or `tall box`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum ClusterType {
    /// A row.
    Row,
    /// A column.
    Column,
    /// A box.
    Box,
    /// One of sixy's boxes of three rows and two columns.
    #[strum(to_string = "tall box")]
    TallBox,
    /// A diagonal from corner to corner.
    Diagonal,
    /// One of windoku's extra boxes.
    Window,
    /// One of a jigsaw's pieces.
    Region,
}

impl ClusterType {
    /// Whether its squares lie in a straight line.
    pub fn is_line(self) -> bool {
        matches!(self, Self::Row | Self::Column | Self::Diagonal)
    }

    /// Whether the drawing of a board has lines around it.
    pub fn has_walls(self) -> bool {
        matches!(self, Self::Box | Self::Region)
    }
}

/// A group of squares that must hold each digit once. It prints as its name, such as `row 3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cluster {
    kind: ClusterType,
    number: usize,
    squares: Vec<Place>,
    area: Places,
}

impl Cluster {
    /// A cluster of each group of squares, numbered from 1.
    pub fn numbered(
        kind: ClusterType,
        groups: impl IntoIterator<Item: IntoIterator<Item = Place>>,
    ) -> Vec<Self> {
        let cluster = |(number, squares): (usize, Vec<Place>)| Self {
            kind,
            number,
            area: squares.iter().copied().collect(),
            squares,
        };
        (1..).zip(groups.into_iter().map(Vec::from_iter)).map(cluster).collect()
    }

    /// Its type.
    pub fn kind(&self) -> ClusterType {
        self.kind
    }

    /// Its number among those of its type, from 1 in reading order.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The indices of its squares.
    pub fn squares(&self) -> &[Place] {
        &self.squares
    }

    /// Turns `digit` off in every one of its squares, fixed and filled ones included.
    pub fn shoop(&self, squares: &mut Grid<Square>, digit: Digit) {
        for &place in &self.squares {
            squares[place].state_mut().turn_off(digit);
        }
    }

    /// Its type and number, then its squares one a line, then a blank line.
    pub fn listing(&self, squares: &Grid<Square>) -> impl Display {
        fmt::from_fn(move |out| {
            writeln!(out, "{self}")?;
            for &place in &self.squares {
                writeln!(out, "{}", squares[place])?;
            }
            writeln!(out)
        })
    }

    /// Its name, and where it is unless the board's labels show that: `box 2 (r1c4 to r3c6)`.
    pub fn located(&self) -> impl Display {
        fmt::from_fn(move |out| match (self.kind, &self.squares[..]) {
            (ClusterType::Row | ClusterType::Column, _) | (_, [] | [_]) => write!(out, "{self}"),
            (ClusterType::Region, [first, ..]) => write!(out, "{self} (the one with {first})"),
            (_, [first, .., last]) => write!(out, "{self} ({first} to {last})"),
        })
    }

    pub(in crate::rules::sudoku) fn area(&self) -> Places {
        self.area
    }
}

impl Display for Cluster {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.kind, self.number)
    }
}

impl Index<Place> for Grid<Square> {
    type Output = Square;

    fn index(&self, place: Place) -> &Square {
        &self[place.row()][place.col()]
    }
}

impl IndexMut<Place> for Grid<Square> {
    fn index_mut(&mut self, place: Place) -> &mut Square {
        &mut self[place.row()][place.col()]
    }
}
