//! What a game provides so that it can be set as a series: fresh questions, and a marker for each.
//!
//! A question and its answer are each one line, as a student's program reads and writes them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::exhibit::Exhibit;
use super::{Coursework, GameInPlay, History, JobContext, PuzzleSpec, Rejection};
use crate::rules::board::BoardView;

/// The answer about a move that the rules do not allow.
pub(crate) const ILLEGAL: &str = "illegal";

/// What programs say when they cannot solve a puzzle.
const GIVING_UP: [&str; 6] = ["none", "null", "multiple", "no solution", "unsolvable", "unknown"];

/// What a series asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(ascii_case_insensitive)]
pub(crate) enum Check {
    /// A puzzle's solution.
    Solve,
    /// What the rules make of a position.
    Rules,
}

/// A game that can be set as a series. The `board` that a series is set on is an opening position,
/// of which only the shape, the goal and the grade matter.
pub(crate) trait Examinable: Coursework {
    /// The board that an instructor describes, if `count` fresh questions can be asked on it.
    fn series_board(
        spec: PuzzleSpec<'_>,
        check: Check,
        count: usize,
        context: &dyn JobContext,
    ) -> Result<Self, Rejection>;

    /// Fresh questions on this board. There may be too few if the job is stopped.
    fn questions(&self, check: Check, count: usize, context: &dyn JobContext) -> Vec<String>;

    /// The position of one question on this board, and what marks its answers.
    fn pose(&self, check: Check, question: &str) -> Result<(Self, Marker), Rejection>;

    /// Whether this position is one of so few that dealing again and again would soon find it.
    fn is_one_of_few(&self) -> bool;

    /// What an answer is, in words that can follow "An answer is".
    fn answer_form(check: Check) -> &'static str;
}

/// Marks answers to one question. It goes by the rules alone, so what it says is no solver's help.
pub(crate) type Marker = Arc<dyn Fn(&str) -> Result<(), Fault> + Send + Sync>;

/// What is wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    /// In words that can follow "You" or "3 students": `allowed a jump off the board`.
    pub kind: String,
    /// Which of that kind it is, where the pattern among several says something: `up`.
    pub variety: Option<&'static str>,
    /// Whole sentences on this one case.
    pub detail: String,
    /// The position that those are about.
    pub board: Box<BoardView>,
    /// How much there is to take in. Of several cases, the smallest is shown.
    pub size: usize,
}

impl Fault {
    /// The kind of a line that does not have the form of an answer.
    pub(crate) const UNREADABLE: &str = "gave something that is not an answer";

    /// The kind of a solver's answer to a question about the rules.
    pub(crate) const SOLVED_INSTEAD: &str = "ran a solver, though this is a check of the rules";

    pub(crate) fn is_unreadable(&self) -> bool {
        self.kind == Self::UNREADABLE
    }
}

/// A question that has been put.
pub(crate) struct Question {
    /// Its position, for a person to look at or to play.
    pub play: Box<dyn GameInPlay>,
    pub marker: Marker,
}

/// Puts the questions of one series.
pub(crate) type Examiner = Arc<dyn Fn(&str) -> Result<Question, Rejection> + Send + Sync>;

/// An [`Examinable`] game's functions, with a setup in place of each board.
#[derive(Debug)]
pub(crate) struct SeriesKind {
    pub board: fn(PuzzleSpec<'_>, Check, usize, &dyn JobContext) -> Result<String, Rejection>,
    pub questions: QuestionsFn,
    pub examiner: fn(&str, Check) -> Result<Examiner, Rejection>,
    pub answer_form: fn(Check) -> &'static str,
    /// The name of a setup's kind of puzzle, if it [is one of few](Examinable::is_one_of_few).
    pub small_kind: fn(&str) -> Option<String>,
}

type QuestionsFn = fn(&str, Check, usize, &dyn JobContext) -> Result<Vec<String>, Rejection>;

impl SeriesKind {
    pub(super) const fn of<G: Examinable>() -> Self {
        Self {
            board: |spec, check, count, context| {
                Ok(G::series_board(spec, check, count, context)?.setup())
            },
            questions: |board, check, count, context| {
                let questions = G::from_setup(board)?.questions(check, count, context);
                let too_few = || Rejection::Refused("Too few questions could be dealt.".into());
                (questions.len() == count).then_some(questions).ok_or_else(too_few)
            },
            examiner: |board, check| {
                let board = G::from_setup(board)?;
                Ok(Arc::new(move |question| put(&board, check, question)))
            },
            answer_form: G::answer_form,
            small_kind: |setup| Some(G::from_setup(setup).ok().filter(G::is_one_of_few)?.name()),
        }
    }
}

fn put<G: Examinable>(board: &G, check: Check, question: &str) -> Result<Question, Rejection> {
    let (position, marker) = board.pose(check, question)?;
    let play: Box<dyn GameInPlay> = match check {
        Check::Solve => Box::new(History::new(position)),
        Check::Rules => Box::new(History::new(Exhibit::new(board, question, position))),
    };
    let marker = move |answer: &str| {
        let answer = answer.trim();
        marker(answer).map_err(|fault| explain_unreadable::<G>(fault, check, answer))
    };
    Ok(Question { play, marker: Arc::new(marker) })
}

/// The ways not to answer are the same in every game.
fn explain_unreadable<G: Examinable>(fault: Fault, check: Check, answer: &str) -> Fault {
    let is_giving_up =
        || GIVING_UP.iter().any(|words| words.eq_ignore_ascii_case(answer.trim_suffix('.')));
    let form = || format!("An answer is {}.", G::answer_form(check));
    let (kind, words) = match check {
        _ if !fault.is_unreadable() => return fault,
        _ if answer.is_empty() => ("gave no answer", String::new()),
        Check::Solve if is_giving_up() => {
            ("found no solution", "Every puzzle of a series has one.".into())
        }
        Check::Rules if is_giving_up() => (Fault::SOLVED_INSTEAD, form()),
        _ => (Fault::UNREADABLE, form()),
    };
    let detail = format!("{words} {}", fault.detail).trim().into();
    Fault { kind: kind.into(), detail, ..fault }
}
