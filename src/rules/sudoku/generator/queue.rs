//! Lets many puzzles in the making share the solver's lanes.
//!
//! Making a puzzle asks the solver one question after another, which would leave all lanes but one
//! idle. So each puzzle is made by a future that waits for its answers, and the questions of all of
//! them are answered together.

use std::cell::RefCell;
use std::pin::pin;

use futures::FutureExt;
use futures::channel::oneshot;
use futures::future::join_all;
use strum::{EnumCount, VariantArray};

use crate::rules::game::JobContext;
use crate::rules::sudoku::{Puzzle, Solver};

/// Proves a dug puzzle unique. If that takes more guesses than this, the given stays.
const PROVER: Solver = Solver::with_guesses(64);

#[derive(Clone, Copy, EnumCount, VariantArray)]
pub(super) enum Question {
    /// Any solution, if one is found at once.
    Fill,
    /// The solution, if singles alone find it.
    Simple,
    /// The solution, if it is soon proved to be the only one.
    Proper,
}

/// The puzzles that one question has been asked about, and who waits for each answer.
#[derive(Default)]
struct Waiting {
    puzzles: Vec<Puzzle>,
    askers: Vec<oneshot::Sender<Option<Puzzle>>>,
}

impl Waiting {
    fn push(&mut self, puzzle: Puzzle, asker: oneshot::Sender<Option<Puzzle>>) {
        self.puzzles.push(puzzle);
        self.askers.push(asker);
    }
}

#[derive(Default)]
pub(super) struct SolverQueue(RefCell<[Waiting; Question::COUNT]>);

impl SolverQueue {
    pub(super) async fn ask(&self, question: Question, puzzle: Puzzle) -> Option<Puzzle> {
        let (asker, answer) = oneshot::channel();
        self.0.borrow_mut()[question as usize].push(puzzle, asker);
        answer.await.ok()?
    }

    /// Runs futures that wait for nothing but [`SolverQueue::ask`]. It gives none of their results
    /// if the job is stopped.
    pub(super) fn run<T>(
        &self,
        makers: impl Iterator<Item: Future<Output = T>>,
        context: &dyn JobContext,
    ) -> Vec<T> {
        let mut all = pin!(join_all(makers));
        while context.should_continue() {
            if let Some(made) = all.as_mut().now_or_never() {
                return made;
            }
            for (question, Waiting { puzzles, askers }) in
                Question::VARIANTS.iter().zip(self.0.take())
            {
                let answers = match question {
                    Question::Fill => Solver::PROMPT.first_tries(&puzzles),
                    Question::Simple => Solver::with_guesses(0).solutions(&puzzles),
                    Question::Proper => PROVER.solutions(&puzzles),
                };
                for (asker, answer) in askers.into_iter().zip(answers) {
                    // An asker waits for its answer, so it is always there to take it.
                    let _ = asker.send(answer);
                }
            }
        }
        Vec::new()
    }
}
