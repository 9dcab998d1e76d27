//! Counts who is here, and turns away those over a limit.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::config::Config;

/// Why a newcomer is turned away, in the words that they are told.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("Sorry, the server is full. Please try again in a few minutes.")]
    Full,
    #[error("Sorry, there are too many connections from your address. Close one and retry.")]
    TooManyFromAddress,
}

#[derive(Default)]
pub(super) struct Door {
    present: Mutex<Present>,
}

#[derive(Default)]
struct Present {
    total: u32,
    by_address: HashMap<IpAddr, u32>,
}

/// One player's place, given up when it is dropped.
pub(super) struct Ticket<'a> {
    door: &'a Door,
    address: IpAddr,
}

impl Door {
    pub(super) fn admit(&self, address: IpAddr, limits: &Config) -> Result<Ticket<'_>, Refusal> {
        let mut present = self.present();
        if limits.max_sessions.is_reached_by(present.total) {
            return Err(Refusal::Full);
        }
        let from_address = present.by_address.entry(address).or_default();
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
        if let Entry::Occupied(mut from_address) = present.by_address.entry(self.address) {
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
    use crate::config::Limit;

    #[test]
    fn one_address_at_its_limit_leaves_room_for_others_until_the_hall_is_full() {
        let limits =
            Config { max_sessions: Limit(3), max_per_address: Limit(2), ..Config::default() };
        let door = Door::default();
        let [near, far, other] = [1, 2, 3].map(|host| IpAddr::from([127, 0, 0, host]));

        let first = door.admit(near, &limits).unwrap();
        let _second = door.admit(near, &limits).unwrap();
        assert_eq!(door.admit(near, &limits).err(), Some(Refusal::TooManyFromAddress));
        let _third = door.admit(far, &limits).unwrap();
        assert_eq!(door.admit(other, &limits).err(), Some(Refusal::Full));

        drop(first);
        assert!(door.admit(near, &limits).is_ok());
    }
}
