//! A live session's game in hand, and what each commit does to them.

use std::fmt::{self, Debug};

use jiff::Timestamp;

use super::{BadEvent, Event, GameState};
use crate::rules::catalog::FIRST_GAME;
use crate::rules::game::LegalMove;

/// What a live session's committed events add up to.
#[derive(Clone)]
pub(crate) struct SessionState {
    game: GameState,
}

/// Proof that events have been committed, or that the state they are applied to is dropped if they
/// are not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Receipt {
    /// When they happened.
    pub time: Timestamp,
}

/// The work of applying an event, done before it was committed.
pub(crate) enum Prepared {
    /// The move that an [`Event::Move`] makes.
    Move(Box<dyn LegalMove>),
    /// The game that an [`Event::Resume`] takes up.
    Game(Box<GameState>),
}

impl SessionState {
    /// The event that every session opens with.
    pub(crate) fn first_event() -> Event {
        let (game, setup) = FIRST_GAME;
        Event::practice(game, setup)
    }

    /// The state once that event has been committed.
    pub(crate) fn begin(receipt: Receipt) -> Result<Self, BadEvent> {
        let game = GameState::begin(&Self::first_event(), receipt.time)?;
        Ok(Self { game })
    }

    /// The game in hand.
    pub(crate) fn game(&self) -> &GameState {
        &self.game
    }

    /// Applies the events of one commit, and gives the words that go with the first that has any.
    /// What is `prepared` is for the last of them.
    pub(crate) fn apply(
        &mut self,
        events: &[Event],
        mut prepared: Option<Prepared>,
        receipt: Receipt,
    ) -> Result<Option<String>, BadEvent> {
        let mut remark = None;
        for (count, event) in (1..).zip(events) {
            let words =
                self.apply_one(event, prepared.take_if(|_| count == events.len()), receipt.time)?;
            remark = remark.or(words);
        }
        Ok(remark)
    }

    fn apply_one(
        &mut self,
        event: &Event,
        prepared: Option<Prepared>,
        time: Timestamp,
    ) -> Result<Option<String>, BadEvent> {
        match (event, prepared) {
            (_, Some(Prepared::Move(legal))) => self.game.apply_played(event, time, legal)?,
            (_, Some(Prepared::Game(game))) => self.game = *game,
            (Event::Game { .. }, None) => self.game = GameState::begin(event, time)?,
            (_, None) => return self.game.apply(event, time),
        }
        Ok(None)
    }
}

impl Debug for Prepared {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(legal) => write!(out, "Move({})", legal.text()),
            Self::Game(game) => game.fmt(out),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::game::Words;

    fn receipt(second: i64) -> Receipt {
        Receipt { time: Timestamp::from_second(second).unwrap() }
    }

    fn moved(text: &str) -> Event {
        Event::Move { text: text.into(), result: None }
    }

    #[test]
    fn a_move_that_was_played_beforehand_ends_where_its_record_does() {
        let [mut live, mut replayed] = [(); 2].map(|()| SessionState::begin(receipt(1)).unwrap());
        for (id, line) in (2..).zip(["(3, 1)", "1331"]) {
            let legal = live.game().play().try_move(Words::new(line)).unwrap();
            let events = [moved(&legal.text())];
            live.apply(&events, Some(Prepared::Move(legal)), receipt(id)).unwrap();
            replayed.apply(&events, None, receipt(id)).unwrap();
        }
        assert_eq!(live.game().view().cells.symbols(), ["XXXX", "XXXO", "XXOX", "XXXX"]);
        assert_eq!(live.game().view(), replayed.game().view());
        assert_eq!(live.game().tally(), replayed.game().tally());
    }
}
