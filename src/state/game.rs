//! One game, and what each event does to it.

use std::fmt::{self, Debug};

use jiff::Timestamp;
use jiff::civil::Date;

use super::{AssignmentName, Event, Tally};
use crate::rules::board::BoardView;
use crate::rules::catalog;
use crate::rules::game::{GameInPlay, LegalMove, Outcome, Rejection, Words};
use crate::text::printable;

/// What one game's events add up to.
pub(crate) struct GameState {
    play: Box<dyn GameInPlay>,
    assignment: Option<AssignmentName>,
    is_fresh: bool,
    daily: Option<Date>,
    dealt: Timestamp,
    last_help: Option<Timestamp>,
    tally: Tally,
}

/// The little of a game that its assignment's briefing depends on. A job can take it along.
#[derive(Clone, Debug)]
pub(crate) struct GameOutline {
    pub assignment: Option<AssignmentName>,
    pub dealt: Timestamp,
    pub last_help: Option<Timestamp>,
    pub is_won: bool,
}

/// Why an event cannot be applied.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadEvent {
    #[error("no game has begun")]
    NoGame,
    #[error("there is no game called {0:?}")]
    UnknownGame(String),
    #[error("it comes after the session's end")]
    AfterEnd,
    #[error(
        "the record says that the game is {} after it, but it is {}",
        result(stored),
        result(actual)
    )]
    WrongResult { stored: Option<Outcome>, actual: Option<Outcome> },
    #[error("the record says that the move was refused, but it is legal")]
    WrongRefusal,
    #[error(transparent)]
    Rejection(#[from] Rejection),
}

impl GameState {
    /// The game that an [`Event::Game`] began at `time`.
    pub(crate) fn begin(event: &Event, time: Timestamp) -> Result<Self, BadEvent> {
        let Event::Game { game, setup, assignment, fresh, daily } = event else {
            return Err(BadEvent::NoGame);
        };
        let kind = catalog::find(game).ok_or_else(|| BadEvent::UnknownGame(game.clone()))?;
        // The name goes in every title, and the record may have been edited.
        let harmless = |name: &AssignmentName| AssignmentName::new(&printable(name.as_str()));
        Ok(Self {
            play: (kind.open)(setup)?,
            assignment: assignment.as_ref().map(harmless),
            is_fresh: *fresh,
            daily: *daily,
            dealt: time,
            last_help: None,
            tally: Tally::default(),
        })
    }

    /// Applies the game's next event, and gives the words that go with it.
    pub(crate) fn apply(
        &mut self,
        event: &Event,
        time: Timestamp,
    ) -> Result<Option<String>, BadEvent> {
        self.count(event, time);
        if let Some(step) = event.step() {
            return Ok(self.play.take(step)?);
        }
        Ok(match event {
            Event::Hint { ask, text, plan, .. } => {
                self.play.note_hint(*ask, plan)?;
                Some(text.clone())
            }
            Event::Refused { reason: text, .. } | Event::Review { text } => Some(text.clone()),
            _ => None,
        })
    }

    /// The same for an [`Event::Move`] that has been played already, as `legal`.
    pub(super) fn apply_played(
        &mut self,
        event: &Event,
        time: Timestamp,
        legal: Box<dyn LegalMove>,
    ) -> Result<(), BadEvent> {
        self.count(event, time);
        Ok(self.play.make_move(legal)?)
    }

    /// Applies an event from a record, and checks that what it claims is what the rules say.
    pub(crate) fn apply_checked(
        &mut self,
        event: &Event,
        time: Timestamp,
    ) -> Result<Option<String>, BadEvent> {
        // Only a move's plain spelling is sure to mean what it meant when it was refused.
        if let Event::Refused { text, .. } = event
            && self.play.try_move(Words::new(text)).is_ok_and(|legal| legal.text() == *text)
        {
            return Err(BadEvent::WrongRefusal);
        }
        let remark = self.apply(event, time)?;
        if let &Event::Move { result: stored, .. } = event {
            let actual = self.play.stage().outcome();
            if stored != actual {
                return Err(BadEvent::WrongResult { stored, actual });
            }
        }
        Ok(remark)
    }

    fn count(&mut self, event: &Event, time: Timestamp) {
        self.tally.count(event);
        if event.is_help() {
            self.last_help = Some(time);
        }
    }

    /// Its position, and the rules.
    pub(crate) fn play(&self) -> &dyn GameInPlay {
        self.play.as_ref()
    }

    /// Which game it is, as records name it: `peg`.
    pub(crate) fn game_name(&self) -> &'static str {
        self.play.guide().name()
    }

    /// The assignment that it is for. Without one it is practice.
    pub(crate) fn assignment(&self) -> Option<&AssignmentName> {
        self.assignment.as_ref()
    }

    /// Whether the server dealt it at random.
    pub(crate) fn is_fresh(&self) -> bool {
        self.is_fresh
    }

    /// The day whose puzzle it is, if it is a daily one.
    pub(crate) fn daily(&self) -> Option<Date> {
        self.daily
    }

    /// When it began.
    pub(crate) fn dealt(&self) -> Timestamp {
        self.dealt
    }

    /// When it last had help.
    pub(crate) fn last_help(&self) -> Option<Timestamp> {
        self.last_help
    }

    /// Its moves and hints so far, and its result.
    pub(crate) fn tally(&self) -> Tally {
        self.tally
    }

    pub(crate) fn outline(&self) -> GameOutline {
        GameOutline {
            assignment: self.assignment.clone(),
            dealt: self.dealt,
            last_help: self.last_help,
            is_won: self.tally.is_won(),
        }
    }

    /// Whether it is practice that has been begun, and is not over.
    pub(crate) fn is_practice_under_way(&self) -> bool {
        self.assignment.is_none()
            && !self.tally.is_untouched()
            && self.play.stage().outcome().is_none()
    }

    /// The board as it stands.
    pub(crate) fn view(&self) -> BoardView {
        self.labelled(self.play.view())
    }

    /// A view of this game, with its assignment's name or its day in the title.
    pub(crate) fn labelled(&self, mut view: BoardView) -> BoardView {
        if let Some(name) = &self.assignment {
            view.title.extend([" [assignment ", name.as_str(), "]"]);
        } else if let Some(day) = self.daily {
            view.title += &format!(" [daily {day}]");
        }
        view
    }
}

impl Debug for GameState {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "GameState({})", self.play.name())
    }
}

fn result(outcome: &Option<Outcome>) -> String {
    outcome.map_or("not over".into(), |outcome| outcome.to_string())
}
