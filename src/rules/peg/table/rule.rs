//! One jump, as it acts on a table: a position is set if the jump takes it to one that is set.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::{BLOCK, BLOCK_BITS, Blocks, CHUNK, CHUNK_BITS};
use crate::rules::peg::classes::Classes;
use crate::rules::peg::{Holes, Jump};

pub(super) struct Rule {
    /// The bits of a chunk's number that the jump flips, and their values before it.
    pub(super) chunk_flips: usize,
    pub(super) chunk_before: usize,
    /// The bits of a block's place in its chunk that it flips, and the blocks that it can lead to.
    block_flips: usize,
    landings: Blocks,
    /// How far the position after the jump is from the one before, each in its block: in words and
    /// then in bits.
    words: isize,
    bits: i32,
    /// For each of the jump's holes, the bits of a block's number that help to decide it.
    deciders: [usize; 3],
    /// The positions of a block where the jump is legal, by the parities of those three.
    legal: [[u64; BLOCK]; 8],
}

impl Rule {
    pub(super) fn new(jump: Jump, classes: &Classes, class: Holes, weights: &[u64; 128]) -> Self {
        let holes = [jump.start(), jump.middle(), jump.end()];
        let [start, middle, after] = holes.map(|hole| weights[hole.index()] as usize);
        let before = start | middle;
        let flips = start | middle | after;
        let deciders = holes.map(|hole| classes.deciders(hole) as usize);
        let bits_where = |holds: &dyn Fn(usize) -> bool| {
            (0..64).fold(0, |bits, bit| bits | u64::from(holds(bit)) << bit)
        };
        let odd_bits =
            deciders.map(|deciders| bits_where(&|bit| (bit & deciders).count_ones() % 2 == 1));
        // The positions of a word in which a hole holds a peg, given its deciders outside the
        // block.
        let pegs = |which: usize, parities: usize, word: usize| {
            let outside = ((word * 64) & deciders[which]).count_ones() as usize
                + (parities >> which)
                + usize::from(class.contains(holes[which]));
            if outside % 2 == 1 { !odd_bits[which] } else { odd_bits[which] }
        };
        let legal = |parities, word| {
            pegs(0, parities, word) & pegs(1, parities, word) & !pegs(2, parities, word)
        };
        let block = |index: usize| (index >> BLOCK_BITS) % CHUNK;
        Self {
            chunk_flips: flips >> BLOCK_BITS >> CHUNK_BITS,
            chunk_before: before >> BLOCK_BITS >> CHUNK_BITS,
            block_flips: block(flips),
            landings: array::from_fn(|word| {
                bits_where(&|bit| (word * 64 + bit) & block(flips) == block(after))
            }),
            words: (after / 64 % BLOCK) as isize - (before / 64 % BLOCK) as isize,
            bits: (after % 64) as i32 - (before % 64) as i32,
            deciders: deciders.map(|bits| bits >> BLOCK_BITS),
            legal: array::from_fn(|parities| array::from_fn(|word| legal(parities, word))),
        }
    }

    /// Applies the rule to a copy of a chunk, and gives the blocks of that which change.
    ///
    /// It looks only at jumps into the `fresh` blocks of `source`, or without one, of the copy
    /// itself. Both have a spare block at each end.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(
        &self,
        simd: S,
        source: Option<&[u64]>,
        fresh: &Blocks,
        copy: &mut [u64],
        chunk: usize,
    ) -> Blocks {
        let legal = |block: usize| {
            let parity = |which: usize| {
                ((((chunk * CHUNK) | block) & self.deciders[which]).count_ones() as usize % 2)
                    << which
            };
            u64x8::from_slice(simd, &self.legal[parity(0) | parity(1) | parity(2)])
        };
        // Most jumps are legal in the same positions of every block.
        let is_uniform = self
            .deciders
            .iter()
            .all(|deciders| (deciders & !self.block_flips).is_multiple_of(CHUNK));
        let (right, left) = (self.bits.max(0) as u32, (-self.bits).max(0) as u32);
        // A shifted read spills into a neighboring block. Going toward that side keeps it from
        // being the one that was just written, which would stall the processor.
        let mirror = if self.words < 0 { 63 } else { 0 };
        let mut changed = Blocks::default();
        for word in 0..CHUNK / 64 {
            let landings = fresh[word] & self.landings[word];
            let mut news = 0;
            let mut rest = if mirror == 0 { landings } else { landings.reverse_bits() };
            let block_at =
                |rest: u64| (word * 64) | ((rest.trailing_zeros() as usize % 64) ^ mirror);
            let first_legal = legal(block_at(rest) ^ self.block_flips);
            while rest != 0 {
                let landing = block_at(rest);
                let block = block_at(rest) ^ self.block_flips;
                let from = ((landing + 1) * BLOCK).wrapping_add_signed(self.words);
                let after = u64x8::from_slice(simd, &source.unwrap_or(copy)[from..][..BLOCK]);
                let positions = &mut copy[(block + 1) * BLOCK..][..BLOCK];
                let old = u64x8::from_slice(simd, positions);
                let set =
                    (after >> right << left) & if is_uniform { first_legal } else { legal(block) };
                (old | set).store_slice(positions);
                news |= u64::from((set & !old).simd_ne(0).any_true()) << (block % 64);
                rest &= rest - 1;
            }
            changed[word ^ (self.block_flips / 64)] = news;
        }
        changed
    }
}
