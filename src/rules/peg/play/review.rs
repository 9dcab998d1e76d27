//! Finds the jumps that lost a game.

use foldhash::HashMap;

use super::outlook::{Outlook, SearchDepth};
use super::{Move, Solitaire};
use crate::rules::board::{HintCells, Sketch, Tone};
use crate::rules::game::{Game, JobContext, Judgement, Lesson, Outcome, Played, Stage};
use crate::rules::peg::Problem;

/// Works from the last move back, because later positions are easier, and because a move that
/// leaves a win shows that the position before it had one.
pub(super) fn review(moves: &[Played<Solitaire>], context: &dyn JobContext) -> Vec<Judgement> {
    let mut known: HashMap<Problem, Outlook> = HashMap::default();
    let mut search = SearchDepth::Full;
    let mut judgements: Vec<_> = (moves.iter().rev())
        .map(|Played { before, action, after }| {
            let mut outlook = |game: &Solitaire| match game.stage() {
                Stage::Over(Outcome::Won) => Outlook::Winnable(Vec::new()),
                _ => (known.entry(game.board.problem()))
                    .or_insert_with(|| game.outlook(search, context))
                    .clone(),
            };
            let judgement = match outlook(after) {
                Outlook::Winnable(_) => Judgement::Sound,
                Outlook::Unknown => Judgement::Unknown,
                Outlook::Lost => match outlook(before) {
                    Outlook::Winnable(plan) => {
                        Judgement::Mistake(Box::new(lesson(action, &plan[0], after)))
                    }
                    Outlook::Lost | Outlook::Unknown => Judgement::Astray,
                },
            };
            match judgement {
                Judgement::Sound => {
                    known.insert(before.board.problem(), Outlook::Winnable(vec![action.clone()]));
                }
                // Earlier positions are larger still, and would each spend the whole budget.
                Judgement::Unknown => search = SearchDepth::Glance,
                Judgement::Mistake(_) | Judgement::Astray => {}
            }
            judgement
        })
        .collect();
    judgements.reverse();
    judgements
}

fn lesson(made: &Move, better: &Move, after: &Solitaire) -> Lesson {
    let why = after.board.problem().loss().map_or_default(|it| format!("\nWhy it is lost: {it}"));
    let sketch = |action: &Move, tone| Sketch::along(action.path().iter().copied(), tone);
    Lesson {
        advice: format!(
            "The game could be won before this move, and not after it. {better} would have kept \
             a win.{why}"
        ),
        sketches: vec![sketch(made, Tone::Bad), sketch(better, Tone::Good)],
        cells: HintCells::default(),
    }
}
