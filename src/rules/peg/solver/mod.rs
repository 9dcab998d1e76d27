//! Finds a win, or proves that there is none.
//!
//! Position classes refute many problems at once. A narrow [`beam`] search wins most of the rest,
//! and proves small positions lost. What is left is looked up in a complete table, if the board is
//! small enough to have one, and otherwise goes to ever wider beams until the budget is spent.

mod beam;
mod cache;

use super::classes::Classes;
use super::table::Table;
use super::{Jump, Problem};
use crate::rules::game::JobContext;
use cache::Cache;

/// The first beam's width, and how many times wider each is than the last.
const FIRST_WIDTH: usize = 16;
const WIDENING: usize = 4;

/// A beam as wide as a table's bytes over this takes about a fiftieth as long as making the table.
/// That much is worth spending to avoid one.
const TABLE_TO_BEAM: usize = 8192;

/// What is known about a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// These jumps win.
    Winnable(Vec<Jump>),
    /// It is proved that nothing wins.
    Lost,
    /// The budget ran out.
    Unknown,
}

/// How much a [`Solver`] may use, in bytes. Its time is bounded by the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// For the tables that all of its searches share.
    pub tables: usize,
    /// For any one of those.
    pub table: usize,
    /// For each search.
    pub search: usize,
}

impl Budget {
    /// For a player who is waiting. The largest table is the English board's.
    pub const HINT: Self = Self { tables: 512 << 20, table: 64 << 20, search: 16 << 20 };

    /// Enough for a glance, and no table.
    pub const GLANCE: Self = Self { tables: 0, table: 0, search: 1 << 20 };
}

/// A solver, and what it has learned. Threads that share one share its work.
pub struct Solver {
    budget: Budget,
    cache: Cache,
}

impl Solver {
    /// A solver that knows nothing yet.
    pub fn new(budget: Budget) -> Self {
        Self { budget, cache: Cache::new(budget.tables) }
    }

    /// Solves a problem. It gives up early if `context` says that the answer is no longer wanted.
    pub fn solve(&self, problem: Problem, context: &dyn JobContext) -> Verdict {
        if let Some(verdict) = self.cache.verdict(problem) {
            return verdict;
        }
        let verdict = self.search(problem, context).unwrap_or(Verdict::Unknown);
        if context.should_continue() {
            self.cache.remember(problem, &verdict);
        }
        verdict
    }

    /// `None` if it was stopped.
    fn search(&self, problem: Problem, context: &dyn JobContext) -> Option<Verdict> {
        let classes = Classes::of(problem.shape);
        let problem = Problem { goal: classes.possible_goal(problem), ..problem };
        if (problem.pegs & problem.home_holes()).is_empty() {
            return Some(Verdict::Lost);
        }
        let table = Table::bytes(&classes).filter(|&bytes| bytes <= self.budget.table);
        let widest = match (table, beam::widest(problem, self.budget.search)) {
            (Some(bytes), widest) => widest.min(FIRST_WIDTH.max(bytes / TABLE_TO_BEAM)),
            (None, widest) => widest,
        };
        let widths = std::iter::successors(Some(FIRST_WIDTH), |width| width.checked_mul(WIDENING));
        for width in widths.take_while(|&width| width < widest * WIDENING / 2) {
            if table.is_some() && self.cache.has_table(problem) {
                break;
            }
            match beam::search(problem, width.min(widest), context)? {
                Verdict::Unknown => {}
                settled => return Some(settled),
            }
        }
        if table.is_some() {
            self.cache.look_up(problem, &classes, context)
        } else {
            Some(Verdict::Unknown)
        }
    }
}
