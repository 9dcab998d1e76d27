//! Rates a puzzle on Sudoku Explainer's scale: the price of the dearest step that it needs, when
//! the cheapest is always taken first.
//!
//! That program has no W-wings or coloring, so they are not used here. Contradictions stand in for
//! its dynamic forcing chains, which makes ratings above 8.5 estimates.

use std::fmt::{self, Display};

use super::contradiction::Contradiction;
use super::steps::{Reach, Steps};
use super::{
    Conclusion, Deduction, Finder, Pencil, Technique, fish, grave, links, overlap, rectangle,
    singles, subsets, wings,
};
use crate::rules::sudoku::{Entry, Puzzle};

/// A price on the scale, in tenths.
type Tenths = u8;

/// A way to make progress, and its least price.
enum Rung {
    Pattern(Tenths, Finder),
    /// A chain of up to this many steps, whose price is fixed.
    ShortChain(Tenths, Reach, usize),
    /// A chain whose price grows with its length.
    Chain(Tenths, Reach),
    /// Several chains from one possibility, whose price grows with their length.
    Fork(Tenths),
    Contradiction,
}

const RUNGS: &[Rung] = &[
    Rung::Pattern(10, singles::last_square),
    Rung::Pattern(12, singles::hidden_in_box),
    Rung::Pattern(15, singles::hidden_in_line),
    Rung::Pattern(17, overlap::placing),
    Rung::Pattern(20, subsets::placing_hidden::<2>),
    Rung::Pattern(23, singles::naked),
    Rung::Pattern(25, subsets::placing_hidden::<3>),
    Rung::Pattern(26, overlap::pointing),
    Rung::Pattern(26, overlap::claiming),
    Rung::Pattern(30, subsets::naked::<2>),
    Rung::Pattern(32, fish::plain::<2>),
    Rung::Pattern(34, subsets::hidden::<2>),
    Rung::Pattern(36, subsets::naked::<3>),
    Rung::Pattern(38, fish::plain::<3>),
    Rung::Pattern(40, subsets::hidden::<3>),
    Rung::Pattern(40, links::two_links),
    Rung::Pattern(42, wings::wing::<2>),
    Rung::Pattern(44, wings::wing::<3>),
    Rung::Pattern(45, rectangle::unique_rectangle),
    Rung::Pattern(50, subsets::naked::<4>),
    Rung::Pattern(52, fish::plain::<4>),
    Rung::Pattern(54, subsets::hidden::<4>),
    Rung::ShortChain(54, Reach::OneDigit, 3),
    Rung::Pattern(55, wings::large::<4>),
    Rung::Pattern(56, grave::bug_plus_one),
    Rung::Pattern(57, fish::finned::<3>),
    Rung::Pattern(63, wings::large::<5>),
    Rung::Pattern(66, wings::large::<6>),
    Rung::Chain(66, Reach::OneDigit),
    Rung::Chain(70, Reach::Any),
    Rung::Fork(80),
    Rung::Contradiction,
];

/// A puzzle's rating on the scale of Sudoku Explainer, from 1.0 to about 12. It prints as `7.2`.
///
/// ```
/// use gridhall::sudoku::{ExplainerRating, Solver};
///
/// let puzzle = "1... ..2. .3.. ...4".parse()?;
/// let solution = Solver::PATIENT.solve(&puzzle)?;
/// assert_eq!(ExplainerRating::of(&puzzle, &solution).to_string(), "1.2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ExplainerRating(Tenths);

impl ExplainerRating {
    /// Rates a puzzle whose only solution is `solution`. One with no empty square is 0.0.
    pub fn of(puzzle: &Puzzle, solution: &Puzzle) -> Self {
        let mut pencil = Pencil::new(puzzle);
        let mut dearest = 0;
        while !pencil.is_solved()
            && let Some((price, conclusion)) =
                RUNGS.iter().find_map(|rung| rung.step(&pencil, solution, dearest))
        {
            dearest = dearest.max(price);
            pencil.apply(&conclusion);
        }
        Self(dearest)
    }

    /// The rating as a number.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl Display for ExplainerRating {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:.1}", self.value())
    }
}

impl Rung {
    /// Its cheapest step. Any more that cost no more than `paid` may be taken along with that.
    fn step(
        &self,
        pencil: &Pencil<'_>,
        solution: &Puzzle,
        paid: Tenths,
    ) -> Option<(Tenths, Conclusion)> {
        let is_false = |entry: Entry| !solution.has(entry);
        let (price, suspect) = match *self {
            Self::Pattern(least, find) => {
                let deduction = find(pencil)?;
                return Some((least + surcharge(&deduction), deduction.conclusion));
            }
            Self::ShortChain(price, reach, longest) => {
                (price, Steps::new(pencil, reach).shortest(is_false, longest)?.suspect)
            }
            Self::Chain(least, reach) => {
                let price = |length: usize| least + for_length(2 * length);
                let steps = Steps::new(pencil, reach);
                let shortest = steps.shortest(is_false, usize::MAX)?.forced.len();
                let paid = paid.max(price(shortest));
                let longest = (shortest..=shortest.max(pencil.empty().len()))
                    .take_while(|&length| price(length) <= paid)
                    .last()?;
                return Some((paid, Conclusion::TurnOff(steps.disproved(is_false, longest))));
            }
            Self::Fork(least) => {
                let (steps, suspect) =
                    Steps::new(pencil, Reach::Any).shortest_fork(pencil, is_false)?;
                (least + for_length(2 * steps - 2), suspect)
            }
            Self::Contradiction => {
                let suspects = pencil.entries().filter(|&entry| is_false(entry));
                let contradiction = Contradiction::simplest(pencil, suspects)?;
                (price_of(&contradiction), contradiction.suspect)
            }
        };
        Some((price, Conclusion::TurnOff(vec![suspect])))
    }
}

/// What a pattern costs beyond the plainest of its family.
fn surcharge(deduction: &Deduction<'_>) -> Tenths {
    match deduction.technique {
        Technique::Kite | Technique::TurbotFish => 1,
        Technique::Claiming => 2,
        Technique::GroupedSkyscraper | Technique::GroupedKite | Technique::GroupedTurbotFish => 3,
        _ => 0,
    }
}

/// A tenth for each of 4, 6, 8, 12, 16, 24 and so on that a chain has more links than.
fn for_length(links: usize) -> Tenths {
    let marks = (2..32).flat_map(|power| [2 << power, 3 << power]).map(|mark: usize| mark / 2);
    marks.take_while(|&mark| links > mark).count() as Tenths
}

fn price_of(contradiction: &Contradiction<'_>) -> Tenths {
    const ONE_CASE: Tenths = 85;
    const SEVERAL_CASES: Tenths = 90;
    const PAST_SHOWING: Tenths = 115;

    let links = contradiction.inferences().map(|step| step.denials() + 1).sum();
    match contradiction.suppositions() {
        None => PAST_SHOWING,
        Some(1) => ONE_CASE + for_length(links),
        Some(_) => SEVERAL_CASES + for_length(links),
    }
}
