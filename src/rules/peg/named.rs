//! The boards that have names.

use super::{BadSize, Hole, Lattice, Shape};

/// Whether a board has a hole this many rows and columns from its center.
type Outline = fn(usize, usize) -> bool;

/// Each board's names, how far it reaches from its center, and its outline.
const CLASSICS: [(&[&str], usize, Outline); 4] = [
    (&["english"], 3, |down, across| down.min(across) <= 1),
    (&["european", "french"], 3, |down, across| down + across <= 4),
    (&["diamond"], 4, |down, across| down + across <= 4),
    (&["wiegleb", "german"], 4, |down, across| down.min(across) <= 1),
];

/// Why a name gives no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownBoard {
    /// It is no board's name.
    #[error("a board is RxC, english, european, diamond, wiegleb, or triangle4 to triangle10")]
    Name,
    /// It is a rectangle that is too large or too small.
    #[error(transparent)]
    Size(#[from] BadSize),
}

impl Shape {
    /// `RxC`, `english`, `european`, `diamond`, `wiegleb`, or `triangle4` to `triangle10`.
    pub fn named(name: &str) -> Result<Self, UnknownBoard> {
        let name = name.to_ascii_lowercase();
        let number = |digits: &str| {
            let is_numeral =
                !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit() || b == b'-');
            is_numeral.then(|| digits.parse().unwrap_or(usize::MAX))
        };
        if let Some(&(_, reach, outline)) = CLASSICS.iter().find(|c| c.0.contains(&name.as_str())) {
            let square = Self::rectangle(2 * reach + 1, 2 * reach + 1)?.holes().iter();
            let inside = |at: &Hole| outline(at.row().abs_diff(reach), at.col().abs_diff(reach));
            Ok(Self::new(square.filter(inside).collect(), Lattice::Orthogonal))
        } else if let Some(side @ 4..=Hole::MAX_SIDE) =
            name.strip_prefix("triangle").and_then(number)
        {
            Ok(Self::triangle(side)?)
        } else {
            let (rows, cols) = name.split_once('x').ok_or(UnknownBoard::Name)?;
            let (rows, cols) = number(rows).zip(number(cols)).ok_or(UnknownBoard::Name)?;
            Ok(Self::rectangle(rows, cols)?)
        }
    }

    /// A triangle, whose row R has columns 0 to R.
    pub fn triangle(side: usize) -> Result<Self, BadSize> {
        let square = Self::rectangle(side, side)?.holes().iter();
        Ok(Self::new(square.filter(|at| at.col() <= at.row()).collect(), Lattice::Triangular))
    }
}
