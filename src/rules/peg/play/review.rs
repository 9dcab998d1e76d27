//! Finds the jumps that lost a game.

use foldhash::HashMap;

use super::Solitaire;
use super::outlook::{Outlook, SearchDepth};
use crate::rules::game::{Game, JobContext, Judgement, Outcome, Played, Stage};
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
                    Outlook::Winnable(plan) => Judgement::Mistake(format!(
                        "The game could be won before this move, and not after it. {} would have \
                         kept a win.{}",
                        plan[0],
                        after
                            .board
                            .problem()
                            .loss()
                            .map_or_default(|loss| format!("\nWhy it is lost: {loss}"))
                    )),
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
