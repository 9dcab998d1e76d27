//! Everything that a session waits for, apart from a commit: its player, its budgets, and jobs.
//!
//! A dismissal cuts each of these short. The rare waits are boxed, so that no task carries a timer.

use std::future::poll_fn;
use std::sync::Arc;
use std::time::Duration;

use futures::poll;
use tokio::time::{Instant, sleep, timeout};
use tracing::{debug, warn};

use super::{Cut, Session, Stream};
use crate::budget::Resource;
use crate::dialogue::{Input, Logins, Reply};
use crate::event::{Ending, Fault};
use crate::game::{Effort, Job};
use crate::hall::Mail;
use crate::journal::Reader;
use crate::telnet::Frame;

impl<T: Stream> Session<'_, T> {
    /// Sends what is queued, then waits for the player, and passes on mail meanwhile.
    ///
    /// Nothing is taken in while anything is unsent, so a client that never reads is held to one reply.
    pub(super) async fn next_input(&mut self) -> Result<Input, Cut> {
        loop {
            if !matches!(poll!(self.client.flush()), std::task::Poll::Ready(Ok(()))) {
                Box::pin(self.send_slowly()).await?;
            }
            let frame = tokio::select! {
                frame = poll_fn(|context| self.client.poll_frame(context)) => frame,
                mail = self.seat.next_mail() => {
                    Box::pin(self.open_mail(mail)).await?;
                    continue;
                }
            };
            let frame = frame.inspect_err(|error| debug!(%error, "connection lost"));
            let frame = frame.ok().flatten().ok_or(Cut::End(Ending::Disconnected))?;
            self.heard = Instant::now();
            if !self.allowance.charge_line(&self.host.limits(), self.heard).is_zero() {
                Box::pin(self.afford(Resource::Lines)).await?;
            }
            match frame {
                Frame::Input(input) => {
                    self.seat
                        .update(|card| (card.last_heard, card.is_warned) = (self.heard, false));
                    return Ok(input);
                }
                Frame::Negotiation(answer) => self.client.queue(answer),
                Frame::Filler => {}
            }
            Box::pin(self.afford_talk()).await?;
        }
    }

    /// Waits until the session may use more of a resource, and says why the first time.
    pub(super) async fn afford(&mut self, resource: Resource) -> Result<(), Cut> {
        let wait = self.allowance.wait(resource, &self.host.limits(), Instant::now());
        if wait.is_zero() {
            return Ok(());
        }
        if !std::mem::replace(&mut self.has_been_slowed[resource as usize], true) {
            warn!(?resource, "slowed");
            let who = if self.student().is_some() {
                "You have"
            } else {
                "The guests at your address have"
            };
            let why = match resource {
                Resource::Lines => "Your lines are coming too fast".into(),
                Resource::Sessions => format!("{who} connected too often"),
                Resource::Bytes => format!("{who} sent a day's worth of lines"),
                Resource::Work => format!("{who} used an hour's worth of the solvers' time"),
            };
            let is_shared = resource != Resource::Lines && self.student().is_none();
            let way_out = match is_shared && self.dialogue.house.logins != Logins::None {
                true => "Students: connect again and log in first, and you will not wait.\n",
                false => "",
            };
            self.client.queue(&Reply::Notice(format!(
                "{why}, so replies are slowed.\n{way_out}No line is lost. Is a program running away?"
            )));
        }
        self.wait(sleep(wait)).await
    }

    /// The same, for an exchange that stores nothing. A session's first few are free, so that a
    /// student can reach their login whatever the guests at their address owe.
    pub(super) async fn afford_talk(&mut self) -> Result<(), Cut> {
        match self.free_talk.checked_sub(1) {
            Some(left) => self.free_talk = left,
            None => self.afford(Resource::Bytes).await?,
        }
        Ok(())
    }

    /// Whether storing anything would have to wait, and an exchange that stores nothing would not.
    pub(super) fn is_talking_on_credit(&self) -> bool {
        self.free_talk > 0
            && !self.allowance.wait(Resource::Bytes, &self.host.limits(), Instant::now()).is_zero()
    }

    /// Runs a job for the dialogue on the solvers' pool.
    pub(super) async fn solve<U: Send + 'static>(&mut self, job: Job<U>) -> Result<U, Cut> {
        let (account, asked) = (Arc::clone(self.allowance.account()), Instant::now());
        let outcome = self.wait(self.host.solvers.run(job, &account.solvers)).await?;
        self.allowance.note_job(asked);
        outcome.map_err(|failure| Cut::Failed(failure.into()))
    }

    /// Reads the journal, off the thread that serves players.
    pub(super) async fn look_up<U: Send + 'static>(
        &mut self,
        read: impl FnOnce(&Reader, &dyn Effort) -> Result<U, Fault> + Send + 'static,
    ) -> Result<U, Cut> {
        let (account, asked) = (Arc::clone(self.allowance.account()), Instant::now());
        let journal = self.host.journal.clone();
        let job = Job::new(move |effort| read(&journal.reader()?, effort));
        let found = self.wait(self.host.clerks.run(job, &account.clerks)).await?;
        self.allowance.note_job(asked);
        found.map_err(Fault::from).flatten().map_err(Cut::Failed)
    }

    /// The result of `work`, unless the session ends first, which drops it.
    pub(super) async fn wait<U>(&mut self, work: impl Future<Output = U>) -> Result<U, Cut> {
        tokio::select! {
            result = work => Ok(result),
            _ = self.client.broken() => Err(Cut::End(Ending::Disconnected)),
            ending = self.seat.dismissed() => Err(Cut::End(ending)),
        }
    }

    async fn send_slowly(&mut self) -> Result<(), Cut> {
        let patience = self.host.limits().stall.unwrap_or(Duration::MAX);
        Err(Cut::End(tokio::select! {
            sent = timeout(patience, self.client.flush()) => match sent {
                Ok(Ok(())) => return Ok(()),
                Ok(Err(_)) => Ending::Disconnected,
                Err(_) => Ending::Stalled,
            },
            ending = self.seat.dismissed() => ending,
        }))
    }

    async fn open_mail(&mut self, mail: Mail) -> Result<(), Cut> {
        match mail {
            Mail::Dismissal(ending) => return Err(Cut::End(ending)),
            Mail::Watcher(watcher) => self.greet_watcher(&watcher),
            // A board may have been posted just before the watch ended.
            Mail::Say(reply) if matches!(*reply, Reply::Watched { .. }) && self.watch.is_none() => {
            }
            // It costs as much as a line, or a crowd of watchers would multiply one script's budget.
            Mail::Say(board) if matches!(*board, Reply::Watched { .. }) => {
                self.client.queue(&*board);
                self.allowance.charge_line(&self.host.limits(), Instant::now());
                self.afford_talk().await?;
            }
            Mail::Say(reply) => self.client.queue(&*reply),
        }
        Ok(())
    }
}
