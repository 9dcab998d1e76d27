//! Whether a game can be won. "Winnable" comes with a solution, and "lost" only when it is proved.

use std::sync::LazyLock;

use super::{Move, Solitaire};
use crate::game::Effort;
use crate::peg::{Budget, Problem, Solver, Verdict};

/// Every player's hints share what it learns, and its limit on memory.
static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new(Budget::HINT));

/// What is known about a game as it stands.
#[derive(Clone)]
pub(super) enum Standing {
    Winnable(Vec<Move>),
    Lost,
    Unknown,
}

/// How hard to look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Search {
    Glance,
    Full,
}

impl Solitaire {
    /// The standing of a game that is not yet won.
    pub(super) fn standing(&self, search: Search, effort: &dyn Effort) -> Standing {
        let glance = Solver::new(Budget::GLANCE);
        let solver = if search == Search::Full { &SOLVER } else { &glance };
        if !self.board.is_full() {
            return solve(None, self.board.problem(), solver, effort);
        }
        // A glance at every start comes first, because one of them is usually easy.
        let (openings, mut standing) = (self.board.openings(), Standing::Lost);
        for solver in [&glance, solver] {
            standing = Standing::Lost;
            for opening in &openings {
                match solve(Some(opening.start.into()), opening.problem, solver, effort) {
                    Standing::Lost => {}
                    Standing::Unknown => standing = Standing::Unknown,
                    winnable @ Standing::Winnable(_) => return winnable,
                }
            }
        }
        standing
    }
}

fn solve(first: Option<Move>, problem: Problem, solver: &Solver, effort: &dyn Effort) -> Standing {
    match solver.solve(problem, effort) {
        Verdict::Winnable(jumps) if !jumps.is_empty() => {
            Standing::Winnable(first.into_iter().chain(jumps.into_iter().map(Move::from)).collect())
        }
        Verdict::Winnable(_) | Verdict::Lost => Standing::Lost,
        Verdict::Unknown => Standing::Unknown,
    }
}
