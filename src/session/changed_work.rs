//! The students and assignments whose grades may have changed, so that a live gradebook works out
//! only those again.

use std::mem;

use foldhash::HashMap;
use parking_lot::Mutex;

use crate::state::{AssignmentName, StudentId};

/// It is never larger than the gradebook, however long no one takes it.
#[derive(Default)]
pub(crate) struct ChangedWork(Mutex<HashMap<StudentId, Vec<AssignmentName>>>);

impl ChangedWork {
    /// Notes a commit. It allocates only the first time.
    pub(crate) fn note(&self, student: &StudentId, assignment: &AssignmentName) {
        let mut all = self.0.lock();
        if !all.get(student).is_some_and(|names| names.contains(assignment)) {
            all.entry(student.clone()).or_default().push(assignment.clone());
        }
    }

    /// All that has been noted since the last call.
    pub(crate) fn take(&self) -> HashMap<StudentId, Vec<AssignmentName>> {
        mem::take(&mut self.0.lock())
    }
}
