//! Slow work, as a value that someone else decides where to run.

use std::fmt::{self, Debug};

/// What a [`Job`] gets from whoever runs it.
pub trait Effort: Sync {
    /// A random number. It is the job's only source of chance.
    fn seed(&self) -> u64;

    /// Lets other jobs have a turn, then says whether the result is still wanted. A long search
    /// calls this every millisecond or so.
    fn go_on(&self) -> bool;
}

/// The [`Effort`] of a job that has the machine to itself, with its seed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Alone(pub u64);

impl Effort for Alone {
    fn seed(&self) -> u64 {
        self.0
    }

    fn go_on(&self) -> bool {
        true
    }
}

/// Work that is too slow for the thread that serves players, such as a hint or a new puzzle.
pub struct Job<T>(Box<Work<T>>);

type Work<T> = dyn FnOnce(&dyn Effort) -> T + Send;

impl<T: 'static> Job<T> {
    /// Wraps up `work` without running it.
    pub fn new(work: impl FnOnce(&dyn Effort) -> T + Send + 'static) -> Self {
        Self(Box::new(work))
    }

    /// The same work, followed by `then`.
    pub fn map<U: 'static>(self, then: impl FnOnce(T) -> U + Send + 'static) -> Job<U> {
        Job::new(|effort| then(self.run(effort)))
    }

    /// Does the work on this thread.
    pub fn run(self, effort: &dyn Effort) -> T {
        self.0(effort)
    }
}

impl<T> Debug for Job<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Job")
    }
}
