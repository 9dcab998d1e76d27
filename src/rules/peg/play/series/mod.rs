//! Peg solitaire as a series: positions to win, or moves to make by the rules.

mod cases;
mod marking;

use std::iter;
use std::sync::Arc;

use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Solitaire;
use crate::rules::game::{Check, Deal, Examinable, JobContext, Marker, PuzzleSpec, Rejection};
use crate::rules::peg::puzzle::backwards;
use crate::rules::peg::{Goal, Holes, Problem};

/// A board must have this many positions for each that an attempt asks for.
const POSITIONS_A_QUESTION: usize = 4;

/// How many tries a new position may take, on average.
const TRIES_A_POSITION: usize = 50;

/// A move as a question has it: two rows and columns, which may be off the board.
type Numbers = [i64; 4];

impl Examinable for Solitaire {
    fn series_board(
        spec: PuzzleSpec<'_>,
        check: Check,
        count: usize,
        context: &dyn JobContext,
    ) -> Result<Self, Rejection> {
        let refuse = |reason: &str| Err(Rejection::Refused(reason.into()));
        let game = match Self::described(spec)? {
            Deal::Fresh(job) => return job.run(context),
            Deal::Now(game) if game.board.is_full() || spec.file.is_some() => game,
            _ => {
                return refuse(
                    "A series deals its own positions, so name only a board such as 4x4, or puzzle \
                     easy, puzzle medium or puzzle hard.",
                );
            }
        };
        let shape = game.board.shape();
        let game = game.with_pegs(shape.holes());
        let wanted = count * POSITIONS_A_QUESTION;
        match check {
            _ if shape.all_jumps().is_empty() => refuse("That board has no room for a jump."),
            Check::Solve if game.board.goal() == Goal::Start => {
                refuse("A series' positions have no starting hole, so give finish R C.")
            }
            Check::Solve if game.positions(wanted, context).len() < wanted => refuse(
                "That board has too few positions for each attempt to have new ones. Choose a \
                 larger board, or a smaller count.",
            ),
            Check::Solve | Check::Rules => Ok(game),
        }
    }

    fn questions(&self, check: Check, count: usize, context: &dyn JobContext) -> Vec<String> {
        let shape = self.board.shape();
        match check {
            Check::Solve => {
                self.positions(count, context).into_iter().map(|it| shape.write_rows(it)).collect()
            }
            Check::Rules => cases::deal(shape, count, context.seed())
                .into_iter()
                .map(|(pegs, jump)| format!("{} {}", shape.write_rows(pegs), jump.iter().join(" ")))
                .collect(),
        }
    }

    fn pose(&self, check: Check, question: &str) -> Result<(Self, Marker), Rejection> {
        let unclear = || Rejection::Unclear("That is not a question on this board.".into());
        let (position, jump) = question.split_once(' ').unwrap_or((question, ""));
        let pegs = self.board.shape().read_position(position).map_err(|_| unclear())?;
        let game = self.with_pegs(pegs);
        let board = game.board.clone();
        let marker: Marker = match (check, marking::jumps(jump).as_deref()) {
            (Check::Solve, Some([])) => Arc::new(move |answer| marking::solution(&board, answer)),
            (Check::Rules, Some(&[jump])) => {
                Arc::new(move |answer| marking::ruling(&board, jump, answer))
            }
            _ => return Err(unclear()),
        };
        Ok((game, marker))
    }

    fn is_one_of_few(&self) -> bool {
        true
    }

    fn answer_form(check: Check) -> &'static str {
        match check {
            Check::Solve => "the jumps that win, such as 1 3 3 1, 2 0 2 2",
            Check::Rules => {
                "the position after the move, written as in the question, or the word illegal"
            }
        }
    }
}

impl Solitaire {
    fn with_pegs(&self, pegs: Holes) -> Self {
        self.setup.with_pegs(pegs).into()
    }

    /// Up to `count` different positions that can be won: of this one's grade if it has one, and
    /// otherwise with pegs in at least a third of the holes.
    fn positions(&self, count: usize, context: &dyn JobContext) -> Vec<Holes> {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(context.seed());
        let Problem { shape, goal, .. } = self.board.problem();
        let holes = shape.holes().len();
        let position = || match self.setup.code {
            Some(code) => Some(code.difficulty().deal(shape, random)),
            None => {
                let most = random.random_range(holes / 2..holes);
                let pegs = backwards(shape, goal, random).take(most).last()?;
                (pegs.len() >= (holes / 3).max(2)).then_some(pegs)
            }
        };
        let tries = iter::repeat_with(position).take(count * TRIES_A_POSITION);
        tries.take_while(|_| context.should_continue()).flatten().unique().take(count).collect()
    }
}
