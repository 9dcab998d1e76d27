//! Draws a [`BoardView`] as shapes on a plane, for the page's script to show.

use itertools::iproduct;
use serde::Serialize;

use crate::rules::board::{BoardView, Cell, CellId, Geometry, Highlight, Role};

/// Across, then down.
pub(super) type Point = [i16; 2];

/// The distance between neighboring holes or squares. The script has the same number.
const UNIT: i16 = 60;

/// One shape. Its kind decides how it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Figure {
    /// The board under a hole or a square.
    Tile {
        at: Point,
    },
    /// The whole board under a triangle of holes.
    Wedge {
        corners: [Point; 3],
    },
    /// A tint on a square that is in an extra cluster.
    Tint {
        at: Point,
    },
    /// A tint on a square that a hint reasons from.
    Clue {
        at: Point,
    },
    /// A tint on a square that a hint would change.
    Target {
        at: Point,
    },
    /// A thin line.
    Rule {
        from: Point,
        to: Point,
    },
    /// A thick line.
    Wall {
        from: Point,
        to: Point,
    },
    /// The number of a row or a column.
    Label {
        at: Point,
        text: usize,
    },
    Hole {
        at: Point,
    },
    /// A ring round the hole where the game must end.
    Goal {
        at: Point,
    },
    Peg {
        at: Point,
    },
    /// A digit of the puzzle.
    Given {
        at: Point,
        text: char,
    },
    /// A digit of the player's.
    Digit {
        at: Point,
        text: char,
    },
    /// A pencil mark.
    Note {
        at: Point,
        text: char,
    },
}

/// The board's shapes, from the back to the front.
pub(super) fn figures(board: &BoardView) -> Vec<Figure> {
    let mut figures = background(board);
    figures.extend(labels(board));
    for cell in board.cells.iter() {
        add_contents(board, cell, &mut figures);
    }
    figures
}

/// The center of a cell.
pub(super) fn center(board: &BoardView, id: CellId) -> Point {
    laid_out(board, point(id.row.into(), id.col.into()))
}

/// Where a row and a column meet, if they are at right angles.
fn point(row: usize, col: usize) -> Point {
    [col as i16 * UNIT, row as i16 * UNIT]
}

/// Slants a triangle's columns, so that each hole is as far from all of its six neighbors.
fn laid_out(board: &BoardView, [across, down]: Point) -> Point {
    match board.geometry {
        Geometry::Triangle => [across - down / 2, down * 13 / 15],
        Geometry::Squares | Geometry::Holes => [across, down],
    }
}

fn background(board: &BoardView) -> Vec<Figure> {
    let tiles = board.cells.iter().map(|cell| Figure::Tile { at: center(board, cell.id) });
    match board.geometry {
        Geometry::Holes => tiles.collect(),
        Geometry::Triangle => {
            let last = board.cells.rows() - 1;
            let corners = [point(0, 0), point(last, 0), point(last, last)];
            vec![Figure::Wedge { corners: corners.map(|corner| laid_out(board, corner)) }]
        }
        Geometry::Squares => {
            let badged = board.cells.iter().filter(|cell| cell.badge.is_some());
            let tints = badged.map(|cell| Figure::Tint { at: center(board, cell.id) });
            let hinted = board.cells.iter().filter_map(|cell| match cell.highlight? {
                Highlight::HintClue => Some(Figure::Clue { at: center(board, cell.id) }),
                Highlight::HintTarget => Some(Figure::Target { at: center(board, cell.id) }),
                Highlight::LastMove | Highlight::Sought => None,
            });
            tiles.chain(tints).chain(hinted).chain(gridlines(board)).collect()
        }
    }
}

/// The lines between squares, with the walls in front.
fn gridlines(board: &BoardView) -> Vec<Figure> {
    let (rows, cols) = (board.cells.rows(), board.cells.cols());
    let region = |row, col| board.cells.get(row, col).map(|cell| cell.region);
    let corner = |row, col| point(row, col).map(|center| center - UNIT / 2);
    let line = |from, to, is_wall| {
        if is_wall { Figure::Wall { from, to } } else { Figure::Rule { from, to } }
    };
    // Each line is the top or the left side of a place, which may be just past the board.
    let tops = iproduct!(0..=rows, 0..cols).map(|(row, col)| {
        let is_wall = region(row, col) != region(row.wrapping_sub(1), col);
        line(corner(row, col), corner(row, col + 1), is_wall)
    });
    let sides = iproduct!(0..rows, 0..=cols).map(|(row, col)| {
        let is_wall = region(row, col) != region(row, col.wrapping_sub(1));
        line(corner(row, col), corner(row + 1, col), is_wall)
    });
    let mut lines: Vec<_> = tops.chain(sides).collect();
    lines.sort_by_key(|line| matches!(line, Figure::Wall { .. }));
    lines
}

fn labels(board: &BoardView) -> impl Iterator<Item = Figure> {
    let (rows, cols) = (board.cells.rows(), board.cells.cols());
    let (rows_at, columns_at) = match board.geometry {
        Geometry::Squares => (-UNIT * 5 / 6, -UNIT * 5 / 6),
        Geometry::Holes => (-UNIT * 7 / 6, -UNIT),
        // A triangle's columns slant, so their labels go where they come out, at the bottom.
        Geometry::Triangle => (-UNIT * 7 / 6, rows as i16 * UNIT),
    };
    let label =
        move |at, index| Figure::Label { at: laid_out(board, at), text: board.first_label + index };
    let rows = (0..rows).map(move |row| label([rows_at, row as i16 * UNIT], row));
    rows.chain((0..cols).map(move |col| label([col as i16 * UNIT, columns_at], col)))
}

fn add_contents(board: &BoardView, cell: &Cell, figures: &mut Vec<Figure>) {
    let at = center(board, cell.id);
    match cell.role {
        Role::Hole | Role::Peg => {
            figures.push(Figure::Hole { at });
            if cell.is_goal {
                figures.push(Figure::Goal { at });
            }
            if cell.role == Role::Peg {
                figures.push(Figure::Peg { at });
            }
        }
        Role::Given => figures.push(Figure::Given { at, text: cell.symbol }),
        Role::Entered => figures.push(Figure::Digit { at, text: cell.symbol }),
        Role::Blank => {
            let marks =
                if board.shows_marks && cell.notes.is_empty() { cell.marks } else { cell.notes };
            figures.extend(marks.iter().map(|(index, text)| note(board, at, index, text)));
        }
    }
}

/// Each mark has its own place in a small grid within the square.
fn note(board: &BoardView, [across, down]: Point, index: usize, text: char) -> Figure {
    let per_row = if board.cells.cols() > 9 { 4 } else { 3 };
    let offset = |nth: i16| (2 * nth + 1 - per_row) * (UNIT - 6) / (2 * per_row);
    let index = index as i16;
    Figure::Note { at: [across + offset(index % per_row), down + offset(index / per_row)], text }
}
