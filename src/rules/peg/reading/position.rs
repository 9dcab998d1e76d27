//! Positions that are written on one line.

use super::symbols::{EMPTIES, PEGS};
use crate::rules::peg::{Hole, Holes, Shape};
use crate::text::character;

/// Why a line is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPosition {
    /// It has the wrong length.
    #[error("the board has {expected} holes, and this position has {found}")]
    Length {
        /// The line's characters.
        found: usize,
        /// The board's holes.
        expected: usize,
    },
    /// What it has for this hole is neither a peg nor empty.
    #[error("hole {0} is neither X nor O: it has {symbol}", symbol = character(*.1))]
    Symbol(Hole, char),
}

impl Shape {
    /// The pegs of a position that is written as `X` or `O` for each hole, in reading order.
    pub fn read_position(self, line: &str) -> Result<Holes, BadPosition> {
        let found = line.chars().count();
        let expected = self.holes().len();
        if found != expected {
            return Err(BadPosition::Length { found, expected });
        }
        let peg = |(hole, symbol)| match Self::has_peg(symbol) {
            Some(has_peg) => has_peg.then_some(Ok(hole)),
            None => Some(Err(BadPosition::Symbol(hole, symbol))),
        };
        self.holes().iter().zip(line.chars()).filter_map(peg).collect()
    }

    /// Whether a position's symbol stands for a peg, unless it is no such symbol.
    pub(crate) fn has_peg(symbol: char) -> Option<bool> {
        let symbol = symbol.to_ascii_uppercase();
        (PEGS.contains(symbol) || EMPTIES.contains(symbol) || symbol == '.')
            .then(|| PEGS.contains(symbol))
    }

    /// The line that [`Shape::read_position`] reads.
    pub fn write_position(self, pegs: Holes) -> String {
        self.holes().iter().map(|hole| if pegs.contains(hole) { 'X' } else { 'O' }).collect()
    }
}
