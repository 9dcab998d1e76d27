//! Counts positions in tables that have a bit for each.
//!
//! Swapping pegs with holes turns a game into a game played backwards. So the positions that can
//! be reached are the opposites of those that lead to the opposite of the start.

use std::sync::OnceLock;

use rayon::prelude::*;

use crate::rules::peg::classes::Classes;
use crate::rules::peg::symmetry::Symmetry;
use crate::rules::peg::table::{Table, single_pegs};
use crate::rules::peg::{Holes, Problem};

pub(super) struct Tables {
    problem: Problem,
    classes: Classes,
    /// Each is made when it is first needed.
    opposites_of_reachable: OnceLock<Table>,
    winnable: OnceLock<Table>,
}

impl Tables {
    pub(super) fn new(problem: Problem, classes: Classes) -> Self {
        Self {
            problem,
            classes,
            opposites_of_reachable: OnceLock::new(),
            winnable: OnceLock::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        2 * Table::bytes(&self.classes).unwrap_or_default()
    }

    pub(super) fn reachable(&self) -> u64 {
        let all =
            self.opposites().words().par_iter().map(|word| u64::from(word.count_ones())).sum();
        self.up_to_symmetry(all, |pegs| self.is_reachable(pegs))
    }

    pub(super) fn winning(&self) -> u64 {
        let (opposites, winnable) = self.both();
        let pairs = winnable.words().par_iter().zip(opposites.words().par_iter().rev());
        let all =
            pairs.map(|(won, reached)| u64::from((won & reached.reverse_bits()).count_ones()));
        self.up_to_symmetry(all.sum(), |pegs| winnable.contains(pegs) && self.is_reachable(pegs))
    }

    /// The opposites of the reachable positions, and the winnable positions.
    pub(super) fn both(&self) -> (&Table, &Table) {
        (self.opposites(), self.winnable())
    }

    fn is_reachable(&self, pegs: Holes) -> bool {
        self.opposites().contains(self.problem.shape.holes() - pegs)
    }

    fn opposites(&self) -> &Table {
        self.opposites_of_reachable.get_or_init(|| self.table(&[self.empty_holes()]))
    }

    fn winnable(&self) -> &Table {
        // A game that must end in its starting hole is its own opposite.
        match single_pegs(self.classes.possible_goal(self.problem)) {
            goal if goal == [self.empty_holes()] => self.opposites(),
            goal => self.winnable.get_or_init(|| self.table(&goal)),
        }
    }

    fn empty_holes(&self) -> Holes {
        self.problem.shape.holes() - self.problem.pegs
    }

    fn table(&self, targets: &[Holes]) -> Table {
        let mut table = Table::new(self.problem.shape, &self.classes, targets);
        table.complete();
        table
    }

    /// Burnside's lemma: the count up to symmetry is the mean, over the symmetries, of how many
    /// positions each leaves unchanged. `all` is that number for the one that moves nothing.
    fn up_to_symmetry(&self, all: u64, counts: impl Fn(Holes) -> bool + Sync) -> u64 {
        let symmetries = Symmetry::of_problem(self.problem);
        let class = self.classes.class(self.problem.pegs);
        let unchanged = symmetries[1..].par_iter().map(|turn| {
            let cycles = turn.cycles(self.problem.shape.holes());
            let cycles: Vec<_> = cycles.into_iter().map(|c| (c, self.classes.class(c))).collect();
            // A Gray code goes through every choice of cycles, changing one at a time.
            let mut pegs = Holes::NONE;
            let mut its_class = Holes::NONE;
            let is_counted = |step: &u64| {
                let (cycle, cycle_class) =
                    cycles[(step.trailing_zeros() as usize).min(cycles.len() - 1)];
                pegs = pegs ^ cycle;
                its_class = its_class ^ cycle_class;
                its_class == class && counts(pegs)
            };
            (1..=1 << cycles.len()).filter(is_counted).count() as u64
        });
        (all + unchanged.sum::<u64>()) / symmetries.len() as u64
    }
}
