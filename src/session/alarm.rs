//! Tells a player when their attempt's time is up, since they may be thinking and not typing.

use std::sync::Arc;

use jiff::Timestamp;
use tokio_util::task::AbortOnDropHandle;

use super::hall::Seat;
use crate::state::GameState;

/// A notice that is posted at a deadline, unless this has been dropped by then.
pub(super) struct Alarm {
    _timer: AbortOnDropHandle<()>,
}

impl Alarm {
    /// The alarm for the player in `seat`, if their `game` is against the clock at `now`.
    pub(super) fn set(game: &GameState, seat: Arc<Seat>, now: Timestamp) -> Option<Self> {
        let deadline = game.scorecard().filter(|card| card.is_under_way(now))?.deadline?;
        let timer = tokio::spawn(async move {
            tokio::time::sleep(deadline.duration_since(now).unsigned_abs()).await;
            seat.tell("Time is up. What you have answered counts.");
        });
        Some(Self { _timer: AbortOnDropHandle::new(timer) })
    }
}
