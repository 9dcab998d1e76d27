//! Slow work, as a value that someone else decides where to run.

use std::fmt::{self, Debug};

/// What slow work, such as a search, gets from whoever runs it.
pub trait JobContext: Sync {
    /// A random number. It is the job's only source of chance.
    fn seed(&self) -> u64;

    /// Lets other jobs have a turn, then says whether the result is still wanted. A long search
    /// calls this every millisecond or so.
    fn should_continue(&self) -> bool;
}

/// The [`JobContext`] of a job that has the machine to itself and is never stopped. It holds the
/// seed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unlimited(pub u64);

impl JobContext for Unlimited {
    fn seed(&self) -> u64 {
        self.0
    }

    fn should_continue(&self) -> bool {
        true
    }
}

/// Work that is too slow for the thread that serves players, such as a hint or a new puzzle.
pub(crate) struct Job<T>(Box<JobFn<T>>);

type JobFn<T> = dyn FnOnce(&dyn JobContext) -> T + Send;

impl<T: 'static> Job<T> {
    /// Wraps up `work` without running it.
    pub(crate) fn new(work: impl FnOnce(&dyn JobContext) -> T + Send + 'static) -> Self {
        Self(Box::new(work))
    }

    /// The same work, followed by `then`.
    pub(crate) fn map<U: 'static>(self, then: impl FnOnce(T) -> U + Send + 'static) -> Job<U> {
        Job::new(|context| then(self.run(context)))
    }

    /// Does the work on this thread.
    pub(crate) fn run(self, context: &dyn JobContext) -> T {
        self.0(context)
    }
}

impl<T> Debug for Job<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Job")
    }
}
