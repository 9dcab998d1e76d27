//! Pegs by tap and drag.

use super::{Move, Solitaire, guide};
use crate::rules::board::{CellId, Controls, Gesture};
use crate::rules::game::{Game, Stage};

pub(super) fn controls(game: &Solitaire) -> Controls {
    let board = &game.board;
    let problem = board.problem();
    let goal = if problem.goal == problem.shape.holes() { "" } else { ", in the ringed hole" };
    let rules = format!(
        "Jump a peg over its neighbor into an empty hole: {}. The jumped peg is removed. Leave \
         just one peg{goal}.",
        guide::ways(board.shape())
    );
    let controls = Controls { rules, ..Controls::default() };
    match game.stage() {
        Stage::Opening { .. } => Controls {
            task: "Choose a peg to remove.",
            taps: board.peg_holes().iter().map(CellId::from).collect(),
            ..controls
        },
        Stage::Underway => Controls {
            task: "Drag a peg to a hole, or choose the peg and then the hole.",
            drags: (board.legal_jumps().iter())
                .map(|jump| [jump.start().into(), jump.end().into()])
                .collect(),
            ..controls
        },
        Stage::Over(_) => controls,
    }
}

pub(super) fn gesture(game: &Solitaire, gesture: Gesture) -> Option<Move> {
    let hole = |cell: CellId| game.board.hole(cell.row.into(), cell.col.into()).ok();
    match (game.stage(), gesture) {
        (Stage::Opening { .. }, Gesture::Tap(cell)) => Some(Move::FirstPeg(hole(cell)?)),
        (Stage::Underway, Gesture::Drag { from, to }) => Some(Move::Jump([hole(from)?, hole(to)?])),
        _ => None,
    }
}
