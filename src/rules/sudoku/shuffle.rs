//! Disguises a puzzle without changing its logic.

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::{BadLayout, Digits, Layout, Place, Puzzle, Variant};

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
}
