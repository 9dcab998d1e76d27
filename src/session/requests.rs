//! The lines that need slow work or a look-up.

use jiff::Timestamp;

use super::memory::OwnRecord;
use super::{Cut, Session, Stream};
use crate::budget::Resource;
use crate::dialogue::{Reply, Request, Turn};
use crate::event::Ending;

impl<T: Stream> Session<'_, T> {
    pub(super) async fn work_out(&mut self, mut turn: Turn) -> Result<Reply, Cut> {
        match turn {
            // A student must be able to get out from under the debts of the guests at their address,
            // even after a slip of the finger.
            Turn::Quit | Turn::Ask(Request::Login { .. }) => {}
            Turn::Propose(proposal)
                if proposal.complaint().is_some() && self.is_talking_on_credit() =>
            {
                self.afford_talk().await?;
                return Ok(self.dialogue.abandon(proposal));
            }
            Turn::Ask(Request::Assignments | Request::Assignment(_))
                if self.student().is_none() =>
            {
                self.afford_talk().await?;
            }
            Turn::Reply(_) => self.afford_talk().await?,
            Turn::Propose(_) => self.afford(Resource::Bytes).await?,
            Turn::Work(_) | Turn::Ask(_) => {
                self.afford(Resource::Bytes).await?;
                self.afford(Resource::Work).await?;
            }
        }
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
                        let (journal, id) = (self.host.journal.clone(), self.recording.session());
                        recall.job(move || OwnRecord::open(&journal, id), embargo)
                    }
                    Request::Login { id, code } => return self.log_in(id, code).await,
                    Request::Resume(code) => return self.resume(code).await,
                    Request::Assignments => return self.list_assignments().await,
                    Request::Assignment(name) => return self.open_assignment(&name).await,
                    Request::Scores(board) => return self.list_scores(board).await,
                    Request::Name(name) => return self.take_name(&name).await,
                    Request::Who(name) => return Ok(self.list_players(&name)),
                    Request::Watch(name) => return Ok(self.begin_watching(&name)),
                    Request::Private(is_on) => return Ok(self.set_private(is_on)),
                },
            };
            let finding = self.solve(job).await?;
            turn = self.dialogue.resume(finding);
        }
    }
}
