//! Drives one dialogue against the journal, for `serve` and `play` alike.
//!
//! A line flows one way: client, dialogue, event, commit, state, reply, client. No reply that
//! depends on an event is sent before the event is on disk.

mod client;
mod log;
mod pace;

use std::pin::pin;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::sync::CancellationToken;
use tracing::{Span, error, info};

pub use client::Client;
pub use pace::Pace;

use crate::dialogue::{Dialogue, Input, Proposal, Reply, Turn};
use crate::event::{Ending, Event};
use crate::journal::{CommitError, Journal, Recording};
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

/// Plays a whole session with `client`, until they leave or `shutdown` is cancelled.
///
/// It leaves the last words queued on the client for [`Client::close`], and records the session's
/// id as the `id` field of the current span.
pub async fn run<T: AsyncRead + AsyncWrite + Unpin>(
    client: &mut Client<T>,
    peer: String,
    journal: Journal,
    shutdown: &CancellationToken,
) -> Result<(), Error> {
    let outcome = async {
        // The first and last steps are boxed so that only the loop sets the size of the task.
        let mut session = Box::pin(Session::begin(client, peer, journal)).await?;
        let ending = session.converse(client, shutdown).await;
        Box::pin(session.end(client, *ending.as_ref().unwrap_or(&Ending::Interrupted))).await;
        ending.map(drop)
    };
    outcome.await.inspect_err(|failure| {
        error!(%failure, "session failed");
        let apology = "Sorry, gridhall cannot record your play just now. Tell your instructor.";
        client.queue(&Reply::Goodbye(apology.into()));
    })
}

struct Session {
    dialogue: Dialogue,
    recording: Recording,
}

impl Session {
    async fn begin<T: AsyncRead + AsyncWrite + Unpin>(
        client: &mut Client<T>,
        peer: String,
        journal: Journal,
    ) -> Result<Self, Error> {
        let first_event = Dialogue::first_event()?;
        let recording = journal.begin(peer.clone(), &first_event).await?;
        Span::current().record("id", recording.session().0);
        info!(peer, "connect");
        log::event(&first_event);

        let (dialogue, greeting) = Dialogue::begin(recording.session(), &first_event)?;
        client.queue(&greeting);
        Ok(Self { dialogue, recording })
    }

    async fn converse<T: AsyncRead + AsyncWrite + Unpin>(
        &mut self,
        client: &mut Client<T>,
        shutdown: &CancellationToken,
    ) -> Result<Ending, Error> {
        let mut shutdown = pin!(shutdown.cancelled());
        loop {
            // Only waiting on the player is cut short. A commit always runs to its end.
            let input: Input = tokio::select! {
                biased;
                () = &mut shutdown => return Ok(Ending::Shutdown),
                input = client.next_input() => match input {
                    Some(input) => input,
                    None => return Ok(Ending::Disconnected),
                },
            };
            let proposal = match self.dialogue.hear(&input) {
                Turn::Propose(proposal) => proposal,
                Turn::Reply(reply) => {
                    client.queue(&reply);
                    continue;
                }
                Turn::Quit => return Ok(Ending::Quit),
            };
            let reply = self.settle(proposal).await?;
            client.queue(&reply);
        }
    }

    async fn settle(&mut self, proposal: Proposal) -> Result<Reply, BadEvent> {
        if self.record(proposal.event()).await {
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
        self.record(&Event::End { ending }).await;
        client.queue(&self.dialogue.farewell(ending));
    }

    /// Commits and logs an event, and says whether it was stored.
    async fn record(&mut self, event: &Event) -> bool {
        let outcome = self.recording.append(event).await;
        match &outcome {
            Ok(()) => log::event(event),
            Err(failure) => error!(%failure, ?event, "not recorded"),
        }
        outcome.is_ok()
    }
}
