//! Finds the moves that put a sound board wrong.

use super::mistake::Mistake;
use super::{Sudoku, hint};
use crate::rules::board::{Sketch, Tone};
use crate::rules::game::{JobContext, Judgement, Lesson, Played};
use crate::rules::sudoku::{Deduction, Pencil, Solver};

pub(super) fn review(moves: &[Played<Sudoku>], context: &dyn JobContext) -> Vec<Judgement> {
    let solution =
        moves.first().and_then(|first| Solver::PROMPT.solve(&first.before.board.puzzle()).ok());
    let judge = |Played { before, after, .. }: &Played<Sudoku>| {
        if !context.should_continue() {
            return None;
        }
        let solution = solution.as_ref()?;
        let [earlier, mistake] = [before, after].map(|game| Mistake::first(&game.board, solution));
        Some(match (earlier, mistake) {
            (_, None) => Judgement::Sound,
            (Some(_), Some(_)) => Judgement::Astray,
            (None, Some(mistake)) => {
                let available = Pencil::of(&before.board).next_deduction(solution)?;
                Judgement::Mistake(Box::new(lesson(mistake, &available)))
            }
        })
    };
    moves.iter().map(|played| judge(played).unwrap_or(Judgement::Unknown)).collect()
}

fn lesson(mistake: Mistake, available: &Deduction<'_>) -> Lesson {
    let symbol = match mistake {
        Mistake::Digit(entry) => Some(entry.digit.symbol()),
        Mistake::TurnedOff(_) => None,
    };
    Lesson {
        advice: format!("{mistake} A deduction was available.\n{available}"),
        sketches: vec![Sketch { symbol, ..Sketch::along([mistake.place()], Tone::Bad) }],
        cells: hint::answer(available),
    }
}
