//! The staff's slow work, which is done off the thread that serves players.

use jiff::Timestamp;
use tracing::error;

use super::Dashboard;
use crate::course::{Staff, StaffAction, Student};
use crate::records::journal::{Reader, TableWriter};
use crate::rules::game::{Job, JobContext};
use crate::session::Services;
use crate::session::pool::Priority;
use crate::state::BoxError;

impl Dashboard {
    /// Does slow work, at a priority that delays no one's move.
    pub(crate) async fn solve<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn JobContext) -> Result<T, BoxError> + Send + 'static,
    ) -> Result<T, BoxError> {
        self.run_job(Priority::Idle, work).await
    }

    /// Reads the journal, off the thread that serves players.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        services: &Services,
        read: impl FnOnce(&Reader) -> Result<T, BoxError> + Send + 'static,
    ) -> Result<T, BoxError> {
        let journal = services.journal.clone();
        self.run_job(Priority::Usual, move |_| read(&journal.reader()?)).await
    }

    /// The same, to write to it.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        services: &Services,
        write: impl FnOnce(TableWriter) -> Result<T, BoxError> + Send + 'static,
    ) -> Result<T, BoxError> {
        if let Some(advice) = services.journal.loss() {
            return Err(advice.into());
        }
        let folder = services.journal.folder().clone();
        self.run_job(Priority::Usual, move |_| write(TableWriter::open(&folder)?)).await
    }

    /// Records what staff have done to the running server. A failure is only logged, since an
    /// announcement is most needed when the disk is full.
    pub(crate) async fn record(
        &self,
        services: &Services,
        staff: &Staff,
        student: Option<&Student>,
        action: String,
    ) {
        let action = StaffAction::by(staff, student, action, Timestamp::now());
        let stored =
            self.write(services, |mut tables| Ok(StaffAction::store_all(&mut tables, &[action])?));
        if let Err(failure) = stored.await {
            error!(%failure, "a staff action is not recorded");
        }
    }

    pub(super) async fn run_job<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce(&dyn JobContext) -> Result<T, BoxError> + Send + 'static,
    ) -> Result<T, BoxError> {
        let (pool, share) = match priority {
            Priority::Idle => &self.solvers,
            Priority::Usual => &self.readers,
        };
        pool.run(Job::new(work), share).await?
    }
}
