//! Many boards side by side, one in each lane of a vector, and the logic that runs on all at once.
//!
//! A square is a bit list of its possibilities, and it is filled when one is left. Everything here
//! is inlined, so that it is compiled for each set of vector instructions.

use fearless_simd::prelude::*;

use crate::rules::sudoku::place::PerPlace;
use crate::rules::sudoku::{Digits, Layout, Place, Size, Variant};

/// Room for the clusters of any layout, so that a `ClusterId` needs no check.
const CLUSTERS: usize = 64;

/// The rank of a filled square as a place to guess: after any other.
const FILLED: u16 = u16::MAX;

pub(super) struct Lanes<'a, S: Simd> {
    simd: S,
    layout: &'a Layout,
    squares: PerPlace<S::u16s>,
    /// How many digits each cluster lacked when it was last shooped.
    lacking: [S::u16s; CLUSTERS],
    /// How many possibilities each board had after the last sweep.
    totals: S::u16s,
}

/// What a sweep found. The masks have a bit for each lane.
pub(super) struct Survey<S: Simd> {
    /// The boards that break the rules.
    pub(super) broken: u64,
    /// The boards that did not change.
    pub(super) stalled: u64,
    /// The boards with every square filled.
    pub(super) full: u64,
    /// Each board's best square to guess at.
    best: S::u16s,
}

impl<S: Simd> Survey<S> {
    /// A square with the fewest possibilities, and among those the most empty neighbors.
    #[inline(always)]
    pub(super) fn best_square(&self, lane: usize) -> Place {
        Place(self.best.as_slice()[lane] as u8)
    }
}

impl<'a, S: Simd> Lanes<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, layout: &'a Layout) -> Self {
        let zero = S::u16s::splat(simd, 0);
        Self { simd, layout, squares: PerPlace::new(zero), lacking: [zero; CLUSTERS], totals: zero }
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize, place: Place) -> Digits {
        Digits(self.squares[place].as_slice()[lane])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, place: Place, digits: Digits) {
        self.squares[place].as_mut_slice()[lane] = digits.0;
    }

    /// Puts a board in a lane, from its squares in reading order.
    #[inline(always)]
    pub(super) fn load(&mut self, lane: usize, board: impl Iterator<Item = Digits>) {
        for (&place, digits) in self.layout.places().iter().zip(board) {
            self.set(lane, place, digits);
        }
        self.totals.as_mut_slice()[lane] = u16::MAX;
    }

    /// A lane's squares, in reading order.
    #[inline(always)]
    pub(super) fn board(&self, lane: usize) -> impl Iterator<Item = Digits> {
        self.layout.places().iter().map(move |&place| self.get(lane, place))
    }

    /// Shoops every cluster of every board once, and fills in the hidden singles. Unless it keeps
    /// to `singles_only`, it first looks at where lines cross boxes.
    #[inline(always)]
    pub(super) fn sweep(&mut self, singles_only: bool) -> Survey<S> {
        let crosses = !singles_only && self.layout.variant() != Variant::Jigsaw;
        let faults = match self.layout.size() {
            Size::Four => self.deduce::<4, 2, 2>(crosses),
            Size::Six => self.deduce::<6, 2, 3>(crosses),
            Size::Nine => self.deduce::<9, 3, 3>(crosses),
            Size::Sixteen => self.deduce::<16, 4, 4>(crosses),
        };
        self.survey(faults)
    }

    #[inline(always)]
    fn deduce<const SIDE: usize, const HEIGHT: usize, const WIDTH: usize>(
        &mut self,
        crosses: bool,
    ) -> S::u16s {
        debug_assert_eq!(self.layout.size().box_shape(), (HEIGHT, WIDTH));
        if crosses {
            self.cross::<HEIGHT, WIDTH>(Place::new);
            self.cross::<WIDTH, HEIGHT>(|col, row| Place::new(row, col));
        }
        self.shoop::<SIDE>()
    }

    /// Pointing and claiming, for bands of `N` lines that cross `N` boxes in stretches of `LENGTH`.
    ///
    /// Outside a stretch, the rest of its line and the rest of its box hold the same digits. So a
    /// digit that either has no place for goes from both.
    #[inline(always)]
    fn cross<const N: usize, const LENGTH: usize>(
        &mut self,
        place: impl Fn(usize, usize) -> Place,
    ) {
        let zero = S::u16s::splat(self.simd, 0);
        for band in 0..LENGTH {
            let at = |line, stack, step| place(band * N + line, stack * LENGTH + step);
            let mut stretches = [[zero; N]; N];
            let mut outside = [[zero; N]; N];
            for (line, stack) in pairs::<N>() {
                for step in 0..LENGTH {
                    stretches[line][stack] |= self.squares[at(line, stack, step)];
                }
            }
            for (line, stack) in pairs::<N>() {
                let mut in_line = zero;
                let mut in_box = zero;
                for other in 1..N {
                    in_line |= stretches[line][(stack + other) % N];
                    in_box |= stretches[(line + other) % N][stack];
                }
                outside[line][stack] = in_line & in_box;
            }
            for (line, stack) in pairs::<N>() {
                let mut kept = !zero;
                for other in 1..N {
                    kept &= outside[line][(stack + other) % N] & outside[(line + other) % N][stack];
                }
                for step in 0..LENGTH {
                    self.squares[at(line, stack, step)] &= kept;
                }
            }
        }
    }

    /// Gives the digits that some cluster has twice, or has no place for.
    #[inline(always)]
    fn shoop<const SIDE: usize>(&mut self) -> S::u16s {
        let zero = S::u16s::splat(self.simd, 0);
        let all = S::u16s::splat(self.simd, Digits::all(self.layout.size()).0);
        let mut faults = zero;
        let (clusters, _) = self.layout.members().as_chunks::<SIDE>();
        for (cluster, lacking) in clusters.iter().zip(&mut self.lacking) {
            let mut placed = zero;
            let mut once = zero;
            let mut twice = zero;
            let mut values = [zero; SIDE];
            for (&place, value) in cluster.iter().zip(&mut values) {
                let digits = self.squares[place];
                *value = (digits & (digits - 1)).simd_eq(0).select(digits, zero);
                faults |= placed & *value;
                placed |= *value;
                twice |= once & digits;
                once |= digits;
            }
            faults |= once ^ all;
            let unplaced = all & !placed;
            *lacking = unplaced.count_ones();
            for (&place, &value) in cluster.iter().zip(&values) {
                let digits = (self.squares[place] & unplaced) | value;
                let hidden = digits & !twice;
                self.squares[place] = hidden.simd_eq(0).select(digits, hidden);
            }
        }
        faults
    }

    #[inline(always)]
    fn survey(&mut self, faults: S::u16s) -> Survey<S> {
        let zero = S::u16s::splat(self.simd, 0);
        let filled = S::u16s::splat(self.simd, FILLED);
        let mut totals = zero;
        let mut best = zero;
        let mut best_rank = filled;
        for (&place, clusters) in self.layout.places().iter().zip(self.layout.memberships()) {
            let count = self.squares[place].count_ones();
            totals += count;
            // The count is the high byte, so a square with no possibility ranks below 256.
            let mut rank = (count << 8) | 255;
            for cluster in clusters {
                rank -= self.lacking[usize::from(cluster.0) % CLUSTERS];
            }
            let rank = count.simd_eq(1).select(filled, rank);
            best = rank.simd_lt(best_rank).select(S::u16s::splat(self.simd, place.0.into()), best);
            best_rank = best_rank.min(rank);
        }
        let stalled = totals.simd_eq(self.totals).to_bitmask();
        self.totals = totals;
        Survey {
            broken: (faults.simd_ne(0) | best_rank.simd_lt(256)).to_bitmask(),
            stalled,
            full: best_rank.simd_eq(filled).to_bitmask(),
            best,
        }
    }
}

#[inline(always)]
fn pairs<const N: usize>() -> impl Iterator<Item = (usize, usize)> {
    (0..N * N).map(|index| (index / N, index % N))
}
