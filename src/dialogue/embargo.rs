//! Whatever a solver finds out about a game reaches a player only through a [`Subject`].

use jiff::Timestamp;

use super::{Proposal, Trouble};
use crate::catalog;
use crate::game::{Kind, Objection};
use crate::replay::{GameSummary, Table};

/// Decides which games a solver may be asked about.
pub trait Embargo: Send + 'static {
    /// What help with this game could give away, or else why there is none, in whole sentences.
    fn permit(&self, game: &Subject) -> Result<Vec<Disclosure>, String>;
}

/// The game that help would be about. Nothing here depends on whether its moves were right.
#[derive(Debug)]
pub struct Subject {
    /// Its name in the catalog.
    pub game: String,
    /// Its opening position.
    pub setup: String,
    /// The assignment that it is for.
    pub assignment: Option<String>,
    /// The server dealt it at random.
    pub is_fresh: bool,
    /// The player has won it.
    pub is_won: bool,
}

/// An assignment whose help has returned, and which has been given away since.
#[derive(Debug)]
pub struct Disclosure {
    /// Its name.
    pub assignment: String,
    /// When it opened.
    pub opens: Option<Timestamp>,
    /// It was only the player's own game for it.
    pub is_own: bool,
}

/// What a proposal tells a player that came from a solver.
#[derive(Debug)]
pub struct Insight {
    /// The [`Subject::puzzle`] that they were helped with, unless it was only checked.
    pub helped: Option<String>,
    /// What that could give away.
    pub disclosures: Vec<Disclosure>,
}

impl Subject {
    /// The game on a table.
    pub(super) fn of(table: &Table) -> Self {
        Self {
            game: table.play().guide().topic.name.into(),
            setup: table.play().setup(),
            assignment: table.assignment().map(String::from),
            is_fresh: table.is_fresh(),
            is_won: table.tally().is_won(),
        }
    }

    /// A puzzle that a player has typed in.
    pub(super) fn typed(kind: &Kind, setup: String) -> Self {
        let game = kind.guide.topic.name.into();
        Self { game, setup, assignment: None, is_fresh: false, is_won: false }
    }

    /// Its [identity](crate::game::Coursework::identity), among the puzzles of every game.
    pub fn puzzle(&self) -> Option<String> {
        catalog::identity(&self.game, &self.setup)
    }

    /// What `help` proposes, or else the refusal of `command`.
    pub(super) fn consult(
        &self,
        command: &str,
        embargo: &impl Embargo,
        help: impl FnOnce() -> Proposal,
    ) -> Proposal {
        match embargo.permit(self) {
            Ok(disclosures) => help().with_insight(Insight { helped: self.puzzle(), disclosures }),
            Err(reason) => withheld(command, &reason),
        }
    }

    /// The start of this game if it is a proper puzzle. While that may not be told, it begins anyway.
    pub(super) fn begin_checked(self, kind: &Kind, embargo: &impl Embargo) -> Proposal {
        match embargo.permit(&self) {
            Ok(disclosures) => {
                let checked = (kind.check)(&self.setup).map(|()| self.setup);
                Proposal::new_game(kind, checked, false)
                    .with_insight(Insight { helped: None, disclosures })
            }
            Err(_) => Proposal::new_game(kind, Ok(self.setup), false).saying(
                "This puzzle has not been checked for a solution, and has no help, because \
                 that could give away an assignment."
                    .into(),
            ),
        }
    }
}

impl From<&GameSummary> for Subject {
    fn from(game: &GameSummary) -> Self {
        Self {
            game: game.game.clone(),
            setup: game.setup.clone(),
            assignment: game.assignment.clone(),
            is_fresh: game.is_fresh,
            is_won: game.tally.is_won(),
        }
    }
}

pub(super) fn withheld(command: &str, reason: &str) -> Proposal {
    Proposal::objection(Objection::Refused(reason.into()), command).with_trouble(Trouble::Withheld)
}
