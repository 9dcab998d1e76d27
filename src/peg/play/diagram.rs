//! A pegboard as shapes.

use super::Solitaire;
use crate::game::{Diagram, Figure, Point, UNIT, point};
use crate::peg::{Hole, Lattice};

pub(super) fn diagram(game: &Solitaire) -> Diagram {
    let problem = game.board.problem();
    let (shape, holes) = (problem.shape, problem.shape.holes());
    let is_triangle = shape.lattice() == Lattice::Triangular;
    let place = |[across, down]: Point| match is_triangle {
        true => [across - down / 2, down * 13 / 15],
        false => [across, down],
    };
    let at = |hole: Hole| place(point(hole.row(), hole.col()));

    // A triangle's columns slant, so their labels go where they come out, at the bottom.
    let above = if is_triangle { point(shape.rows(), 0)[1] } else { -UNIT };
    let rows = (0..shape.rows()).map(|row| ([-UNIT * 7 / 6, point(row, 0)[1]], row));
    let columns = (0..shape.cols()).map(|col| ([point(0, col)[0], above], col));
    let labels = rows.chain(columns).map(|(at, text)| Figure::Label { at: place(at), text });

    let last = shape.rows() - 1;
    let corners = [point(0, 0), point(last, 0), point(last, last)].map(place);
    let wedge = is_triangle.then_some(Figure::Wedge { corners });
    let goal = problem.goal.iter().filter(|_| problem.goal != holes);
    let figures = (labels)
        .chain(wedge)
        .chain(holes.iter().filter(|_| !is_triangle).map(|hole| Figure::Tile { at: at(hole) }))
        .chain(holes.iter().map(|hole| Figure::Hole { at: at(hole) }))
        .chain(goal.map(|hole| Figure::Goal { at: at(hole) }))
        .chain(problem.pegs.iter().map(|hole| Figure::Peg { at: at(hole) }));
    let path = game.last_move.iter().flat_map(|action| &action.path).map(|&hole| at(hole));
    Diagram { figures: figures.collect(), path: path.collect() }
}
