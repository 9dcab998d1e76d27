//! Sudoku as a series: puzzles to solve, or boards to shoop.

mod marking;

use std::iter;
use std::sync::Arc;

use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};

use super::{Sudoku, request};
use crate::rules::game::{Check, Deal, Examinable, JobContext, Marker, PuzzleSpec, Rejection};
use crate::rules::sudoku::{Board, Cluster, Digits, Generator, Puzzle, Size};

/// How many puzzles are made side by side. More would be no quicker, and would hold a core longer.
const AT_ONCE: usize = 100;

impl Examinable for Sudoku {
    fn series_board(
        spec: PuzzleSpec<'_>,
        check: Check,
        _: usize,
        context: &dyn JobContext,
    ) -> Result<Self, Rejection> {
        let (Deal::Fresh(job), None) = (request::deal(spec.request)?, spec.file) else {
            return Err(Rejection::Refused(
                "A series deals its own puzzles, so name only a kind, such as hard or diagonal easy."
                    .into(),
            ));
        };
        let game = job.run(context)?;
        if check == Check::Rules && game.board.size() == Size::Sixteen {
            let reason = "A rules check goes up to 9x9, because an answer must fit on a line.";
            return Err(Rejection::Refused(reason.into()));
        }
        Ok(game)
    }

    fn questions(&self, check: Check, count: usize, context: &dyn JobContext) -> Vec<String> {
        let layout = self.board.layout();
        let Ok(generator) = Generator::new(layout.variant(), layout.size(), self.grade) else {
            return Vec::new();
        };
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(context.seed());
        let seeds = iter::repeat_with(|| random.next_u64()).take(count).collect_vec();
        let batches = seeds.chunks(AT_ONCE);
        let mut puzzles =
            batches.flat_map(|seeds| generator.generate_all_fair(seeds, context)).collect_vec();
        if check == Check::Rules {
            thin_out(&mut puzzles, random);
        }
        puzzles.iter().map(Puzzle::to_string).collect()
    }

    fn pose(&self, check: Check, question: &str) -> Result<(Self, Marker), Rejection> {
        let variant = self.board.layout().variant();
        let game = request::read_puzzle(question, Some(variant), self.grade)?;
        let mark: fn(&Board, &str) -> _ = match check {
            Check::Solve => marking::solution,
            Check::Rules => marking::possibilities,
        };
        let board = game.board.clone();
        let grade = game.grade.filter(|_| check == Check::Solve);
        Ok((Self { grade, ..game }, Arc::new(move |answer| mark(&board, answer))))
    }

    fn is_one_of_few(&self) -> bool {
        self.board.size() == Size::Four
    }

    fn answer_form(check: Check) -> &'static str {
        match check {
            Check::Solve => "the solution's digits, row after row, on one line",
            Check::Rules => {
                "each square's possibilities or its digit, row after row, with a blank between \
                 squares: 124 3 1589 and so on"
            }
        }
    }
}

/// Makes puzzles into the cases of a rules check. A few keep just one given, in each kind of cluster,
/// which shows a fault plainly. Every other one of the rest loses some of its givens.
fn thin_out(puzzles: &mut [Puzzle], random: &mut Xoshiro256PlusPlus) {
    let most_single = puzzles.len() / 3;
    for (index, puzzle) in puzzles.iter_mut().enumerate() {
        let layout = puzzle.layout().clone();
        let mut kinds = layout.clusters().chunk_by(|one, other| one.kind() == other.kind()).rev();
        let mut thinned = Puzzle::empty(layout.clone());
        if let Some(clusters) = kinds.nth(index).filter(|_| index < most_single) {
            let squares = clusters.iter().flat_map(Cluster::squares).collect_vec();
            let digits = Digits::all(layout.size()).iter().collect_vec();
            if let Some(&&place) = squares.choose(random) {
                thinned.set(place, digits.choose(random).copied());
            }
        } else if index % 2 == 0 {
            continue;
        } else {
            let givens = puzzle.givens().collect_vec();
            let kept = random.random_range(2..=givens.len().max(2));
            for given in givens.sample(random, kept) {
                thinned.set(given.place, Some(given.digit));
            }
        }
        *puzzle = thinned;
    }
    puzzles.shuffle(random);
}
