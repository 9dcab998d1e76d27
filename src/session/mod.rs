//! Drives one dialogue against the journal and the pool, for `serve` and `play` alike.
//!
//! A line flows one way: client, dialogue, event, commit, state, reply, client. No reply that
//! depends on an event is sent before the event is on disk.

mod client;
mod log;
mod memory;
mod pace;

use std::pin::pin;
use std::sync::Arc;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::sync::CancellationToken;
use tracing::{Span, error, info};

pub use client::Client;
use memory::OwnRecord;
pub use pace::Pace;

use crate::dialogue::{Dialogue, Finding, Input, Proposal, Reply, Turn};
use crate::event::{Ending, Event};
use crate::game::{Job, Preset};
use crate::journal::{CommitError, Journal, Recording};
use crate::pool::{Failed, Pool};
use crate::replay::BadEvent;

/// Why a session could not go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Its start could not be recorded.
    #[error("cannot record a new session: {0}")]
    Unrecorded(#[from] CommitError),
    /// The rules refused an event that they had proposed, which is a fault in gridhall.
    #[error("the rules contradicted themselves: {0}")]
    Rules(#[from] BadEvent),
}

/// What the sessions of one process share.
#[derive(Debug)]
pub struct Host {
    /// Where they are recorded.
    pub journal: Journal,
    /// Where their slow work runs.
    pub pool: Pool,
    /// The instructor's own boards.
    pub presets: Arc<[Preset]>,
    /// Ends them all when it is cancelled.
    pub shutdown: CancellationToken,
}

impl Host {
    /// A host with a pool of its own.
    pub fn new(journal: Journal, presets: Vec<Preset>) -> Self {
        Self {
            journal,
            pool: Pool::default(),
            presets: presets.into(),
            shutdown: CancellationToken::new(),
        }
    }
}

/// Plays a whole session with `client`, until they leave or the host shuts down.
///
/// It leaves the last words queued on the client for [`Client::close`], and records the session's
/// id as the `id` field of the current span.
pub async fn run<T: AsyncRead + AsyncWrite + Unpin>(
    client: &mut Client<T>,
    peer: String,
    host: &Host,
) -> Result<(), Error> {
    let outcome = async {
        // The first and last steps are boxed so that only the loop sets the size of the task.
        let mut session = Box::pin(Session::begin(client, peer, host)).await?;
        let ending = session.converse(client, host).await;
        Box::pin(session.end(client, *ending.as_ref().unwrap_or(&Ending::Interrupted))).await;
        ending.map(drop)
    };
    outcome.await.inspect_err(|failure| {
        error!(%failure, "session failed");
        let apology = "Sorry, gridhall cannot record your play just now. Tell your instructor.";
        client.queue(&Reply::Goodbye(apology.into()));
    })
}

/// A job's result, unless the session ends first, which stops the job.
async fn work<T: AsyncRead + AsyncWrite + Unpin>(
    job: Job<Finding>,
    client: &mut Client<T>,
    host: &Host,
) -> Result<Result<Finding, Failed>, Ending> {
    tokio::select! {
        result = host.pool.run(job) => Ok(result),
        () = client.broken() => Err(Ending::Disconnected),
        () = host.shutdown.cancelled() => Err(Ending::Shutdown),
    }
}

struct Session {
    dialogue: Dialogue,
    recording: Recording,
}

impl Session {
    async fn begin<T: AsyncRead + AsyncWrite + Unpin>(
        client: &mut Client<T>,
        peer: String,
        host: &Host,
    ) -> Result<Self, Error> {
        let first_event = Dialogue::first_event();
        let recording = host.journal.clone().begin(peer.clone(), &first_event).await?;
        Span::current().record("id", recording.session().0);
        info!(peer, "connect");
        log::event(&first_event);

        let (dialogue, greeting) =
            Dialogue::begin(recording.session(), &first_event, Arc::clone(&host.presets))?;
        client.queue(&greeting);
        Ok(Self { dialogue, recording })
    }

    async fn converse<T: AsyncRead + AsyncWrite + Unpin>(
        &mut self,
        client: &mut Client<T>,
        host: &Host,
    ) -> Result<Ending, Error> {
        let mut shutdown = pin!(host.shutdown.cancelled());
        loop {
            // Only waiting on the player or on a job is cut short. A commit always runs to its end.
            let input: Input = tokio::select! {
                biased;
                () = &mut shutdown => return Ok(Ending::Shutdown),
                input = client.next_input() => match input {
                    Some(input) => input,
                    None => return Ok(Ending::Disconnected),
                },
            };
            let mut turn = self.dialogue.hear(&input);
            let reply = loop {
                let job = match turn {
                    Turn::Reply(reply) => break reply,
                    Turn::Propose(proposal) => break self.settle(proposal).await?,
                    Turn::Quit => return Ok(Ending::Quit),
                    Turn::Work(job) => job,
                    Turn::Recall(recall) => {
                        let (folder, id) =
                            (host.journal.folder().clone(), self.recording.session());
                        recall.job(move || OwnRecord::open(&folder, id))
                    }
                };
                turn = match Box::pin(work(job, client, host)).await {
                    Ok(Ok(finding)) => self.dialogue.resume(finding),
                    Ok(Err(failure)) => {
                        error!(%failure, "no answer");
                        break self.dialogue.apologize();
                    }
                    Err(ending) => return Ok(ending),
                };
            };
            client.queue(&reply);
        }
    }

    async fn settle(&mut self, proposal: Proposal) -> Result<Reply, BadEvent> {
        if self.record(proposal.events()).await {
            self.dialogue.accept(proposal)
        } else {
            Ok(self.dialogue.abandon(proposal))
        }
    }

    async fn end<T: AsyncRead + AsyncWrite + Unpin>(
        &mut self,
        client: &mut Client<T>,
        ending: Ending,
    ) {
        // If this is not stored, the session shows as interrupted once the process has gone.
        self.record(&[Event::End { ending }]).await;
        client.queue(&self.dialogue.farewell(ending));
    }

    /// Commits and logs events, and says whether they were stored.
    async fn record(&mut self, events: &[Event]) -> bool {
        let outcome = self.recording.append(events).await;
        match &outcome {
            Ok(()) => events.iter().for_each(log::event),
            Err(failure) => error!(%failure, ?events, "not recorded"),
        }
        outcome.is_ok()
    }
}
