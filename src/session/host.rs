//! What the sessions of one process share.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

use super::logins::Checks;
use crate::budget::{Ledger, Limits};
use crate::class::{Class, Directory};
use crate::event::Ending;
use crate::hall::Hall;
use crate::journal::{self, Journal};
use crate::pool::{Pool, Priority};

/// What the sessions of one process share.
pub struct Host {
    /// Where they are recorded.
    pub journal: Journal,
    /// Who is here.
    pub hall: Hall,
    /// What each player has used.
    pub ledger: Ledger,
    /// Where their hints and new puzzles are worked out.
    pub(super) solvers: Pool,
    /// Where they read the journal, so that a login never queues behind hints.
    pub(super) clerks: Pool,
    pub(super) logins: Checks,
    class: RwLock<Arc<Class>>,
    /// It is kept apart from the class, so that a new code never waits for puzzles to be dealt.
    roster: RwLock<Arc<Directory>>,
    limits: RwLock<Limits>,
    is_disk_reserved: AtomicBool,
}

impl Host {
    /// A host with an empty hall.
    pub fn new(journal: Journal, class: Class, limits: Limits) -> Result<Self, journal::Error> {
        Ok(Self {
            roster: RwLock::new(Arc::new(Directory::read(&journal.reader()?)?)),
            journal,
            logins: Checks::default(),
            hall: Hall::default(),
            solvers: Pool::new(Priority::Idle),
            clerks: Pool::new(Priority::Usual),
            ledger: Ledger::default(),
            limits: RwLock::new(limits),
            is_disk_reserved: AtomicBool::new(false),
            class: RwLock::new(Arc::new(class)),
        })
    }

    /// The class that is in force.
    pub fn class(&self) -> Arc<Class> {
        Arc::clone(&self.class.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// The limits that are in force.
    pub fn limits(&self) -> Limits {
        *self.limits.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts other limits in force.
    pub fn replace_limits(&self, limits: Limits) {
        *self.limits.write().unwrap_or_else(PoisonError::into_inner) = limits;
    }

    /// Keeps the rest of the disk for students, or stops doing so. Says whether that is a change.
    pub fn reserve_disk(&self, is_reserved: bool) -> bool {
        self.is_disk_reserved.swap(is_reserved, Ordering::Relaxed) != is_reserved
    }

    pub(super) fn is_disk_reserved(&self) -> bool {
        self.is_disk_reserved.load(Ordering::Relaxed)
    }

    /// Puts another class in force.
    pub fn replace_class(&self, class: Class) {
        *self.class.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(class);
    }

    /// The roster that is in force.
    pub fn roster(&self) -> Arc<Directory> {
        Arc::clone(&self.roster.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Puts another roster in force, and ends each session whose login it has taken away.
    pub fn replace_roster(&self, roster: Directory) {
        for seat in self.hall.seats() {
            let Some(student) = seat.read(|card| card.student().cloned()) else { continue };
            if roster.student(&student.id).is_none_or(|now| now.code_hash != student.code_hash) {
                seat.dismiss(Ending::Kicked);
            }
        }
        *self.roster.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(roster);
    }
}
