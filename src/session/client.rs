//! Everything that a session waits for, apart from a commit: its player, its budget and its jobs.
//!
//! A dismissal or a broken connection cuts each wait short, with the [`Ending`] that it calls for.

use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use jiff::Timestamp;
use tokio::time::{Instant, sleep, timeout};
use tracing::warn;

use super::budget::{Limits, Resource, SessionBudget};
use super::hall::{Mail, SeatGuard};
use super::pool::{Pool, Share};
use super::services::tickets;
use super::throttle::{self, Cost, Throttle};
use super::{Connection, NoScreen, Peer, Received, Services};
use crate::course::Student;
use crate::dialogue::{Input, Reply, Style};
use crate::records::journal::Reader;
use crate::rules::game::{Job, JobContext};
use crate::state::{BoxError, Ending};

/// A connected player: their connection, their seat in the hall, and what they may use.
pub(super) struct Client<'a, C> {
    pub connection: &'a mut C,
    pub services: &'a Services,
    pub seat: SeatGuard<'a>,
    pub throttle: Throttle,
    /// They are at the terminal of `gridhall play`, where no staff see them.
    pub is_local: bool,
}

/// What a session deals with next.
pub(super) enum Incoming {
    Input(Input),
    Mail(Mail),
}

/// Why a job gave no result.
pub(super) enum NoResult {
    /// The session is over.
    Ended(Ending),
    /// The job failed, and the session goes on.
    Failed(BoxError),
}

impl From<Ending> for NoResult {
    fn from(ending: Ending) -> Self {
        Self::Ended(ending)
    }
}

impl<'a, C: Connection> Client<'a, C> {
    pub(super) fn new(
        connection: &'a mut C,
        services: &'a Services,
        seat: SeatGuard<'a>,
        budget: SessionBudget,
        peer: Peer,
    ) -> Self {
        Self {
            connection,
            services,
            seat,
            throttle: Throttle::new(budget),
            is_local: matches!(peer, Peer::Local),
        }
    }

    /// The student who has logged in.
    pub(super) fn student(&self) -> Option<Arc<Student>> {
        self.seat.student()
    }

    pub(super) fn is_guest(&self) -> bool {
        self.seat.read(|presence| presence.student().is_none())
    }

    /// Queues a reply. It goes out when the session next waits.
    pub(super) fn send(&mut self, reply: &Reply) {
        self.connection.send(reply);
    }

    /// Tells a page or a full screen who its player is. No other client is told.
    pub(super) fn send_identity(&mut self) {
        if self.style().format.has_controls() {
            let identity = self
                .seat
                .read(|presence| tickets::identity(presence, self.services, Timestamp::now()));
            self.send(&Reply::Identity(identity));
        }
    }

    /// How the door renders replies.
    pub(super) fn style(&self) -> Style {
        self.connection.style()
    }

    /// Asks the door for another style.
    pub(super) async fn restyle(&mut self, wanted: Style) -> Result<(), NoScreen> {
        let before = self.style().format;
        self.connection.set_style(wanted).await?;
        if self.style().format != before {
            self.send_identity();
        }
        Ok(())
    }

    /// Sends what is queued, and then waits for an input or for mail.
    ///
    /// Nothing is taken in while anything is unsent, so a client that never reads is held to the
    /// replies of one batch.
    pub(super) async fn receive(&mut self) -> Result<Incoming, Ending> {
        loop {
            self.flush().await?;
            let received = tokio::select! {
                received = self.connection.receive() => received.ok_or(Ending::Disconnected)?,
                mail = self.seat.next_mail() => return mail.map(Incoming::Mail),
            };
            let now = Instant::now();
            if received != Received::Keys {
                self.throttle.charge_for_line(&self.services.limits(), now);
                self.wait_for(Resource::Lines).await?;
            }
            match received {
                Received::Input(input) => {
                    self.seat.note_input(now);
                    return Ok(Incoming::Input(input));
                }
                Received::Keys => self.seat.note_input(now),
                Received::Overhead => self.wait_to_afford(Cost::Talk).await?,
                Received::Left => return Err(Ending::Left),
            }
        }
    }

    /// Sends what is queued.
    pub(super) async fn flush(&mut self) -> Result<(), Ending> {
        match self.connection.flush().now_or_never() {
            Some(Ok(())) => Ok(()),
            _ => Box::pin(self.flush_slowly()).await,
        }
    }

    /// Takes an input that has arrived already, if the budget has room for it.
    pub(super) fn take_waiting(&mut self, limits: &Limits, now: Instant) -> Option<Input> {
        if !(self.connection.has_input_waiting() && self.throttle.is_in_credit(limits, now)) {
            return None;
        }
        let Received::Input(input) = self.connection.receive().now_or_never()?? else {
            return None;
        };
        self.throttle.charge_for_line(limits, now);
        Some(input)
    }

    /// Waits until the session may do something of this cost.
    pub(super) async fn wait_to_afford(&mut self, cost: Cost) -> Result<(), Ending> {
        for &resource in self.throttle.needs(cost) {
            self.wait_for(resource).await?;
        }
        Ok(())
    }

    /// Whether storing anything would have to wait, and [`Cost::Talk`] would not.
    pub(super) fn can_only_talk(&self) -> bool {
        self.throttle.can_only_talk(&self.services.limits(), Instant::now())
    }

    /// A watched board costs as much as a line, or a crowd of watchers would multiply one script's
    /// budget.
    pub(super) async fn pay_for_watching(&mut self) -> Result<(), Ending> {
        self.throttle.charge_for_line(&self.services.limits(), Instant::now());
        self.wait_to_afford(Cost::Talk).await
    }

    /// Waits out the penalty for a wrong code that was given at `asked`.
    pub(super) async fn pay_for_wrong_code(&mut self, asked: Instant) -> Result<(), Ending> {
        warn!("wrong code");
        let penalty = self.throttle.charge_for_wrong_code(&self.services.limits(), asked);
        self.wait(sleep(penalty.saturating_sub(asked.elapsed()))).await?;
        self.wait_to_afford(Cost::Talk).await
    }

    /// Runs a solver's job, at a priority that delays no one's move.
    pub(super) async fn solve<T: Send + 'static>(&mut self, job: Job<T>) -> Result<T, NoResult> {
        let account = Arc::clone(self.throttle.account());
        self.run(job, &self.services.solvers, &account.solvers).await
    }

    /// Deals a series' questions, at the same priority and on the same budget.
    pub(super) async fn deal<T: Send + 'static>(&mut self, job: Job<T>) -> Result<T, NoResult> {
        let account = Arc::clone(self.throttle.account());
        self.run(job, &self.services.dealers, &account.solvers).await
    }

    /// Reads the journal, off the thread that serves players.
    pub(super) async fn read<T: Send + 'static>(
        &mut self,
        read: impl FnOnce(&Reader, &dyn JobContext) -> Result<T, BoxError> + Send + 'static,
    ) -> Result<T, NoResult> {
        let account = Arc::clone(self.throttle.account());
        let journal = self.services.journal.clone();
        let job = Job::new(move |context| read(&journal.reader()?, context));
        self.run(job, &self.services.readers, &account.readers).await?.map_err(NoResult::Failed)
    }

    /// The result of `work`, unless the session ends first, which drops it.
    pub(super) async fn wait<T>(&mut self, work: impl Future<Output = T>) -> Result<T, Ending> {
        tokio::select! {
            result = work => Ok(result),
            () = self.connection.broken() => Err(Ending::Disconnected),
            ending = self.seat.dismissed() => Err(ending),
        }
    }

    async fn run<T: Send + 'static>(
        &mut self,
        job: Job<T>,
        pool: &Pool,
        share: &Share,
    ) -> Result<T, NoResult> {
        let asked = Instant::now();
        let result = self.wait(pool.run(job, share)).await?;
        self.throttle.charge_for_job(asked, Instant::now());
        result.map_err(|failure| NoResult::Failed(failure.into()))
    }

    /// Waits until the session may use more of a resource, and says why the first time.
    async fn wait_for(&mut self, resource: Resource) -> Result<(), Ending> {
        let delay = self.throttle.delay(resource, &self.services.limits(), Instant::now());
        let Some(delay) = delay else {
            return Ok(());
        };
        if delay.is_first {
            warn!(?resource, "slowed");
            let logins = self.services.policy().logins;
            self.send(&throttle::slowed_notice(resource, self.is_guest(), logins));
        }
        Box::pin(self.wait(sleep(delay.length))).await
    }

    async fn flush_slowly(&mut self) -> Result<(), Ending> {
        let patience = self.services.limits().stall.unwrap_or(Duration::MAX);
        tokio::select! {
            sent = timeout(patience, self.connection.flush()) => match sent {
                Ok(Ok(())) => Ok(()),
                Ok(Err(_)) => Err(Ending::Disconnected),
                Err(_) => Err(Ending::Stalled),
            },
            ending = self.seat.dismissed() => Err(ending),
        }
    }
}
