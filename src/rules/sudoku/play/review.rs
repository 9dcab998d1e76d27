//! Finds the moves that put a sound board wrong.

use super::Sudoku;
use super::mistake::Mistake;
use crate::rules::game::{JobContext, Judgement, Played};
use crate::rules::sudoku::{Pencil, Solver};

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
                Judgement::Mistake(format!("{mistake} A deduction was available.\n{available}"))
            }
        })
    };
    moves.iter().map(|played| judge(played).unwrap_or(Judgement::Unknown)).collect()
}
