//! The pegboard's rules, against an independent statement of them.

use std::collections::{HashMap, HashSet};

use gridhall::peg::{Pegboard, Slot};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::harness::seeded;

type Place = (i64, i64);

/// The rule as "step twice in one of eight directions", on sets of places.
struct Model {
    pegs: HashSet<Place>,
    empty: HashSet<Place>,
}

impl Model {
    fn of(board: &Pegboard) -> Self {
        let grid = board.grid();
        let places = (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| (row, col)));
        let holding = |slot| {
            let matching = places.clone().filter(|&(row, col)| grid[row][col] == slot);
            matching.map(|(row, col)| (row as i64, col as i64)).collect()
        };
        Self { pegs: holding(Slot::Peg), empty: holding(Slot::Empty) }
    }

    /// The jumped place of each legal jump, by its two ends.
    fn jumps(&self) -> HashMap<(Place, Place), Place> {
        let mut jumps = HashMap::new();
        for &start in &self.pegs {
            for (down, right) in (0..9).map(|n| (n / 3 - 1, n % 3 - 1)) {
                let step = |(row, col): Place| (row + down, col + right);
                if self.pegs.contains(&step(start)) && self.empty.contains(&step(step(start))) {
                    jumps.insert((start, step(step(start))), step(start));
                }
            }
        }
        jumps
    }
}

/// Boards of any size, some way into a random game.
fn positions() -> impl Strategy<Value = Pegboard> {
    let choices = prop::collection::vec(any::<Index>(), 0..40);
    (1..=10usize, 1..=10usize, any::<[Index; 2]>(), choices).prop_map(
        |(rows, cols, [row, col], choices)| {
            let mut board = Pegboard::full(rows, cols).unwrap();
            board.remove_first_peg(row.index(rows) as i64, col.index(cols) as i64).unwrap();
            for choice in choices {
                let mut jumps: Vec<_> = Model::of(&board).jumps().into_keys().collect();
                jumps.sort_unstable();
                if !jumps.is_empty() {
                    let (start, end) = *choice.get(&jumps);
                    board.apply_move(start.0, start.1, end.0, end.1).unwrap();
                }
            }
            board
        },
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_move_is_legal_and_applied_exactly_when_the_model_says(board in positions()) {
        let model = Model::of(&board);
        let jumps = model.jumps();
        prop_assert_eq!(board.legal_jumps().count(), jumps.len());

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

#[test]
fn the_corner_start_of_the_4x4_has_its_known_numbers_of_positions_and_solutions() {
    fn solutions(board: &Pegboard, known: &mut HashMap<Vec<Slot>, u64>) -> u64 {
        let key: Vec<_> = board.grid().iter().copied().collect();
        if let Some(&count) = known.get(&key) {
            return count;
        }
        let mut count = u64::from(board.pegs() == 1);
        for jump in board.legal_jumps() {
            let [a, b, c, d] =
                [jump.start().row(), jump.start().col(), jump.end().row(), jump.end().col()];
            let mut next = board.clone();
            next.apply_move(a as i64, b as i64, c as i64, d as i64).unwrap();
            count += solutions(&next, known);
        }
        known.insert(key, count);
        count
    }

    let mut board = Pegboard::full(4, 4).unwrap();
    board.remove_first_peg(0, 0).unwrap();
    let mut known = HashMap::new();
    assert_eq!(solutions(&board, &mut known), 32_090_916);
    assert_eq!(known.len(), 32_181);
}
