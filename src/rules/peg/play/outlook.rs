//! Whether a game can be won. "Winnable" comes with a solution, and "lost" only when it is proved.

use std::sync::LazyLock;

use super::{Move, Solitaire};
use crate::rules::game::{JobContext, SearchDepth};
use crate::rules::peg::{Budget, Problem, Solver, Verdict};

/// Every player's hints share what it learns, and its limit on memory.
static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new(Budget::HINT));

/// What is known about a game as it stands.
#[derive(Clone)]
pub(super) enum Outlook {
    Winnable(Vec<Move>),
    Lost,
    Unknown,
}

impl Solitaire {
    /// Whether a game that is not yet won can be.
    pub(super) fn outlook(&self, search: SearchDepth, context: &dyn JobContext) -> Outlook {
        let glance = Solver::new(Budget::GLANCE);
        let solver = if search == SearchDepth::Full { &SOLVER } else { &glance };
        if !self.board.is_full() {
            return solve(None, self.board.problem(), solver, context);
        }
        // A glance at every start comes first, because one of them is usually easy.
        let openings = self.board.openings();
        let mut outlook = Outlook::Lost;
        for solver in [&glance, solver] {
            outlook = Outlook::Lost;
            for opening in &openings {
                match solve(Some(Move::FirstPeg(opening.start)), opening.problem, solver, context) {
                    Outlook::Lost => {}
                    Outlook::Unknown => outlook = Outlook::Unknown,
                    winnable @ Outlook::Winnable(_) => return winnable,
                }
            }
        }
        outlook
    }
}

fn solve(
    first: Option<Move>,
    problem: Problem,
    solver: &Solver,
    context: &dyn JobContext,
) -> Outlook {
    match solver.solve(problem, context) {
        Verdict::Winnable(jumps) if !jumps.is_empty() => {
            Outlook::Winnable(first.into_iter().chain(jumps.into_iter().map(Move::from)).collect())
        }
        Verdict::Winnable(_) | Verdict::Lost => Outlook::Lost,
        Verdict::Unknown => Outlook::Unknown,
    }
}
