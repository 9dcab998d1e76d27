//! Events that are waiting to be committed, and how each kind of answer becomes them.

use jiff::Timestamp;
use smallvec::{SmallVec, smallvec};

use super::{Insight, Trouble};
use crate::event::Event;
use crate::game::{Ask, Counsel, Kind, Objection};
use crate::replay::Table;

/// Events that are waiting to be committed, all or none.
#[derive(Debug)]
pub struct Proposal {
    pub(super) events: SmallVec<[Event; 1]>,
    /// Words for the player that the record does not keep.
    pub(super) aside: Option<String>,
    pub(super) trouble: Option<Trouble>,
    /// The earlier game that one of the events resumes, and when it was dealt.
    pub(super) resumed: Option<Box<(Table, Timestamp)>>,
    pub(super) insight: Option<Box<Insight>>,
}

impl Proposal {
    /// The events to commit. There is at least one.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The same, with words for the player that the record does not keep.
    pub fn saying(self, aside: String) -> Self {
        Self { aside: Some(aside), ..self }
    }

    /// Proposes to go on with the game on `table`. `events` end with the one that resumes it.
    pub fn resuming(
        events: impl IntoIterator<Item = Event>,
        table: Table,
        dealt: Timestamp,
    ) -> Self {
        Self { resumed: Some(Box::new((table, dealt))), ..Self::of(events.into_iter().collect()) }
    }

    /// If this puts another game in hand, the assignment that that is for.
    pub fn next_game(&self) -> Option<Option<&str>> {
        match (&self.resumed, &self.events[..]) {
            (Some(resumed), _) => Some(resumed.0.assignment()),
            (None, [Event::Game { assignment, .. }]) => Some(assignment.as_deref()),
            (None, _) => None,
        }
    }

    /// When the game that it resumes was dealt.
    pub fn dealt(&self) -> Option<Timestamp> {
        self.resumed.as_ref().map(|resumed| resumed.1)
    }

    /// What it tells the player that came from a solver.
    pub fn insight(&self) -> Option<&Insight> {
        self.insight.as_deref()
    }

    /// If it only says why a line changes nothing, which holds whether or not that is recorded,
    /// the error's code and the words.
    pub fn complaint(&self) -> Option<(Trouble, &str)> {
        match (&self.events[..], &self.aside, &self.insight) {
            ([Event::Refused { reason, .. }], _, None) | ([Event::Unclear], Some(reason), None) => {
                Some((self.trouble?, reason))
            }
            _ => None,
        }
    }

    pub(super) fn with_insight(self, insight: Insight) -> Self {
        Self { insight: Some(Box::new(insight)), ..self }
    }

    /// `line` is kept only if it was understood.
    pub(super) fn objection(objection: Objection, line: impl ToString) -> Self {
        match objection {
            Objection::Refused(reason) => {
                Self::from(Event::Refused { text: line.to_string(), reason })
                    .with_trouble(Trouble::Refused)
            }
            Objection::Unclear(explanation) => Self::unclear(explanation),
        }
    }

    pub(super) fn unclear(explanation: String) -> Self {
        Self::from(Event::Unclear).saying(explanation).with_trouble(Trouble::Unclear)
    }

    pub(super) fn with_trouble(self, trouble: Trouble) -> Self {
        Self { trouble: Some(trouble), ..self }
    }

    pub(super) fn new_game(kind: &Kind, dealt: Result<String, Objection>, fresh: bool) -> Self {
        let game = kind.guide.topic.name;
        match dealt {
            Ok(setup) => Event::Game { game: game.into(), setup, assignment: None, fresh }.into(),
            Err(objection) => Self::objection(objection, game),
        }
    }

    pub(super) fn hint(ask: Ask, Counsel { text, plan, next }: Counsel) -> Self {
        let applied = plan.first().zip(next).filter(|_| ask == Ask::Apply);
        let applied = applied
            .map(|(text, stage)| Event::Move { text: text.clone(), result: stage.outcome() });
        Self::of([Event::Hint { ask, text, plan }].into_iter().chain(applied).collect())
    }

    fn of(events: SmallVec<[Event; 1]>) -> Self {
        Self { events, aside: None, trouble: None, resumed: None, insight: None }
    }
}

impl From<Event> for Proposal {
    fn from(event: Event) -> Self {
        Self::of(smallvec![event])
    }
}
