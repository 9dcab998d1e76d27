//! What a player is told about a pegboard.

use itertools::Itertools;

use super::{Move, Solitaire};
use crate::rules::board::{BoardView, Cell, Highlight};
use crate::rules::game::{Game, Outcome, Shown, Stage};
use crate::rules::peg::{Goal, Lattice};
use crate::text::{append, counted};

pub(super) fn view(game: &Solitaire) -> BoardView {
    let problem = game.board.problem();
    let has_goal = problem.goal != problem.shape.holes();
    let changed = game.last_move.as_ref().map(Move::holes).unwrap_or_default();
    let cells = problem.shape.view(|hole| Cell {
        highlight: changed.contains(hole).then_some(Highlight::LastMove),
        is_goal: has_goal && problem.goal.contains(hole),
        ..game.board.cell(hole)
    });
    let path = game.last_move.as_ref().map_or(&[][..], Move::path);
    let code = game.setup.code.map(|code| {
        format!("To deal this {} puzzle again, type peg puzzle {code}", code.difficulty())
    });
    let slant = (problem.shape.lattice() == Lattice::Triangular)
        .then(|| "Columns slant like /, so each row begins with column 0.".into());
    BoardView {
        title: title(game),
        path: path.iter().map(|&hole| hole.into()).collect(),
        legend: code.into_iter().chain(slant).collect(),
        verdict: game.stage().outcome().map(|outcome| verdict(game, outcome)),
        ..cells
    }
}

/// Every reply has one, so it is put together in one allocation.
fn title(game: &Solitaire) -> String {
    const USUAL_LENGTH: usize = 96;
    let board = &game.board;
    let mut title = String::with_capacity(USUAL_LENGTH);
    title.extend(["Pegboard ", &game.setup.name]);
    if let Some(figure) = game.setup.figure() {
        title.extend([" ", figure]);
    }
    title += match board.shape().lattice() {
        Lattice::Orthogonal => ", no diagonal jumps",
        Lattice::Diagonal if !board.shape().is_rectangle() => ", diagonal jumps",
        Lattice::Diagonal | Lattice::Triangular => "",
    };
    match (board.goal(), board.starting_hole()) {
        (Goal::Anywhere, _) => {}
        (Goal::Hole(hole), _) | (Goal::Start, Some(hole)) => {
            append(&mut title, format_args!(", end at {hole}"));
        }
        (Goal::Start, None) => title += ", end at start",
    }
    title += ": ";
    append(&mut title, counted(board.pegs(), "peg"));
    if !board.is_full() {
        title += " left";
    }
    title
}

fn verdict(game: &Solitaire, outcome: Outcome) -> String {
    let board = &game.board;
    match (outcome, board.starting_hole()) {
        (Outcome::Won, Some(start)) if board.peg_holes().contains(start) => {
            "You win, and your last peg is in the starting hole: a perfect game!".into()
        }
        (Outcome::Won, _) => "You win!".into(),
        (Outcome::Stuck, Some(start)) if !game.has_jumped() => {
            format!("No jump is possible after removing {start}, so this start is a dead end.")
        }
        (Outcome::Stuck, _) if board.pegs() == 1 => {
            format!(
                "So close: one peg is left, but it had to end at {}.",
                board.problem().goal.iter().format("")
            )
        }
        (Outcome::Stuck, _) => {
            format!("Dead end: {} are left, and none can jump.", counted(board.pegs(), "peg"))
        }
    }
}

/// The answer to `moves`.
pub(super) fn list_jumps(game: &Solitaire) -> Shown {
    match game.stage() {
        Stage::Opening { .. } => {
            Shown::Words("Any peg can be removed: type its row and its column.".into())
        }
        Stage::Over(_) => Shown::Words("No jump is left.".into()),
        Stage::Underway => {
            let moves = game.board.legal_jumps().iter().map(ToString::to_string).collect_vec();
            Shown::Moves { heading: format!("{}:", counted(moves.len(), "legal jump")), moves }
        }
    }
}
