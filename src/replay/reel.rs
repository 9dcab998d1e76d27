//! A record held whole, so that it can be stepped through in either direction.

use std::sync::Arc;
use std::time::Duration;

use super::{Error, Frame, Playback};
use crate::event::{Fault, Header, Timed};
use crate::game::{Palette, View};

/// The most events of a record that is held whole. A long evening's play has a few thousand.
pub const MOST_EVENTS: usize = 100_000;

/// The longest wait between two events when they are played back.
pub(super) const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// The events of a record so far, each with the whole screen that goes with it.
pub struct Reel {
    playback: Playback,
    events: Vec<Timed>,
    stills: Vec<Still>,
}

/// One event of a [`Reel`].
pub struct Still {
    /// The event, with its words and without its board.
    pub frame: Frame,
    /// The board after it, whether or not it changed that.
    pub view: Arc<View>,
    /// How long to wait before showing it: the player's own pause, cut short if it was long.
    pub pause: Duration,
    /// Which game it is in, from 1.
    pub game: usize,
    /// How many moves that game has had, this event included.
    pub moves: usize,
}

impl Reel {
    /// A reel with nothing on it yet.
    pub fn new(header: &Header, palette: Palette) -> Self {
        Self {
            playback: Playback::new(header.started, palette),
            events: Vec::new(),
            stills: Vec::new(),
        }
    }

    /// Adds the next event.
    pub fn push(&mut self, timed: Timed) -> Result<(), Error> {
        if self.events.len() == MOST_EVENTS {
            return Err(Error::TooLong);
        }
        let mut frame = self.playback.show(&timed)?;
        let last = self.stills.last();
        let view = frame.scene.view.take().map(Arc::new).or_else(|| Some(Arc::clone(&last?.view)));
        let moves = self.playback.table().map_or(0, |table| table.tally().moves);
        let game = self.playback.game();
        let pause =
            last.and_then(|last| Duration::try_from(frame.elapsed - last.frame.elapsed).ok());
        let pause = pause.unwrap_or_default().min(LONGEST_PAUSE);
        self.stills.push(Still { frame, view: view.unwrap_or_default(), pause, game, moves });
        self.events.push(timed);
        Ok(())
    }

    /// Adds events, up to the first fault.
    pub fn extend(
        &mut self,
        events: impl IntoIterator<Item = Result<Timed, Fault>>,
    ) -> Result<(), Error> {
        events.into_iter().try_for_each(|timed| self.push(timed.map_err(Error::Source)?))
    }

    /// The events so far.
    pub fn events(&self) -> &[Timed] {
        &self.events
    }

    /// A still for each of them.
    pub fn stills(&self) -> &[Still] {
        &self.stills
    }

    /// The state after the last of them.
    pub fn playback(&self) -> &Playback {
        &self.playback
    }
}
