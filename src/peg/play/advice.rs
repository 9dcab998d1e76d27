//! Hints. "Winnable" is said only with a solution in hand, and "lost" only when it is proved.

use std::sync::LazyLock;

use super::{Move, Solitaire, view};
use crate::game::{Advice, Ask, Effort, Game, History, undo_advice};
use crate::peg::{Budget, Problem, Solver, Verdict};

/// Every player's hints share what it learns, and its limit on memory.
static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new(Budget::HINT));

/// What is known about a game as it stands.
enum Standing {
    Winnable(Vec<Move>),
    Lost,
    Unknown,
}

pub(super) fn advise(history: &History<Solitaire>, ask: Ask, effort: &dyn Effort) -> Advice<Move> {
    let game = history.now();
    let judge = Judge { history, effort };
    let plan = match judge.standing(game, &SOLVER) {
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
    fn standing(&self, game: &Solitaire, solver: &Solver) -> Standing {
        if let Some(plan) = self.planned(game) {
            return Standing::Winnable(plan);
        }
        if !game.board.is_full() {
            return self.solve(None, game.board.problem(), solver);
        }
        // A glance at every start comes first, because one of them is usually easy.
        let (openings, mut standing) = (game.board.openings(), Standing::Lost);
        for solver in [&Solver::new(Budget::GLANCE), solver] {
            standing = Standing::Lost;
            for opening in &openings {
                match self.solve(Some(opening.start.into()), opening.problem, solver) {
                    Standing::Lost => {}
                    Standing::Unknown => standing = Standing::Unknown,
                    winnable @ Standing::Winnable(_) => return winnable,
                }
            }
        }
        standing
    }

    fn solve(&self, first: Option<Move>, problem: Problem, solver: &Solver) -> Standing {
        match solver.solve(problem, self.effort) {
            Verdict::Winnable(jumps) if !jumps.is_empty() => Standing::Winnable(
                first.into_iter().chain(jumps.into_iter().map(Move::from)).collect(),
            ),
            Verdict::Winnable(_) | Verdict::Lost => Standing::Lost,
            Verdict::Unknown => Standing::Unknown,
        }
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
        let (glance, was_proved) = (Solver::new(Budget::GLANCE), is_proved);
        for (steps, game) in (1..).zip(self.history.earlier()) {
            match self.standing(&game, if is_proved { &SOLVER } else { &glance }) {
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
            if game.changed.is_empty() {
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
