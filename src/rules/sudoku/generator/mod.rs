//! Makes puzzles with exactly one solution, at a chosen grade.
//!
//! It [`fill`]s a board at random, and [`dig`]s a puzzle out of it. If that board yields none of
//! the right grade, it starts again.

mod dig;
mod fill;
mod queue;
mod regions;

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use strum::VariantArray;

use self::queue::SolverQueue;
use super::wording::listed;
use super::{BadLayout, Grade, Layout, Puzzle, Rating, Size, Solver, Variant, layout};
use crate::rules::game::{JobContext, Unlimited};

/// A generator whose stream never changes, so that a seed keeps its puzzle.
type Random = Xoshiro256PlusPlus;

/// A kind of puzzle that can be made.
///
/// ```
/// use gridhall::sudoku::{Generator, Grade, Rating, Size, Variant};
///
/// let generator = Generator::new(Variant::Diagonal, Size::Nine, Some(Grade::Hard))?;
/// assert_eq!(Rating::of(&generator.generate(7)).grade, Grade::Hard);
/// assert_eq!(generator.generate(7), generator.generate(7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    /// A jigsaw is filled as a classic board, and its boxes are then bent into regions.
    layout: Arc<Layout>,
    variant: Variant,
    grade: Option<Grade>,
}

/// Why no such puzzle can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotOffered {
    /// The variant does not come in this size.
    #[error(transparent)]
    Layout(#[from] BadLayout),
    /// The board is too small to be this hard.
    #[error(
        "{} {} Sudoku cannot be made {}; it can be {}", .0, .1, .2,
        listed(Generator::grades(*.0, *.1).iter(), "or")
    )]
    Grade(Variant, Size, Grade),
}

impl Generator {
    /// The grades that a board can reach.
    pub fn grades(variant: Variant, size: Size) -> &'static [Grade] {
        match (variant, size) {
            (Variant::Classic, Size::Four) => &[Grade::Easy],
            (_, Size::Four) => &[Grade::Easy, Grade::Medium],
            _ => Grade::VARIANTS,
        }
    }

    /// With no grade, puzzles are dug as far as they go, and are as hard as they happen to be.
    pub fn new(variant: Variant, size: Size, grade: Option<Grade>) -> Result<Self, NotOffered> {
        layout::offered(variant, size)?;
        if let Some(grade) = grade.filter(|grade| !Self::grades(variant, size).contains(grade)) {
            return Err(NotOffered::Grade(variant, size, grade));
        }
        let filled_as = if variant == Variant::Jigsaw { Variant::Classic } else { variant };
        Ok(Self { layout: Layout::of(filled_as, size)?, variant, grade })
    }

    /// The puzzle for a seed. It is the same on every machine.
    pub fn generate(&self, seed: u64) -> Puzzle {
        self.generate_all(&[seed]).swap_remove(0)
    }

    /// A puzzle for a seed that a player can finish without a guess.
    ///
    /// Only a diabolical one may differ from what [`Self::generate`] gives, and which it is may
    /// change as techniques are added.
    pub fn generate_fair(&self, seed: u64) -> Puzzle {
        if self.grade != Some(Grade::Diabolical) {
            return self.generate(seed);
        }
        let mut random = Random::seed_from_u64(seed);
        loop {
            let puzzle = self.generate(random.next_u64());
            let Ok(solution) = Solver::PROMPT.solve(&puzzle) else { continue };
            let eased = dig::eased(&puzzle, &solution, &mut random);
            if eased == puzzle || Rating::of(&eased).grade == Grade::Diabolical {
                return eased;
            }
        }
    }

    /// The puzzle for each seed. This is several times as fast as making them one by one.
    pub fn generate_all(&self, seeds: &[u64]) -> Vec<Puzzle> {
        self.make_all(seeds, &Unlimited(0))
    }

    /// A [fair](Self::generate_fair) puzzle for each seed, or fewer if the job is stopped.
    pub(crate) fn generate_all_fair(&self, seeds: &[u64], context: &dyn JobContext) -> Vec<Puzzle> {
        if self.grade != Some(Grade::Diabolical) {
            return self.make_all(seeds, context);
        }
        let seeds = seeds.iter().take_while(|_| context.should_continue());
        seeds.map(|&seed| self.generate_fair(seed)).collect()
    }

    fn make_all(&self, seeds: &[u64], context: &dyn JobContext) -> Vec<Puzzle> {
        let queue = SolverQueue::default();
        let makers = seeds.iter().map(|&seed| self.make(Random::seed_from_u64(seed), &queue));
        queue.run(makers, context)
    }

    async fn make(&self, mut random: Random, queue: &SolverQueue) -> Puzzle {
        loop {
            let solution = fill::solution(&self.layout, &mut random, queue).await;
            let solution = match (self.variant, solution) {
                (Variant::Jigsaw, Some(boxed)) => regions::jigsaw(boxed, &mut random, queue).await,
                (_, solution) => solution,
            };
            if let Some(solution) = solution
                && let Some(puzzle) = dig::puzzle(&solution, self.grade, &mut random, queue).await
            {
                return puzzle;
            }
        }
    }
}
