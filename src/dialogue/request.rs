//! What a dialogue cannot answer by itself.

use std::fmt::{self, Debug};

use super::{Finding, Proposal, Recall, Trouble};
use crate::catalog;
use crate::game::{Ask, Counsel, Job, Kind, Objection};
use crate::replay::Table;

/// Something that needs the journal, the class, the clock or the other players.
#[derive(Debug)]
pub enum Request {
    /// A hint, a check or a solution.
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

/// Decides which puzzles no help may be given on.
pub trait Embargo: Send + 'static {
    /// Why no help may be given on the game with this name and setup, in whole sentences.
    fn reason(&self, game: &Kind, setup: &str) -> Option<String>;
}

/// The game that help would be about.
#[derive(Debug)]
pub(super) struct Subject {
    pub(super) game: String,
    pub(super) setup: String,
}

impl Subject {
    pub(super) fn of(table: &Table) -> Self {
        Self { game: table.play().guide().topic.name.into(), setup: table.play().setup() }
    }

    /// The refusal of `command`, if the game is under the embargo.
    pub(super) fn withheld(&self, command: &str, embargo: &impl Embargo) -> Option<Proposal> {
        let reason = embargo.reason(catalog::find(&self.game)?, &self.setup)?;
        Some(
            Proposal::objection(Objection::Refused(reason), command)
                .with_trouble(Trouble::Withheld),
        )
    }
}

/// A request for help with the game in hand.
#[derive(Debug)]
pub struct Consultation {
    ask: Ask,
    subject: Subject,
    counsel: Job<Counsel>,
}

impl Consultation {
    pub(super) fn new(ask: Ask, table: &Table) -> Self {
        Self { ask, subject: Subject::of(table), counsel: table.play().advise(ask) }
    }

    /// The work of answering it.
    pub fn job(self, embargo: impl Embargo) -> Job<Finding> {
        Job::new(move |effort| {
            let refusal = self.subject.withheld(self.ask.command(), &embargo);
            refusal.unwrap_or_else(|| Proposal::hint(self.ask, self.counsel.run(effort))).into()
        })
    }
}
