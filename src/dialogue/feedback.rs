//! How an attempt at a series went: in words for a person, and as data for a program.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Message;
use crate::rules::board::Palette;
use crate::rules::game::Check;
use crate::state::{AssignmentName, Attempt, Failure, Scorecard};
use crate::text::{abridged, counted, printable};

/// What stands before a failing case's two lines.
pub(crate) const QUESTION_LABEL: &str = "Question: ";
pub(crate) const ANSWER_LABEL: &str = "Answer:   ";

/// How many kinds of fault are shown on a board. Any others are only named.
const ILLUSTRATED: usize = 3;

/// An attempt as `docs/json.md` describes it. `gridhall submit` reads it back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AttemptView {
    pub series: AssignmentName,
    /// Practice has none.
    pub number: Option<usize>,
    pub check: Check,
    /// The board that its questions are on.
    pub setup: String,
    pub count: usize,
    pub answered: usize,
    pub right: usize,
    pub seconds: Option<u32>,
    deadline: Option<Timestamp>,
    /// The one in hand. There is none once the attempt is over.
    pub question: Option<String>,
    /// They are given once it is over.
    failures: Vec<FailureView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct FailureView {
    kind: String,
    count: usize,
    question: String,
    answer: String,
    detail: String,
}

impl AttemptView {
    pub(super) fn of(Attempt { card, board, .. }: &Attempt) -> Box<Self> {
        let failure = |it: &Failure| FailureView {
            kind: it.in_words(),
            count: it.count,
            question: it.question.clone(),
            answer: it.answer.clone(),
            detail: it.fault.detail.clone(),
        };
        Box::new(Self {
            series: card.set.series.clone(),
            number: card.set.number,
            check: card.set.check,
            setup: board.clone(),
            count: card.count(),
            answered: card.answered,
            right: card.right,
            seconds: card.set.seconds,
            deadline: card.deadline,
            question: card.question().map(String::from),
            failures: card
                .outcome()
                .map_or_default(|_| card.failures.iter().map(failure).collect()),
        })
    }
}

/// `solver, attempt 2`, or with no number, `solver, practice`.
pub(crate) fn attempt_title(series: &AssignmentName, number: Option<usize>) -> String {
    match number {
        Some(number) => format!("{series}, attempt {number}"),
        None => format!("{series}, practice"),
    }
}

impl Message {
    /// The same, followed by an attempt's mark, and by the smallest case of each kind of fault.
    pub(crate) fn and_feedback(self, card: &Scorecard) -> Self {
        let title = attempt_title(&card.set.series, card.set.number);
        let mark = format!("{title}: {}.", card.progress());
        let (shown, others) = card.failures.split_at(ILLUSTRATED.min(card.failures.len()));
        let mut message = shown.iter().fold(self.and_words(mark), Self::and_failure);
        for (index, failure) in others.iter().enumerate() {
            let gap = if index == 0 { "\n" } else { "" };
            let questions = counted(failure.count, "question");
            message =
                message.and_words(format!("{gap}In {questions}, you {}.", failure.in_words()));
        }
        if card.failures.is_empty() { message } else { message.and_line("") }
    }

    fn and_failure(self, failure: &Failure) -> Self {
        let Failure { count, number, question, answer, fault, .. } = failure;
        let kind = failure.in_words();
        let which = if answer.is_empty() { "One" } else { "The smallest" };
        let heading = match count {
            1 => format!("\nIn question {number}, you {kind}."),
            _ => format!("\nIn {count} questions, you {kind}. {which} is question {number}."),
        };
        let drawing = fault.board.bare_drawing(Palette::Plain);
        let mut message =
            self.and_words(heading).and_line(format!("{drawing}{QUESTION_LABEL}{question}"));
        if !answer.is_empty() {
            message = message.and_line(format!("{ANSWER_LABEL}{}", abridged(&printable(answer))));
        }
        if fault.detail.is_empty() { message } else { message.and_words(&fault.detail) }
    }
}
