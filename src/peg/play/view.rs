//! What a player is told about a pegboard.

use std::fmt::{Display, Write};

use itertools::Itertools;

use super::{Move, Solitaire};
use crate::game::{Outcome, Palette, Role, Stage, View, counted};
use crate::peg::{Goal, Lattice};

/// How many jumps fit on a line of a list.
const JUMPS_PER_LINE: usize = 7;

pub(super) fn view(game: &Solitaire, palette: Palette) -> View {
    let pegs = game.board.peg_holes();
    let changed = game.last_move.as_ref().map(Move::holes).unwrap_or_default();
    let role = |hole| match (changed.contains(hole), pegs.contains(hole)) {
        (true, _) => Role::Latest,
        (false, true) => Role::Piece,
        (false, false) => Role::Faint,
    };
    let mut drawing = game.board.draw(|hole| palette.style(role(hole)));
    if let Some(code) = game.setup.code {
        let _ = writeln!(
            drawing,
            "To deal this {} puzzle again, type peg puzzle {code}",
            code.difficulty()
        );
    }
    View {
        title: title(game),
        drawing,
        verdict: game.stage.outcome().map(|end| verdict(game, end)),
    }
}

fn title(game: &Solitaire) -> String {
    let board = &game.board;
    let jumps = match board.shape().lattice() {
        Lattice::Orthogonal => ", no diagonal jumps",
        Lattice::Diagonal if !board.shape().is_rectangle() => ", diagonal jumps",
        Lattice::Diagonal | Lattice::Triangular => "",
    };
    let goal = match (board.goal(), board.starting_hole()) {
        (Goal::Anywhere, _) => String::new(),
        (Goal::Hole(hole), _) | (Goal::Start, Some(hole)) => format!(", end at {hole}"),
        (Goal::Start, None) => ", end at start".into(),
    };
    let left = if matches!(game.stage, Stage::Opening { .. }) { "" } else { " left" };
    format!("Pegboard {}{jumps}{goal}: {}{left}", game.setup.name, counted(board.pegs(), "peg"))
}

fn verdict(game: &Solitaire, outcome: Outcome) -> String {
    let board = &game.board;
    match (outcome, board.starting_hole()) {
        (Outcome::Won, Some(start)) if board.peg_holes().contains(start) => {
            "You win, and your last peg is in the starting hole: a perfect game!".into()
        }
        (Outcome::Won, Some(start)) if board.goal() == Goal::Anywhere => {
            format!("You win! A perfect game would also end in the starting hole, {start}.")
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

pub(super) fn list_moves(game: &Solitaire) -> String {
    let jumps = game.board.legal_jumps();
    match game.stage {
        Stage::Opening { .. } => "Any peg can be removed: type its row and its column.".into(),
        Stage::Over(_) => "No jump is left.".into(),
        Stage::Underway => format!("{}:\n{}", counted(jumps.len(), "legal jump"), columns(&jumps)),
    }
}

/// An indented list of moves, several to a line.
pub(super) fn columns(moves: &[impl Display]) -> String {
    let line = |moves: &[_]| format!("  {}", moves.iter().format(",   "));
    moves.chunks(JUMPS_PER_LINE).map(line).join(",\n")
}
