//! Every position that leads to a target, as a bit for each position of one class.
//!
//! A position's index is its free holes, read as a binary number. A jump then adds a constant to
//! the index, so it is tried on 512 positions at once by masking and shifting a block of the
//! table ([`rule`]). Jumps are applied until nothing changes, a cache-sized chunk at a time, and
//! only from the blocks that have changed since the last time round.

mod rule;

use std::array;
use std::cmp::Reverse;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use rayon::prelude::*;

use super::classes::Classes;
use super::{Holes, Shape};
use rule::Rule;

/// The words of a block, which is worked on as one vector.
const BLOCK: usize = 8;

/// The bits of an index that lie within a block.
const BLOCK_BITS: usize = 9;

/// The bits of a block's number that lie within a chunk, and so the blocks of a chunk.
const CHUNK_BITS: usize = 9;
const CHUNK: usize = 1 << CHUNK_BITS;

/// A set of one chunk's blocks.
type Blocks = [u64; CHUNK / 64];

/// A chunk's words with a spare block at each end, and which of its blocks are new.
type Revision = (Vec<u64>, Blocks);

pub(super) struct Table {
    /// With a spare block at each end, so that a shifted block can be read anywhere.
    words: Vec<u64>,
    free_holes: usize,
    /// What a peg in each hole adds to an index.
    weights: [u64; 128],
    rules: Vec<Rule>,
    /// The blocks that each chunk's latest visit changed. Every other chunk has one visit to look
    /// at them.
    fresh: Vec<Blocks>,
    /// The way that knowledge mostly flows: to chunks with more pegs, and with earlier ones.
    order: Vec<usize>,
    /// How many chunks have been visited, counting repeats.
    clock: usize,
    last_change: usize,
    level: Level,
}

impl Table {
    /// The memory that a table takes, or `None` if that is beyond any machine.
    pub(super) fn bytes(classes: &Classes) -> Option<usize> {
        1_usize.checked_shl(classes.free_holes().len().max(BLOCK_BITS) as u32 - 3)
    }

    /// A table with only `targets` set, which must all be of one class.
    pub(super) fn new(shape: Shape, classes: &Classes, targets: &[Holes]) -> Self {
        let free_holes = classes.free_holes().len();
        let mut weights = [0; 128];
        for (bit, hole) in classes.free_holes().enumerate() {
            weights[hole.index()] = 1 << bit;
        }
        let class = targets.first().map_or(Holes::NONE, |&target| classes.class(target));
        let blocks = 1_usize << free_holes.saturating_sub(BLOCK_BITS);
        let mut order: Vec<_> = (0..blocks.div_ceil(CHUNK)).collect();
        order.sort_by_key(|&chunk| (chunk.count_ones(), Reverse(chunk)));
        let rule = |jump| Rule::new(jump, classes, class, &weights);
        let mut table = Self {
            words: vec![0; (blocks + 2) * BLOCK],
            free_holes,
            weights,
            rules: shape.all_jumps().into_iter().map(rule).collect(),
            fresh: vec![Blocks::default(); order.len()],
            last_change: order.len(),
            order,
            clock: 0,
            level: Level::new(),
        };
        for &target in targets {
            let index = table.index(target);
            let block = table.index(target) >> BLOCK_BITS;
            table.words[BLOCK + index / 64] |= 1 << (index % 64);
            table.fresh[block / CHUNK][block % CHUNK / 64] |= 1 << (block % 64);
        }
        table
    }

    /// Does about a millisecond's work, and says whether the table is complete.
    pub(super) fn advance(&mut self) -> bool {
        (0..32).any(|_| self.visit(1, |table, chunks| vec![table.revised(chunks[0])]))
    }

    /// Completes the table, on rayon's threads.
    pub(super) fn complete(&mut self) {
        let at_once = 8 * rayon::current_num_threads();
        while !self.visit(at_once, |table, chunks| {
            chunks.par_iter().map(|&chunk| table.revised(chunk)).collect()
        }) {}
    }

    /// Whether a position, which must be of the table's class, leads to a target.
    pub(super) fn contains(&self, pegs: Holes) -> bool {
        let index = self.index(pegs);
        self.words[BLOCK + index / 64] >> (index % 64) & 1 == 1
    }

    /// The bits, 64 to a word. Swapping a position's pegs with its holes mirrors its place in
    /// these.
    pub(super) fn words(&self) -> &[u64] {
        &self.words[BLOCK..][..(1_usize << self.free_holes).div_ceil(64)]
    }

    /// Has the next `count` chunks revised, and says whether the table is complete.
    fn visit(
        &mut self,
        count: usize,
        revise: impl Fn(&Self, &[usize]) -> Vec<Option<Revision>>,
    ) -> bool {
        if self.clock >= self.last_change + self.order.len() {
            return true;
        }
        let next = self.clock % self.order.len();
        let is_first_round = self.clock < self.order.len();
        let chunks = &self.order[next..self.order.len().min(next + count)];
        let revisions = revise(self, chunks);
        self.clock += chunks.len();
        for (&chunk, revision) in chunks.iter().zip(revisions) {
            // The chunks that come later have not seen the targets yet.
            let kept = if is_first_round { self.fresh[chunk] } else { Blocks::default() };
            self.fresh[chunk] = revision.as_ref().map_or(kept, |(_, fresh)| union(&kept, fresh));
            if let Some((revised, _)) = revision {
                let revised = &revised[BLOCK..revised.len() - BLOCK];
                self.words[BLOCK + chunk * revised.len()..][..revised.len()]
                    .copy_from_slice(revised);
                self.last_change = self.last_change.max(self.clock);
            }
        }
        false
    }

    /// A copy of a chunk that is up to date with the others and with itself, if that changes it.
    fn revised(&self, chunk: usize) -> Option<Revision> {
        dispatch!(self.level, simd => revise(simd, self, chunk))
    }

    fn index(&self, pegs: Holes) -> usize {
        pegs.iter().map(|hole| self.weights[hole.index()]).sum::<u64>() as usize
    }
}

#[simd]
fn revise<S: Simd>(simd: S, table: &Table, chunk: usize) -> Option<Revision> {
    const NONE: Blocks = [0; CHUNK / 64];
    let blocks = (table.words.len() / BLOCK - 2).min(CHUNK);
    let padded = |chunk: usize| &table.words[chunk * blocks * BLOCK..][..(blocks + 2) * BLOCK];
    let mut copy = None;
    let mut fresh = NONE;
    for rule in table.rules.iter().filter(|rule| chunk & rule.chunk_flips == rule.chunk_before) {
        let source = chunk ^ rule.chunk_flips;
        // A chunk that has had a visit is already settled with itself.
        if table.fresh[source] != NONE && (source != chunk || table.clock < table.order.len()) {
            let copy = copy.get_or_insert_with(|| padded(chunk).to_vec());
            fresh = union(
                &fresh,
                &rule.apply(simd, Some(padded(source)), &table.fresh[source], copy, chunk),
            );
        }
    }
    if fresh == NONE {
        return None;
    }
    let mut copy = copy?;
    let mut unsettled = fresh;
    while unsettled != NONE {
        let earlier = std::mem::take(&mut unsettled);
        for rule in table.rules.iter().filter(|rule| rule.chunk_flips == 0) {
            unsettled = union(
                &unsettled,
                &rule.apply(simd, None, &union(&earlier, &unsettled), &mut copy, chunk),
            );
        }
        fresh = union(&fresh, &unsettled);
    }
    Some((copy, fresh))
}

#[inline(always)]
fn union(one: &Blocks, other: &Blocks) -> Blocks {
    array::from_fn(|word| one[word] | other[word])
}

/// The positions with a single peg, in one of these holes.
pub(super) fn single_pegs(holes: Holes) -> Vec<Holes> {
    holes.iter().map(Holes::from).collect()
}

#[cfg(test)]
mod tests {
    use foldhash::HashMap;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::rules::peg::Lattice;
    use crate::rules::vectors::levels;

    fn leads_to(
        shape: Shape,
        pegs: Holes,
        targets: &[Holes],
        known: &mut HashMap<Holes, bool>,
    ) -> bool {
        if let Some(&leads) = known.get(&pegs) {
            return leads;
        }
        let leads = targets.contains(&pegs)
            || shape
                .jumps(pegs)
                .iter()
                .any(|jump| leads_to(shape, pegs ^ jump.holes(), targets, known));
        known.insert(pegs, leads);
        leads
    }

    #[test]
    fn a_table_agrees_with_a_plain_search_on_every_vector_path_alone_or_in_parallel() {
        let orthogonal = Shape::named("4x6").unwrap().with_lattice(Lattice::Orthogonal).unwrap();
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        for shape in [Shape::named("triangle5").unwrap(), Shape::named("4x5").unwrap(), orthogonal]
        {
            let classes = Classes::of(shape);
            let mut targets = single_pegs(shape.holes());
            let class = classes.class(targets[1]);
            targets.retain(|&target| classes.class(target) == class);
            let positions = std::iter::repeat_with(|| Holes(random.random()) & shape.holes());
            let positions = positions.filter(|&pegs| classes.class(pegs) == class);
            let known = &mut HashMap::default();
            let verdicts: Vec<_> = positions
                .take(2_000)
                .map(|pegs| (pegs, leads_to(shape, pegs, &targets, known)))
                .collect();
            assert!(
                [true, false].iter().all(|kind| verdicts.iter().any(|(_, leads)| leads == kind))
            );

            for level in levels() {
                let [mut alone, mut parallel] =
                    [(); 2].map(|()| Table { level, ..Table::new(shape, &classes, &targets) });
                while !alone.advance() {}
                parallel.complete();
                assert!(alone.words == parallel.words);
                assert!(
                    verdicts.iter().all(|&(pegs, leads)| alone.contains(pegs) == leads),
                    "{shape} {level:?}"
                );
            }
        }
    }
}
