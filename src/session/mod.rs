//! Drives one dialogue against the journal and the pool, for `serve` and `play` alike.
//!
//! A line flows one way: client, dialogue, event, commit, state, reply, client. No reply that
//! depends on an event is sent before the event is on disk.

mod client;
mod commit;
mod company;
mod coursework;
mod host;
mod lobby;
mod log;
mod logins;
mod memory;
mod names;
mod requests;
mod scores;
mod takeover;
mod waiting;

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures::FutureExt;
use jiff::Timestamp;
use tokio::time::Instant;
use tracing::{Span, error, info};

pub use client::{Client, Stream};
use commit::Commit;
pub use host::Host;
pub use lobby::{Login, wait_for_login};

use crate::budget::{Allowance, Meter, Resource};
use crate::dialogue::{Dialogue, Format, Input, Reply, Trouble, Turn, WayBack};
use crate::event::{Ending, Event, Fault};
use crate::hall::{Player, Tenancy, Watch};
use crate::journal::{Bookmark, CommitError, Recording};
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

/// How a player has come to a session.
#[derive(Default)]
pub struct Arrival {
    /// Their address, or `local`.
    pub peer: String,
    /// What they may use.
    pub allowance: Allowance,
    /// Their login, if they have given it already. The allowance is then the student's own.
    pub login: Option<Box<Login>>,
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
pub fn run<'a, T: Stream>(
    client: &'a mut Client<T>,
    mut arrival: Arrival,
    host: &'a Host,
) -> impl Future<Output = Result<(), Error>> {
    // The first and last steps are boxed so that only the loop sets the size of the task.
    let login = arrival.login.take();
    let format = login.as_ref().map(|login| login.format);
    let begin = Box::pin(Session::begin(client, arrival, format, host));
    async move {
        let mut session = begin.await?;
        let ending = match AssertUnwindSafe(session.converse(login)).catch_unwind().await {
            Ok(Err(Cut::End(ending))) => Ok(ending),
            Ok(Err(Cut::Rules(cause))) => Err(Error::Rules(cause)),
            // The loop answers a failed job itself.
            Ok(Err(Cut::Failed(_))) | Err(_) => Err(Error::Panic),
        };
        let ending = ending.inspect_err(|failure| error!(%failure, "session failed"));
        Box::pin(session.end(*ending.as_ref().unwrap_or(&Ending::Interrupted))).await;
        ending.map(drop)
    }
}

struct Session<'a, T> {
    client: &'a mut Client<T>,
    host: &'a Host,
    dialogue: Dialogue,
    recording: Recording,
    seat: Tenancy<'a>,
    /// When the game in hand was dealt.
    dealt: Timestamp,
    /// The latest practice game that was left unfinished for another.
    left: Option<Bookmark>,
    /// When the latest line came.
    heard: Instant,
    watch: Option<Watch>,
    /// How often the player has been told of a watcher.
    watch_notices: Meter,
    allowance: Allowance,
    /// Whether the player has been told of the limit on each [`Resource`].
    has_been_slowed: [bool; 4],
    /// How many more exchanges that store nothing need not wait for the budget.
    free_talk: u8,
    wrong_codes: u8,
}

impl<'a, T: Stream> Session<'a, T> {
    /// A player who comes from the lobby has chosen a `format` there, and gets no greeting yet.
    async fn begin(
        client: &'a mut Client<T>,
        Arrival { peer, allowance, .. }: Arrival,
        format: Option<Format>,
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

        let house = Arc::clone(&class.house);
        let dialogue = match format {
            Some(format) => Dialogue::at_door(house, format),
            None => {
                Dialogue::begin(id, &class.signet.code(id), house).map(|(dialogue, greeting)| {
                    client.queue(&greeting);
                    dialogue
                })
            }
        };
        let (dialogue, seat) = (dialogue.map_err(Box::new)?, host.hall.enter(id));
        if !dialogue.is_at_door() {
            seat.introduce(Player::Guest(None));
        }
        let mut session = Self {
            client,
            host,
            dialogue,
            recording,
            seat,
            dealt,
            left: None,
            heard: Instant::now(),
            watch: None,
            watch_notices: Meter::default(),
            allowance,
            has_been_slowed: [false; 4],
            free_talk: 32,
            wrong_codes: 0,
        };
        // For its row and its first event.
        (0..2).for_each(|_| session.spend(0));
        session.show_game();
        Ok(session)
    }

    /// Every session's task is as large as this future, so it holds only what a move needs.
    async fn converse(&mut self, login: Option<Box<Login>>) -> Result<Infallible, Cut> {
        if let Some(login) = login {
            let reply = Box::pin(self.come_in_from_lobby(*login)).await;
            self.answer(reply)?;
        }
        loop {
            let input = self.next_input().await?;
            let reply = match self.triage(input) {
                ControlFlow::Break(work) => Box::pin(self.work_out(*work)).await,
                ControlFlow::Continue(commit) => {
                    let outcome = self.submit(&commit, Vec::new()).await;
                    self.conclude(commit, outcome)
                }
            };
            self.answer(reply)?;
        }
    }

    fn answer(&mut self, reply: Result<Reply, Cut>) -> Result<(), Cut> {
        let reply = match reply {
            Err(Cut::Failed(failure)) => {
                error!(%failure, "no answer");
                let apology = "Sorry, gridhall could not work that out. Your game is as it was.";
                self.dialogue.decline(Trouble::Failed, apology)
            }
            reply => reply?,
        };
        self.client.set_format(self.dialogue.format());
        self.client.queue(&reply);
        Ok(())
    }

    /// Picks out the usual line, which needs a commit and nothing else.
    fn triage(&mut self, input: Input) -> ControlFlow<Box<Turn>, Commit> {
        self.dialogue.house = Arc::clone(&self.host.class().house);
        self.watch = None;
        let is_in_credit =
            self.allowance.wait(Resource::Bytes, &self.host.limits(), self.heard).is_zero();
        match self.dialogue.hear(&input) {
            Turn::Propose(proposal) if is_in_credit && !self.needs_settling(&proposal) => {
                ControlFlow::Continue(Commit { proposal, time: Timestamp::now() })
            }
            turn => ControlFlow::Break(Box::new(turn)),
        }
    }

    async fn end(&mut self, ending: Ending) {
        // If this is not stored, the session shows as interrupted once the process has gone.
        let events = [Event::End { ending }];
        let outcome = self.recording.append(Timestamp::now(), &events, Vec::new()).await;
        self.account_for(&events, &outcome);
        let session = self.seat.session();
        let code = self.host.class().signet.code(session);
        let way_back = match self.student() {
            _ if self.host.journal.loss().is_some() => WayBack::Lost,
            Some(_) => WayBack::LogIn,
            None => WayBack::Resume(&code),
        };
        self.client.queue(&Dialogue::farewell(session, ending, way_back));
    }
}
