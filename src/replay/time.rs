//! Times as people read them.

use std::fmt::Display;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use crate::event::Header;

/// A time as people in `zone` read it, to the second.
pub fn local_time(time: Timestamp, zone: &TimeZone) -> impl Display {
    zone.to_datetime(time).strftime("%Y-%m-%d %H:%M:%S").to_string()
}

/// A length of time as `3:07` or `1:02:03`. A clock that was set back gives `0:00`.
pub fn clock(length: SignedDuration) -> String {
    let seconds = length.as_secs().max(0);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A time since a session began. One from before it, in a game that it resumed, has a minus sign.
pub fn offset(elapsed: SignedDuration) -> String {
    let sign = if elapsed.as_secs() < 0 { "-" } else { "" };
    format!("{sign}{}", clock(elapsed.abs()))
}

impl Header {
    /// `Session 17, started 2027-01-02 14:03:59`
    pub fn title(&self, zone: &TimeZone) -> String {
        format!("Session {}, started {}", self.session, local_time(self.started, zone))
    }
}
