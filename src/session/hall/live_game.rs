//! A player's game as staff see it. Its session renews it at each commit, so nothing is ever played
//! again to find it.

use std::fmt::{self, Debug};
use std::sync::Arc;

use crate::course::Findings;
use crate::rules::game::{JobContext, Position, Progress, Prospect, SearchDepth};
use crate::state::{Event, GameState, Scorecard, Signs};

/// A game after its latest committed event.
#[derive(Clone)]
pub(crate) struct LiveGame {
    pub position: Arc<dyn Position>,
    /// How many positions the session has had before this one.
    pub number: u64,
    pub signs: Signs,
    /// How many answers are right, if it is an attempt at a series.
    pub answers: Option<Progress>,
    /// What a solver has found of this position, or else of the latest that moves alone lead from.
    pub findings: Option<Findings>,
    /// How a solver is to look at this position next, if that could tell any more.
    pub next_look: Option<SearchDepth>,
}

/// What a commit has done to the board. Of several, the greatest describes them all.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum BoardChange {
    #[default]
    None,
    Move,
    /// It has gone back, or given way to another.
    Other,
}

impl BoardChange {
    pub(crate) fn of(events: &[Event]) -> Self {
        match events.last() {
            Some(Event::Move { .. }) => Self::Move,
            Some(event) if event.changes_board() || event.ends_attempt() => Self::Other,
            _ => Self::None,
        }
    }
}

impl LiveGame {
    /// A game as it stands after a `change`, in place of the one `before` that.
    pub(super) fn after(before: Option<Self>, change: BoardChange, game: &GameState) -> Self {
        let (signs, card) = (Signs::of(game), game.scorecard());
        let answers = card.map(Scorecard::progress);
        let (number, findings) = match before {
            Some(before) if change == BoardChange::None => {
                return Self { signs, answers, ..before };
            }
            Some(before) => (before.number + 1, before.findings),
            None => (0, None),
        };
        let is_to_be_won = card.is_none_or(|it| !it.is_rules_check() && it.outcome().is_none());
        let needs_a_look = is_to_be_won && !signs.is_won;
        Self {
            position: game.play().position(),
            number,
            signs,
            answers,
            findings: findings.filter(|_| needs_a_look && change == BoardChange::Move),
            next_look: needs_a_look.then_some(SearchDepth::Glance),
        }
    }

    /// The same game once a solver has had its next look. That may be slow.
    pub(super) fn examined(self, context: &dyn JobContext) -> Self {
        let Some(depth) = self.next_look else { return self };
        let prospect = self.position.prospect(depth, context);
        let is_lost = match prospect {
            Prospect::Unknown => self.findings.is_some_and(|it| it.is_lost),
            known => known == Prospect::Lost,
        };
        let is_worth_more =
            prospect == Prospect::Unknown && depth == SearchDepth::Glance && !is_lost;
        Self {
            findings: Some(Findings { progress: self.position.progress(), is_lost }),
            next_look: is_worth_more.then_some(SearchDepth::Full),
            ..self
        }
    }
}

impl Debug for LiveGame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "LiveGame({})", self.number)
    }
}
