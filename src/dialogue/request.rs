//! What a dialogue cannot answer by itself.

use std::fmt::{self, Debug};

use super::{Embargo, Finding, Proposal, Recall, Subject};
use crate::game::{Ask, Counsel, Job, Kind};
use crate::replay::Table;

/// Something that needs the journal, the class, the clock or the other players.
#[derive(Debug)]
pub enum Request {
    /// A hint, a check, a solution, or the check on a player's own puzzle.
    Advice(Box<Consultation>),
    /// A look back at the session's own record.
    Recall(Recall),
    /// `login ID CODE`
    Login {
        /// It is secret too, because people type the two the wrong way round.
        id: Secret,
        /// The login code, as typed.
        code: Secret,
    },
    /// `resume CODE`
    Resume(Secret),
    /// `assignments`
    Assignments,
    /// `assignment NAME`
    Assignment(String),
    /// `name NAME`
    Name(String),
    /// `who NAME`
    Who(String),
    /// `watch NAME`
    Watch(String),
    /// `private on` or `private off`
    Private(bool),
    /// `scores BOARD`
    Scores(String),
}

/// Text that no log may show.
pub struct Secret(pub String);

impl Debug for Secret {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Secret")
    }
}

/// A question for a solver.
#[derive(Debug)]
pub struct Consultation {
    subject: Subject,
    question: Question,
}

#[derive(Debug)]
enum Question {
    Help(Ask, Job<Counsel>),
    IsProper(&'static Kind),
}

impl Consultation {
    /// A request for help with the game in hand.
    pub(super) fn help(ask: Ask, table: &Table) -> Request {
        let question = Question::Help(ask, table.play().advise(ask));
        Request::Advice(Box::new(Self { subject: Subject::of(table), question }))
    }

    /// A request to play a puzzle of the player's own.
    pub(super) fn load(kind: &'static Kind, setup: String) -> Request {
        let (subject, question) = (Subject::typed(kind, setup), Question::IsProper(kind));
        Request::Advice(Box::new(Self { subject, question }))
    }

    /// The work of answering it.
    pub fn job(self, embargo: impl Embargo) -> Job<Finding> {
        Job::new(move |effort| {
            Finding::from(match self.question {
                Question::Help(ask, counsel) => {
                    self.subject.consult(ask.command(), &embargo, || {
                        Proposal::hint(ask, counsel.run(effort))
                    })
                }
                Question::IsProper(kind) => self.subject.begin_checked(kind, &embargo),
            })
        })
    }
}
