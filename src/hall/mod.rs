//! Who is here, and how one session reaches another.
//!
//! Each session has a [`Seat`] with a small mailbox. Posting to one never waits, so no player can
//! hold up another.

mod seat;

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use seat::{Card, Mail, Player, Seat, Unwatchable, Watch};

use crate::event::{Ending, SessionId};

/// The sessions of one process.
#[derive(Default)]
pub struct Hall(Mutex<Seats>);

#[derive(Default)]
struct Seats {
    by_session: HashMap<SessionId, Arc<Seat>>,
    is_closed: bool,
}

/// A session's hold on its seat. Dropping it leaves the hall.
pub struct Tenancy<'a> {
    hall: &'a Hall,
    seat: Arc<Seat>,
}

impl Hall {
    /// Gives a new session its seat.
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

    /// Every seat, in no order.
    pub fn seats(&self) -> Vec<Arc<Seat>> {
        self.lock().by_session.values().cloned().collect()
    }

    /// Ends every session, and any that begins from now on.
    pub fn close(&self) {
        self.lock().is_closed = true;
        self.seats().iter().for_each(|seat| seat.dismiss(Ending::Shutdown));
    }

    fn lock(&self) -> MutexGuard<'_, Seats> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
        self.hall.lock().by_session.remove(&self.seat.session());
        self.seat.vacate();
    }
}
