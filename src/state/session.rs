//! A live session's games, and what each commit does to them.

use std::fmt::{self, Debug};

use jiff::Timestamp;

use super::{BadEvent, Bookmark, Event, GameState};
use crate::rules::catalog::FIRST_GAME;
use crate::rules::game::LegalMove;

/// What a live session's committed events add up to.
pub(crate) struct SessionState {
    game: GameState,
    /// The session's latest event.
    latest: Bookmark,
    left_unfinished: Option<Bookmark>,
}

/// Proof that events have been committed. Their ids follow one another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Receipt {
    /// When they happened.
    pub time: Timestamp,
    /// The last of them.
    pub last: Bookmark,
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
        Event::Game { game: game.into(), setup: setup.into(), assignment: None, fresh: false }
    }

    /// The state once that event has been committed.
    pub(crate) fn begin(receipt: Receipt) -> Result<Self, BadEvent> {
        let game = GameState::begin(&Self::first_event(), receipt.time)?;
        Ok(Self { game, latest: receipt.last, left_unfinished: None })
    }

    /// The game in hand.
    pub(crate) fn game(&self) -> &GameState {
        &self.game
    }

    /// The latest practice game that was left unfinished for another.
    pub(crate) fn left_unfinished(&self) -> Option<Bookmark> {
        self.left_unfinished
    }

    /// Applies the events of one commit, and gives the words that go with the first that has any.
    /// What is `prepared` is for the last of them.
    pub(crate) fn apply(
        &mut self,
        events: &[Event],
        mut prepared: Option<Prepared>,
        receipt: Receipt,
    ) -> Result<Option<String>, BadEvent> {
        let last = receipt.last.last_event;
        let first = last + 1 - events.len() as i64;
        let mut remark = None;
        for (id, event) in (first..).zip(events) {
            let words = self.apply_one(event, prepared.take_if(|_| id == last), receipt.time)?;
            remark = remark.or(words);
            self.latest.last_event = id;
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
            (_, Some(Prepared::Game(game))) => {
                // A game that has been taken up again can no longer be had as it was left.
                self.left_unfinished.take_if(|left| left.resume() == *event);
                self.switch_to(*game);
            }
            (Event::Game { .. }, None) => self.switch_to(GameState::begin(event, time)?),
            (_, None) => return self.game.apply(event, time),
        }
        Ok(None)
    }

    fn switch_to(&mut self, game: GameState) {
        if self.game.is_practice_under_way() {
            self.left_unfinished = Some(self.latest);
        }
        self.game = game;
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
    use crate::rules::game::{Intent, Words};
    use crate::state::SessionId;

    fn receipt(last_event: i64) -> Receipt {
        let time = Timestamp::from_second(last_event).unwrap();
        Receipt { time, last: Bookmark { session: SessionId(1), last_event } }
    }

    fn moved(text: &str) -> Event {
        Event::Move { text: text.into(), result: None }
    }

    #[test]
    fn a_move_that_was_played_beforehand_ends_where_its_record_does() {
        let [mut live, mut replayed] = [(); 2].map(|()| SessionState::begin(receipt(1)).unwrap());
        for (id, line) in (2..).zip(["(3, 1)", "1331"]) {
            let Ok(Intent::Move(legal)) = live.game().play().interpret(Words::new(line)) else {
                panic!("{line} is a move")
            };
            let events = [moved(&legal.text())];
            live.apply(&events, Some(Prepared::Move(legal)), receipt(id)).unwrap();
            replayed.apply(&events, None, receipt(id)).unwrap();
        }
        assert_eq!(live.game().view().cells.symbols(), ["XXXX", "XXXO", "XXOX", "XXXX"]);
        assert_eq!(live.game().view(), replayed.game().view());
        assert_eq!(live.game().tally(), replayed.game().tally());
    }

    #[test]
    fn a_game_is_left_at_the_event_before_the_switch_until_it_is_taken_up_again() {
        let mut state = SessionState::begin(receipt(1)).unwrap();
        state.apply(&[moved("3 1")], None, receipt(5)).unwrap();
        state.apply(&[Event::Unclear, SessionState::first_event()], None, receipt(9)).unwrap();
        let left = state.left_unfinished().unwrap();
        assert_eq!((left.last_event, state.game().dealt()), (8, receipt(9).time));

        let saved = GameState::begin(&SessionState::first_event(), receipt(1).time).unwrap();
        state.apply(&[left.resume()], Some(Prepared::Game(saved.into())), receipt(12)).unwrap();
        assert_eq!((state.left_unfinished(), state.game().dealt()), (None, receipt(1).time));
    }
}
