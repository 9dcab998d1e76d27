//! Hints, checks and solutions.

use super::standing::{Search, Standing};
use super::{Move, Solitaire, view};
use crate::game::{Advice, Ask, Effort, Game, History, undo_advice};

pub(super) fn advise(history: &History<Solitaire>, ask: Ask, effort: &dyn Effort) -> Advice<Move> {
    let game = history.now();
    let judge = Judge { history, effort };
    let plan = match judge.standing(game, Search::Full) {
        Standing::Winnable(plan) => plan,
        Standing::Lost if game.board.is_full() => {
            return Advice::saying("This game cannot be won, whichever peg is removed first.");
        }
        Standing::Lost => {
            return Advice::saying(format!(
                "This position cannot be won. {}",
                judge.way_back(true)
            ));
        }
        Standing::Unknown => {
            let doubt = "I don't know whether this can be won: it is too large to search fully, \
                         and I found no win.";
            return Advice::saying(format!("{doubt} {}", judge.way_back(false)).trim_end());
        }
    };
    let (verdict, noun) = match game.board.is_full() {
        true => ("This game can be won.", "a peg to remove"),
        false => ("This position can still be won.", "a jump"),
    };
    let next = match &plan[0].path[..] {
        [from, to] => format!("the jump from {from} to {to}"),
        _ => format!("removing {}", plan[0]),
    };
    let text = match ask {
        Ask::Check => verdict.into(),
        Ask::Nudge => format!("{verdict} Type hint again for {noun}."),
        Ask::Step => format!("One win begins with {next}. Type {} or hint apply.", plan[0]),
        Ask::Apply => format!("One win begins with {next}."),
        Ask::Solve => format!("One way to win:\n{}", view::columns(&plan)),
    };
    Advice { text, plan }
}

struct Judge<'a> {
    history: &'a History<Solitaire>,
    effort: &'a dyn Effort,
}

impl Judge<'_> {
    fn standing(&self, game: &Solitaire, search: Search) -> Standing {
        self.planned(game).map_or_else(|| game.standing(search, self.effort), Standing::Winnable)
    }

    /// The rest of the line that an earlier hint found, if the game is somewhere along it.
    fn planned(&self, game: &Solitaire) -> Option<Vec<Move>> {
        let (start, plan) = self.history.plan()?;
        let (mut position, wanted) = (start.clone(), game.board.problem());
        for (made, action) in plan.iter().enumerate() {
            if position.board.problem() == wanted {
                return Some(plan[made..].to_vec());
            }
            position = position.play(action).ok()?;
        }
        None
    }

    /// `is_proved` says that the latest position is lost. Earlier ones are harder to settle, so
    /// after the first that is not, the rest get only a glance.
    fn way_back(&self, mut is_proved: bool) -> String {
        let was_proved = is_proved;
        for (steps, game) in (1..).zip(self.history.earlier()) {
            match self.standing(&game, if is_proved { Search::Full } else { Search::Glance }) {
                Standing::Winnable(_) if is_proved => {
                    return format!("{}, to the last position that could.", undo_advice(steps));
                }
                Standing::Winnable(_) => {
                    return format!("{}, to one that I know can.", undo_advice(steps));
                }
                Standing::Lost => {}
                Standing::Unknown => is_proved = false,
            }
            // Before the opening position there can only be a restart of the same game.
            if game.last_move.is_none() {
                break;
            }
        }
        match (was_proved, is_proved) {
            (_, true) => "Nor could any before it in this game.",
            (true, false) => "I don't know how far back the last winnable one is.",
            (false, _) => "",
        }
        .into()
    }
}
