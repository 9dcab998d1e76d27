//! Lists the positions of a game, a level for each number of pegs.

use rayon::prelude::*;
use smallvec::SmallVec;

use super::{Analysis, TooLarge};
use crate::rules::peg::symmetry::Symmetry;
use crate::rules::peg::{Holes, Problem};

/// How many positions' children are gathered before repeats are merged.
const BATCH: usize = 1 << 16;

/// A position that stands for all of its mirror images, and the sequences that reach any of them.
type Counted = (Holes, u128);

pub(super) struct Levels {
    problem: Problem,
    symmetries: Vec<Symmetry>,
    /// Each is sorted.
    levels: Vec<Vec<Holes>>,
    /// The last level, with its counts.
    last: Vec<Counted>,
    solutions: u128,
}

impl Levels {
    /// Lists the positions that can be reached through those that `keep` allows.
    pub(super) fn explore(
        problem: Problem,
        keep: impl Fn(Holes) -> bool + Sync,
        memory: usize,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Self, TooLarge> {
        let first = [(problem.pegs, 1)].into_iter().filter(|&(pegs, _)| keep(pegs)).collect();
        let symmetries = Symmetry::of_problem(problem);
        let mut all = Self { problem, symmetries, levels: Vec::new(), last: first, solutions: 0 };
        for pegs in (2..=problem.pegs.len()).rev() {
            progress(pegs);
            all.levels.push(all.last.iter().map(|&(pegs, _)| pegs).collect());
            all.last = all.next_level(&keep, memory)?;
        }
        let solutions = all.wins().map(|(_, ways)| ways).fold(0, u128::saturating_add);
        (solutions < u128::MAX).then_some(Self { solutions, ..all }).ok_or(TooLarge::Solutions)
    }

    pub(super) fn analysis(&self) -> Analysis {
        let mut winners: Vec<Holes> = self.wins().map(|(pegs, _)| pegs).collect();
        let finishes =
            winners.iter().flat_map(|&pegs| self.images(pegs)).flat_map(Holes::iter).collect();
        let mut winning = winners.len();
        for level in self.levels.iter().rev() {
            let wins = |&pegs: &Holes| {
                self.children(pegs, |_| true)
                    .iter()
                    .any(|child| winners.binary_search(child).is_ok())
            };
            winners = level.par_iter().copied().filter(wins).collect();
            winning += winners.len();
        }
        let reachable = self.listed() + self.last.len();
        Analysis {
            reachable: reachable as u64,
            winning: winning as u64,
            solutions: self.solutions,
            finishes,
        }
    }

    fn listed(&self) -> usize {
        self.levels.iter().map(Vec::len).sum()
    }

    fn wins(&self) -> impl Iterator<Item = Counted> {
        self.last.iter().copied().filter(|&(pegs, _)| self.problem.is_won_by(pegs))
    }

    fn next_level(
        &self,
        keep: &(impl Fn(Holes) -> bool + Sync),
        memory: usize,
    ) -> Result<Vec<Counted>, TooLarge> {
        let held = self.listed() * size_of::<Holes>() + size_of_val(&self.last[..]);
        let mut level = Vec::<Counted>::new();
        let mut merged = 0;
        let mut batches = self.last.chunks(BATCH).peekable();
        while let Some(batch) = batches.next() {
            let counted = |&(pegs, ways): &Counted| {
                self.children(pegs, keep).into_iter().map(move |child| (child, ways))
            };
            level.par_extend(batch.par_iter().flat_map_iter(counted));
            // A vector that grows may be copied, so it can briefly take twice its size.
            let is_full = |level: &[Counted]| held + 2 * size_of_val(level) > memory;
            if batches.peek().is_none() || level.len() > 3 * merged || is_full(&level) {
                merge_repeats(&mut level);
                merged = level.len();
                if held + 3 * size_of_val(&level[..]) > memory {
                    return Err(TooLarge::Memory(memory));
                }
            }
        }
        level.shrink_to_fit();
        Ok(level)
    }

    fn images(&self, pegs: Holes) -> SmallVec<Holes, 8> {
        self.symmetries.iter().map(|turn| turn.apply(pegs)).collect()
    }

    /// The least mirror image of each position one jump on. Each comes from the parent's own.
    fn children(&self, pegs: Holes, keep: impl Fn(Holes) -> bool) -> SmallVec<Holes, 32> {
        let images = self.images(pegs);
        let mut children = SmallVec::new();
        self.problem.shape.each_jump(pegs, |jump| {
            if keep(pegs ^ jump.holes()) {
                let child = |(turn, &image): (&Symmetry, &Holes)| {
                    image
                        ^ turn.image(jump.start())
                        ^ turn.image(jump.middle())
                        ^ turn.image(jump.end())
                };
                children.extend(self.symmetries.iter().zip(&images).map(child).min());
            }
        });
        children
    }
}

/// A count that overflows sticks at the most, and matters only if it reaches a win.
fn merge_repeats(level: &mut Vec<Counted>) {
    level.par_sort_unstable_by_key(|&(pegs, _)| pegs);
    level.dedup_by(|(repeat, more), (pegs, ways)| {
        *ways = ways.saturating_add(if repeat == pegs { *more } else { 0 });
        repeat == pegs
    });
}
