//! One player's session, whichever door they came through.
//!
//! [`Session::converse`] is the loop, and [`Session::commit`] is the one place where a line's
//! events are stored and then take effect. No reply that depends on an event is sent before it is
//! on disk.
//!
//! Lines that arrive together share a commit, as a [`batch`].
//!
//! The loop waits through its [`Client`]. What the dialogue cannot answer goes through [`requests`]
//! to the small [`services`].
//!
//! A task is as large as the largest future that it awaits, and there may be ten thousand. So the
//! futures that a move does not need are boxed.

mod alarm;
mod batch;
pub(crate) mod budget;
mod change;
mod changed_work;
mod client;
mod connection;
pub(crate) mod hall;
mod lobby;
mod log;
pub(crate) mod pool;
pub(crate) mod race;
mod requests;
pub(crate) mod services;
#[cfg(test)]
pub(crate) mod tests;
mod throttle;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures::FutureExt;
use jiff::Timestamp;
use tokio::task::yield_now;
use tokio::time::Instant;
use tracing::{Span, error, info};

pub(crate) use change::Decision;
pub(crate) use connection::{Arrival, Connection, HeldReplies, NoScreen, Peer, Received};
pub(crate) use lobby::wait_for_login;
pub(crate) use services::{Login, Services};

use alarm::Alarm;
use change::Change;
use client::{Client, Incoming};
use hall::{Mail, Player};
use services::presence::{self, Watching};
use throttle::Cost;

use crate::dialogue::{Action, Dialogue, Input, Reply, WayBack, farewell};
use crate::records::journal::{CommitError, IndexUpdate, Recording};
use crate::state::{BadEvent, Ending, Event, Receipt, SessionState};

/// Why a session could not go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("cannot record a new session: {0}")]
    Unrecorded(#[from] CommitError),
    /// The rules refused an event that they had proposed, which is a fault in gridhall.
    #[error("the rules contradicted themselves: {0}")]
    Rules(#[from] BadEvent),
    #[error("the session panicked")]
    Panic,
}

/// Why a session's loop stops.
enum Stop {
    End(Ending),
    Fail(Error),
}

impl From<BadEvent> for Stop {
    fn from(bad: BadEvent) -> Self {
        Self::Fail(bad.into())
    }
}

impl From<Ending> for Stop {
    fn from(ending: Ending) -> Self {
        Self::End(ending)
    }
}

/// Plays a whole session, until the player leaves or is dismissed. A panic in it ends this session
/// alone, with its record closed and its player told.
///
/// The last words are left queued on the connection, for the caller to flush or close it. The
/// session's id is recorded as the `id` field of the current span.
pub(crate) async fn run(
    connection: &mut impl Connection,
    arrival: Box<Arrival>,
    services: &Services,
) -> Result<(), Error> {
    let (mut session, from_lobby) = Box::pin(Session::begin(connection, arrival, services)).await?;
    let stop = AssertUnwindSafe(session.converse(from_lobby)).catch_unwind().await;
    let (ending, result) = match stop.unwrap_or(Err(Stop::Fail(Error::Panic))) {
        Err(Stop::End(ending)) => (ending, Ok(())),
        Err(Stop::Fail(failure)) => {
            error!(%failure, "session failed");
            (Ending::Interrupted, Err(failure))
        }
    };
    Box::pin(session.end(ending)).await;
    result
}

struct Session<'a, C> {
    client: Client<'a, C>,
    dialogue: Dialogue,
    recording: Recording,
    watching: Watching,
    alarm: Option<Alarm>,
}

impl<'a, C: Connection> Session<'a, C> {
    /// Records the session's start, takes a seat and greets the player. A student who comes from
    /// the lobby is given back instead of being greeted.
    async fn begin(
        connection: &'a mut C,
        arrival: Box<Arrival>,
        services: &'a Services,
    ) -> Result<(Self, Option<Box<Login>>), Error> {
        let Arrival { peer, budget, login, login_refusal } = *arrival;
        let style = connection.style();
        let first = SessionState::first_event();
        let begun = services.journal.begin(peer.to_string(), Timestamp::now(), first.clone()).await;
        let (recording, receipt) = begun.inspect_err(|failure| {
            error!(%failure, "cannot record a new session");
            let apology = "Sorry, gridhall cannot record your play just now. Tell your instructor.";
            connection.send(&Reply::Goodbye(apology.into()));
        })?;
        let id = recording.session();
        Span::current().record("id", id.0);
        info!(peer = peer.to_string(), "connect");
        services.log.stored([first].into());

        let mut client = Client::new(connection, services, services.hall.enter(id), budget, peer);
        client.throttle.charge_for_session(&services.limits(), Instant::now());
        let course = services.course();
        let state = SessionState::begin(receipt)?;
        let policy = Arc::clone(&course.policy);
        let mut dialogue = match login {
            Some(_) => Dialogue::from_lobby(state, policy),
            None => Dialogue::new(state, policy).refusing_logins(login_refusal),
        };
        dialogue.set_style(style);
        if !dialogue.is_logging_in() {
            client.seat.introduce(Player::Guest(None));
            presence::show_game(&client.seat, dialogue.game());
        }
        if login.is_none() {
            client.send_identity();
            client.send(&dialogue.greeting(id, &course.resume_signer.code(id)));
        }
        if let Some(race) = services.race() {
            race.invite(&client.seat);
        }
        let session =
            Self { client, dialogue, recording, watching: Watching::default(), alarm: None };
        Ok((session, login.map(Box::new)))
    }

    async fn converse(&mut self, from_lobby: Option<Box<Login>>) -> Result<!, Stop> {
        if let Some(login) = from_lobby {
            let login = requests::enter_from_lobby(*login, &mut self.client, &self.dialogue);
            let decision = Box::pin(login).await?;
            Box::pin(self.carry_out(decision)).await?;
        }
        loop {
            let input = self.next_input().await?;
            self.watching.stop();
            self.dialogue.set_policy(self.client.services.policy());
            let action = match self.draft_for_batch() {
                Some(draft) => Box::pin(self.play_batch(draft, input)).await?,
                None => Some(self.dialogue.handle(&input)),
            };
            if let Some(action) = action {
                self.perform(action).await?;
            }
            // The other sessions have their turn before this reply is written. That is fair to them,
            // and a crowd's writes take less time back to back than mixed in with its drawing.
            yield_now().await;
        }
    }

    /// Does what one input calls for, and sends the reply.
    async fn perform(&mut self, action: Action) -> Result<(), Stop> {
        let decision = self.decide(action).await?;
        self.carry_out(decision).await
    }

    /// Waits for the player, and deals with any mail meanwhile.
    async fn next_input(&mut self) -> Result<Input, Stop> {
        loop {
            match self.client.receive().await? {
                Incoming::Input(input) => return Ok(input),
                Incoming::Mail(mail) => Box::pin(self.open(mail)).await?,
            }
        }
    }

    /// Does any waiting and slow work that an action needs, and changes no game.
    async fn decide(&mut self, action: Action) -> Result<Decision, Ending> {
        let mut action = match action {
            // Recording a rejected line would wait for the budget that all guests at this address
            // share. It is answered without a record, so that a student who mistypes can still log
            // in.
            Action::Commit(proposal) if proposal.is_rejection() && self.client.can_only_talk() => {
                Action::Say(proposal.into_rejection())
            }
            action => action,
        };
        if self.dialogue.style() != self.client.style() {
            if let Err(why) = Box::pin(self.client.restyle(self.dialogue.style())).await {
                action = Action::Say(why.into());
            }
            self.dialogue.set_style(self.client.style());
        }
        self.client.wait_to_afford(Cost::of(&action, self.client.is_guest())).await?;
        match action {
            Action::Say(message) => Ok(Decision::Say(message)),
            Action::Commit(proposal) => Ok(Change::new(proposal).into()),
            Action::Request(request) => {
                let Self { client, dialogue, watching, .. } = self;
                Box::pin(requests::answer(request, client, dialogue, watching)).await
            }
            Action::Quit => Err(Ending::Quit),
        }
    }

    /// Carries out a decision, and sends the reply.
    async fn carry_out(&mut self, decision: Decision) -> Result<(), Stop> {
        let reply = match decision {
            Decision::Say(message) => self.dialogue.reply(message),
            Decision::Replay(steps) => {
                let step = self.dialogue.next_replay_step(steps);
                self.dialogue.reply(step)
            }
            Decision::Commit(change) => self.commit(change).await?,
        };

        self.client.send(&reply);
        Ok(())
    }

    /// Stores a change, and only then gives it effect.
    async fn commit(&mut self, mut change: Change) -> Result<Reply, Stop> {
        let services = self.client.services;
        if services.is_disk_reserved() && change.student().is_none() && self.client.is_guest() {
            return Ok(self.dialogue.reply(change::disk_is_reserved()));
        }
        let now = Timestamp::now();
        self.dialogue.referee(&mut change.proposal, now);
        let updates = change.take_updates(&self.dialogue, &self.client.seat, services, now);
        self.charge_for(change.proposal.events());
        let receipt = match self.store(change.proposal.events().into(), updates, now).await {
            Ok(receipt) => receipt,
            // No answer would be sure to be true, so it is as if the server had crashed.
            Err(failure) if failure.is_in_doubt() && !change.proposal.is_rejection() => {
                return Err(Ending::Interrupted.into());
            }
            Err(failure) => return Ok(self.dialogue.reply(change.not_stored(&failure))),
        };

        // The grade is read back from the journal. That comes first, so that no reply is held
        // meanwhile.
        let credit = if change.proposal.is_graded() {
            Box::pin(requests::credit(self.dialogue.game(), &mut self.client)).await?
        } else {
            None
        };
        let mut reply = self.apply(change, receipt)?;
        if let Some(words) = credit {
            reply.add_footnote(words);
        }
        Ok(reply)
    }

    /// Gives effect to a change that has been stored, in the dialogue and in the hall.
    fn apply(&mut self, change: Change, receipt: Receipt) -> Result<Reply, BadEvent> {
        if let Some(player) = change.player {
            self.client.seat.introduce(*player);
            self.client.send_identity();
        }
        let Client { seat, throttle, services, .. } = &mut self.client;
        let is_login = change.proposal.is_login();
        if is_login {
            throttle.finish_login(&services.limits());
        }
        let hall_update = presence::HallUpdate::of(&change.proposal, seat);
        let changes_clock = change.proposal.switches_game()
            || change.proposal.events().iter().any(Event::ends_attempt);
        let mut reply = self.dialogue.accept(*change.proposal, receipt)?;
        let game = self.dialogue.game();
        if changes_clock {
            self.alarm = Alarm::set(game, Arc::clone(seat), receipt.time);
        }
        self.publish(hall_update);
        if (is_login || game.racer().is_some())
            && let Some(words) = self.follow_race(receipt.time)
        {
            reply.add_footnote(words);
        }
        Ok(reply)
    }

    /// Shows the game in hand to watchers and to staff, after a commit.
    fn publish(&self, hall_update: presence::HallUpdate) {
        let (Client { seat, services, .. }, game) = (&self.client, self.dialogue.game());
        hall_update.publish(seat, game);
        if let Some(name) = game.assignment()
            && let Some(student) = seat.student()
        {
            services.changed_work.note(&student.id, name);
        }
    }

    fn charge_for(&mut self, events: &[Event]) {
        let limits = self.client.services.limits();
        self.client.throttle.charge_for_commit(events, &limits, Instant::now());
    }

    /// Appends to the session's record, and logs that. Nothing cuts the wait short.
    async fn store(
        &mut self,
        events: Arc<[Event]>,
        updates: Vec<IndexUpdate>,
        now: Timestamp,
    ) -> Result<Receipt, CommitError> {
        let stored = self.recording.append(now, Arc::clone(&events), updates).await;
        match &stored {
            Ok(_) => self.client.services.log.stored(events),
            Err(failure) => log::not_stored(failure),
        }
        stored
    }

    async fn open(&mut self, mail: Mail) -> Result<(), Stop> {
        match mail {
            Mail::Notice(notice) => self.client.send(&notice),
            // A board may have been posted just before the watch ended.
            Mail::Board(_) if !self.watching.is_on() => {}
            Mail::Board(board) => {
                self.client.send(&board);
                self.client.pay_for_watching().await?;
            }
            Mail::Identity => self.client.send_identity(),
            Mail::Race => self.begin_race().await?,
            Mail::Watcher(watcher) => {
                let seat = &self.client.seat;
                let game = self.dialogue.game();
                if let Some(notice) = self.watching.greet(&watcher, seat, game, Instant::now()) {
                    self.client.send(&notice);
                }
            }
        }
        Ok(())
    }

    async fn end(&mut self, ending: Ending) {
        if ending == Ending::Quit {
            self.client.seat.update(|presence| presence.hand = None);
        }
        // If this is not stored, the session shows as interrupted once the process has gone.
        let last = [Event::End { ending }];
        self.charge_for(&last);
        let _ = self.store(last.into(), Vec::new(), Timestamp::now()).await;
        let services = self.client.services;
        services.session_ended.notify_one();
        let session = self.recording.session();
        let way_back = if services.journal.loss().is_some() {
            WayBack::Lost
        } else if self.dialogue.is_logging_in() {
            WayBack::Nowhere
        } else if self.client.is_guest() {
            WayBack::Resume(services.course().resume_signer.code(session))
        } else if self.client.student().is_some_and(|it| services.roster().has_new_code_for(&it)) {
            WayBack::NewCode
        } else {
            WayBack::LogIn
        };
        self.client.send(&farewell(session, ending, way_back));
    }
}
