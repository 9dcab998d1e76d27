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
mod requests;
mod scores;
mod takeover;
mod waiting;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures::FutureExt;
use jiff::Timestamp;
use tokio::time::Instant;
use tracing::{Span, error, info};

pub use client::{Client, Stream};
pub use host::Host;

use crate::budget::{Allowance, Resource};
use crate::dialogue::{Dialogue, Input, Reply, Trouble, Turn};
use crate::event::{Ending, Event, Fault};
use crate::hall::{Tenancy, Watch};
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
    Rules(#[from] Box<BadEvent>),
    /// It panicked, which is a fault in gridhall too.
    #[error("the session panicked")]
    Panic,
}

/// Why a line gets no reply of its own.
enum Cut {
    /// The session is over.
    End(Ending),
    /// A job or a look-up failed, and the session goes on.
    Failed(Fault),
    Rules(Box<BadEvent>),
}

/// Plays a whole session with `client`, until they leave or are dismissed. A panic in it ends this
/// session alone, with its record closed and its player told.
///
/// It leaves the last words queued on the client for [`Client::close`], and records the session's
/// id as the `id` field of the current span.
pub async fn run<T: Stream>(
    client: &mut Client<T>,
    peer: String,
    allowance: Allowance,
    host: &Host,
) -> Result<(), Error> {
    // The first and last steps are boxed so that only the loop sets the size of the task.
    let mut session = Box::pin(Session::begin(client, peer, allowance, host)).await?;
    let ending =
        AssertUnwindSafe(session.converse()).catch_unwind().await.unwrap_or(Err(Error::Panic));
    let ending = ending.inspect_err(|failure| error!(%failure, "session failed"));
    Box::pin(session.end(*ending.as_ref().unwrap_or(&Ending::Interrupted))).await;
    ending.map(drop)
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
    allowance: Allowance,
    /// Whether the player has been told of the limit on each [`Resource`].
    has_been_slowed: [bool; 4],
    wrong_codes: u8,
}

impl<'a, T: Stream> Session<'a, T> {
    async fn begin(
        client: &'a mut Client<T>,
        peer: String,
        allowance: Allowance,
        host: &'a Host,
    ) -> Result<Self, Error> {
        let (first_event, dealt) = (Dialogue::first_event(), Timestamp::now());
        let recording = host.journal.clone().begin(peer.clone(), dealt, &first_event).await;
        let recording = recording.inspect_err(|failure| {
            error!(%failure, "cannot record a new session");
            let apology = "Sorry, gridhall cannot record your play just now. Tell your instructor.";
            client.queue(&Reply::Goodbye(apology.into()));
        })?;
        let (id, class) = (recording.session(), host.class());
        Span::current().record("id", id.0);
        info!(peer, "connect");
        log::event(&first_event);

        let (dialogue, greeting) =
            Dialogue::begin(id, &class.signet.code(id), Arc::clone(&class.house))
                .map_err(Box::new)?;
        client.queue(&greeting);
        let seat = host.hall.enter(id);
        let mut session = Self {
            client,
            host,
            dialogue,
            recording,
            seat,
            dealt,
            watch: None,
            allowance,
            has_been_slowed: [false; 4],
            wrong_codes: 0,
        };
        // For its row and its first event.
        (0..2).for_each(|_| session.spend(0));
        session.show_game();
        Ok(session)
    }

    async fn converse(&mut self) -> Result<Ending, Error> {
        loop {
            let reply = match self.next_input().await {
                Ok(input) => self.answer(input).await,
                Err(cut) => Err(cut),
            };
            let reply = match reply {
                Ok(reply) => reply,
                Err(Cut::End(ending)) => return Ok(ending),
                Err(Cut::Rules(cause)) => return Err(cause.into()),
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

    async fn answer(&mut self, input: Input) -> Result<Reply, Cut> {
        self.dialogue.house = Arc::clone(&self.host.class().house);
        self.watch = None;
        let is_in_credit =
            self.allowance.wait(Resource::Bytes, &self.host.limits(), Instant::now()).is_zero();
        match self.dialogue.hear(&input) {
            Turn::Reply(reply) if is_in_credit => Ok(reply),
            Turn::Propose(proposal) if is_in_credit => self.settle(proposal, Vec::new()).await,
            // Few lines need more, so its future is kept out of the task.
            turn => Box::pin(self.work_out(turn)).await,
        }
    }

    async fn end(&mut self, ending: Ending) {
        // If this is not stored, the session shows as interrupted once the process has gone.
        self.record(Timestamp::now(), &[Event::End { ending }], Vec::new()).await;
        let code =
            self.student().is_none().then(|| self.host.class().signet.code(self.seat.session()));
        self.client.queue(&self.dialogue.farewell(ending, code.as_deref()));
    }
}
