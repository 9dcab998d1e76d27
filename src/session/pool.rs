//! Runs slow jobs off the thread that serves players, fairly and within bounds.
//!
//! Each job has a thread, but only as many run as there are cores. A long job
//! hands its core on every few milliseconds, so a quick one is never stuck behind sixty slow ones.
//! A job queues within its own [`Share`] before it queues in the pool, so the turns go round the
//! shares, however many jobs one of them has.

use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use futures::executor::block_on;
use parking_lot::Mutex;
use tokio::runtime::{self, Runtime};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task;
use tokio_util::sync::CancellationToken;

use crate::rules::game::{Job, JobContext};

/// The most jobs that hold memory at once, in a pool and in one share. Others wait to begin.
const MOST_JOBS: usize = 48;
const MOST_JOBS_A_SHARE: usize = 32;

/// How long a job keeps a core while others wait for one.
const SLICE: Duration = Duration::from_millis(5);

static CORES: LazyLock<NonZeroUsize> =
    LazyLock::new(|| thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));

/// A thread cannot raise its priority again, so these are kept apart. Only the runtime's cache of
/// blocking threads is used.
static IDLE_THREADS: LazyLock<io::Result<Runtime>> = LazyLock::new(|| {
    runtime::Builder::new_current_thread().thread_name("solver").on_thread_start(give_way).build()
});

/// A job ended without a result.
#[derive(Debug, thiserror::Error)]
#[error("a job panicked, or no thread could be started for it")]
pub(crate) struct JobFailed;

/// Bounds on the jobs that run at once.
#[derive(Debug)]
pub(crate) struct Pool {
    permits: Permits,
    priority: Priority,
}

/// How a pool's jobs stand against everything else on the machine.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Priority {
    /// As equals.
    Usual,
    /// They give way to it at once.
    Idle,
}

/// One player's part of a pool, or one address's.
#[derive(Debug)]
pub(crate) struct Share {
    permits: Permits,
    /// The microseconds that its jobs have had a core for.
    spent: Arc<AtomicU64>,
}

/// Tokio's semaphores are fair, which makes each of these a round robin.
#[derive(Debug)]
struct Permits {
    jobs: Arc<Semaphore>,
    cores: Arc<Semaphore>,
}

impl Permits {
    fn new(jobs: usize, cores: NonZeroUsize) -> Self {
        Self { jobs: Arc::new(Semaphore::new(jobs)), cores: Arc::new(Semaphore::new(cores.get())) }
    }
}

impl Default for Share {
    fn default() -> Self {
        Self { permits: Permits::new(MOST_JOBS_A_SHARE, *CORES), spent: Arc::default() }
    }
}

impl Share {
    /// The time that its jobs have had a core for, since the last call.
    pub(crate) fn take_spent(&self) -> Duration {
        Duration::from_micros(self.spent.swap(0, Ordering::Relaxed))
    }
}

impl Pool {
    /// A pool that may keep every core busy.
    pub(crate) fn new(priority: Priority) -> Self {
        Self { permits: Permits::new(MOST_JOBS, *CORES), priority }
    }

    /// Runs a job to its end. Dropping the future tells the job to stop.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        job: Job<T>,
        share: &Share,
    ) -> Result<T, JobFailed> {
        let place =
            acquire_both([&share.permits.jobs, &self.permits.jobs]).await.ok_or(JobFailed)?;
        let unwanted = CancellationToken::new();
        let pooled = PooledJob {
            cores: [&share.permits.cores, &self.permits.cores].map(Arc::clone),
            spent: Arc::clone(&share.spent),
            lease: Mutex::new(None),
            unwanted: unwanted.clone(),
            seed: rand::random(),
        };
        let work = move || {
            let _place = place;
            pooled.should_continue().then(|| job.run(&pooled))
        };
        let result = match self.priority {
            Priority::Usual => task::spawn_blocking(work),
            Priority::Idle => IDLE_THREADS.as_ref().map_err(|_| JobFailed)?.spawn_blocking(work),
        };
        let _stop_if_dropped = unwanted.drop_guard();
        result.await.ok().flatten().ok_or(JobFailed)
    }
}

/// Takes a permit from a share, and then one from its pool.
async fn acquire_both([own, common]: [&Arc<Semaphore>; 2]) -> Option<[OwnedSemaphorePermit; 2]> {
    Some([
        Arc::clone(own).acquire_owned().await.ok()?,
        Arc::clone(common).acquire_owned().await.ok()?,
    ])
}

/// The [`JobContext`] of a job in a pool.
struct PooledJob {
    cores: [Arc<Semaphore>; 2],
    spent: Arc<AtomicU64>,
    lease: Mutex<Option<CoreLease>>,
    unwanted: CancellationToken,
    seed: u64,
}

/// A job's hold on a core. Dropping it charges the job's share for the time.
struct CoreLease {
    _permits: [OwnedSemaphorePermit; 2],
    since: Instant,
    spent: Arc<AtomicU64>,
}

impl Drop for CoreLease {
    fn drop(&mut self) {
        self.spent.fetch_add(self.since.elapsed().as_micros() as u64, Ordering::Relaxed);
    }
}

impl JobContext for PooledJob {
    fn seed(&self) -> u64 {
        self.seed
    }

    fn should_continue(&self) -> bool {
        let mut lease = self.lease.lock();
        lease.take_if(|lease| lease.since.elapsed() >= SLICE);
        if lease.is_none() {
            *lease = block_on(acquire_both(self.cores.each_ref())).map(|permits| CoreLease {
                _permits: permits,
                since: Instant::now(),
                spent: Arc::clone(&self.spent),
            });
        }
        !self.unwanted.is_cancelled()
    }
}

/// Only Linux has a policy for each thread. A high nice value would not do: a thread that wakes may
/// then wait milliseconds for the job's time slice to end.
fn give_way() {
    #[cfg(target_os = "linux")]
    {
        use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};
        let thread = thread_priority::thread_native_id();
        let idle = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
        if let Err(error) =
            thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, idle)
        {
            tracing::debug!(%error, "cannot lower a job's priority");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A job that runs until it is told to stop. It reports its start, and hangs up at its end.
    fn endless() -> (Job<()>, tokio::sync::mpsc::UnboundedReceiver<()>) {
        let (report, reports) = tokio::sync::mpsc::unbounded_channel();
        let job = Job::new(move |context| {
            report.send(()).unwrap();
            while context.should_continue() {}
        });
        (job, reports)
    }

    #[tokio::test]
    async fn a_quick_job_gets_past_an_endless_one_which_stops_when_dropped_and_is_charged_for() {
        let pool =
            Pool { permits: Permits::new(MOST_JOBS, NonZeroUsize::MIN), priority: Priority::Idle };
        let share = Share::default();
        let (job, mut reports) = endless();
        let quick = async {
            reports.recv().await;
            pool.run(Job::new(|_| 7), &share).await
        };
        tokio::select! {
            _ = pool.run(job, &share) => panic!("the endless job ended"),
            answer = quick => assert_eq!(answer.unwrap(), 7),
        }
        assert_eq!(reports.recv().await, None);
        assert!(share.take_spent() >= SLICE);
    }

    #[tokio::test]
    async fn more_endless_jobs_than_the_pool_has_room_for_leave_room_for_another_share() {
        let pool = Pool::new(Priority::Idle);
        let runaway = Share::default();
        let other = Share::default();
        let (jobs, _reports): (Vec<_>, Vec<_>) = (0..2 * MOST_JOBS).map(|_| endless()).unzip();
        let flood = futures::future::join_all(
            jobs.into_iter().map(|job| tokio::task::unconstrained(pool.run(job, &runaway))),
        );
        tokio::select! {
            biased;
            _ = flood => panic!("the endless jobs ended"),
            answer = pool.run(Job::new(|_| 7), &other) => assert_eq!(answer.unwrap(), 7),
        }
    }

    #[tokio::test]
    async fn a_panic_fails_that_job_alone() {
        let pool = Pool::new(Priority::Usual);
        let share = Share::default();
        assert!(pool.run::<()>(Job::new(|_| panic!("on purpose")), &share).await.is_err());
        assert_eq!(pool.run(Job::new(|_| 7), &share).await.unwrap(), 7);
    }
}
