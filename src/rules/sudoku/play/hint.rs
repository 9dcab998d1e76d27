//! Hints, checks and solutions.

use super::mistake::Mistake;
use super::{Move, Sudoku};
use crate::rules::board::{CellId, HintBoard, HintCells, Palette};
use crate::rules::game::{Game, Hint, HintKind, History, undo_advice};
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::{Board, Deduction, Pencil, Puzzle, Solver, Technique};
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
        let is_named = matches!(kind, HintKind::Step | HintKind::Apply);
        let cells = is_named.then(|| HintCells {
            clues: Vec::new(),
            targets: vec![mistake.place().into()],
            show: None,
        });
        return Hint { cells, ..Hint::saying(way_back(history, &solution, mistake, kind)) };
    }
    let pencil = Pencil::of(board);
    let deduction = match kind {
        HintKind::Check => None,
        _ => pencil.next_deduction(&solution),
    };
    let Some(deduction) = deduction else {
        let left = counted(board.empty_squares(), "square");
        return Hint::saying(format!("So far, so good: nothing is wrong, with {left} to go."));
    };
    let action = Move::from(deduction.conclusion.clone());
    let (text, cells) = match kind {
        HintKind::Step => {
            (format!("{deduction}\nType {action} or hint apply."), Some(cells(&deduction)))
        }
        HintKind::Apply => (deduction.to_string(), None),
        _ => {
            let more = format!(
                "Type hint again for more, or help {} for how it works.",
                deduction.technique
            );
            let clues = ids(deduction.nudged_squares(&pencil));
            let cells = HintCells { clues, targets: Vec::new(), ..cells(&deduction) };
            (format!("{}\n{more}", deduction.nudge()), Some(cells))
        }
    };
    Hint { text, plan: vec![action], cells }
}

/// The squares that a deduction reasons from, and those that it changes.
pub(super) fn cells(deduction: &Deduction<'_>) -> HintCells {
    let targets = deduction.conclusion.squares();
    let needs_no_marks =
        matches!(deduction.technique, Technique::LastSquare | Technique::HiddenSingle);
    HintCells {
        clues: ids(deduction.grounds - targets),
        targets: ids(targets),
        show: Some(if needs_no_marks { HintBoard::Board } else { HintBoard::Marks }),
    }
}

fn ids(places: Places) -> Vec<CellId> {
    places.iter().map(CellId::from).collect()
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
