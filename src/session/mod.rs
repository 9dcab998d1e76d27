//! Drives one dialogue against the journal and the pool, for `serve` and `play` alike.
//!
//! A line flows one way: client, dialogue, event, commit, state, reply, client. No reply that
//! depends on an event is sent before the event is on disk.

mod client;
mod commit;
mod company;
mod coursework;
mod host;
mod log;
mod memory;
mod pace;
mod requests;
mod scores;
mod takeover;

use std::sync::Arc;

use jiff::Timestamp;
use tokio::time::Instant;
use tracing::{Span, error, info};

pub use client::{Client, Stream};
pub use host::Host;
pub use pace::Pace;

use crate::dialogue::{Dialogue, Input, Reply, Trouble, Turn};
use crate::event::{Ending, Event, Fault};
use crate::hall::{Mail, Tenancy, Watch};
use crate::journal::{CommitError, Recording};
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

/// Why a line gets no reply of its own.
enum Cut {
    /// The session is over.
    End(Ending),
    /// A job or a look-up failed, and the session goes on.
    Failed(Fault),
    Rules(Box<BadEvent>),
}

/// Plays a whole session with `client`, until they leave or are dismissed.
///
/// It leaves the last words queued on the client for [`Client::close`], and records the session's
/// id as the `id` field of the current span.
pub async fn run<T: Stream>(
    client: &mut Client<T>,
    peer: String,
    host: &Host,
) -> Result<(), Error> {
    let outcome = async {
        // The first and last steps are boxed so that only the loop sets the size of the task.
        let mut session = Box::pin(Session::begin(client, peer, host)).await?;
        let ending = session.converse().await;
        Box::pin(session.end(*ending.as_ref().unwrap_or(&Ending::Interrupted))).await;
        ending.map(drop).map_err(|cause| Error::Rules(*cause))
    };
    outcome.await.inspect_err(|failure| {
        error!(%failure, "session failed");
        let apology = "Sorry, gridhall cannot record your play just now. Tell your instructor.";
        client.queue(&Reply::Goodbye(apology.into()));
    })
}

struct Session<'a, T> {
    client: &'a mut Client<T>,
    host: &'a Host,
    dialogue: Dialogue,
    recording: Recording,
    seat: Tenancy<'a>,
    /// When the game in hand was dealt.
    dealt: Timestamp,
    watch: Option<Watch>,
    wrong_codes: u32,
}

impl<'a, T: Stream> Session<'a, T> {
    async fn begin(client: &'a mut Client<T>, peer: String, host: &'a Host) -> Result<Self, Error> {
        let (first_event, dealt) = (Dialogue::first_event(), Timestamp::now());
        let recording = host.journal.clone().begin(peer.clone(), dealt, &first_event).await?;
        let (id, class) = (recording.session(), host.class());
        Span::current().record("id", id.0);
        info!(peer, "connect");
        log::event(&first_event);

        let (dialogue, greeting) =
            Dialogue::begin(id, &class.signet.code(id), Arc::clone(&class.house))?;
        client.queue(&greeting);
        let seat = host.hall.enter(id);
        let session =
            Self { client, host, dialogue, recording, seat, dealt, watch: None, wrong_codes: 0 };
        session.show_game();
        Ok(session)
    }

    async fn converse(&mut self) -> Result<Ending, Box<BadEvent>> {
        loop {
            let reply = match self.next_input().await {
                Ok(input) => self.answer(input).await,
                Err(ending) => return Ok(ending),
            };
            let reply = match reply {
                Ok(reply) => reply,
                Err(Cut::End(ending)) => return Ok(ending),
                Err(Cut::Rules(cause)) => return Err(cause),
                Err(Cut::Failed(failure)) => {
                    error!(%failure, "no answer");
                    let apology =
                        "Sorry, gridhall could not work that out. Your game is as it was.";
                    self.dialogue.decline(Trouble::Failed, apology)
                }
            };
            self.client.set_format(self.dialogue.format());
            self.client.queue(&reply);
        }
    }

    /// Sends what is queued, then waits for the player, and passes on mail meanwhile.
    ///
    /// Nothing is taken in while anything is unsent, so a client that never reads is held to one reply.
    async fn next_input(&mut self) -> Result<Input, Ending> {
        loop {
            tokio::select! {
                biased;
                sent = self.client.flush() => sent.map_err(|_| Ending::Disconnected)?,
                ending = self.seat.dismissed() => return Err(ending),
            }
            tokio::select! {
                input = self.client.next_input() => return input.ok_or(Ending::Disconnected),
                mail = self.seat.next_mail() => match mail {
                    Mail::Dismissal(ending) => return Err(ending),
                    Mail::Watcher(watcher) => self.greet_watcher(&watcher),
                    // A board may have been posted just before the watch ended.
                    Mail::Say(reply) if matches!(*reply, Reply::Watched { .. }) && self.watch.is_none() => {}
                    Mail::Say(reply) => self.client.queue(&reply),
                },
            }
        }
    }

    async fn answer(&mut self, input: Input) -> Result<Reply, Cut> {
        self.seat.update(|card| card.last_heard = Instant::now());
        self.dialogue.house = Arc::clone(&self.host.class().house);
        self.watch = None;
        match self.dialogue.hear(&input) {
            Turn::Reply(reply) => Ok(reply),
            Turn::Propose(proposal) => self.settle(proposal, Vec::new()).await,
            // Few lines need more, so its future is kept out of the task.
            turn => Box::pin(self.work_out(turn)).await,
        }
    }

    async fn end(&mut self, ending: Ending) {
        // If this is not stored, the session shows as interrupted once the process has gone.
        self.record(Timestamp::now(), &[Event::End { ending }], Vec::new()).await;
        self.client.queue(&self.dialogue.farewell(ending));
    }
}
