//! Times as people read them.

use std::fmt::Display;

use itertools::Itertools;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

use super::counted;

/// A time as people in `zone` read it, to the second.
pub(crate) fn local_time(time: Timestamp, zone: &TimeZone) -> impl Display {
    zone.to_datetime(time).strftime("%Y-%m-%d %H:%M:%S").to_string()
}

/// A length of time as `3:07` or `1:02:03`. A clock that was set back gives `0:00`.
pub(crate) fn clock(length: SignedDuration) -> String {
    let seconds = length.as_secs().max(0);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A length of time that may be long, in words: `40 seconds`, `3 hours 5 minutes`, `12 days`.
pub(crate) fn roughly(length: SignedDuration) -> String {
    let seconds = usize::try_from(length.as_secs()).unwrap_or(0);
    let (minutes, hours, days) = (seconds / 60, seconds / 3600, seconds / 86_400);
    let (large, small) = match days {
        10.. => ((days, "day"), None),
        1.. => ((days, "day"), Some((hours % 24, "hour"))),
        _ if hours > 0 => ((hours, "hour"), Some((minutes % 60, "minute"))),
        _ if minutes > 0 => ((minutes, "minute"), None),
        _ => ((seconds, "second"), None),
    };
    let parts = [large].into_iter().chain(small.filter(|&(count, _)| count > 0));
    parts.map(|(count, unit)| counted(count, unit)).join(" ")
}

/// A time since a session began. One from before it, in a game that it resumed, has a minus sign.
pub(crate) fn offset(elapsed: SignedDuration) -> String {
    let sign = if elapsed.as_secs() < 0 { "-" } else { "" };
    format!("{sign}{}", clock(elapsed.abs()))
}

/// `Mon 1 Feb 2027 17:00 EST`
pub(crate) fn day_and_time(time: &ZonedDateTime) -> impl Display {
    time.strftime("%a %-d %b %Y %H:%M %Z")
}
