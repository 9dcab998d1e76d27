//! A record held whole, so that it can be stepped through in either direction.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::{Error, Frame, Playback};
use crate::rules::board::BoardView;
use crate::state::{BadEvent, BoxError, Header, TimedEvent};

/// The most events of a record that is held whole. A long evening's play has a few thousand.
pub(super) const MOST_EVENTS: usize = 100_000;

/// The longest wait between two events when they are played back.
pub(super) const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// The events of a record so far, each with the whole screen that goes with it.
pub(crate) struct Timeline {
    playback: Playback,
    events: Vec<TimedEvent>,
    slides: Vec<Slide>,
}

/// One event of a [`Timeline`].
pub(crate) struct Slide {
    /// The event, with its words and without its board.
    pub frame: Frame,
    /// The board after it, whether or not it changed that.
    pub board: Arc<BoardView>,
    /// How long to wait before showing it: the player's own pause, cut short if it was long.
    pub pause: Duration,
    /// Which game it is in, from 1.
    pub game: usize,
    /// How many moves that game has had, this event included.
    pub moves: usize,
}

impl Timeline {
    /// A timeline with nothing on it yet.
    pub(crate) fn new(header: &Header) -> Self {
        Self { playback: Playback::new(header.started), events: Vec::new(), slides: Vec::new() }
    }

    /// A timeline of these events.
    pub(crate) fn of(header: &Header, events: Vec<TimedEvent>) -> Result<Self, Error> {
        let mut timeline = Self::new(header);
        timeline.extend(events.into_iter().map(Ok))?;
        Ok(timeline)
    }

    /// Adds the next event.
    fn push(&mut self, timed: TimedEvent) -> Result<(), Error> {
        if self.events.len() == MOST_EVENTS {
            return Err(Error::TooLong);
        }
        let mut frame = self.playback.show(&timed)?;
        let last = self.slides.last();
        let board = match (frame.board.take(), last) {
            (Some(board), _) => Arc::new(board),
            (None, Some(last)) => Arc::clone(&last.board),
            (None, None) => return Err(Error::Source(BadEvent::NoGame.into())),
        };
        let pause = last.and_then(|last| (frame.elapsed - last.frame.elapsed).try_into().ok());
        self.slides.push(Slide {
            frame,
            board,
            pause: LONGEST_PAUSE.min(pause.unwrap_or_default()),
            game: self.playback.game_number(),
            moves: self.playback.game().map_or(0, |game| game.tally().moves),
        });
        self.events.push(timed);
        Ok(())
    }

    /// Adds events, up to the first fault.
    pub(crate) fn extend(
        &mut self,
        events: impl IntoIterator<Item = Result<TimedEvent, BoxError>>,
    ) -> Result<(), Error> {
        events.into_iter().try_for_each(|timed| self.push(timed.map_err(Error::Source)?))
    }

    /// The events so far.
    pub(crate) fn events(&self) -> &[TimedEvent] {
        &self.events
    }

    /// A slide for each of them.
    pub(crate) fn slides(&self) -> &[Slide] {
        &self.slides
    }

    /// The indexes of each game's events from the one at `start` on, in the order that the games
    /// first come.
    pub(crate) fn games(&self, start: usize) -> impl DoubleEndedIterator<Item = Vec<usize>> {
        let games = (start..self.slides.len()).into_group_map_by(|&index| self.slides[index].game);
        games.into_values().sorted()
    }

    /// The state after the last of them.
    pub(crate) fn playback(&self) -> &Playback {
        &self.playback
    }
}
