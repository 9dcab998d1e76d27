//! A position and its goal.

use itertools::Itertools;

use super::symmetry::Symmetry;
use super::{Goal, Hole, Holes, Pegboard, Shape};

/// A position and its goal, in the small form that searches copy and compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    /// The board.
    pub shape: Shape,
    /// The holes that hold pegs.
    pub pegs: Holes,
    /// The holes where the last peg may stand.
    pub goal: Holes,
}

impl Problem {
    /// Whether a position is a win.
    pub fn is_won_by(&self, pegs: Holes) -> bool {
        pegs.len() == 1 && !(pegs & self.goal).is_empty()
    }

    /// The holes from which a peg could ever reach the goal. A jump keeps a peg's row and column
    /// odd or even, so a position with no peg in these is lost.
    pub(super) fn home_holes(&self) -> Holes {
        let parity = |hole: Hole| (hole.row() % 2, hole.col() % 2);
        let is_home = |&hole: &Hole| self.goal.iter().any(|goal| parity(goal) == parity(hole));
        self.shape.holes().iter().filter(is_home).collect()
    }
}

/// One way to begin on a full board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The peg that is removed.
    pub start: Hole,
    /// The starts that are the same but for turning or flipping the board, this one included.
    pub alike: Holes,
    /// The problem that it leaves.
    pub problem: Problem,
}

impl Pegboard {
    /// The ways to begin on a full board that really differ.
    pub fn openings(&self) -> Vec<Opening> {
        let full = self.problem();
        let symmetries = Symmetry::of_problem(full);
        let opening = |start: Hole| {
            let goal = if self.goal() == Goal::Start { start.into() } else { full.goal };
            let alike = symmetries.iter().map(|turn| turn.image(start)).collect();
            Opening { start, alike, problem: Problem { pegs: full.pegs - start, goal, ..full } }
        };
        full.pegs.iter().map(opening).unique_by(|opening| opening.alike).collect()
    }
}
