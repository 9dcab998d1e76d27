//! Reads boards that are drawn in text.
//!
//! It finds the [`rows`] among the titles, labels and borders, works out what their [`symbols`] mean,
//! and puts each hole in its place. A line that might be a row is never passed over in silence.

mod legend;
mod position;
mod rows;
mod symbols;

use std::str::FromStr;

use itertools::Itertools;

pub use position::BadPosition;

use super::{BadSize, Hole, Holes, Lattice, Pegboard, Shape, Slot};
use crate::text::character;
use legend::Legend;

/// Why a drawing is not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadDrawing {
    /// It has no rows.
    #[error("there is no board here; draw a row a line, with X for a peg and O for an empty hole")]
    Nothing,
    /// The line with this number is among the rows or looks like one, and has this in it.
    #[error(
        "line {0}: a row has only X for a peg, O for an empty hole, and a blank or - for no hole, but \
         this has {symbol}; put # before a comment, or name a symbol on a line such as  peg: P",
        symbol = character(*.1)
    )]
    Row(usize, char),
    /// Nothing shows what this symbol means. It is first used on the line with this number.
    #[error(
        "line {0}: {symbol} could be a peg, an empty hole or no hole; write X, O and - for those, or \
         say which on a line of its own:  peg: {1}  or  empty: {1}  or  none: {1}",
        symbol = character(*.1)
    )]
    Ambiguous(usize, char),
    /// The line with this number names no jumps that the board could have.
    #[error("line {0}: the jumps are orthogonal or diagonal, and a triangle's cannot change")]
    Jumps(usize),
    /// It is too large.
    #[error(transparent)]
    Size(#[from] BadSize),
}

/// A row's holes, each with how far along its line it is drawn.
type Row = Vec<(usize, Slot)>;

impl FromStr for Pegboard {
    type Err = BadDrawing;

    /// Reads what `Display` wrote, or bare rows with or without blanks between their holes. A line
    /// such as `jumps: diagonal` sets the jumps; otherwise only a rectangle has diagonal ones.
    fn from_str(text: &str) -> Result<Self, BadDrawing> {
        let text = text.replace("\r\n", "\n").to_ascii_uppercase();
        let mut legend = Legend::default();
        let lines = (1..).zip(text.split(['\n', '\r']));
        let lines = lines.filter(|&(number, line)| !legend.take(number, line)).collect_vec();

        let drawn = rows::find(&lines, &legend)?;
        let meanings = symbols::meanings(&drawn, &legend)?;
        let rows = drawn.iter().filter_map(|row| {
            let slots =
                row.symbols().filter_map(|(at, symbol)| Some((at, *meanings.get(&symbol)?)));
            let holes: Row = slots.filter(|&(_, slot)| slot != Slot::Missing).collect();
            (row.is_framed || !holes.is_empty()).then_some(holes)
        });
        let (shape, pegs) = place(&rows.collect_vec())?;
        let shape = match legend.jumps {
            Some((line, lattice)) => {
                lattice.and_then(|it| shape.with_lattice(it)).ok_or(BadDrawing::Jumps(line))?
            }
            None => shape,
        };
        Ok(Self::with_pegs(shape, pegs))
    }
}

/// Turns places along the lines into columns.
fn place(rows: &[Row]) -> Result<(Shape, Holes), BadDrawing> {
    let offsets = || rows.iter().flatten().map(|&(at, _)| at);
    let left = offsets().min().ok_or(BadDrawing::Nothing)?;
    let is_centered = |(row, holes): (usize, &Row)| {
        let first = left + rows.len() - 1 - row;
        holes.iter().map(|&(at, _)| at).eq((0..=row).map(|col| first + 2 * col))
    };
    let is_triangle = rows.len() > 1 && rows.iter().enumerate().all(is_centered);
    let spacing = if offsets().map(|at| at % 2).all_equal() { 2 } else { 1 };

    let mut holes = Holes::NONE;
    let mut pegs = Holes::NONE;
    for (row, slots) in rows.iter().enumerate() {
        for (nth, &(at, slot)) in slots.iter().enumerate() {
            let col = if is_triangle { nth } else { (at - left) / spacing };
            let hole = Hole::new(row, col).ok_or(BadSize)?;
            holes = holes | hole;
            if slot == Slot::Peg {
                pegs = pegs | hole;
            }
        }
    }
    let shape =
        Shape::new(holes, if is_triangle { Lattice::Triangular } else { Lattice::Orthogonal });
    Ok((Shape::new(holes, shape.usual_lattice()), pegs))
}
