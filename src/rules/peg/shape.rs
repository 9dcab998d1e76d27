//! A board without its pegs: where the holes are, and which ways a peg may jump.

use std::fmt::{self, Display};

use super::hole::STRIDE;
use super::{Hole, Holes, Jump};

/// The lines along which pegs jump.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, clap::ValueEnum,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Lattice {
    /// Rows and columns
    Orthogonal,
    /// Rows, columns and both diagonals
    Diagonal,
    /// The three directions of a triangle's sides
    #[value(skip)]
    Triangular,
}

impl Lattice {
    /// How far apart, in bits, neighbors along each line are.
    pub(super) fn steps(self) -> &'static [u8] {
        const STEPS: [u8; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];
        match self {
            Self::Orthogonal => &STEPS[..2],
            Self::Triangular => &STEPS[..3],
            Self::Diagonal => &STEPS,
        }
    }

    /// The lines in a player's words.
    pub(super) fn lines(self) -> &'static str {
        match self {
            Self::Orthogonal => "a row or a column",
            Self::Diagonal => "a row, a column or a diagonal",
            Self::Triangular => "a row or a slanting line",
        }
    }
}

/// A board was asked for with too few or too many rows or columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board has 1 to {0} rows and 1 to {0} columns", Hole::MAX_SIDE)]
pub struct BadSize;

/// A board without its pegs. It prints as its rows by its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    holes: Holes,
    lattice: Lattice,
    rows: u8,
    cols: u8,
}

impl Shape {
    /// A board of these holes.
    pub fn new(holes: Holes, lattice: Lattice) -> Self {
        let extent =
            |along: fn(Hole) -> usize| holes.iter().map(along).max().map_or(0, |at| at + 1);
        Self { holes, lattice, rows: extent(Hole::row) as u8, cols: extent(Hole::col) as u8 }
    }

    /// A rectangle, with diagonal jumps.
    pub fn rectangle(rows: usize, cols: usize) -> Result<Self, BadSize> {
        let sides = 1..=Hole::MAX_SIDE;
        if !sides.contains(&rows) || !sides.contains(&cols) {
            return Err(BadSize);
        }
        let holes = (0..rows).flat_map(|row| (0..cols).filter_map(move |col| Hole::new(row, col)));
        Ok(Self::new(holes.collect(), Lattice::Diagonal))
    }

    /// The same holes with other jumps. A triangle's cannot change.
    pub fn with_lattice(self, lattice: Lattice) -> Option<Self> {
        let is_triangle = |lattice| lattice == Lattice::Triangular;
        (is_triangle(lattice) == is_triangle(self.lattice)).then_some(Self { lattice, ..self })
    }

    /// Its holes.
    pub fn holes(self) -> Holes {
        self.holes
    }

    /// The lines along which pegs jump.
    pub fn lattice(self) -> Lattice {
        self.lattice
    }

    /// How many rows it spans.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// How many columns it spans.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// Whether it has a hole at every row and column.
    pub fn is_rectangle(self) -> bool {
        self.holes.len() == self.rows() * self.cols()
    }

    /// The jumps that a board with these holes has unless told otherwise.
    pub(super) fn usual_lattice(self) -> Lattice {
        match self.lattice {
            Lattice::Triangular => Lattice::Triangular,
            _ if self.is_rectangle() => Lattice::Diagonal,
            _ => Lattice::Orthogonal,
        }
    }

    /// The legal jumps of a position, in the reading order of their holes.
    pub fn jumps(self, pegs: Holes) -> Vec<Jump> {
        let mut jumps = Vec::new();
        self.each_jump(pegs, |jump| jumps.push(jump));
        jumps.sort_unstable();
        jumps
    }

    /// Calls `visit` with each legal jump of a position.
    #[inline(always)]
    pub(super) fn each_jump(self, pegs: Holes, visit: impl FnMut(Jump)) {
        self.each_line(pegs, pegs, self.holes - pegs, visit);
    }

    /// Calls `visit` with each jump from one of `starts`, over one of `middles`, to one of `ends`.
    #[inline(always)]
    pub(super) fn each_line(
        self,
        starts: Holes,
        middles: Holes,
        ends: Holes,
        mut visit: impl FnMut(Jump),
    ) {
        for &step in self.lattice.steps() {
            let onward = middles.0 & starts.0 << step & ends.0 >> step;
            let backward = middles.0 & starts.0 >> step & ends.0 << step;
            for Hole(middle) in Holes(onward).iter() {
                visit(Jump::unchecked(Hole(middle - step), Hole(middle + step)));
            }
            for Hole(middle) in Holes(backward).iter() {
                visit(Jump::unchecked(Hole(middle + step), Hole(middle - step)));
            }
        }
    }

    /// Every jump that the board has room for.
    pub(super) fn all_jumps(self) -> Vec<Jump> {
        let mut jumps = Vec::new();
        self.each_line(self.holes, self.holes, self.holes, |jump| jumps.push(jump));
        jumps
    }
}

impl Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.rows, self.cols)
    }
}
