//! Runs slow jobs off the thread that serves players, fairly and within bounds.
//!
//! Each job gets a thread at low priority, but only as many run as there are cores. A long job
//! hands its core on every few milliseconds, so a quick one is never stuck behind sixty slow ones.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use futures::executor::block_on;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio_util::sync::CancellationToken;

use crate::game::{Effort, Job};

/// The most jobs that hold memory at once. Others wait to begin, in order of arrival.
pub const MOST_JOBS: usize = 32;

/// How long a job keeps a core while others wait for one.
const SLICE: Duration = Duration::from_millis(5);

/// A job ended without a result.
#[derive(Debug, thiserror::Error)]
#[error("a job panicked, or no thread could be started for it")]
pub struct Failed;

/// A handle for running jobs. Its clones share the same bounds.
#[derive(Clone, Debug)]
pub struct Pool {
    seats: Arc<Semaphore>,
    /// Tokio's semaphores are fair, which makes this a round robin.
    cores: Arc<Semaphore>,
}

impl Default for Pool {
    fn default() -> Self {
        Self::with_cores(thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }
}

impl Pool {
    /// A pool that keeps at most this many cores busy.
    pub fn with_cores(cores: NonZeroUsize) -> Self {
        let [seats, cores] = [MOST_JOBS, cores.get()].map(|n| Arc::new(Semaphore::new(n)));
        Self { seats, cores }
    }

    /// Runs a job to its end. Dropping the future tells the job to stop.
    pub async fn run<T: Send + 'static>(&self, job: Job<T>) -> Result<T, Failed> {
        let seat = Arc::clone(&self.seats).acquire_owned().await.map_err(|_| Failed)?;
        let unwanted = CancellationToken::new();
        let turns = Turns {
            cores: Arc::clone(&self.cores),
            held: Mutex::new(None),
            unwanted: unwanted.clone(),
            seed: rand::random(),
        };
        let (done, result) = oneshot::channel();
        let work = move || {
            let _seat = seat;
            yield_to_players();
            if turns.go_on() {
                // If no one is waiting any more, there is no one to tell.
                let _ = done.send(job.run(&turns));
            }
        };
        thread::Builder::new().name("job".into()).spawn(work).map_err(|_| Failed)?;
        let _stop_if_dropped = unwanted.drop_guard();
        result.await.map_err(|_| Failed)
    }
}

/// One job's turns on the cores.
struct Turns {
    cores: Arc<Semaphore>,
    /// The core that it has, and since when.
    held: Mutex<Option<(OwnedSemaphorePermit, Instant)>>,
    unwanted: CancellationToken,
    seed: u64,
}

impl Effort for Turns {
    fn seed(&self) -> u64 {
        self.seed
    }

    fn go_on(&self) -> bool {
        let mut held = self.held.lock().unwrap_or_else(PoisonError::into_inner);
        held.take_if(|(_, since)| since.elapsed() >= SLICE);
        if held.is_none() {
            let core = block_on(Arc::clone(&self.cores).acquire_owned());
            *held = core.ok().map(|core| (core, Instant::now()));
        }
        !self.unwanted.is_cancelled()
    }
}

/// Lowers this thread's priority. Only Linux has one for each thread.
fn yield_to_players() {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::setpriority_process(None, 19) {
        tracing::debug!(%error, "cannot lower a job's priority");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A job that runs until it is told to stop. It reports its start, and hangs up at its end.
    fn endless() -> (Job<()>, tokio::sync::mpsc::UnboundedReceiver<()>) {
        let (report, reports) = tokio::sync::mpsc::unbounded_channel();
        let job = Job::new(move |effort| {
            report.send(()).unwrap();
            while effort.go_on() {}
        });
        (job, reports)
    }

    #[tokio::test]
    async fn a_quick_job_gets_past_an_endless_one_which_stops_when_dropped() {
        let pool = Pool::with_cores(NonZeroUsize::MIN);
        let (job, mut reports) = endless();
        let quick = async {
            reports.recv().await;
            pool.run(Job::new(|_| 7)).await
        };
        tokio::select! {
            _ = pool.run(job) => panic!("the endless job ended"),
            answer = quick => assert_eq!(answer.unwrap(), 7),
        }
        assert_eq!(reports.recv().await, None);
    }

    #[tokio::test]
    async fn a_panic_fails_that_job_alone() {
        let pool = Pool::with_cores(NonZeroUsize::MIN);
        assert!(pool.run::<()>(Job::new(|_| panic!("on purpose"))).await.is_err());
        assert_eq!(pool.run(Job::new(|_| 7)).await.unwrap(), 7);
    }
}
