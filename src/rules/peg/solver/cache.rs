//! What a solver has learned, shared between its threads within a limit on memory.

use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;

use super::Verdict;
use crate::rules::game::JobContext;
use crate::rules::peg::classes::Classes;
use crate::rules::peg::symmetry::Symmetry;
use crate::rules::peg::table::{Table, single_pegs};
use crate::rules::peg::{Holes, Problem, Shape};

/// How many verdicts are kept. They take about 4 MB.
const MOST_VERDICTS: usize = 8192;

pub(super) struct Cache {
    most_bytes: usize,
    /// The one that was used longest ago comes first.
    tables: Mutex<Vec<Arc<CachedTable>>>,
    verdicts: Mutex<HashMap<Problem, Verdict>>,
}

/// The table of every position that wins in one of the `goal` holes, which may be unfinished.
struct CachedTable {
    shape: Shape,
    goal: Holes,
    bytes: usize,
    table: Mutex<Table>,
}

impl Cache {
    pub(super) fn new(most_bytes: usize) -> Self {
        Self { most_bytes, tables: Mutex::default(), verdicts: Mutex::default() }
    }

    pub(super) fn verdict(&self, problem: Problem) -> Option<Verdict> {
        self.verdicts.lock().get(&problem).cloned()
    }

    pub(super) fn remember(&self, problem: Problem, verdict: &Verdict) {
        let mut verdicts = self.verdicts.lock();
        if verdicts.len() == MOST_VERDICTS {
            verdicts.clear();
        }
        verdicts.insert(problem, verdict.clone());
    }

    /// Whether a problem's table has been begun. Its goal must be all of one class.
    pub(super) fn has_table(&self, problem: Problem) -> bool {
        let (_, goal) = usual_way_round(problem);
        self.tables.lock().iter().any(|cached| (cached.shape, cached.goal) == (problem.shape, goal))
    }

    /// The verdict from the problem's table, or `None` if it was stopped.
    ///
    /// Everyone who needs an unfinished table works on it in their own turns. So no one waits on a
    /// job that is not running, and one who leaves takes no work away.
    pub(super) fn look_up(
        &self,
        problem: Problem,
        classes: &Classes,
        context: &dyn JobContext,
    ) -> Option<Verdict> {
        let (turn, goal) = usual_way_round(problem);
        let cached = loop {
            context.should_continue().then_some(())?;
            match self.find_or_begin(problem.shape, goal, classes) {
                Some(cached) => break cached,
                None => std::thread::yield_now(),
            }
        };
        while !cached.table.lock().advance() {
            context.should_continue().then_some(())?;
        }

        let table = cached.table.lock();
        let mut pegs = problem.pegs;
        let line = std::iter::from_fn(|| {
            let mut jumps = problem.shape.jumps(pegs).into_iter();
            let jump = jumps.find(|jump| table.contains(turn.apply(pegs ^ jump.holes())))?;
            pegs = pegs ^ jump.holes();
            Some(jump)
        });
        let line = line.collect();
        Some(if problem.is_won_by(pegs) { Verdict::Winnable(line) } else { Verdict::Lost })
    }

    /// Finds or begins a table. `None` if there is no room until others are done with theirs.
    fn find_or_begin(
        &self,
        shape: Shape,
        goal: Holes,
        classes: &Classes,
    ) -> Option<Arc<CachedTable>> {
        let mut tables = self.tables.lock();
        let cached = match tables.iter().position(|old| (old.shape, old.goal) == (shape, goal)) {
            Some(index) => tables.remove(index),
            None => {
                let bytes = Table::bytes(classes)?;
                let used =
                    |tables: &[Arc<CachedTable>]| tables.iter().map(|old| old.bytes).sum::<usize>();
                while !tables.is_empty() && used(&tables) + bytes > self.most_bytes {
                    let idle = tables.iter().position(|old| Arc::strong_count(old) == 1)?;
                    tables.remove(idle);
                }
                let table = Mutex::new(Table::new(shape, classes, &single_pegs(goal)));
                Arc::new(CachedTable { shape, goal, bytes, table })
            }
        };
        tables.push(Arc::clone(&cached));
        Some(cached)
    }
}

/// A way to turn the board, and the goal that it gives, so that mirrored goals share a table.
fn usual_way_round(problem: Problem) -> (Symmetry, Holes) {
    let turned =
        Symmetry::of(problem.shape).into_iter().map(|turn| (turn.apply(problem.goal), turn));
    let (goal, turn) =
        turned.min_by_key(|&(goal, _)| goal).unwrap_or((problem.goal, Symmetry::none()));
    (turn, goal)
}
