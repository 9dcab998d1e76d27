//! Finds the moves that put a sound board wrong.

use std::cell::LazyCell;

use super::mistake::Mistake;
use super::{Sudoku, hint};
use crate::rules::board::{Sketch, Tone};
use crate::rules::game::{JobContext, Judgement, Lesson, Played};
use crate::rules::sudoku::{Deduction, Pencil, Solver};

pub(super) fn review(moves: &[Played<Sudoku>], context: &dyn JobContext) -> Vec<Judgement> {
    let Some(puzzle) = moves.first().map(|first| first.before.board.puzzle()) else {
        return Vec::new();
    };
    let solution = Solver::PROMPT.solve(&puzzle).ok();
    let fingerprints = LazyCell::new(|| solution.as_ref().map(|it| puzzle.fingerprints(it)));
    let judge = |Played { before, after, .. }: &Played<Sudoku>| {
        if !context.should_continue() {
            return None;
        }
        let solution = solution.as_ref()?;
        Some(match Mistake::first(&after.board, solution) {
            None => Judgement::Sound,
            Some(_) if Mistake::first(&before.board, solution).is_some() => Judgement::Astray,
            Some(mistake) => {
                let available = Pencil::of(&before.board).next_deduction(solution)?;
                let fingerprint = fingerprints.as_ref()?[mistake.place()];
                Judgement::Mistake(Box::new(lesson(mistake, fingerprint, &available)))
            }
        })
    };
    moves.iter().map(|played| judge(played).unwrap_or(Judgement::Unknown)).collect()
}

fn lesson(mistake: Mistake, fingerprint: u64, available: &Deduction<'_>) -> Lesson {
    let symbol = match mistake {
        Mistake::Digit(entry) => Some(entry.digit.symbol()),
        Mistake::TurnedOff(_) => None,
    };
    Lesson {
        advice: format!("{mistake} A deduction was available.\n{available}"),
        cause: format!(
            "guessed or slipped where a sure step was at hand ({})",
            available.technique
        ),
        fingerprint,
        sketches: vec![Sketch { symbol, ..Sketch::along([mistake.place()], Tone::Bad) }],
        cells: hint::answer(available),
    }
}
