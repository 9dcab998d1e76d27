//! Events that are waiting to be committed, and how each kind of answer becomes them.

use smallvec::SmallVec;

use super::solver::HelpGiven;
use super::{ErrorCode, Message};
use crate::rules::game::{GameKind, LegalMove, Rejection};
use crate::state::{AssignmentName, Bookmark, Event, GameState, Prepared};

/// Events that are waiting to be committed, all or none, and what to say once they are.
#[derive(Debug, Default)]
pub(crate) struct Proposal {
    pub(super) events: SmallVec<Event, 1>,
    /// It is for the last of the events.
    pub(super) prepared: Option<Prepared>,
    /// What the player is told besides the events' own words. The record does not keep it.
    pub(super) message: Message,
    pub(super) help: Option<Box<HelpGiven>>,
}

impl Proposal {
    /// The same, with a message for the player that the record does not keep.
    pub(crate) fn saying(self, message: Message) -> Self {
        Self { message, ..self }
    }

    /// The same, and then to go on with a game that was left at `bookmark`.
    pub(crate) fn and_resume(mut self, bookmark: Bookmark, game: GameState) -> Self {
        self.events.push(bookmark.resume());
        Self { prepared: Some(Prepared::Game(Box::new(game))), ..self }
    }

    /// The same, and then a move.
    pub(super) fn and_move(mut self, legal: Box<dyn LegalMove>) -> Self {
        self.events.push(Event::Move { text: legal.text(), result: legal.stage().outcome() });
        Self { prepared: Some(Prepared::Move(legal)), ..self }
    }

    /// Proposes to record that a line changed nothing. The line is kept only if it was understood.
    pub(super) fn rejection(rejection: Rejection, line: impl ToString) -> Self {
        match rejection {
            Rejection::Refused(reason) => Self::refusal(ErrorCode::Refused, line, reason),
            Rejection::Unclear(why) => Self::unclear(Message::error(ErrorCode::Unclear, why)),
        }
    }

    pub(super) fn refusal(code: ErrorCode, line: impl ToString, reason: String) -> Self {
        let message = Message { error: Some(code), ..Message::default() };
        Self::from(Event::Refused { text: line.to_string(), reason }).saying(message)
    }

    pub(super) fn unclear(why: Message) -> Self {
        Self::from(Event::Unclear).saying(why)
    }

    /// Proposes the practice game that was `dealt`, or else why there is none.
    pub(super) fn new_game(kind: &GameKind, dealt: Result<String, Rejection>, fresh: bool) -> Self {
        match dealt {
            Ok(setup) => Event::Game {
                game: kind.name().into(),
                setup,
                assignment: None,
                fresh,
                daily: None,
                racer: None,
                attempt: None,
            }
            .into(),
            Err(rejection) => Self::rejection(rejection, kind.name()),
        }
    }

    /// The events to commit.
    pub(crate) fn events(&self) -> &[Event] {
        &self.events
    }

    /// What it tells the player that came from a solver.
    pub(crate) fn help(&self) -> Option<&HelpGiven> {
        self.help.as_deref()
    }

    /// Whether it logs a student in.
    pub(crate) fn is_login(&self) -> bool {
        matches!(self.events.first(), Some(Event::Login { .. }))
    }

    /// Whether it puts another game in hand.
    pub(crate) fn switches_game(&self) -> bool {
        matches!(self.events.last(), Some(Event::Game { .. } | Event::Resume { .. }))
    }

    /// Whether it wins a game or ends an attempt, either of which may earn a grade.
    pub(crate) fn is_graded(&self) -> bool {
        self.events.iter().any(|event| event.is_win() || event.ends_attempt())
    }

    /// The assignment whose game it puts in hand, if it does that.
    pub(crate) fn next_assignment(&self) -> Option<&AssignmentName> {
        match (&self.prepared, self.events.last()) {
            (Some(Prepared::Game(game)), _) => game.assignment(),
            (_, Some(Event::Game { assignment, .. })) => assignment.as_ref(),
            _ => None,
        }
    }

    /// Whether it only says why a line changes nothing. That is true even if it is never recorded,
    /// unless a solver was asked: help is given only once it is on record.
    pub(crate) fn is_rejection(&self) -> bool {
        matches!(self.events[..], [Event::Refused { .. } | Event::Unclear]) && self.help.is_none()
    }

    /// What a [rejection](Self::is_rejection) says, for when it is not recorded.
    pub(crate) fn into_rejection(mut self) -> Message {
        match self.events.pop() {
            Some(Event::Refused { reason, .. }) => self.message.and_words(reason),
            _ => self.message,
        }
    }
}

impl From<Event> for Proposal {
    fn from(event: Event) -> Self {
        Self { events: [event].into(), ..Self::default() }
    }
}
