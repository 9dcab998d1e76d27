//! Slows a flood of lines without dropping any.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::config::Limit;

/// How far ahead of its pace a client may get, so that a pasted game is not slowed.
const BURST: Duration = Duration::from_secs(5);

/// How fast one client's lines are taken.
#[derive(Debug)]
pub struct Pace {
    /// What one line costs. Zero if there is no limit.
    interval: Duration,
    /// When the lines so far would all have come, at exactly the pace.
    due: Instant,
}

impl Pace {
    /// A pace of at most `limit` lines a second.
    pub fn lines_per_second(limit: Limit) -> Self {
        let interval = Duration::from_secs(1).checked_div(limit.0).unwrap_or_default();
        Self { interval, due: Instant::now() }
    }

    /// Notes that a line has been taken.
    pub(super) fn count(&mut self) {
        self.due = self.due.max(Instant::now()) + self.interval;
    }

    /// Waits until another line may be taken.
    pub(super) async fn ready(&self) {
        if let Some(early) = (self.due - Instant::now()).checked_sub(BURST) {
            // Boxed, so that the sessions that never wait do not carry a timer.
            Box::pin(sleep(early)).await;
        }
    }
}
