//! Finds the jumps that lost a game.

use foldhash::HashMap;

use super::Solitaire;
use super::standing::{Search, Standing};
use crate::game::{Effort, Judgement, Outcome, Played, Stage};
use crate::peg::Problem;

/// Works from the last move back, because later positions are easier, and because a move that
/// leaves a win shows that the position before it had one.
pub(super) fn review(moves: &[Played<Solitaire>], effort: &dyn Effort) -> Vec<Judgement> {
    let mut known: HashMap<Problem, Standing> = HashMap::default();
    let mut search = Search::Full;
    let mut judgements: Vec<_> = (moves.iter().rev())
        .map(|Played { before, action, after }| {
            let mut standing = |game: &Solitaire| match game.stage {
                Stage::Over(Outcome::Won) => Standing::Winnable(Vec::new()),
                _ => (known.entry(game.board.problem()))
                    .or_insert_with(|| game.standing(search, effort))
                    .clone(),
            };
            let judgement = match standing(after) {
                Standing::Winnable(_) => Judgement::Sound,
                Standing::Unknown => Judgement::Unknown,
                Standing::Lost => match standing(before) {
                    Standing::Winnable(plan) => Judgement::Mistake(format!(
                        "The game could be won before this move, and not after it. {} would have \
                         kept a win.",
                        plan[0]
                    )),
                    Standing::Lost | Standing::Unknown => Judgement::Astray,
                },
            };
            match judgement {
                Judgement::Sound => {
                    known.insert(before.board.problem(), Standing::Winnable(vec![action.clone()]));
                }
                // Earlier positions are larger still, and would each spend the whole budget.
                Judgement::Unknown => search = Search::Glance,
                Judgement::Mistake(_) | Judgement::Astray => {}
            }
            judgement
        })
        .collect();
    judgements.reverse();
    judgements
}
