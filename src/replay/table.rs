//! The game in hand, and what each event does to it.

use std::fmt::{self, Debug, Write};

use super::{Tally, printable};
use crate::catalog;
use crate::event::Event;
use crate::game::{Objection, Outcome, Palette, Play, Step, View};

/// A session's game in hand.
pub struct Table {
    play: Box<dyn Play>,
    assignment: Option<Box<str>>,
    is_fresh: bool,
    tally: Tally,
    /// How its boards are drawn. This is no part of the record.
    pub palette: Palette,
}

/// Why an event cannot be applied.
#[derive(Debug, thiserror::Error)]
pub enum BadEvent {
    /// The record does not open with a game.
    #[error("no game has begun")]
    NoGame,
    /// The catalog has no such game.
    #[error("there is no game called {0:?}")]
    UnknownGame(String),
    /// The session had already ended.
    #[error("it comes after the session's end")]
    AfterEnd,
    /// A move's result is not the one that the rules give.
    #[error(
        "the record says that the game is {} after it, but it is {}",
        result(stored),
        result(actual)
    )]
    WrongResult {
        /// What the record says.
        stored: Option<Outcome>,
        /// What the rules say.
        actual: Option<Outcome>,
    },
    /// A legal move is recorded as refused.
    #[error("the record says that the move was refused, but it is legal")]
    WrongRefusal,
    /// The rules object.
    #[error(transparent)]
    Objection(#[from] Objection),
}

impl Table {
    /// The table after a session's first event, which must begin a game.
    pub fn open(event: &Event) -> Result<Self, BadEvent> {
        let Event::Game { game, setup, assignment, fresh } = event else {
            return Err(BadEvent::NoGame);
        };
        let kind = catalog::find(game).ok_or_else(|| BadEvent::UnknownGame(game.clone()))?;
        Ok(Self {
            play: (kind.open)(setup)?,
            assignment: assignment.as_deref().map(|name| printable(name).into()),
            is_fresh: *fresh,
            tally: Tally::default(),
            palette: Palette::Plain,
        })
    }

    /// The assignment that the game in hand is for.
    pub fn assignment(&self) -> Option<&str> {
        self.assignment.as_deref()
    }

    /// Whether the server dealt the game in hand at random.
    pub fn is_fresh(&self) -> bool {
        self.is_fresh
    }

    /// Whether the game in hand is practice that has been begun, and is not over.
    pub fn is_practice_under_way(&self) -> bool {
        self.assignment.is_none()
            && !self.tally.is_untouched()
            && self.play.stage().outcome().is_none()
    }

    /// How the game in hand has gone.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The game in hand.
    pub fn play(&self) -> &dyn Play {
        self.play.as_ref()
    }

    /// Applies the next event, and gives the words that go with it.
    pub fn apply(&mut self, event: &Event) -> Result<Option<String>, BadEvent> {
        let remark = match (event, event.step()) {
            (_, Some(step)) => self.play.take(step)?,
            (Event::Game { .. }, _) => {
                *self = Self { palette: self.palette, ..Self::open(event)? };
                None
            }
            (Event::Hint { ask, text, plan }, _) => {
                self.play.note_hint(*ask, plan)?;
                Some(text.clone())
            }
            (Event::Refused { reason: text, .. } | Event::Review { text }, _) => Some(text.clone()),
            _ => None,
        };
        self.tally.note(event);
        match (event, self.play.stage().outcome()) {
            (&Event::Move { result: stored, .. }, actual) if stored != actual => {
                Err(BadEvent::WrongResult { stored, actual })
            }
            _ => Ok(remark),
        }
    }

    /// Checks that an event is not the refusal of a legal move.
    pub(super) fn check_refusal(&self, event: &Event) -> Result<(), BadEvent> {
        match event {
            Event::Refused { text, .. } if self.play.check(Step::Move(text)).is_ok() => {
                Err(BadEvent::WrongRefusal)
            }
            _ => Ok(()),
        }
    }

    /// The board as it stands.
    pub fn view(&self) -> View {
        self.labelled(self.play.view(self.palette))
    }

    /// A view of the game in hand, with the assignment's name in its title.
    pub fn labelled(&self, mut view: View) -> View {
        if let Some(name) = &self.assignment {
            let _ = write!(view.title, " [assignment {name}]");
        }
        view
    }
}

impl Debug for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Table({})", self.play.name())
    }
}

fn result(outcome: &Option<Outcome>) -> String {
    outcome.map_or("not over".into(), |outcome| outcome.to_string())
}
