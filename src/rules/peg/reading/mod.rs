//! Reads boards that are drawn in text.
//!
//! It finds the [`rows`] among the titles, labels and borders, works out what their [`symbols`]
//! mean, and puts each hole in its place. A line that might be a row is never passed over in
//! silence.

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
    /// Its rows grow or shrink by one hole each, and it is not drawn as a triangle is.
    #[error(
        "this may be a triangle; if it is, draw it with its point up and its rows centered, and \
         if not, add a line such as  jumps: orthogonal"
    )]
    Triangle,
    /// It is too large.
    #[error("{0}, and a file has one board")]
    Size(BadSize),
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
        let rows = rows.collect_vec();
        let is_own_drawing = drawn.iter().all(|row| row.is_framed);
        let (shape, pegs) = place(&rows, legend.jumps.is_some(), is_own_drawing)?;
        let shape = match legend.jumps {
            Some((line, lattice)) => {
                lattice.and_then(|it| shape.with_lattice(it)).ok_or(BadDrawing::Jumps(line))?
            }
            None => shape,
        };
        Ok(Self::with_pegs(shape, pegs))
    }
}

/// Turns places along the lines into columns. A drawing that `has_jumps` has said what it is.
fn place(
    rows: &[Row],
    has_jumps: bool,
    is_own_drawing: bool,
) -> Result<(Shape, Holes), BadDrawing> {
    let offsets = || rows.iter().flatten().map(|&(at, _)| at);
    let (left, right) = offsets().minmax().into_option().ok_or(BadDrawing::Nothing)?;
    let half_step = (right - left) / (2 * rows.len().saturating_sub(1)).max(1);
    let is_centered = |(row, holes): (usize, &Row)| {
        let first = rows.len() - 1 - row;
        holes
            .iter()
            .map(|&(at, _)| at)
            .eq((0..=row).map(|col| left + half_step * (first + 2 * col)))
    };
    let is_triangle = rows.len() > 1 && rows.iter().enumerate().all(is_centered);
    let lengths = || rows.iter().map(Vec::len);
    let is_staircase = lengths().eq(1..=rows.len()) || lengths().rev().eq(1..=rows.len());
    if is_staircase && rows.len() > 3 && !is_triangle && !has_jumps && !is_own_drawing {
        return Err(BadDrawing::Triangle);
    }
    // Holes that are all far apart are spaced out, unless the drawing is gridhall's own.
    let widest = if is_own_drawing { 2 } else { 4 };
    let spacing = (1..=widest).rfind(|step| offsets().map(|at| at % step).all_equal()).unwrap_or(1);

    let mut holes = Holes::NONE;
    let mut pegs = Holes::NONE;
    for (row, slots) in rows.iter().enumerate() {
        for (nth, &(at, slot)) in slots.iter().enumerate() {
            let col = if is_triangle { nth } else { (at - left) / spacing };
            let hole = Hole::new(row, col).ok_or(BadDrawing::Size(BadSize))?;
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
