//! The turns and flips that leave a board looking the same.

use itertools::Itertools;

use super::{Hole, Holes, Lattice, Problem, Shape};

/// Where each hole goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Symmetry([Hole; 128]);

impl Symmetry {
    /// The one that moves nothing.
    pub(super) fn none() -> Self {
        Self(std::array::from_fn(|index| Hole(index as u8)))
    }

    /// A board's symmetries, with the one that moves nothing first.
    pub(super) fn of(shape: Shape) -> Vec<Self> {
        let (last_row, last_col) = (shape.rows().saturating_sub(1), shape.cols().saturating_sub(1));
        let image = |kind: usize, hole: Hole| {
            let (row, col) = (hole.row(), hole.col());
            if shape.lattice() == Lattice::Triangular {
                // The distances to the three sides may come in any order.
                let mut sides = [col, row.checked_sub(col)?, last_row - row];
                sides.rotate_left(kind % 3);
                sides.swap(0, kind % 2);
                return Hole::new(sides[0] + sides[1], sides[0]);
            }
            let row = if kind & 1 == 0 { row } else { last_row - row };
            let col = if kind & 2 == 0 { col } else { last_col - col };
            if kind & 4 == 0 { Hole::new(row, col) } else { Hole::new(col, row) }
        };
        let symmetry = |kind| {
            let Self(mut images) = Self::none();
            for hole in shape.holes().iter() {
                images[hole.index()] =
                    image(kind, hole).filter(|&to| shape.holes().contains(to))?;
            }
            Some(Self(images))
        };
        let mut symmetries = Vec::new();
        for turn in (0..8).filter_map(symmetry) {
            if !symmetries.contains(&turn) {
                symmetries.push(turn);
            }
        }
        symmetries
    }

    /// The symmetries that also leave a problem's pegs and goal where they are.
    pub(super) fn of_problem(problem: Problem) -> Vec<Self> {
        let mut symmetries = Self::of(problem.shape);
        symmetries
            .retain(|turn| [problem.pegs, problem.goal].iter().all(|&set| turn.apply(set) == set));
        symmetries
    }

    pub(super) fn image(&self, hole: Hole) -> Hole {
        self.0[hole.index()]
    }

    pub(super) fn apply(&self, holes: Holes) -> Holes {
        holes.iter().map(|hole| self.image(hole)).collect()
    }

    /// The groups of `holes` that it moves among themselves. A position that it leaves unchanged
    /// has each group all full or all empty.
    pub(super) fn cycles(&self, holes: Holes) -> Vec<Holes> {
        let cycle = |first| {
            let next = move |&hole: &Hole| Some(self.image(hole)).filter(|&to| to != first);
            std::iter::successors(Some(first), next).collect()
        };
        holes.iter().map(cycle).unique().collect()
    }
}
