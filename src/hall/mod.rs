//! Who is here, and how one session reaches another.
//!
//! Each session has a [`Seat`] with a small mailbox. Posting to one never waits, so no player can
//! hold up another. Guests can find only guests, and students can find everyone.

mod index;
mod seat;

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard};

use itertools::Itertools;

pub use index::Fit;
use index::Index;
pub use seat::{Card, Mail, Player, Seat, Unwatchable, Watch};

use crate::event::{Ending, SessionId};
use crate::lines::folded;
use crate::locks::lock;

/// The sessions of one process.
#[derive(Default)]
pub struct Hall(Mutex<Seats>);

#[derive(Default)]
struct Seats {
    by_session: HashMap<SessionId, Arc<Seat>>,
    /// Those who have been introduced.
    guests: Index,
    students: Index,
    is_closed: bool,
}

/// A session's hold on its seat. Dropping it leaves the hall.
pub struct Tenancy<'a> {
    hall: &'a Hall,
    seat: Arc<Seat>,
}

/// How many players are here, apart from those who have yet to give a required login.
#[derive(Clone, Copy, Debug)]
pub struct Headcount {
    /// Those who have not logged in.
    pub guests: usize,
    /// Those who have.
    pub students: usize,
}

impl Hall {
    /// Gives a new session its seat. No other player can find it until it is introduced.
    pub fn enter(&self, session: SessionId) -> Tenancy<'_> {
        let (seat, mut seats) = (Arc::new(Seat::new(session)), self.lock());
        if seats.is_closed {
            seat.dismiss(Ending::Shutdown);
        }
        seats.by_session.insert(session, Arc::clone(&seat));
        Tenancy { hall: self, seat }
    }

    /// The seat of a session, if it is here.
    pub fn seat(&self, session: SessionId) -> Option<Arc<Seat>> {
        self.lock().by_session.get(&session).cloned()
    }

    /// Every seat, in no order. This takes time that grows with the hall, so no player's line may.
    pub fn seats(&self) -> Vec<Arc<Seat>> {
        self.lock().by_session.values().cloned().collect()
    }

    /// How many are here.
    pub fn headcount(&self) -> Headcount {
        let seats = self.lock();
        Headcount { guests: seats.guests.len(), students: seats.students.len() }
    }

    /// Ends every session, and any that begins from now on.
    pub fn close(&self) {
        self.lock().is_closed = true;
        self.seats().iter().for_each(|seat| seat.dismiss(Ending::Shutdown));
    }

    fn lock(&self) -> MutexGuard<'_, Seats> {
        lock(&self.0)
    }
}

impl Seats {
    fn index_of(&mut self, card: &Card) -> &mut Index {
        if card.student().is_some() { &mut self.students } else { &mut self.guests }
    }

    /// The players whom a seat may know of.
    fn seen_from(&self, seat: &Seat) -> impl Iterator<Item = &Index> {
        let is_student = seat.read(|card| card.student().is_some());
        is_student.then_some(&self.students).into_iter().chain([&self.guests])
    }

    fn forget(&mut self, seat: &Seat) {
        seat.read(|card| self.index_of(card).remove(card.session, &card.name()));
    }
}

impl Tenancy<'_> {
    /// Says who is in the seat, and lets others find them.
    pub fn introduce(&self, player: Player) {
        let mut seats = self.hall.lock();
        seats.forget(self);
        self.set_player(player);
        self.read(|card| seats.index_of(card).insert(card.session, &card.name()));
    }

    /// The latest `count` to come of the players that it may know of, students first.
    pub fn newest(&self, count: usize) -> Vec<Arc<Seat>> {
        let seats = self.hall.lock();
        let sessions = seats.seen_from(self).flat_map(Index::newest_first).take(count);
        sessions.filter_map(|session| seats.by_session.get(&session).cloned()).collect()
    }

    /// Players that it may know of whose names fit `wanted`. If very many do, these are some.
    pub fn find(&self, wanted: &str) -> Vec<(Fit, Arc<Seat>)> {
        let (seats, wanted) = (self.hall.lock(), index::words(wanted).unique().collect_vec());
        let Some(first) = wanted.first() else { return Vec::new() };
        let found = seats.seen_from(self).flat_map(|index| index.search(first));
        let found = found.map(|(_, session)| session).unique().filter_map(|session| {
            let seat = seats.by_session.get(&session)?;
            Some((Fit::of(&seat.read(Card::name), &wanted)?, Arc::clone(seat)))
        });
        found.collect()
    }

    /// Whether another guest has chosen this name.
    pub fn is_another_guests(&self, name: &str) -> bool {
        let (seats, name) = (self.hall.lock(), folded(name));
        let first = seats.guests.search(&name).next();
        first.is_some_and(|(word, session)| word == name && session != self.session())
    }
}

impl Deref for Tenancy<'_> {
    type Target = Arc<Seat>;

    fn deref(&self) -> &Arc<Seat> {
        &self.seat
    }
}

impl Drop for Tenancy<'_> {
    fn drop(&mut self) {
        let mut seats = self.hall.lock();
        seats.by_session.remove(&self.session());
        seats.forget(self);
        drop(seats);
        self.seat.vacate();
    }
}
