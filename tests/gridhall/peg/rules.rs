//! The pegboard's rules, against an independent statement of them.

use std::collections::{HashMap, HashSet};

use gridhall::peg::{Lattice, Pegboard, Slot};
use proptest::prelude::*;

use super::positions;
use crate::harness::seeded;

type Place = (i64, i64);

/// The rule as "step twice in one of the board's directions", on sets of places.
struct Model {
    pegs: HashSet<Place>,
    empty: HashSet<Place>,
    lattice: Lattice,
}

impl Model {
    fn of(board: &Pegboard) -> Self {
        let grid = board.grid();
        let places = (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| (row, col)));
        let holding = |slot| {
            let matching = places.clone().filter(|&(row, col)| grid[row][col] == slot);
            matching.map(|(row, col)| (row as i64, col as i64)).collect()
        };
        Self {
            pegs: holding(Slot::Peg),
            empty: holding(Slot::Empty),
            lattice: board.shape().lattice(),
        }
    }

    /// The jumped place of each legal jump, by its two ends.
    fn jumps(&self) -> HashMap<(Place, Place), Place> {
        let is_direction = |&(down, right): &Place| match self.lattice {
            Lattice::Orthogonal => down * right == 0,
            Lattice::Triangular => down * right >= 0,
            Lattice::Diagonal => true,
        };
        let mut jumps = HashMap::new();
        for &start in &self.pegs {
            for (down, right) in (0..9).map(|n| (n / 3 - 1, n % 3 - 1)).filter(is_direction) {
                let step = |(row, col): Place| (row + down, col + right);
                if self.pegs.contains(&step(start)) && self.empty.contains(&step(step(start))) {
                    jumps.insert((start, step(step(start))), step(start));
                }
            }
        }
        jumps
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_move_is_legal_and_applied_exactly_when_the_model_says(board in positions(10)) {
        let model = Model::of(&board);
        let jumps = model.jumps();
        let place = |hole: gridhall::peg::Hole| (hole.row() as i64, hole.col() as i64);
        let listed = board.legal_jumps().into_iter().map(|jump| ((place(jump.start()), place(jump.end())), place(jump.middle())));
        prop_assert_eq!(&listed.collect::<HashMap<_, _>>(), &jumps);

        let lines = (-2..12).chain([i64::MIN, 256, i64::MAX]);
        let places: Vec<Place> =
            lines.clone().flat_map(|row| lines.clone().map(move |col| (row, col))).collect();
        let mut after = board.clone();
        for (start, end) in places.iter().flat_map(|&a| places.iter().map(move |&b| (a, b))) {
            let middle = jumps.get(&(start, end));
            prop_assert_eq!(board.is_legal_move(start.0, start.1, end.0, end.1), middle.is_some());
            prop_assert_eq!(after.apply_move(start.0, start.1, end.0, end.1).is_ok(), middle.is_some());
            if let Some(&middle) = middle {
                let expected = &model.pegs ^ &HashSet::from([start, middle, end]);
                prop_assert_eq!(Model::of(&after).pegs, expected);
                after = board.clone();
            }
            prop_assert_eq!(&after, &board);
        }
    }
}
