//! Every position that leads to a target, as a bit for each position of one class.
//!
//! A position's index is its free holes, read as a binary number. A jump then adds a constant to
//! the index, so it is tried on 512 positions at once by masking and shifting a block of the
//! table. Jumps are applied until nothing changes, a cache-sized chunk at a time.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};
use fearless_simd_macros::simd;

use super::classes::Classes;
use super::{Holes, Jump, Shape};

/// The words of a block, which is worked on as one vector.
const BLOCK: usize = 8;

/// The bits of an index that lie within a block.
const BLOCK_BITS: usize = 9;

/// The bits of a block's number that lie within a chunk.
const CHUNK_BITS: usize = 9;

pub(super) struct Table {
    /// With a spare block at each end, so that a shifted block can be read anywhere.
    words: Vec<u64>,
    free_holes: usize,
    /// What a peg in each hole adds to an index.
    weights: [u64; 128],
    rules: Vec<Rule>,
    chunks: Vec<Chunk>,
    /// The chunks with few pegs first, which is the way that knowledge mostly flows.
    order: Vec<usize>,
    /// How many chunks have been visited, counting repeats.
    clock: usize,
    last_change: usize,
}

/// When a chunk last changed, and when it last looked at the others.
#[derive(Clone, Copy, Default)]
struct Chunk {
    changed: usize,
    visited: usize,
}

/// One jump, as it acts on the table: a position is set if the jump takes it to one that is set.
struct Rule {
    /// The bits of a block's number that the jump flips, and their values before it.
    flips: usize,
    before: usize,
    /// How far the position after the jump is from the one before, in words and then in bits.
    words: isize,
    bits: i32,
    /// For each of the jump's holes, the bits of a block's number that help to decide it.
    deciders: [usize; 3],
    /// The positions of a block where the jump is legal, by the parities of those three.
    legal: [[u64; BLOCK]; 8],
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
        let mut order: Vec<_> = (0..blocks.div_ceil(1 << CHUNK_BITS)).collect();
        order.sort_by_key(|chunk| chunk.count_ones());
        let rule = |jump| Rule::new(jump, classes, class, &weights);
        let mut table = Self {
            words: vec![0; (blocks + 2) * BLOCK],
            free_holes,
            weights,
            rules: shape.all_jumps().into_iter().map(rule).collect(),
            chunks: vec![Chunk::default(); order.len()],
            order,
            clock: 0,
            last_change: 1,
        };
        for &target in targets {
            let index = table.index(target);
            table.words[BLOCK + index / 64] |= 1 << (index % 64);
            table.chunks[index >> (BLOCK_BITS + CHUNK_BITS)].changed = 1;
        }
        table
    }

    /// Does about a millisecond's work, and says whether the table is complete.
    pub(super) fn advance(&mut self) -> bool {
        for _ in 0..8 {
            if self.clock >= self.last_change + self.order.len() {
                return true;
            }
            let chunk = self.order[self.clock % self.order.len()];
            self.clock += 1;
            if dispatch!(Level::new(), simd => visit(simd, self, chunk)) {
                (self.chunks[chunk].changed, self.last_change) = (self.clock, self.clock);
            }
            self.chunks[chunk].visited = self.clock;
        }
        false
    }

    /// Whether a position, which must be of the table's class, leads to a target.
    pub(super) fn contains(&self, pegs: Holes) -> bool {
        let index = self.index(pegs);
        self.words[BLOCK + index / 64] >> (index % 64) & 1 == 1
    }

    /// The bits, 64 to a word. Swapping a position's pegs with its holes mirrors its place in these.
    pub(super) fn words(&self) -> &[u64] {
        &self.words[BLOCK..][..(1_usize << self.free_holes).div_ceil(64)]
    }

    fn index(&self, pegs: Holes) -> usize {
        pegs.iter().map(|hole| self.weights[hole.index()]).sum::<u64>() as usize
    }
}

/// Brings a chunk up to date with the others and with itself, and says whether it changed.
#[simd]
fn visit<S: Simd>(simd: S, table: &mut Table, chunk: usize) -> bool {
    let Table { words, rules, chunks, .. } = table;
    let blocks = (words.len() / BLOCK - 2).min(1 << CHUNK_BITS);
    let is_new = |source: usize| chunks[source].changed > chunks[chunk].visited;
    let mut changed = false;
    for rule in rules.iter() {
        let flips = rule.flips >> CHUNK_BITS;
        if chunk & flips == rule.before >> CHUNK_BITS && is_new(chunk ^ flips) {
            changed |= rule.apply(simd, words, chunk << CHUNK_BITS, blocks);
        }
    }
    let mut unsettled = changed;
    while std::mem::take(&mut unsettled) {
        for rule in rules.iter().filter(|rule| rule.flips >> CHUNK_BITS == 0) {
            unsettled |= rule.apply(simd, words, chunk << CHUNK_BITS, blocks);
        }
    }
    changed
}

impl Rule {
    fn new(jump: Jump, classes: &Classes, class: Holes, weights: &[u64; 128]) -> Self {
        let holes = [jump.start(), jump.middle(), jump.end()];
        let [start, middle, end] = holes.map(|hole| weights[hole.index()] as usize);
        let deciders = holes.map(|hole| classes.deciders(hole) as usize);
        // The positions of a block in which a hole holds a peg, given its deciders outside.
        let pegs = |which: usize, parities: usize, word: usize| {
            let has_peg = |bit: usize| {
                let inside = ((word * 64 + bit) & deciders[which]).count_ones() as usize;
                (inside + (parities >> which) + usize::from(class.contains(holes[which]))) % 2
            };
            (0..64).fold(0, |pegs, bit| pegs | (has_peg(bit) as u64) << bit)
        };
        let legal = |parities, word| {
            pegs(0, parities, word) & pegs(1, parities, word) & !pegs(2, parities, word)
        };
        Self {
            flips: (start | middle | end) >> BLOCK_BITS,
            before: (start | middle) >> BLOCK_BITS,
            words: (end / 64) as isize - ((start | middle) / 64) as isize,
            bits: (end % 64) as i32 - ((start | middle) % 64) as i32,
            deciders: deciders.map(|bits| bits >> BLOCK_BITS),
            legal: array::from_fn(|parities| array::from_fn(|word| legal(parities, word))),
        }
    }

    /// Applies the rule to `count` blocks from the number `first`, and says whether any changed.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, words: &mut [u64], first: usize, count: usize) -> bool {
        let (right, left) = (self.bits.max(0) as u32, (-self.bits).max(0) as u32);
        let (first, free) = (first | self.before, (count - 1) & !self.flips);
        let (mut news, mut offset) = (u64x8::splat(simd, 0), 0);
        loop {
            let block = first | offset;
            let parity =
                |which: usize| ((block & self.deciders[which]).count_ones() as usize % 2) << which;
            let legal = u64x8::from_slice(simd, &self.legal[parity(0) | parity(1) | parity(2)]);
            let at = (block + 1) * BLOCK;
            let after =
                u64x8::from_slice(simd, &words[at.wrapping_add_signed(self.words)..][..BLOCK]);
            let old = u64x8::from_slice(simd, &words[at..][..BLOCK]);
            let set = (after >> right << left) & legal;
            news |= set & !old;
            (old | set).store_slice(&mut words[at..][..BLOCK]);
            // Counts through the bits of `free` alone.
            offset = offset.wrapping_sub(free) & free;
            if offset == 0 {
                return news.simd_ne(0).any_true();
            }
        }
    }
}

/// The positions with a single peg, in one of these holes.
pub(super) fn single_pegs(holes: Holes) -> Vec<Holes> {
    holes.iter().map(Holes::from).collect()
}
