//! Hints, checks and solutions.

use super::mistake::Mistake;
use super::{Move, Sudoku};
use crate::rules::board::{CellId, HintBoard, HintCells, Palette, Picture};
use crate::rules::game::{Game, Hint, HintKind, History, Offer, undo_advice};
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::{Conclusion, Deduction, Pencil, Puzzle, Solver, Technique};
use crate::text::counted;

pub(super) fn hint(history: &History<Sudoku>, kind: HintKind) -> Hint<Move> {
    let board = &history.now().board;
    let solution = match Solver::PROMPT.solve(&board.puzzle()) {
        Ok(solution) => solution,
        // The puzzle was loaded while it could not be checked.
        Err(flaw) => return Hint::saying(format!("There is no help for this game: {flaw}.")),
    };
    if kind == HintKind::Solve
        && let Some(solved) = history.now().solved().as_ref().map(Sudoku::view)
    {
        let text = format!("The solution:\n{}", solved.drawing(Palette::Plain));
        let pictures = vec![Picture::of_solution(&solved, &history.now().view())];
        return Hint { pictures, ..Hint::saying(text.trim_end()) };
    }
    if let Some(mistake) = Mistake::first(board, &solution) {
        let is_named = matches!(kind, HintKind::Step | HintKind::Apply);
        let cells = is_named.then(|| HintCells {
            targets: vec![mistake.place().into()],
            is_mistake: true,
            ..HintCells::default()
        });
        return Hint { cells, ..way_back(history, &solution, mistake, kind) };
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
            (format!("{deduction}\nType {action} or hint apply."), Some(answer(&deduction)))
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
    let lesson = Offer::new("How it works", format!("help {}", deduction.technique));
    let offers = match kind {
        HintKind::Step => vec![Offer::apply(), lesson],
        HintKind::Apply => Vec::new(),
        _ => vec![Offer::more(), lesson],
    };
    Hint { plan: vec![action], cells, offers, ..Hint::saying(text) }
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
        ..HintCells::default()
    }
}

/// The same, with any digit that it concludes.
pub(super) fn answer(deduction: &Deduction<'_>) -> HintCells {
    let writes = match deduction.conclusion {
        Conclusion::Mark(entry) => Some(entry.digit.symbol()),
        Conclusion::TurnOff(_) => None,
    };
    HintCells { writes, ..cells(deduction) }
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
) -> Hint<Move> {
    let is_sound = |game: Sudoku| Mistake::first(&game.board, solution).is_none();
    let steps = history.earlier().position(is_sound).map(|index| index + 1);
    let back = match steps {
        Some(steps) => format!("{}, to where everything was right.", undo_advice(steps)),
        None => "That was too long ago to undo, but restart will clear it.".into(),
    };
    let (vague, remedy) = (mistake.vaguely(), mistake.remedy());
    let (text, other_way) = match kind {
        HintKind::Check => (format!("{vague} {back}"), Some(Offer::more())),
        HintKind::Nudge => {
            (format!("{vague} {back} Or type hint again to see which."), Some(Offer::more()))
        }
        _ => (
            format!("{mistake} {back} Or mend just that square: {remedy}."),
            Some(Offer::new("Mend that square", remedy)),
        ),
    };
    let offers = other_way.into_iter().chain(steps.map(Offer::undo)).collect();
    Hint { offers, ..Hint::saying(text) }
}
