//! What the sessions of one process share.

use std::sync::{Arc, PoisonError, RwLock};

use crate::class::Class;
use crate::event::Ending;
use crate::hall::Hall;
use crate::journal::Journal;
use crate::pool::Pool;

/// What the sessions of one process share.
pub struct Host {
    /// Where they are recorded.
    pub journal: Journal,
    /// Who is here.
    pub hall: Hall,
    /// Where their hints and new puzzles are worked out.
    pub(super) solvers: Pool,
    /// Where they read the journal, so that a login never queues behind hints.
    pub(super) clerks: Pool,
    class: RwLock<Arc<Class>>,
}

impl Host {
    /// A host with an empty hall.
    pub fn new(journal: Journal, class: Class) -> Self {
        let (solvers, clerks) = Default::default();
        Self {
            journal,
            hall: Hall::default(),
            solvers,
            clerks,
            class: RwLock::new(Arc::new(class)),
        }
    }

    /// The class that is in force.
    pub fn class(&self) -> Arc<Class> {
        Arc::clone(&self.class.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Puts another class in force, and ends each session whose login it has taken away.
    pub fn replace_class(&self, class: Class) {
        for seat in self.hall.seats() {
            let Some(student) = seat.read(|card| card.student().cloned()) else { continue };
            let now = class.students.binary_search_by_key(&student.number, |it| it.number);
            if !now.is_ok_and(|index| class.students[index].code_hash == student.code_hash) {
                seat.dismiss(Ending::Kicked);
            }
        }
        *self.class.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(class);
    }
}
