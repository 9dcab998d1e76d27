//! Who is here, and how one session reaches another.
//!
//! Each session has a [`Seat`] with a small mailbox. Posting to one never waits, so no player can
//! hold up another. Guests can find only guests, and students can find everyone.

mod index;
mod live_game;
mod presence;
mod seat;

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use parking_lot::Mutex;

use index::Index;
pub(crate) use index::NameMatch;
pub(crate) use live_game::{BoardChange, LiveGame};
pub(crate) use presence::{Activity, Hand, Player, Presence};
pub(crate) use seat::{Mail, Seat, Watch};
use tokio::time::Instant;

use crate::state::{Ending, SessionId, StudentId};
use crate::text::folded;

/// How long a student who is cut off has to come back, for their hand to keep its turn.
const HAND_KEPT: Duration = Duration::from_mins(10);

/// The sessions of one process.
#[derive(Default)]
pub(crate) struct Hall {
    seats: Mutex<Seats>,
}

#[derive(Default)]
struct Seats {
    by_session: HashMap<SessionId, Arc<Seat>>,
    /// A player is in one of these from when they are introduced.
    guests: Index,
    students: Index,
    /// The hands of students who were cut off, and when they were. A phone's page often is.
    hands_left: HashMap<StudentId, (Box<Hand>, Instant)>,
    is_closed: bool,
}

/// A session's hold on its seat. Dropping it leaves the hall.
pub(crate) struct SeatGuard<'a> {
    hall: &'a Hall,
    seat: Arc<Seat>,
}

/// How many players are here, apart from those who have yet to give a required login.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Headcount {
    pub guests: usize,
    pub students: usize,
}

impl Hall {
    /// Gives a new session its seat. No other player can find it until it is introduced.
    pub(crate) fn enter(&self, session: SessionId) -> SeatGuard<'_> {
        let seat = Arc::new(Seat::new(session));
        let mut seats = self.seats.lock();
        if seats.is_closed {
            seat.dismiss(Ending::Shutdown);
        }
        seats.by_session.insert(session, Arc::clone(&seat));
        SeatGuard { hall: self, seat }
    }

    /// The seat of a session, if it is here.
    pub(crate) fn seat(&self, session: SessionId) -> Option<Arc<Seat>> {
        self.seats.lock().by_session.get(&session).cloned()
    }

    /// Every seat, in no order. This takes time that grows with the hall, so no player's line may.
    pub(crate) fn seats(&self) -> Vec<Arc<Seat>> {
        self.seats.lock().by_session.values().cloned().collect()
    }

    /// How many are here.
    pub(crate) fn headcount(&self) -> Headcount {
        let seats = self.seats.lock();
        Headcount { guests: seats.guests.len(), students: seats.students.len() }
    }

    /// Ends every session, and any that begins from now on.
    pub(crate) fn close(&self) {
        self.seats.lock().is_closed = true;
        for seat in self.seats() {
            seat.dismiss(Ending::Shutdown);
        }
    }
}

impl Seats {
    fn index_of(&mut self, presence: &Presence) -> &mut Index {
        if presence.student().is_some() { &mut self.students } else { &mut self.guests }
    }

    /// The players whom a seat may know of.
    fn seen_from(&self, seat: &Seat) -> impl Iterator<Item = &Index> {
        let is_student = seat.student().is_some();
        let students = is_student.then_some(&self.students);
        itertools::chain(students, [&self.guests])
    }

    fn forget(&mut self, seat: &Seat) {
        seat.read(|presence| self.index_of(presence).remove(presence.session, &presence.name()));
    }
}

impl SeatGuard<'_> {
    pub(crate) fn hall(&self) -> &Hall {
        self.hall
    }

    /// Says who is in the seat, and lets others find them.
    pub(crate) fn introduce(&self, player: Player) {
        let mut seats = self.hall.seats.lock();
        seats.forget(self);
        if let Player::Student(student) = &player
            && let Some((hand, left)) = seats.hands_left.remove(&student.id)
            && left.elapsed() < HAND_KEPT
        {
            self.update(|presence| presence.hand = Some(hand));
        }
        self.set_player(player);
        self.read(|presence| seats.index_of(presence).insert(presence.session, &presence.name()));
    }

    /// The latest `count` to come of the players that this player may know of, students first.
    pub(crate) fn newest(&self, count: usize) -> Vec<Arc<Seat>> {
        let seats = self.hall.seats.lock();
        let sessions = seats.seen_from(self).flat_map(Index::newest_first).take(count);
        sessions.filter_map(|session| seats.by_session.get(&session).cloned()).collect()
    }

    /// Players whom this player may know of whose names fit `wanted`. If very many do, these are
    /// some.
    pub(crate) fn find(&self, wanted: &str) -> Vec<(NameMatch, Arc<Seat>)> {
        let seats = self.hall.seats.lock();
        let wanted = index::words(wanted).unique().collect_vec();
        let Some(first) = wanted.first() else { return Vec::new() };
        let found = seats.seen_from(self).flat_map(|index| index.search(first));
        let found = found.map(|(_, session)| session).unique().filter_map(|session| {
            let seat = seats.by_session.get(&session)?;
            Some((NameMatch::of(&seat.name(), &wanted)?, Arc::clone(seat)))
        });
        found.collect()
    }

    /// Whether another guest has chosen this name.
    pub(crate) fn is_another_guests(&self, name: &str) -> bool {
        let seats = self.hall.seats.lock();
        let name = folded(name);
        let first = seats.guests.search(&name).next();
        first.is_some_and(|(word, session)| word == name && session != self.session())
    }
}

impl Deref for SeatGuard<'_> {
    type Target = Arc<Seat>;

    fn deref(&self) -> &Arc<Seat> {
        &self.seat
    }
}

impl Drop for SeatGuard<'_> {
    fn drop(&mut self) {
        let mut seats = self.hall.seats.lock();
        seats.by_session.remove(&self.session());
        seats.forget(self);
        if let (Some(student), Some(hand)) = (self.student(), self.read(|it| it.hand.clone())) {
            seats.hands_left.insert(student.id.clone(), (hand, Instant::now()));
        }
        drop(seats);
        self.seat.vacate();
    }
}
