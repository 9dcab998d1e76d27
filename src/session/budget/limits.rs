//! The settings' limits, as rates and lengths of time.

use std::time::Duration;

use super::Rate;
use crate::config::{Config, Limit};

const MIB: u64 = 1 << 20;

/// The limits that are in force. The default has none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limits {
    pub(super) lines: Rate,
    pub(super) sessions: Rate,
    pub(super) bytes: Rate,
    pub(super) solver_time: Rate,
    /// How long a player may send nothing.
    pub idle: Option<Duration>,
    /// How long a client may leave a reply unread.
    pub stall: Option<Duration>,
    /// The bytes of the disk that guests may not use.
    pub reserve: u64,
}

impl Limits {
    /// The limits of a server with these settings.
    pub(crate) fn of(config: &Config) -> Self {
        let seconds =
            |limit: Limit| limit.get().map(|seconds| Duration::from_secs(seconds.get().into()));
        let time_outs = Self {
            idle: seconds(config.idle_seconds),
            stall: seconds(config.stall_seconds),
            ..Self::default()
        };
        if config.max_lines_per_second.get().is_none() {
            return time_outs;
        }
        let lines = f64::from(config.max_lines_per_second.0);
        let sessions = f64::from(config.max_new_sessions_per_minute.0);
        // Whatever the rate, a whole class at one address can connect at once, with half as many to
        // spare.
        let crowd =
            [config.max_per_address, config.max_sessions].into_iter().filter_map(Limit::get).min();
        let crowd = crowd.map(|crowd| (1.5 * f64::from(crowd.get())).max(sessions));
        let bytes = f64::from(config.max_stored_mib_per_day.0) * MIB as f64;
        let seconds = f64::from(config.max_solver_minutes_per_hour.0) * 60.0;
        Self {
            // A pasted game passes at once.
            lines: Rate::new(lines, Duration::from_secs(1), 5.0 * lines),
            sessions: crowd
                .map(|crowd| Rate::new(sessions, Duration::from_mins(1), crowd))
                .unwrap_or_default(),
            bytes: Rate::new(bytes, Duration::from_hours(24), bytes),
            solver_time: Rate::new(seconds, Duration::from_hours(1), seconds),
            reserve: u64::from(config.reserved_disk_mib.0) * MIB,
            ..time_outs
        }
    }
}
