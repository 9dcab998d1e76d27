//! A position as shapes on a plane, for a page to draw without knowing any rules.

use serde::Serialize;

/// Across, then down. Neighboring holes or squares are [`UNIT`] apart.
pub type Point = [i16; 2];

/// The distance between neighboring holes or squares.
pub const UNIT: i16 = 60;

/// A position as shapes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    /// From the back to the front.
    pub figures: Vec<Figure>,
    /// Where the last move happened. With several points, a piece travelled along them.
    pub path: Vec<Point>,
}

/// One shape. What it is decides how it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each field is a place or a character")]
pub enum Figure {
    /// The board under a hole or a square.
    Tile { at: Point },
    /// The whole board under a triangle of holes.
    Wedge { corners: [Point; 3] },
    /// A tint on a square that is in an extra cluster.
    Tint { at: Point },
    /// A thin line.
    Rule { from: Point, to: Point },
    /// A thick line.
    Wall { from: Point, to: Point },
    /// The number of a row or a column.
    Label { at: Point, text: usize },
    /// A hole.
    Hole { at: Point },
    /// A ring round the hole where the game must end.
    Goal { at: Point },
    /// A peg.
    Peg { at: Point },
    /// A digit of the puzzle.
    Given { at: Point, text: char },
    /// A digit of the player's.
    Digit { at: Point, text: char },
    /// A pencil mark.
    Note { at: Point, text: char },
}

/// The center of the hole or square at a row and a column.
pub fn point(row: usize, col: usize) -> Point {
    [col as i16 * UNIT, row as i16 * UNIT]
}
