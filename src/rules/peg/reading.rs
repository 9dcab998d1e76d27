//! Reads boards that are drawn in text, and positions that are written on one line.

use std::str::FromStr;

use itertools::Itertools;

use super::{BadSize, Hole, Holes, Lattice, Pegboard, Shape, Slot};

/// Why a drawing is not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadDrawing {
    /// It has no rows.
    #[error("there is no board here; draw a row a line, with X for a peg and O for an empty hole")]
    Nothing,
    /// The line with this number is among the rows, and is not one.
    #[error(
        "line {0}: a row has only X for a peg, O for an empty hole, and a blank or - for no hole"
    )]
    Row(usize),
    /// The line with this number has dots, and nothing shows what they mean.
    #[error(
        "line {0}: a dot could be an empty hole or no hole; write O for one, or - for the other"
    )]
    Dots(usize),
    /// The line with this number names no jumps that the board could have.
    #[error("line {0}: the jumps are orthogonal or diagonal, and a triangle's cannot change")]
    Jumps(usize),
    /// It is too large.
    #[error(transparent)]
    Size(#[from] BadSize),
}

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
    #[error("hole {0} is neither X nor O")]
    Symbol(Hole),
}

impl Shape {
    /// The pegs of a position that is written as `X` or `O` for each hole, in reading order.
    pub fn read_position(self, line: &str) -> Result<Holes, BadPosition> {
        let found = line.chars().count();
        let expected = self.holes().len();
        if found != expected {
            return Err(BadPosition::Length { found, expected });
        }
        let peg = |(hole, symbol)| match symbol {
            'X' | 'x' => Some(Ok(hole)),
            'O' | 'o' | '0' | '.' => None,
            _ => Some(Err(BadPosition::Symbol(hole))),
        };
        self.holes().iter().zip(line.chars()).filter_map(peg).collect()
    }

    /// The line that [`Shape::read_position`] reads.
    pub fn write_position(self, pegs: Holes) -> String {
        self.holes().iter().map(|hole| if pegs.contains(hole) { 'X' } else { 'O' }).collect()
    }
}

/// A row's holes, each with how far along its line it is drawn.
type Row = Vec<(usize, Slot)>;

impl FromStr for Pegboard {
    type Err = BadDrawing;

    /// Reads what `Display` wrote, or bare rows with or without blanks between their holes. A line
    /// such as `jumps: diagonal` sets the jumps; otherwise only a rectangle has diagonal ones.
    fn from_str(text: &str) -> Result<Self, BadDrawing> {
        let mut rows = Vec::new();
        let mut jumps = None;
        let mut words = None;
        let mut dots = None;
        for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            let line = line.split('#').next().unwrap_or_default().to_ascii_uppercase();
            if let Some(lattice) = line.trim().strip_prefix("JUMPS") {
                let lattice = lattice.trim_matches([':', '=', ' ', '\t']).parse::<Lattice>();
                jumps = Some((number, lattice.ok()));
            } else if let Some(row) = read_row(&line).map_err(|()| BadDrawing::Row(number))? {
                if let Some(line) = words {
                    return Err(BadDrawing::Row(line));
                }
                dots = dots.or(line.contains('.').then_some(number));
                rows.push(row);
            } else if !rows.is_empty() && line.contains(char::is_alphabetic) {
                words = words.or(Some(number));
            }
        }
        // Beside an O, a dot can only be where there is no hole.
        let has_empty = rows.iter().flatten().any(|&(_, slot)| slot == Slot::Empty);
        if let Some(line) = dots
            && !has_empty
        {
            return Err(BadDrawing::Dots(line));
        }

        let (shape, pegs) = place(&rows)?;
        let shape = match jumps {
            Some((line, lattice)) => {
                lattice.and_then(|l| shape.with_lattice(l)).ok_or(BadDrawing::Jumps(line))?
            }
            None => shape,
        };
        Ok(Self::with_pegs(shape, pegs))
    }
}

/// `None` for a line that is plainly not a row, and an error for one that nearly is.
fn read_row(line: &str) -> Result<Option<Row>, ()> {
    let framed = line.trim_end().strip_suffix('|').and_then(|line| line.split_once('|'));
    let line = framed.map_or(line, |(_, inside)| inside);
    let symbols = if line.contains([',', ';', '\t']) {
        let cells = line.split([',', ';', '\t']).map(|cell| cell.trim_matches([' ', '"']));
        cells.map(|cell| if cell.is_empty() { " " } else { cell }).collect()
    } else {
        line.to_owned()
    };
    let slot = |(at, symbol)| match symbol {
        'X' => Some((at, Slot::Peg)),
        'O' => Some((at, Slot::Empty)),
        _ => None,
    };
    let row: Row = symbols.chars().enumerate().filter_map(slot).collect();
    let is_gap = |symbol: char| symbol.is_whitespace() || "-_.".contains(symbol);
    match symbols.chars().filter(|&symbol| !is_gap(symbol)).count() - row.len() {
        0 if framed.is_some() || !row.is_empty() => Ok(Some(row)),
        strays @ 1.. if strays <= row.len() => Err(()),
        _ => Ok(None),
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
