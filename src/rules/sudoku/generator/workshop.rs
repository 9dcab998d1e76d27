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

type Queue = (Vec<Puzzle>, Vec<oneshot::Sender<Option<Puzzle>>>);

#[derive(Default)]
pub(super) struct Workshop(RefCell<[Queue; Question::COUNT]>);

impl Workshop {
    pub(super) async fn ask(&self, question: Question, puzzle: Puzzle) -> Option<Puzzle> {
        let (asker, answer) = oneshot::channel();
        self.0.borrow_mut()[question as usize].extend([(puzzle, asker)]);
        answer.await.ok()?
    }

    /// Runs futures that wait for nothing but [`Workshop::ask`].
    pub(super) fn run<T>(&self, makers: impl Iterator<Item: Future<Output = T>>) -> Vec<T> {
        let mut all = pin!(join_all(makers));
        loop {
            if let Some(made) = all.as_mut().now_or_never() {
                return made;
            }
            for (question, (puzzles, askers)) in Question::VARIANTS.iter().zip(self.0.take()) {
                let answers = match question {
                    Question::Fill => Solver::PROMPT.dives(&puzzles),
                    Question::Simple => Solver::with_guesses(0).solutions(&puzzles),
                    Question::Proper => PROVER.solutions(&puzzles),
                };
                askers
                    .into_iter()
                    .zip(answers)
                    .for_each(|(asker, answer)| drop(asker.send(answer)));
            }
        }
    }
}
