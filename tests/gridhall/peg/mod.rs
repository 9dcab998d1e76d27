//! Peg solitaire, through the library and the command.

mod boards;
mod commands;
mod losses;
mod rules;
mod solver;

use gridhall::peg::{Hole, Lattice, Pegboard, Shape};
use proptest::prelude::*;
use proptest::sample::Index;

pub(crate) use crate::harness::assert_wins;

/// Triangles, and rectangles with either kind of jumps and some holes missing.
fn shapes(side: usize) -> impl Strategy<Value = Shape> {
    let lattice = prop::sample::select(&[Lattice::Orthogonal, Lattice::Diagonal][..]);
    let missing = prop::collection::vec(any::<Index>(), 0..4);
    let gapped =
        (1..=side, 2..=side, lattice, missing).prop_map(|(rows, cols, lattice, missing)| {
            let all: Vec<Hole> = Shape::rectangle(rows, cols).unwrap().holes().iter().collect();
            let is_kept = |hole: &Hole| !missing.iter().any(|index| index.get(&all[1..]) == hole);
            Shape::new(all.iter().copied().filter(is_kept).collect(), lattice)
        });
    prop_oneof![4 => gapped, 1 => (3..=side).prop_map(|side| Shape::triangle(side).unwrap())]
}

/// Boards with up to `side` rows and columns, some way into a random game.
fn positions(side: usize) -> impl Strategy<Value = Pegboard> {
    let choices = prop::collection::vec(any::<Index>(), 0..side * side / 3);
    (shapes(side), any::<Index>(), choices).prop_map(|(shape, start, choices)| {
        let start = shape.holes().iter().nth(start.index(shape.holes().len())).unwrap();
        let mut board = Pegboard::with_pegs(shape, shape.holes() - start);
        for choice in choices {
            if let jumps @ [_, ..] = &board.legal_jumps()[..] {
                board.jump(*choice.get(jumps)).unwrap();
            }
        }
        board
    })
}
