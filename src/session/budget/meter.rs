//! A rate limit that is charged after the fact.
//!
//! What a line stores, or how long a hint takes, is known only once it is done. So a meter may go
//! into debt, and the next request waits for that to be paid.

use std::time::Duration;

use tokio::time::Instant;

/// So much in each period, and so much at once.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rate {
    /// How long one unit takes to pay off. Zero means that there is no limit.
    seconds_each: f64,
    burst: Duration,
}

impl Rate {
    /// `units` in each `period`, and `burst` of them at once. No units means no limit.
    pub(crate) fn new(units: f64, period: Duration, burst: f64) -> Self {
        let seconds_each = if units > 0.0 { period.as_secs_f64() / units } else { 0.0 };
        Self { seconds_each, burst: Duration::from_secs_f64(seconds_each * burst) }
    }

    /// The same, with half the burst.
    pub(super) fn halved(self) -> Self {
        Self { burst: self.burst / 2, ..self }
    }
}

/// When everything that has been charged will have been paid off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meter(Instant);

impl Default for Meter {
    fn default() -> Self {
        Self(Instant::now())
    }
}

impl Meter {
    /// Adds to what is owed.
    pub(crate) fn charge(&mut self, units: f64, rate: Rate, now: Instant) {
        self.0 = self.0.max(now) + Duration::from_secs_f64(units * rate.seconds_each);
    }

    /// Charges for one unit, unless that would have to wait. Says whether it did.
    pub(crate) fn try_charge(&mut self, rate: Rate, now: Instant) -> bool {
        let is_free = self.wait(rate, now).is_zero();
        if is_free {
            self.charge(1.0, rate, now);
        }
        is_free
    }

    /// Takes back an earlier charge.
    pub(super) fn refund(&mut self, units: f64, rate: Rate) {
        self.0 = self
            .0
            .checked_sub(Duration::from_secs_f64(units * rate.seconds_each))
            .unwrap_or(self.0);
    }

    /// How long until no more than the burst is owed.
    pub(crate) fn wait(self, rate: Rate, now: Instant) -> Duration {
        if rate.seconds_each == 0.0 {
            Duration::ZERO
        } else {
            (self.0 - now).saturating_sub(rate.burst)
        }
    }

    pub(super) fn is_paid(self, now: Instant) -> bool {
        self.0 <= now
    }
}
