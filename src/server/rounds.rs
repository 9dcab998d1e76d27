//! What a server looks at every second: idle players, the disk, and accounts that are paid up.
//!
//! One task does this for all, so that no session needs a timer of its own.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, MissedTickBehavior, interval};
use tracing::warn;

use crate::dialogue::{Logins, Reply};
use crate::event::Ending;
use crate::game::counted;
use crate::hall::Mail;
use crate::session::Host;

/// How long before the end an idle player is warned, unless that is most of the time allowed.
const WARNING: Duration = Duration::from_mins(5);

/// Makes the rounds for ever.
pub(super) async fn make_rounds(host: &Host) {
    let mut ticks = interval(Duration::from_secs(1));
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let limits = host.limits();
        limits.idle.into_iter().for_each(|idle| dismiss_idlers(host, idle));
        check_disk(host, limits.reserve);
        host.ledger.tidy(&limits);
        ticks.tick().await;
    }
}

fn dismiss_idlers(host: &Host, allowed: Duration) {
    let (now, warning) = (Instant::now(), WARNING.min(allowed / 2));
    for seat in host.hall.seats() {
        match seat.read(|card| (allowed.saturating_sub(now - card.last_heard), card.is_warned)) {
            (Duration::ZERO, true) => seat.dismiss(Ending::Idle),
            (left, false) if left <= warning => {
                seat.update(|card| card.is_warned = true);
                let left = match warning.as_secs() as usize {
                    seconds @ ..120 => counted(seconds.max(1), "second"),
                    seconds => counted(seconds / 60, "minute"),
                };
                let notice = format!("Still there? Press Enter within {left} to stay connected.");
                seat.post(Mail::Say(Arc::new(Reply::Notice(notice))));
            }
            _ => {}
        }
    }
}

fn check_disk(host: &Host, reserve: u64) {
    let is_low = host.journal.folder().free_bytes().is_some_and(|free| free < reserve)
        && host.class().house.logins != Logins::None;
    if host.reserve_disk(is_low) {
        warn!(
            "{}",
            if is_low {
                "the disk is nearly full, so only students can play"
            } else {
                "the disk has room for guests again"
            }
        );
    }
}
