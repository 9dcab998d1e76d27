//! Counts who is here, and turns away those over a limit.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::config::Limit;

/// Why a newcomer is turned away, in the words that they are told.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("Sorry, the server is full. Please try again in a few minutes.")]
    Full,
    #[error("Sorry, there are too many connections from your address. Close one and retry.")]
    TooManyFromAddress,
}

pub(super) struct Door {
    max_sessions: Limit,
    max_per_address: Limit,
    present: Mutex<Present>,
}

#[derive(Default)]
struct Present {
    total: u32,
    by_address: HashMap<IpAddr, u32>,
}

/// One player's place, given up when it is dropped.
pub(super) struct Seat<'a> {
    door: &'a Door,
    address: IpAddr,
}

impl Door {
    pub(super) fn new(max_sessions: Limit, max_per_address: Limit) -> Self {
        Self { max_sessions, max_per_address, present: Mutex::default() }
    }

    pub(super) fn admit(&self, address: IpAddr) -> Result<Seat<'_>, Refusal> {
        let mut present = self.present();
        if self.max_sessions.is_reached_by(present.total) {
            return Err(Refusal::Full);
        }
        let from_address = present.by_address.entry(address).or_default();
        if self.max_per_address.is_reached_by(*from_address) {
            return Err(Refusal::TooManyFromAddress);
        }
        *from_address += 1;
        present.total += 1;
        Ok(Seat { door: self, address })
    }

    fn present(&self) -> MutexGuard<'_, Present> {
        self.present.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Seat<'_> {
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

    #[test]
    fn one_address_at_its_limit_leaves_room_for_others_until_the_hall_is_full() {
        let door = Door::new(Limit(3), Limit(2));
        let [near, far, other] = [1, 2, 3].map(|host| IpAddr::from([127, 0, 0, host]));

        let first = door.admit(near).unwrap();
        let _second = door.admit(near).unwrap();
        assert_eq!(door.admit(near).err(), Some(Refusal::TooManyFromAddress));
        let _third = door.admit(far).unwrap();
        assert_eq!(door.admit(other).err(), Some(Refusal::Full));

        drop(first);
        assert!(door.admit(near).is_ok());
    }
}
