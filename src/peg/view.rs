//! What a player is told about a pegboard.

use super::{Hole, Pegboard, Slot};
use crate::game::{Game, Outcome, Palette, Role, Stage, View, counted};

/// How many jumps fit on a line of the `moves` list.
const JUMPS_PER_LINE: usize = 7;

pub(super) fn view(board: &Pegboard, palette: Palette) -> View {
    let stage = board.stage();
    let pegs = counted(board.pegs(), "peg");
    let left = if matches!(stage, Stage::Opening { .. }) { "" } else { " left" };
    let style = |row: usize, col: usize| {
        palette.style(if board.grid()[row][col] == Slot::Peg { Role::Piece } else { Role::Faint })
    };
    View {
        title: format!("Pegboard {}: {pegs}{left}", board.setup()),
        drawing: board.grid().drawing().styles(&style).to_string(),
        verdict: (stage.outcome().zip(board.starting_hole()))
            .map(|(outcome, start)| verdict(board, outcome, start)),
    }
}

fn verdict(board: &Pegboard, outcome: Outcome, start: Hole) -> String {
    match outcome {
        Outcome::Won if board.peg_holes().eq([start]) => {
            "You win, and your last peg is in the starting hole: a perfect game!".into()
        }
        Outcome::Won => {
            format!("You win! For a harder game, finish in the starting hole, {start}.")
        }
        Outcome::Stuck if !board.has_jumped() => {
            format!("No jump is possible after removing {start}, so this start is a dead end.")
        }
        Outcome::Stuck => {
            format!("Dead end: {} are left, and none can jump.", counted(board.pegs(), "peg"))
        }
    }
}

pub(super) fn list_moves(board: &Pegboard) -> String {
    let jumps: Vec<_> = board.legal_jumps().map(|jump| jump.to_string()).collect();
    match board.stage() {
        Stage::Opening { .. } => "Any peg can be removed: type its row and its column.".into(),
        Stage::Over(_) => "No jump is left.".into(),
        Stage::Underway => {
            let lines: Vec<_> =
                jumps.chunks(JUMPS_PER_LINE).map(|line| line.join(",   ")).collect();
            format!("{}:\n  {}", counted(jumps.len(), "legal jump"), lines.join(",\n  "))
        }
    }
}
