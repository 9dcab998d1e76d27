//! What a server looks at every second: idle players, a race, the disk, and paid-up accounts.
//!
//! One task does this for all, so that no session needs a timer of its own.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use tokio::time::{Instant, MissedTickBehavior, interval};
use tracing::warn;

use crate::dialogue::{Alert, Logins, Reply};
use crate::session::Services;
use crate::session::hall::{Hall, Mail};
use crate::state::Ending;
use crate::text::counted;

/// How long before the end an idle player is warned, unless that is most of the time allowed.
const WARNING: Duration = Duration::from_mins(5);

/// Keeps house for ever.
pub(super) async fn run(services: &Services) {
    let mut ticks = interval(Duration::from_secs(1));
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let limits = services.limits();
        if let Some(allowed) = limits.idle {
            dismiss_idlers(&services.hall, allowed, Instant::now());
        }
        if let Some(race) = services.race() {
            race.end_if_done(&services.hall, Timestamp::now());
        }
        check_disk(services, limits.reserve);
        services.accounts.tidy(&limits);
        ticks.tick().await;
    }
}

/// Warns those who will soon have been idle for as long as is `allowed`, and dismisses those who
/// have been warned and now have.
fn dismiss_idlers(hall: &Hall, allowed: Duration, now: Instant) {
    let warning = WARNING.min(allowed / 2);
    for seat in hall.seats() {
        let (idle, is_warned) = seat.read(|it| (now - it.last_input, it.is_warned));
        if is_warned && idle >= allowed {
            seat.dismiss(Ending::Idle);
        } else if !is_warned && idle + warning >= allowed {
            seat.update(|presence| presence.is_warned = true);
            seat.post(Mail::Notice(Arc::new(idle_warning(warning))));
        }
    }
}

fn idle_warning(left: Duration) -> Reply {
    let left = match left.as_secs() as usize {
        seconds @ ..120 => counted(seconds.max(1), "second"),
        seconds => counted(seconds / 60, "minute"),
    };
    Reply::Alert(
        Alert::StillThere,
        format!("Still there? Press Enter within {left} to stay connected."),
    )
}

/// Keeps the last `reserve` bytes of the disk for students, if there are any.
fn check_disk(services: &Services, reserve: u64) {
    let is_low = services.journal.folder().free_bytes().is_some_and(|free| free < reserve);
    let is_reserved = is_low && services.policy().logins != Logins::None;
    match (services.is_disk_reserved(), is_reserved) {
        (false, true) => warn!("the disk is nearly full, so only students can play"),
        (true, false) => warn!("the disk has room for guests again"),
        _ => {}
    }
    services.set_disk_reserved(is_reserved);
}
