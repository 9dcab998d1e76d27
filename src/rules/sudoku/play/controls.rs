//! Sudoku by keys and an on-screen pad.

use super::{Move, Sudoku};
use crate::rules::board::{CellId, Controls, Gesture, Pen};
use crate::rules::sudoku::{Cluster, Digit, Digits, Entry, Place, Square, Variant};

pub(super) fn controls(game: &Sudoku) -> Controls {
    let layout = game.board.layout();
    let clusters = match layout.variant() {
        Variant::Classic => "row, column and box",
        Variant::Diagonal => "row, column, box and long diagonal",
        Variant::Windoku => "row, column, box and shaded window",
        Variant::Jigsaw => "row, column and outlined region",
        Variant::Sixy => "row, column, wide box and tall box (shaded by turns)",
    };
    let rules = format!("Fill the board so that each {clusters} has every digit once.");
    if game.board.empty_squares() == 0 {
        return Controls { rules, ..Controls::default() };
    }
    let cells = |cluster: &Cluster| cluster.squares().iter().map(|&place| place.into()).collect();
    Controls {
        rules,
        task: "Choose a square, and then a digit.",
        symbols: Digits::all(layout.size()).iter().map(Digit::symbol).collect(),
        clusters: layout.clusters().iter().map(cells).collect(),
        ..Controls::default()
    }
}

pub(super) fn gesture(game: &Sudoku, gesture: Gesture) -> Option<Move> {
    let square = |cell: CellId| game.board.squares().get(cell.row.into(), cell.col.into());
    match gesture {
        Gesture::Write { cell, symbol, pen } => {
            let digit = Digits::all(game.board.size()).iter().find(|it| it.symbol() == symbol)?;
            Some(write(game, square(cell)?, digit, pen))
        }
        Gesture::Clear(cell) => {
            let square = square(cell)?;
            let action = game.clearing(square.place());
            let is_empty = square.state().value().is_none() && matches!(action, Move::Erase(_));
            (!is_empty).then_some(action)
        }
        Gesture::Tap(_) | Gesture::Drag { .. } => None,
    }
}

fn write(game: &Sudoku, square: &Square, digit: Digit, pen: Pen) -> Move {
    let (place, state) = (square.place(), square.state());
    let entry = Entry { place, digit };
    match pen {
        Pen::Fill if state.value() == Some(digit) => Move::Erase(place),
        Pen::Fill => Move::Mark(entry),
        Pen::Note if game.notes.at(&game.board, place).contains(digit) => {
            Move::Unnote(place, digit.into())
        }
        Pen::Note => Move::Note(place, digit.into()),
        Pen::RuleOut if state.deduced().contains(digit) => Move::On(vec![entry]),
        Pen::RuleOut => Move::Off(vec![entry]),
    }
}

/// The squares whose digit a move would clash with.
pub(super) fn obstacles(game: &Sudoku, action: &Move) -> Vec<CellId> {
    let (place, digits) = match action {
        Move::Note(place, digits) => (*place, *digits),
        Move::Mark(entry) => (entry.place, entry.digit.into()),
        Move::On(entries) if let [entry] = entries[..] => (entry.place, entry.digit.into()),
        _ => return Vec::new(),
    };
    let state = |place: Place| game.board.squares()[place].state();
    let clashes = |&peer: &Place| state(peer).value().is_some_and(|it| digits.contains(it));
    let peers = game.board.layout().peers(place).iter();
    peers.filter(|peer| !state(place).is_fixed() && clashes(peer)).map(CellId::from).collect()
}
