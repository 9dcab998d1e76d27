//! Counts who is here, and decides who may come in.
//!
//! The limits on sessions are for guests. A student with a right code is let in past them, and the
//! connections that have yet to give one wait in a lobby that the guests cannot crowd out.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;

use parking_lot::{Mutex, MutexGuard};
use tracing::warn;

use super::lobby::{Lobby, LobbyPlace};
use crate::config::{Config, Limit};
use crate::session::budget::AccountId;

/// Open files beyond one for each session: half for the journal and its readers, and half for
/// connections that are parting.
const SPARE_FILES: u32 = 640;

/// The most in the lobby, which is more than one machine has ports to connect from. However few
/// files there are, guests leave room for the least, or else half of them.
const LARGEST_LOBBY: u32 = 32_768;
const SMALLEST_LOBBY: u32 = 1_024;

/// The most places that one student has at once. A login ends their other session, so they need
/// more than one only for a moment.
const PLACES_A_STUDENT: Limit = Limit(4);

/// Why a newcomer is turned away, in the words that they are told.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum TurnedAway {
    #[error("Sorry, the server is full. Please try again in a few minutes.")]
    Full,
    #[error("Sorry, there are too many connections from your address. Close one and retry.")]
    TooManyFromAddress,
    #[error(
        "Sorry, your address is connecting too often. Is a program running away? Try again in a minute."
    )]
    TooOften,
    #[error(
        "Sorry, you are logging in too often. Is a program running away? Try again in a minute."
    )]
    TooManyLogins,
    /// They gave no right code in the lobby. It follows a prompt, so it begins with a line end.
    #[error("\nNo login was given, so this connection is closed. Connect again to log in.")]
    NoLogin,
    /// A newcomer needed their place in the lobby.
    #[error(
        "\nToo many are waiting to log in. A login that is sent at once always gets through:\n  \
         (echo login ID CODE; cat) | nc HOST PORT"
    )]
    Displaced,
}

/// Who is here, against the limits on guests and on open files.
pub(super) struct Admission {
    /// How many sessions and connections in the lobby the limit on open files leaves room for.
    room: u32,
    /// How many connections of any kind it leaves room for, with those that are parting.
    pub(super) sockets: usize,
    present: Mutex<Present>,
    lobby: Lobby,
}

#[derive(Default)]
struct Present {
    total: u32,
    by_account: HashMap<AccountId, u32>,
}

/// One player's place, given up when it is dropped.
pub(super) struct Ticket<'a> {
    admission: &'a Admission,
    account: AccountId,
}

impl Admission {
    /// Raises the process's limit on open files as far as it goes, and warns if that is too few.
    pub(super) fn new(max_sessions: Limit) -> io::Result<Self> {
        let admission = Self::with_files(
            u32::try_from(rlimit::increase_nofile_limit(u64::MAX)?).unwrap_or(u32::MAX),
        );
        if admission.room < max_sessions.0 {
            warn!(
                "the system's limit on open files leaves room for only {} sessions; ulimit -Hn shows it",
                admission.room
            );
        }
        Ok(admission)
    }

    fn with_files(files: u32) -> Self {
        let spare = SPARE_FILES.min(files / 2);
        Self {
            room: files - spare,
            sockets: (files - spare / 2) as usize,
            present: Mutex::default(),
            lobby: Lobby::default(),
        }
    }

    /// Lets in a guest, if that leaves files for a roster of `students` and their lobby.
    pub(super) fn admit_guest(
        &self,
        address: AccountId,
        limits: &Config,
        students: usize,
    ) -> Result<Ticket<'_>, TurnedAway> {
        let kept = match students {
            0 => 0,
            _ => (self.room / 2).min(SMALLEST_LOBBY.saturating_add(students as u32)),
        };
        let present = self.present.lock();
        if limits.max_sessions.is_reached_by(present.total) || present.total + kept >= self.room {
            return Err(TurnedAway::Full);
        }
        self.admit(present, address, limits.max_per_address).ok_or(TurnedAway::TooManyFromAddress)
    }

    /// Lets in a student who has left the lobby with a right code.
    pub(super) fn admit_student(&self, student: AccountId) -> Result<Ticket<'_>, TurnedAway> {
        let present = self.present.lock();
        if present.total >= self.room {
            return Err(TurnedAway::Full);
        }
        self.admit(present, student, PLACES_A_STUDENT).ok_or(TurnedAway::TooManyLogins)
    }

    /// Gives a newcomer a place in the lobby. There is always one, if need be someone else's.
    pub(super) fn enter_lobby(&self, address: AccountId) -> LobbyPlace<'_> {
        self.lobby.enter(address, self.lobby_places(&self.present.lock()))
    }

    fn admit(
        &self,
        mut present: MutexGuard<'_, Present>,
        account: AccountId,
        limit: Limit,
    ) -> Option<Ticket<'_>> {
        let places = present.by_account.entry(account.clone()).or_default();
        if limit.is_reached_by(*places) {
            return None;
        }
        *places += 1;
        self.lobby.make_room(self.lobby_places(&present));
        present.total += 1;
        Some(Ticket { admission: self, account })
    }

    /// The lobby has the files that the sessions leave.
    fn lobby_places(&self, present: &Present) -> usize {
        LARGEST_LOBBY.min(self.room - present.total) as usize
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let mut present = self.admission.present.lock();
        present.total -= 1;
        if let Entry::Occupied(mut places) = present.by_account.entry(self.account.clone()) {
            *places.get_mut() -= 1;
            if *places.get() == 0 {
                places.remove();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::StudentId;

    fn at(address: &str) -> AccountId {
        AccountId::guests_at(address.parse().unwrap())
    }

    #[test]
    fn one_address_at_its_limit_leaves_room_for_others_until_the_hall_is_full() {
        let limits =
            Config { max_sessions: Limit(3), max_per_address: Limit(2), ..Config::default() };
        let admission = Admission::with_files(1024);
        let admit = |address| admission.admit_guest(at(address), &limits, 0);

        let first = admit("2001:db8::1").unwrap();
        let _second = admit("2001:db8::2").unwrap();
        assert_eq!(admit("2001:db8::3").err(), Some(TurnedAway::TooManyFromAddress));
        let _third = admit("192.0.2.1").unwrap();
        assert_eq!(admit("192.0.2.2").err(), Some(TurnedAway::Full));

        drop(first);
        assert!(admit("2001:db8::3").is_ok());
    }

    #[test]
    fn a_script_that_takes_every_file_it_can_displaces_only_itself_and_keeps_no_student_out() {
        let admission = Admission::with_files(80);
        let limits = Config::default();
        let guests: Vec<_> =
            std::iter::from_fn(|| admission.admit_guest(at("192.0.2.1"), &limits, 3).ok())
                .collect();
        let flood = || [(); 100].map(|()| admission.enter_lobby(at("192.0.2.1")));
        let first = flood();
        let class = [(); 8].map(|()| admission.enter_lobby(at("192.0.2.2")));
        let second = flood();
        let waiting = [&first[..], &class, &second]
            .map(|places| places.iter().filter(|it| !it.displaced.is_cancelled()).count());
        assert_eq!((guests.len(), waiting), (20, [0, 8, 12]));

        drop(class);
        let places =
            [(); 5].map(|()| admission.admit_student(AccountId::Student(StudentId::new("ada"))));
        assert_eq!(places.iter().flatten().count(), 4);
        assert!(admission.admit_student(AccountId::Student(StudentId::new("bo"))).is_ok());
    }
}
