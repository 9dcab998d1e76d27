//! One game, and what each event does to it.

use std::fmt::{self, Debug};

use jiff::Timestamp;
use jiff::civil::Date;

use super::{AssignmentName, Attempt, Event, Scorecard, Tally, Tries};
use crate::rules::board::BoardView;
use crate::rules::catalog;
use crate::rules::game::{GameInPlay, LegalMove, Outcome, Progress, Rejection, Stage, Words};
use crate::text::printable;

/// What one game's events add up to.
#[derive(Clone)]
pub(crate) struct GameState {
    /// In an attempt, the position of the question in hand.
    play: Box<dyn GameInPlay>,
    attempt: Option<Box<Attempt>>,
    assignment: Option<AssignmentName>,
    is_fresh: bool,
    daily: Option<Date>,
    racer: Option<u32>,
    dealt: Timestamp,
    last_help: Option<Timestamp>,
    tally: Tally,
    tries: Tries,
}

/// The little of a game that its assignment's briefing depends on. A job can take it along.
#[derive(Clone, Debug)]
pub(crate) struct GameOutline {
    pub assignment: Option<AssignmentName>,
    pub dealt: Timestamp,
    pub last_help: Option<Timestamp>,
    pub is_won: bool,
    pub is_attempt: bool,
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
    #[error("there is no question in hand")]
    NoQuestion,
    #[error("it comes after the attempt's time was up")]
    OutOfTime,
    #[error("the record does not mark the answer as the rules do")]
    WrongMark,
    #[error(transparent)]
    Rejection(#[from] Rejection),
}

impl GameState {
    /// The game that an [`Event::Game`] began at `time`.
    pub(crate) fn begin(event: &Event, time: Timestamp) -> Result<Self, BadEvent> {
        let Event::Game { game, setup, assignment, fresh, daily, racer, attempt } = event else {
            return Err(BadEvent::NoGame);
        };
        let kind = catalog::find(game).ok_or_else(|| BadEvent::UnknownGame(game.clone()))?;
        // The name goes in every title, and the record may have been edited.
        let harmless = |name: &AssignmentName| AssignmentName::new(&printable(name.as_str()));
        let (attempt, play) = match attempt {
            Some(set) => {
                Attempt::begin(game, setup, set, time).map(|(it, play)| (Some(it.into()), play))?
            }
            None => (None, (kind.open)(setup)?),
        };
        Ok(Self {
            play,
            attempt,
            assignment: assignment.as_ref().map(harmless),
            is_fresh: *fresh,
            daily: *daily,
            racer: *racer,
            dealt: time,
            last_help: None,
            tally: Tally::default(),
            tries: Tries::default(),
        })
    }

    /// Applies the game's next event, and gives the words that go with it.
    pub(crate) fn apply(
        &mut self,
        event: &Event,
        time: Timestamp,
    ) -> Result<Option<String>, BadEvent> {
        self.count(event, time);
        if event.is_play() && self.scorecard().is_some_and(|card| card.outcome().is_some()) {
            return Err(BadEvent::NoQuestion);
        }
        if let Some(step) = event.step() {
            return Ok(self.play.take(step)?);
        }
        Ok(match event {
            Event::Answer { text, .. } => Some(self.apply_answer(text.as_deref(), time)?),
            Event::Finish => {
                let attempt = self.attempt.as_mut().ok_or(BadEvent::NoQuestion)?;
                attempt.cut_short();
                attempt.card.is_out_of_time(time).then(|| "Time is up.".into())
            }
            Event::Hint { ask, text, plan, .. } => {
                self.play.note_hint(*ask, plan)?;
                Some(text.clone())
            }
            Event::Refused { reason: text, .. } | Event::Review { text } => Some(text.clone()),
            _ => None,
        })
    }

    fn apply_answer(&mut self, text: Option<&str>, time: Timestamp) -> Result<String, BadEvent> {
        let attempt = self.attempt.as_mut().ok_or(BadEvent::NoQuestion)?;
        let is_won = self.play.stage() == Stage::Over(Outcome::Won);
        if let Some(next) = attempt.apply_answer(text, is_won, time)? {
            self.play = next;
        }
        let number = attempt.card.answered;
        Ok(match &attempt.latest_fault {
            None => format!("Question {number} is right."),
            Some(fault) => {
                format!("Question {number}: you {}. {}", fault.kind, fault.detail).trim_end().into()
            }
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
        if let (&Event::Answer { right, .. }, Some(attempt)) = (event, self.attempt())
            && right != attempt.latest_fault.is_none()
        {
            return Err(BadEvent::WrongMark);
        }
        if let &(Event::Move { result: stored, .. } | Event::Answer { result: stored, .. }) = event
        {
            let actual = self.stage().outcome();
            if stored != actual {
                return Err(BadEvent::WrongResult { stored, actual });
            }
        }
        Ok(remark)
    }

    fn count(&mut self, event: &Event, time: Timestamp) {
        self.tally.count(event);
        self.tries.count(event);
        if event.is_help() {
            self.last_help = Some(time);
        }
    }

    /// Its position, and the rules.
    pub(crate) fn play(&self) -> &dyn GameInPlay {
        self.play.as_ref()
    }

    /// The attempt at a series that it is, if it is one.
    pub(crate) fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_deref()
    }

    /// That attempt's marks.
    pub(crate) fn scorecard(&self) -> Option<&Scorecard> {
        self.attempt().map(|attempt| &attempt.card)
    }

    /// How far it has come. Winning one puzzle of an attempt does not end that.
    pub(crate) fn stage(&self) -> Stage {
        match (self.scorecard().map(Scorecard::outcome), self.play.stage()) {
            (Some(Some(outcome)), _) => Stage::Over(outcome),
            (Some(None), Stage::Over(Outcome::Won)) => Stage::Underway,
            (_, stage) => stage,
        }
    }

    /// How near it is to a win. The first call may be slow.
    pub(crate) fn progress(&self) -> Progress {
        self.scorecard().map_or_else(|| self.play.progress(), Scorecard::progress)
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

    /// Its player's number in a race, if it is for one.
    pub(crate) fn racer(&self) -> Option<u32> {
        self.racer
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

    pub(super) fn tries(&self) -> Tries {
        self.tries
    }

    pub(crate) fn outline(&self) -> GameOutline {
        GameOutline {
            assignment: self.assignment.clone(),
            dealt: self.dealt,
            last_help: self.last_help,
            is_won: self.tally.is_won(),
            is_attempt: self.attempt.is_some(),
        }
    }

    /// Whether it is practice that has been begun, and is not over.
    pub(crate) fn is_practice_under_way(&self) -> bool {
        self.assignment.is_none() && !self.tally.is_untouched() && self.stage().outcome().is_none()
    }

    /// The board as it stands.
    pub(crate) fn view(&self) -> BoardView {
        self.labelled(self.play.view())
    }

    /// A view of this game, with its assignment's name or its day in the title, and any question's
    /// number under it.
    pub(crate) fn labelled(&self, mut view: BoardView) -> BoardView {
        if let Some(card) = self.scorecard() {
            let place = format!("Question {} of {}", card.answered + 1, card.count());
            match card.outcome() {
                None => view.legend.insert(0, place),
                Some(_) => view.verdict = Some("This attempt is over.".into()),
            }
        }
        if let Some(name) = &self.assignment {
            view.title.extend([" [assignment ", name.as_str(), "]"]);
        } else if let Some(day) = self.daily {
            view.title += &format!(" [daily {day}]");
        } else if self.racer.is_some() {
            view.title += " [race]";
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
