//! The lines that need slow work or a look-up, and how a session waits for those.

use jiff::Timestamp;

use super::memory::OwnRecord;
use super::{Cut, Session, Stream};
use crate::dialogue::{Reply, Request, Turn};
use crate::event::{Ending, Fault};
use crate::game::Job;
use crate::journal::Reader;

impl<T: Stream> Session<'_, T> {
    pub(super) async fn work_out(&mut self, mut turn: Turn) -> Result<Reply, Cut> {
        loop {
            let embargo = self.host.class().embargo(Timestamp::now());
            let job = match turn {
                Turn::Reply(reply) => return Ok(reply),
                Turn::Propose(proposal) => return self.settle(proposal, Vec::new()).await,
                Turn::Quit => return Err(Cut::End(Ending::Quit)),
                Turn::Work(job) => job,
                Turn::Ask(request) => match request {
                    Request::Advice(consultation) => consultation.job(embargo),
                    Request::Recall(recall) => {
                        let (folder, id) =
                            (self.host.journal.folder().clone(), self.recording.session());
                        recall.job(move || OwnRecord::open(&folder, id), embargo)
                    }
                    Request::Login { id, code } => return self.log_in(id, code).await,
                    Request::Resume(code) => return self.resume(code).await,
                    Request::Assignments => return self.list_assignments().await,
                    Request::Assignment(name) => return self.open_assignment(&name).await,
                    Request::Scores(board) => return self.list_scores(board).await,
                    Request::Name(name) => return Ok(self.take_name(&name)),
                    Request::Who(name) => return Ok(self.list_players(&name)),
                    Request::Watch(name) => return Ok(self.begin_watching(&name)),
                    Request::Private(is_on) => return Ok(self.set_private(is_on)),
                },
            };
            let finding = self.wait(self.host.solvers.run(job)).await?;
            turn = self.dialogue.resume(finding.map_err(|failure| Cut::Failed(failure.into()))?);
        }
    }

    /// Reads the journal, off the thread that serves players.
    pub(super) async fn look_up<U: Send + 'static>(
        &mut self,
        read: impl FnOnce(&Reader) -> Result<U, Fault> + Send + 'static,
    ) -> Result<U, Cut> {
        let folder = self.host.journal.folder().clone();
        let job = Job::new(move |_| read(&Reader::open(&folder)?));
        let found = self.wait(self.host.clerks.run(job)).await?;
        found.map_err(Fault::from).flatten().map_err(Cut::Failed)
    }

    /// The result of `work`, unless the session ends first, which drops it.
    pub(super) async fn wait<U>(&mut self, work: impl Future<Output = U>) -> Result<U, Cut> {
        tokio::select! {
            result = work => Ok(result),
            () = self.client.broken() => Err(Cut::End(Ending::Disconnected)),
            ending = self.seat.dismissed() => Err(Cut::End(ending)),
        }
    }
}
