//! Questions for a solver. What one finds reaches a player only through [`HelpSubject::consult`],
//! which asks the [`HelpRules`] first.

use std::fmt::{self, Debug};

use jiff::Timestamp;

use super::{ErrorCode, Extra, Message, Proposal};
use crate::rules::catalog;
use crate::rules::game::{GameInPlay, GameKind, Hint, HintKind, JobContext, OwnPuzzle, Words};
use crate::state::{AssignmentName, Event, GameState, GameSummary};

/// Decides which games a solver may be asked about. The course implements it.
pub(crate) trait HelpRules {
    /// What help with this game could give away, or else why there is none, in whole sentences.
    fn permit(&self, subject: &HelpSubject) -> Result<Vec<Disclosure>, String>;

    /// Whether help with it may be shown to a whole room, where no disclosure would be recorded.
    fn permit_for_all(&self, subject: &HelpSubject) -> bool {
        self.permit(subject).is_ok_and(|disclosures| disclosures.is_empty())
    }
}

/// The game that help would be about. Nothing here depends on whether its moves were right.
#[derive(Debug)]
pub(crate) struct HelpSubject {
    /// Its name in the catalog.
    pub game: String,
    /// Its opening position.
    pub setup: String,
    /// The assignment that it is for.
    pub assignment: Option<AssignmentName>,
    /// The server dealt it at random.
    pub is_fresh: bool,
    /// The player has won it.
    pub is_won: bool,
    /// It is one question of a series, among many that the player can skip through.
    pub is_question: bool,
}

/// An assignment whose help has returned, and which has been given away since.
#[derive(Debug)]
pub(crate) struct Disclosure {
    pub assignment: AssignmentName,
    /// When the assignment opened.
    pub opens: Option<Timestamp>,
    /// Only the player's own game for it was given away.
    pub is_own: bool,
}

/// What a proposal tells a player that came from a solver.
#[derive(Debug)]
pub(crate) struct HelpGiven {
    /// The [`HelpSubject::identity`] of the puzzle, unless it was only checked.
    pub puzzle: Option<String>,
    /// What that could give away.
    pub disclosures: Vec<Disclosure>,
}

impl HelpSubject {
    /// A puzzle that is for no assignment, and has not been played.
    pub(crate) fn practice(game: &str, setup: String, is_fresh: bool) -> Self {
        Self {
            game: game.into(),
            setup,
            assignment: None,
            is_fresh,
            is_won: false,
            is_question: false,
        }
    }

    /// The puzzle's [identity](crate::rules::game::Coursework::identity). It may be slow.
    pub(crate) fn identity(&self) -> Option<String> {
        catalog::identity(&self.game, &self.setup)
    }

    /// What `help` proposes if the rules permit it, or else the refusal of `command`.
    pub(crate) fn consult(
        &self,
        command: &str,
        rules: &dyn HelpRules,
        help: impl FnOnce() -> Proposal,
    ) -> Proposal {
        match rules.permit(self) {
            Ok(disclosures) => {
                let given = HelpGiven { puzzle: self.identity(), disclosures };
                Proposal { help: Some(Box::new(given)), ..help() }
            }
            Err(reason) => Proposal::withheld(command, reason),
        }
    }
}

impl From<&GameState> for HelpSubject {
    fn from(game: &GameState) -> Self {
        Self {
            game: game.game_name().into(),
            setup: game.play().setup(),
            assignment: game.assignment().cloned(),
            is_fresh: game.is_fresh(),
            is_won: game.tally().is_won(),
            is_question: game.attempt().is_some(),
        }
    }
}

impl From<&GameSummary> for HelpSubject {
    fn from(game: &GameSummary) -> Self {
        Self {
            game: game.game.clone(),
            setup: game.setup.clone(),
            assignment: game.assignment.clone(),
            is_fresh: game.is_fresh,
            is_won: game.tally.is_won(),
            is_question: game.questions.is_some(),
        }
    }
}

impl Proposal {
    /// Proposes to record that the help which `command` asks for was withheld.
    pub(crate) fn withheld(command: &str, reason: String) -> Self {
        Self::refusal(ErrorCode::Withheld, command, reason)
    }
}

/// A question for a solver.
pub(crate) enum SolverRequest {
    /// `hint`, `check` or `solve`, about a copy of the game in hand.
    Hint { kind: HintKind, subject: HelpSubject, play: Box<dyn GameInPlay> },
    /// Whether a puzzle that the player typed in is a proper one.
    Load { kind: &'static GameKind, own: OwnPuzzle<String> },
}

impl SolverRequest {
    pub(super) fn hint(kind: HintKind, game: &GameState) -> Self {
        Self::Hint { kind, subject: game.into(), play: game.play().snapshot() }
    }

    /// Works out the answer, which is slow.
    pub(crate) fn answer(self, rules: &dyn HelpRules, context: &dyn JobContext) -> Proposal {
        match self {
            Self::Hint { kind, subject, play } => {
                subject.consult(kind.command(), rules, || hint(kind, play.as_ref(), context))
            }
            Self::Load { kind, own } => load(kind, own, rules),
        }
    }
}

fn hint(kind: HintKind, play: &dyn GameInPlay, context: &dyn JobContext) -> Proposal {
    let Hint { text, plan, cells, offers, pictures } = play.hint(kind, context);
    let applied = match plan.first() {
        Some(first) if kind == HintKind::Apply => play.try_move(Words::new(first)).ok(),
        _ => None,
    };
    let extras =
        offers.into_iter().map(Extra::Offer).chain(pictures.into_iter().map(Extra::Picture));
    let proposal =
        Proposal::from(Event::Hint { ask: kind, text, plan, cells: cells.map(Box::new) })
            .saying(Message::default().and_extras(extras));
    match applied {
        Some(legal) => proposal.and_move(legal),
        None => proposal,
    }
}

/// Begins a player's own puzzle, with its grade, if it is a proper one. While neither may be told,
/// it begins anyway.
fn load(kind: &GameKind, own: OwnPuzzle<String>, rules: &dyn HelpRules) -> Proposal {
    let OwnPuzzle { opening: setup, remark } = own;
    let message = remark.map_or_default(Message::words);
    let subject = HelpSubject::practice(kind.name(), setup, false);
    match rules.permit(&subject) {
        Ok(disclosures) => {
            let proposal = match (kind.checked)(&subject.setup) {
                Ok(setup) => Proposal::new_game(kind, Ok(setup), false).saying(message),
                flawed => Proposal::new_game(kind, flawed, false),
            };
            Proposal { help: Some(Box::new(HelpGiven { puzzle: None, disclosures })), ..proposal }
        }
        Err(_) => Proposal::new_game(kind, Ok(subject.setup), false).saying(message.and_words(
            "This puzzle has not been checked for a solution, and has no help, because that could \
             give away an assignment or a race.",
        )),
    }
}

impl Debug for SolverRequest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hint { kind, .. } => kind.fmt(out),
            Self::Load { .. } => out.write_str("Load"),
        }
    }
}
