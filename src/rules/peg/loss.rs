//! Short proofs that a position is lost. Most lost positions have none, and take a search.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::classes::Classes;
use super::{Hole, Holes, Jump, Problem, Shape};

/// Why a position cannot be won. It prints as a sentence or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// No other peg can ever come beside the one in this hole.
    Stranded(Hole),
    /// With the holes in three colors, each color has this many pegs, and all are odd or all even.
    Colors {
        /// A hole's color goes by its row plus this many times its column.
        slant: usize,
        /// The pegs of each color.
        counts: [usize; 3],
    },
    /// The position's class lets the last peg stand only in these holes, and none is in the goal.
    Class(Holes),
    /// No peg is an even number of rows and columns from the goal.
    OutOfStep,
}

impl Problem {
    /// A short reason why it is lost, if there is one.
    pub fn loss(self) -> Option<Loss> {
        if self.pegs.len() < 2 {
            return None;
        }
        let stranded = self.pegs.iter().find(|&peg| self.is_stranded(peg)).map(Loss::Stranded);
        let out_of_step = || (self.pegs & self.home_holes()).is_empty().then_some(Loss::OutOfStep);
        stranded.or_else(|| self.by_class()).or_else(out_of_step)
    }

    fn is_stranded(self, peg: Hole) -> bool {
        let jumps = self.shape.all_jumps();
        let others = self.pegs - peg;
        let reach = reach(self.shape, others, peg);
        // To jump or be jumped, it needs a peg beside it along a line of three holes.
        let mut beside = jumps.iter().filter_map(|jump| match peg {
            _ if peg == jump.start() => Some(jump.middle()),
            _ if peg == jump.middle() => Some(jump.start()),
            _ => None,
        });
        beside.all(|hole| !reach.contains(hole) || !are_enough(&jumps, others, hole))
    }

    fn by_class(self) -> Option<Loss> {
        let anywhere = Problem { goal: self.shape.holes(), ..self };
        let endings = Classes::of(self.shape).possible_goal(anywhere);
        if !(endings & self.goal).is_empty() {
            return None;
        }
        let by_colors = [1, 2].into_iter().find_map(|slant| {
            let color = |hole: Hole| (hole.row() + slant * hole.col()) % 3;
            let has_each_color = |jump: &Jump| jump.holes().iter().map(color).all_unique();
            let count = |wanted| self.pegs.iter().filter(|&peg| color(peg) == wanted).count();
            let counts = [0, 1, 2].map(count);
            let are_alike = counts.iter().map(|count| count % 2).all_equal();
            (are_alike && self.shape.all_jumps().iter().all(has_each_color))
                .then_some(Loss::Colors { slant, counts })
        });
        by_colors.or(Some(Loss::Class(endings)))
    }
}

/// Every hole that `pegs` could ever fill while `blocked` is taken, and perhaps more.
fn reach(shape: Shape, pegs: Holes, blocked: Hole) -> Holes {
    let mut reach = pegs;
    loop {
        let before = reach;
        shape.each_line(before, before, shape.holes() - blocked, |jump| reach = reach | jump.end());
        if reach == before {
            return reach;
        }
    }
}

/// Whether `pegs` weigh enough to bring one to `target`, by Conway's argument. A peg counts for
/// less by the golden ratio with each step from the target, so no jump adds to the total.
fn are_enough(jumps: &[Jump], pegs: Holes, target: Hole) -> bool {
    /// A little over the ratio's inverse, so that rounding never proves too much.
    const STEP: f64 = 0.618_034;

    let mut near = Holes::from(target);
    let mut weight = 1.0;
    let mut total = (pegs & near).len() as f64;
    loop {
        let sides =
            jumps.iter().flat_map(|it| [[it.start(), it.middle()], [it.middle(), it.start()]]);
        let beside: Holes =
            sides.filter(|&[from, _]| near.contains(from)).map(|[_, to]| to).collect();
        let ring = beside - near;
        if total >= 1.0 || ring.is_empty() {
            return total >= 1.0;
        }
        weight *= STEP;
        total += weight * (pegs & ring).len() as f64;
        near = near | ring;
    }
}

impl Display for Loss {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CLASS: &str = "Whatever jumps are made, certain sets of holes keep an odd number of \
                             pegs, or an even one. That is the position's class";

        match *self {
            Self::Stranded(peg) => write!(
                out,
                "The peg at {peg} is stranded: no other peg can get beside it for a jump."
            ),
            Self::Colors { slant, counts: [first, second, third] } => write!(
                out,
                "Color each hole by the remainder when its row plus {}its column is divided by \
                 three. The colors have {first}, {second} and {third} pegs. Each jump changes all \
                 three counts by one, so they stay all odd or all even, and can never be 1, 0 and \
                 0.",
                if slant == 2 { "twice " } else { "" }
            ),
            Self::Class(Holes::NONE) => write!(out, "{CLASS}, and no single peg is in this one."),
            Self::Class(endings) => write!(
                out,
                "{CLASS}, and in this one a last peg can only be at {}.",
                endings.iter().format(", or ")
            ),
            Self::OutOfStep => out.write_str(
                "A peg always moves two holes at a time, and none that is left can reach the goal \
                 so.",
            ),
        }
    }
}
