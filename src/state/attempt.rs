//! One attempt at a series: its questions, and how they have been answered.
//!
//! An attempt is recorded as one game. Its first event has all of its questions, so that dealing is
//! never on a student's clock, and each [`Event::Answer`] puts the next position in hand.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{AssignmentName, BadEvent, Event};
use crate::rules::catalog;
use crate::rules::game::{
    Check, Examiner, Fault, GameInPlay, Marker, Measure, Outcome, Progress, Question,
};

/// What one attempt asks.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct QuestionSet {
    /// The assignment that they are dealt from, whether or not this is only practice.
    pub series: AssignmentName,
    /// Which of a student's attempts it is, from 1. Practice has no number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<usize>,
    pub check: Check,
    /// The time for them all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u32>,
    pub questions: Vec<String>,
}

/// An attempt as far as it has come.
#[derive(Clone)]
pub(crate) struct Attempt {
    /// The setup of the board that its questions are on.
    pub board: String,
    pub card: Scorecard,
    /// What was wrong with the latest answer.
    pub latest_fault: Option<Fault>,
    examiner: Examiner,
    /// It is for the question in hand.
    marker: Marker,
}

/// The marks of an attempt.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scorecard {
    pub set: Arc<QuestionSet>,
    /// The first instant at which an answer is too late.
    pub deadline: Option<Timestamp>,
    pub answered: usize,
    pub right: usize,
    /// One for each kind of fault, the commonest first.
    pub failures: Vec<Failure>,
    /// It was ended with questions left.
    is_cut_short: bool,
}

/// The answers that had one kind of fault, and the smallest of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Failure {
    pub count: usize,
    /// Each [`Fault::variety`] among them.
    varieties: BTreeSet<&'static str>,
    /// That one's question, from 1.
    pub number: usize,
    pub question: String,
    pub answer: String,
    pub fault: Fault,
}

impl Attempt {
    /// An attempt that began at `time`, and the position of its first question.
    pub(super) fn begin(
        game: &str,
        board: &str,
        set: &Arc<QuestionSet>,
        time: Timestamp,
    ) -> Result<(Self, Box<dyn GameInPlay>), BadEvent> {
        let examiner = (catalog::series(game)?.examiner)(board, set.check)?;
        let Question { play, marker } =
            examiner(set.questions.first().ok_or(BadEvent::NoQuestion)?)?;
        // The journal keeps milliseconds, and must come to the same marks.
        let deadline = set.seconds.and_then(|seconds| {
            Timestamp::from_millisecond(time.as_millisecond() + 1000 * i64::from(seconds)).ok()
        });
        let card = Scorecard {
            set: Arc::clone(set),
            deadline,
            answered: 0,
            right: 0,
            failures: Vec::new(),
            is_cut_short: false,
        };
        Ok((Self { board: board.into(), card, latest_fault: None, examiner, marker }, play))
    }

    /// The event that answers the question in hand with `text`. With none, the answer is its board,
    /// which `is_won` or not.
    pub(crate) fn answer(&self, text: Option<String>, is_won: bool) -> Event {
        let right = self.mark(text.as_deref(), is_won).is_ok();
        let card = &self.card;
        let result = (card.answered + 1 == card.count())
            .then(|| outcome(card.right + usize::from(right), card.count()));
        Event::Answer { text, right, result }
    }

    /// Marks an answer afresh, and gives the position of any next question.
    pub(super) fn apply_answer(
        &mut self,
        text: Option<&str>,
        is_won: bool,
        time: Timestamp,
    ) -> Result<Option<Box<dyn GameInPlay>>, BadEvent> {
        if self.card.is_out_of_time(time) {
            return Err(BadEvent::OutOfTime);
        }
        self.latest_fault = self.mark(text, is_won).err();
        match self.latest_fault.clone() {
            Some(fault) => self.card.note(fault, text.unwrap_or_default(), 1),
            None => self.card.right += 1,
        }
        self.card.answered += 1;
        let Some(next) = self.card.question() else { return Ok(None) };
        let Question { play, marker } = (self.examiner)(next)?;
        self.marker = marker;
        Ok(Some(play))
    }

    /// Ends it, with no answer to the question in hand or to any later one.
    pub(super) fn cut_short(&mut self) {
        if let Err(fault) = self.mark(None, false) {
            self.card.note(fault, "", self.card.count() - self.card.answered);
        }
        self.latest_fault = None;
        self.card.is_cut_short = true;
    }

    /// Whether a line has the form of an answer.
    pub(crate) fn can_read(&self, line: &str) -> bool {
        !(self.marker)(line).is_err_and(|fault| fault.is_unreadable())
    }

    fn mark(&self, text: Option<&str>, is_won: bool) -> Result<(), Fault> {
        if text.is_none() && is_won { Ok(()) } else { (self.marker)(text.unwrap_or_default()) }
    }
}

impl Scorecard {
    /// How many questions there are.
    pub(crate) fn count(&self) -> usize {
        self.set.questions.len()
    }

    /// The question in hand, unless the attempt is over.
    pub(crate) fn question(&self) -> Option<&str> {
        self.set.questions.get(self.answered).filter(|_| !self.is_cut_short).map(String::as_str)
    }

    /// How it ended, if it has. It is won only if every answer is right.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.question().is_none().then(|| outcome(self.right, self.count()))
    }

    /// Whether it is about the rules, and so has no moves and no help.
    pub(crate) fn is_rules_check(&self) -> bool {
        self.set.check == Check::Rules
    }

    pub(crate) fn is_out_of_time(&self, now: Timestamp) -> bool {
        self.deadline.is_some_and(|deadline| deadline <= now)
    }

    /// Whether it has a time limit, and has not been ended.
    pub(crate) fn is_on_the_clock(&self) -> bool {
        self.deadline.is_some() && self.outcome().is_none()
    }

    /// Whether an answer at `now` would be marked.
    pub(crate) fn is_under_way(&self, now: Timestamp) -> bool {
        self.outcome().is_none() && !self.is_out_of_time(now)
    }

    pub(crate) fn progress(&self) -> Progress {
        let total = self.count();
        Progress { to_go: total - self.right, measure: Measure::Answers { total } }
    }

    /// Counts a fault `count` times, with the question in hand as its case.
    fn note(&mut self, fault: Fault, answer: &str, count: usize) {
        let question = self.question().unwrap_or_default().into();
        let number = self.answered + 1;
        let varieties = fault.variety.into_iter().collect();
        let failure = Failure { count, varieties, number, question, answer: answer.into(), fault };
        failure.add_to(&mut self.failures);
    }
}

impl Failure {
    /// Its kind, with the varieties of that: `refused a legal jump (down, up)`.
    pub(crate) fn in_words(&self) -> String {
        match self.varieties.iter().join(", ") {
            none if none.is_empty() => self.fault.kind.clone(),
            varieties => format!("{} ({varieties})", self.fault.kind),
        }
    }

    /// Adds it to a list that has one for each kind, the commonest first.
    pub(crate) fn add_to(mut self, failures: &mut Vec<Self>) {
        match failures.iter_mut().find(|it| it.fault.kind == self.fault.kind) {
            Some(same) => {
                if self.fault.size < same.fault.size {
                    std::mem::swap(same, &mut self);
                }
                same.count += self.count;
                same.varieties.extend(self.varieties);
            }
            None => failures.push(self),
        }
        failures.sort_by_key(|it| Reverse(it.count));
    }
}

fn outcome(right: usize, count: usize) -> Outcome {
    if right == count { Outcome::Won } else { Outcome::Stuck }
}
