//! Positions that are written on one line.

use itertools::Itertools;

use super::symbols::{EMPTIES, PEGS};
use crate::rules::peg::{Hole, Holes, Shape};
use crate::text::character;

/// In a position that is written by rows, what comes between them, and what stands for no hole.
const NEXT_ROW: char = '/';
const NO_HOLE: char = '-';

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
    /// It is written by rows, and this is the first whose holes are not where the board's are.
    #[error("row {0} of this position does not have the board's holes")]
    Row(usize),
}

impl Shape {
    /// The pegs of a position that is written as `X` or `O` for each hole, in reading order. It
    /// may have `/` between its rows, and then has `-` where there is no hole.
    pub fn read_position(self, line: &str) -> Result<Holes, BadPosition> {
        if line.contains([NEXT_ROW, NO_HOLE]) {
            self.check_rows(line)?;
            return self.read_position(&line.replace([NEXT_ROW, NO_HOLE], ""));
        }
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

    fn check_rows(self, line: &str) -> Result<(), BadPosition> {
        let rows = line.split_terminator(NEXT_ROW).pad_using(self.rows(), |_| "");
        for (row, symbols) in rows.enumerate() {
            let own = self.holes().iter().filter(|hole| hole.row() == row).map(Hole::col);
            own.eq(symbols.chars().positions(|it| it != NO_HOLE)).ok_or(BadPosition::Row(row))?;
        }
        Ok(())
    }

    /// Whether a symbol could be a part of a position.
    pub(crate) fn is_in_positions(symbol: char) -> bool {
        Self::has_peg(symbol).is_some() || [NEXT_ROW, NO_HOLE].contains(&symbol)
    }

    /// Whether a position's symbol stands for a peg, unless it is no such symbol.
    pub(crate) fn has_peg(symbol: char) -> Option<bool> {
        let symbol = symbol.to_ascii_uppercase();
        (PEGS.contains(symbol) || EMPTIES.contains(symbol) || symbol == '.')
            .then(|| PEGS.contains(symbol))
    }

    /// The line that [`Shape::read_position`] reads.
    pub fn write_position(self, pegs: Holes) -> String {
        self.holes().iter().map(|hole| symbol_at(hole, pegs)).collect()
    }

    /// The same by rows: `XXXX/XXXO/XXOX/XXXX`.
    pub fn write_rows(self, pegs: Holes) -> String {
        let symbol = |row, col| match Hole::new(row, col) {
            Some(hole) if self.holes().contains(hole) => symbol_at(hole, pegs),
            _ => NO_HOLE,
        };
        let row = |row| (0..self.cols()).map(move |col| symbol(row, col)).chain([NEXT_ROW]);
        let mut line: String = (0..self.rows()).flat_map(row).collect();
        line.pop();
        line
    }
}

fn symbol_at(hole: Hole, pegs: Holes) -> char {
    if pegs.contains(hole) { 'X' } else { 'O' }
}
