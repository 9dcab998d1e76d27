//! Finds the players who have a wrong digit, or who are in a lost position.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};
use tracing::error;

use super::{Dashboard, TICK};
use crate::rules::game::SearchDepth;
use crate::session::Services;
use crate::session::hall::Seat;
use crate::session::pool::Priority;

/// How long a player must have paused for a solver to look at their position. A script's is soon gone.
const SETTLED: Duration = Duration::from_millis(150);

impl Dashboard {
    /// Has a solver look at each of these seats' games that is due for a look at this `depth`.
    pub(crate) async fn examine(
        &self,
        mut seats: Vec<Arc<Seat>>,
        depth: SearchDepth,
        priority: Priority,
    ) {
        seats.retain(|seat| {
            seat.read(|it| it.game.as_ref().is_some_and(|it| it.next_look == Some(depth)))
        });
        if seats.is_empty() {
            return;
        }
        let examined = self.run_job(priority, move |context| {
            for seat in seats.iter().take_while(|_| context.should_continue()) {
                seat.examine(depth, context);
            }
            Ok(())
        });
        if let Err(failure) = examined.await {
            error!(%failure, "cannot examine the players' games");
        }
    }

    pub(super) async fn keep_examining(&self, depth: SearchDepth, services: &Services) {
        loop {
            self.until_followed(&self.room).await;
            let (mut seats, now) = (services.hall.seats(), Instant::now());
            seats.retain(|seat| seat.read(|presence| now - presence.last_input >= SETTLED));
            tokio::select! {
                () = self.examine(seats, depth, Priority::Idle) => sleep(TICK).await,
                () = self.room.closed() => {}
            }
        }
    }
}
