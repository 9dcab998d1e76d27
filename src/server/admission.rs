//! Counts who is here, and turns away those over a limit.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tracing::warn;

use crate::budget::Holder;
use crate::config::{Config, Limit};

/// Open files beyond one for each session: half for the journal and its readers, and half for
/// connections that are parting.
const SPARE_FILES: u32 = 640;

/// Why a newcomer is turned away, in the words that they are told.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("Sorry, the server is full. Please try again in a few minutes.")]
    Full,
    #[error("Sorry, there are too many connections from your address. Close one and retry.")]
    TooManyFromAddress,
    #[error(
        "Sorry, your address is connecting too often. Is a program running away? Try again in a minute."
    )]
    TooOften,
}

pub(super) struct Door {
    /// How many sessions the limit on open files leaves room for.
    room: u32,
    /// And how many connections of any kind.
    pub(super) sockets: usize,
    present: Mutex<Present>,
}

#[derive(Default)]
struct Present {
    total: u32,
    by_address: HashMap<Holder, u32>,
}

/// One player's place, given up when it is dropped.
pub(super) struct Ticket<'a> {
    door: &'a Door,
    address: Holder,
}

impl Door {
    /// Raises the process's limit on open files as far as it goes, and warns if that is too few.
    pub(super) fn open(max_sessions: Limit) -> io::Result<Self> {
        let door = Self::with_files(
            u32::try_from(rlimit::increase_nofile_limit(u64::MAX)?).unwrap_or(u32::MAX),
        );
        if door.room < max_sessions.0 {
            warn!(
                "the system's limit on open files leaves room for only {} sessions; ulimit -Hn shows it",
                door.room
            );
        }
        Ok(door)
    }

    fn with_files(files: u32) -> Self {
        let spare = SPARE_FILES.min(files / 2);
        Self {
            room: files - spare,
            sockets: (files - spare / 2) as usize,
            present: Mutex::default(),
        }
    }

    pub(super) fn admit(&self, address: Holder, limits: &Config) -> Result<Ticket<'_>, Refusal> {
        let mut present = self.present();
        if limits.max_sessions.is_reached_by(present.total) || present.total == self.room {
            return Err(Refusal::Full);
        }
        let from_address = present.by_address.entry(address.clone()).or_default();
        if limits.max_per_address.is_reached_by(*from_address) {
            return Err(Refusal::TooManyFromAddress);
        }
        *from_address += 1;
        present.total += 1;
        Ok(Ticket { door: self, address })
    }

    fn present(&self) -> MutexGuard<'_, Present> {
        self.present.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let mut present = self.door.present();
        present.total -= 1;
        if let Entry::Occupied(mut from_address) = present.by_address.entry(self.address.clone()) {
            *from_address.get_mut() -= 1;
            if *from_address.get() == 0 {
                from_address.remove();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_at_its_limit_leaves_room_for_others_until_the_hall_is_full() {
        let limits =
            Config { max_sessions: Limit(3), max_per_address: Limit(2), ..Config::default() };
        let door = Door::with_files(1024);
        let admit = |address: &str| door.admit(Holder::at(address.parse().unwrap()), &limits);

        let first = admit("2001:db8::1").unwrap();
        let _second = admit("2001:db8::2").unwrap();
        assert_eq!(admit("2001:db8::3").err(), Some(Refusal::TooManyFromAddress));
        let _third = admit("192.0.2.1").unwrap();
        assert_eq!(admit("192.0.2.2").err(), Some(Refusal::Full));

        drop(first);
        assert!(admit("2001:db8::3").is_ok());
    }
}
