//! Position classes: what no jump can change.
//!
//! A jump flips three holes. Counting modulo 2, two positions can lead to one another only if they
//! differ by a sum of jumps. Gaussian elimination on the jumps finds those sums for any board. It
//! gives 16 classes on the usual orthogonal boards, 4 on triangles, and 1 with diagonal jumps.

use super::{Hole, Holes, Problem, Shape};

#[derive(Clone, Debug)]
pub(super) struct Classes {
    /// For each free hole, in reading order, a sum of jumps that flips it and no other free hole.
    basis: Vec<(Hole, Holes)>,
}

impl Classes {
    pub(super) fn of(shape: Shape) -> Self {
        let mut classes = Self { basis: Vec::new() };
        for jump in shape.all_jumps() {
            let sum = classes.class(jump.holes());
            if let Some(free) = sum.iter().next() {
                for (_, other) in classes.basis.iter_mut().filter(|(_, other)| other.contains(free))
                {
                    *other = *other ^ sum;
                }
                classes.basis.push((free, sum));
            }
        }
        classes.basis.sort_unstable();
        classes
    }

    /// The one position of the same class that has no peg in a free hole.
    pub(super) fn class(&self, pegs: Holes) -> Holes {
        let sums = self.basis.iter().filter(|&&(free, _)| pegs.contains(free));
        sums.fold(pegs, |class, &(_, sum)| class ^ sum)
    }

    /// The holes of a problem's goal that its class allows.
    pub(super) fn possible_goal(&self, problem: Problem) -> Holes {
        let class = self.class(problem.pegs);
        problem.goal.iter().filter(|&hole| self.class(hole.into()) == class).collect()
    }

    /// The free holes. Within a class, what they hold decides what the others hold.
    pub(super) fn free_holes(&self) -> impl ExactSizeIterator<Item = Hole> {
        self.basis.iter().map(|&(free, _)| free)
    }

    /// The free holes that decide `hole`, as a bit for each. It holds a peg when the pegs in those,
    /// and the class's own peg there, come to an odd number.
    pub(super) fn deciders(&self, hole: Hole) -> u64 {
        self.basis.iter().rfold(0, |bits, (_, sum)| bits << 1 | u64::from(sum.contains(hole)))
    }
}
