//! Events that are waiting to be committed, and how each kind of answer becomes them.

use crate::event::Event;
use crate::game::{Ask, Counsel, Kind, Objection};

/// Events that are waiting to be committed, all or none.
#[derive(Debug)]
pub struct Proposal {
    pub(super) events: Vec<Event>,
    /// Words for the player that the record does not keep.
    pub(super) aside: Option<String>,
}

impl Proposal {
    /// The events to commit. There is at least one.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// `line` is kept only if it was understood.
    pub(super) fn objection(objection: Objection, line: impl ToString) -> Self {
        match objection {
            Objection::Refused(reason) => Event::Refused { text: line.to_string(), reason }.into(),
            Objection::Unclear(explanation) => Self::unclear(explanation),
        }
    }

    pub(super) fn unclear(explanation: String) -> Self {
        Self { events: vec![Event::Unclear], aside: Some(explanation) }
    }

    pub(super) fn new_game(kind: &Kind, dealt: Result<String, Objection>) -> Self {
        let game = kind.guide.topic.name;
        match dealt {
            Ok(setup) => Event::Game { game: game.into(), setup }.into(),
            Err(objection) => Self::objection(objection, game),
        }
    }

    pub(super) fn hint(ask: Ask, Counsel { text, plan, next }: Counsel) -> Self {
        let applied = plan.first().zip(next).filter(|_| ask == Ask::Apply);
        let applied = applied
            .map(|(text, stage)| Event::Move { text: text.clone(), result: stage.outcome() });
        let events = [Event::Hint { ask, text, plan }].into_iter().chain(applied);
        Self { events: events.collect(), aside: None }
    }
}

impl From<Event> for Proposal {
    fn from(event: Event) -> Self {
        Self { events: vec![event], aside: None }
    }
}
