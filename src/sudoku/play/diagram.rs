//! A Sudoku as shapes.

use super::{Move, Sudoku, view};
use crate::game::{Diagram, Figure, Point, UNIT, point};
use crate::sudoku::{Digit, Place};

pub(super) fn diagram(game: &Sudoku) -> Diagram {
    let (layout, side) = (game.board.layout(), game.board.size().side());
    let at = |place: Place| point(place.row(), place.col());
    let places = || layout.places().iter().copied();

    let mut figures: Vec<_> = places().map(|place| Figure::Tile { at: at(place) }).collect();
    let flagged = places().filter(|&place| view::flag(layout, place).is_some());
    figures.extend(flagged.map(|place| Figure::Tint { at: at(place) }));

    // Each line is the top or the left side of a place, which may be just past the board.
    let room =
        |row: usize, col: usize| (row.max(col) < side).then(|| layout.room(Place::new(row, col)));
    let corner = |row, col| point(row, col).map(|center| center - UNIT / 2);
    let mut walls = Vec::new();
    for (line, step) in (0..=side).flat_map(|line| (0..side).map(move |step| (line, step))) {
        for (from, to, differs) in [
            (
                corner(line, step),
                corner(line, step + 1),
                room(line, step) != room(line.wrapping_sub(1), step),
            ),
            (
                corner(step, line),
                corner(step + 1, line),
                room(step, line) != room(step, line.wrapping_sub(1)),
            ),
        ] {
            if differs {
                walls.push(Figure::Wall { from, to })
            } else {
                figures.push(Figure::Rule { from, to })
            }
        }
    }
    figures.append(&mut walls);

    for index in 0..side {
        let [along, _] = point(0, index);
        let label = |at| Figure::Label { at, text: index + 1 };
        figures.extend([[along, -UNIT * 5 / 6], [-UNIT * 5 / 6, along]].map(label));
    }
    for square in game.board.squares().iter() {
        let (state, at) = (square.state(), at(square.place()));
        match state.value().map(Digit::symbol) {
            Some(text) if state.is_fixed() => figures.push(Figure::Given { at, text }),
            Some(text) => figures.push(Figure::Digit { at, text }),
            None if game.shows_marks() => {
                figures.extend(state.possibilities().iter().map(|digit| note(at, digit, side)));
            }
            None => {}
        }
    }
    let path = match &game.last_move {
        Some(Move::Mark(entry)) => vec![at(entry.place)],
        Some(Move::Erase(place)) => vec![at(*place)],
        Some(Move::Off(entries) | Move::On(entries)) => {
            entries.iter().take(1).map(|e| at(e.place)).collect()
        }
        None => Vec::new(),
    };
    Diagram { figures, path }
}

/// Each digit's mark has its own place in a small grid within the square.
fn note([across, down]: Point, digit: Digit, side: usize) -> Figure {
    let (per_row, index) = (if side > 9 { 4 } else { 3 }, digit.index() as i16);
    let offset = |nth: i16| (2 * nth + 1 - per_row) * (UNIT - 6) / (2 * per_row);
    Figure::Note {
        at: [across + offset(index % per_row), down + offset(index / per_row)],
        text: digit.symbol(),
    }
}
