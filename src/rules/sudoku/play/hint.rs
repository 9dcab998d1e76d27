//! Hints, checks and solutions.

use super::mistake::Mistake;
use super::{Move, Sudoku};
use crate::rules::board::Palette;
use crate::rules::game::{Game, Hint, HintKind, History, undo_advice};
use crate::rules::sudoku::{Board, Pencil, Puzzle, Solver};
use crate::text::counted;

pub(super) fn hint(history: &History<Sudoku>, kind: HintKind) -> Hint<Move> {
    let board = &history.now().board;
    let solution = match Solver::PROMPT.solve(&board.puzzle()) {
        Ok(solution) => solution,
        // The puzzle was loaded while it could not be checked.
        Err(flaw) => return Hint::saying(format!("There is no help for this game: {flaw}.")),
    };
    if kind == HintKind::Solve {
        let solved = Board::new(&solution).map(|board| Sudoku::from(board).view());
        let drawing =
            solved.map_or(solution.line(), |view| view.drawing(Palette::Plain).to_string());
        return Hint::saying(format!("The solution:\n{}", drawing.trim_end()));
    }
    if let Some(mistake) = Mistake::first(board, &solution) {
        return Hint::saying(way_back(history, &solution, mistake, kind));
    }
    let deduction = match kind {
        HintKind::Check => None,
        _ => Pencil::of(board).next_deduction(&solution),
    };
    let Some(deduction) = deduction else {
        let left = counted(board.empty_squares(), "square");
        return Hint::saying(format!("So far, so good: nothing is wrong, with {left} to go."));
    };
    let action = Move::from(deduction.conclusion.clone());
    let text = match kind {
        HintKind::Step => format!("{deduction}\nType {action} or hint apply."),
        HintKind::Apply => deduction.to_string(),
        _ => format!("{} Type hint again for more.", deduction.nudge()),
    };
    Hint { text, plan: vec![action] }
}

/// A first hint says only that something is wrong, so that the player can look for it.
fn way_back(
    history: &History<Sudoku>,
    solution: &Puzzle,
    mistake: Mistake,
    kind: HintKind,
) -> String {
    let is_sound = |game: Sudoku| Mistake::first(&game.board, solution).is_none();
    let back = match history.earlier().position(is_sound) {
        Some(index) => format!("{}, to where everything was right.", undo_advice(index + 1)),
        None => "That was too long ago to undo, but restart will clear it.".into(),
    };
    let vague = mistake.vaguely();
    match kind {
        HintKind::Check => format!("{vague} {back}"),
        HintKind::Nudge => format!("{vague} {back} Or type hint again to see which."),
        _ => format!("{mistake} {back} Or mend just that square: {}.", mistake.remedy()),
    }
}
