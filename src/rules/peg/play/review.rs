//! Finds the jumps that lost a game.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::outlook::Outlook;
use super::{Move, Solitaire};
use crate::rules::board::{HintCells, Sketch, Tone};
use crate::rules::game::{
    Game, JobContext, Judgement, Lesson, Outcome, Played, SearchDepth, Stage,
};
use crate::rules::peg::symmetry::Symmetry;
use crate::rules::peg::{Loss, Problem};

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
                        Judgement::Mistake(Box::new(lesson(before, action, &plan[0], after)))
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

fn lesson(before: &Solitaire, made: &Move, better: &Move, after: &Solitaire) -> Lesson {
    let loss = after.board.problem().loss();
    let why = loss.map_or_default(|it| format!("\nWhy it is lost: {it}"));
    let cause = match loss {
        _ if before.board.is_full() => "took out a first peg that leaves no win",
        Some(Loss::Stranded(_)) => "stranded a peg",
        Some(Loss::OutOfStep) => "gave up the last peg that could reach the goal",
        _ => "made a jump that loses, though no peg was stranded yet",
    };
    let turned = |turn: &Symmetry| [before, after].map(|it| turn.apply(it.board.peg_holes()));
    let least_image = Symmetry::of(before.board.shape()).iter().map(turned).min();
    let sketch = |action: &Move, tone| Sketch::along(action.path().iter().copied(), tone);
    Lesson {
        advice: format!(
            "The game could be won before this move, and not after it. {better} would have kept \
             a win.{why}"
        ),
        cause: cause.into(),
        fingerprint: FixedState::default().hash_one(least_image),
        sketches: vec![sketch(made, Tone::Bad), sketch(better, Tone::Good)],
        cells: HintCells::default(),
    }
}
