//! Disguises a puzzle without changing its logic, and knows its squares again in any disguise.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::place::PerPlace;
use super::{BadLayout, Digits, Entry, Layout, Place, Puzzle, Variant};

impl Puzzle {
    /// The same puzzle with its digits relabelled, and its squares moved in a way that keeps its
    /// clusters. A classic board's lines are shuffled; a variant's board is turned and flipped.
    pub fn shuffled(&self, random: &mut impl Rng) -> Result<Self, BadLayout> {
        let layout = self.layout();
        let size = self.layout().size();
        let (height, width) = size.box_shape();
        let mut order = |band: usize| {
            let mut lines = (0..size.side()).collect_vec();
            if layout.variant() == Variant::Classic {
                let mut bands = lines.chunks_mut(band).collect_vec();
                for band in &mut bands {
                    band.shuffle(random);
                }
                bands.shuffle(random);
                return bands.iter().flat_map(|band| band.iter().copied()).collect();
            } else if random.random() {
                lines.reverse();
            }
            lines
        };
        let (rows, cols) = (order(height), order(width));
        let is_transposed = height == width && random.random();
        let origins = size.places().map(|place| match (rows[place.row()], cols[place.col()]) {
            (row, col) if is_transposed => Place::new(col, row),
            (row, col) => Place::new(row, col),
        });
        let moved = match layout.variant() {
            Variant::Jigsaw => Layout::jigsaw(
                size,
                &origins.clone().map(|at| layout.box_or_region(at) as u8).collect_vec(),
            )?,
            _ => layout.clone(),
        };
        let mut labels = Digits::all(size).iter().collect_vec();
        labels.shuffle(random);
        Ok(Self::new(moved, origins.map(|at| Some(labels[self.digit(at)?.index()]))))
    }

    /// A number for each square, which it keeps however the puzzle is shuffled.
    ///
    /// At first it says only whether the square is given. Each round then mixes in the numbers of
    /// the squares that share a cluster or a digit with it, by sums, which no order changes.
    pub(super) fn fingerprints(&self, solution: &Self) -> PerPlace<u64> {
        const ROUNDS: usize = 4;
        let mix = |number: u64| FixedState::default().hash_one(number);
        let mut prints = self.digits().map(|digit| mix(digit.is_some().into()));
        for _ in 0..ROUNDS {
            let mut next = prints.map(mix);
            let mut share = |squares: &[Place]| {
                let sum = mix(squares.iter().map(|&at| prints[at]).fold(0, u64::wrapping_add));
                for &place in squares {
                    next[place] = next[place].wrapping_add(sum);
                }
            };
            for cluster in self.layout().clusters() {
                share(cluster.squares());
            }
            let places = solution.givens().map(|Entry { place, digit }| (digit.index(), place));
            for squares in places.into_group_map().values() {
                share(squares);
            }
            prints = next.map(mix);
        }
        prints
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::rules::sudoku::{Generator, Size, Solver};

    #[test]
    fn every_square_has_a_fingerprint_of_its_own_and_keeps_it_in_a_shuffle() {
        let prints = |puzzle: &Puzzle| {
            let prints = puzzle.fingerprints(&Solver::PATIENT.solve(puzzle).unwrap());
            Size::Nine.places().map(|place| prints[place]).sorted().collect_vec()
        };
        for variant in [Variant::Classic, Variant::Diagonal, Variant::Jigsaw] {
            let puzzle = Generator::new(variant, Size::Nine, None).unwrap().generate(1);
            let shuffled = puzzle.shuffled(&mut Xoshiro256PlusPlus::seed_from_u64(2)).unwrap();
            assert!(prints(&puzzle).iter().all_unique());
            assert_eq!(prints(&puzzle), prints(&shuffled));
        }
    }
}
