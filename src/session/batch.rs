//! Lines that have arrived together share one commit and one write.
//!
//! They are played on a copy of the dialogue, and their replies are held back. Once their events are
//! on disk the copy becomes the dialogue, and the replies go out. If the commit fails, both are
//! dropped, and the lines are taken again one at a time.

use futures::FutureExt;
use jiff::Timestamp;
use tokio::task::yield_now;
use tokio::time::Instant;

use super::change::Change;
use super::services::presence::HallUpdate;
use super::{Connection, HeldReplies, Session, Stop};
use crate::dialogue::{Action, Dialogue, Input, Proposal};
use crate::records::journal::IndexUpdate;
use crate::state::{Ending, Event, GameState, Receipt};

/// A batch ends once its replies have this many bytes, which bounds its memory.
const MOST_BYTES: usize = 128 * 1024;

/// The other sessions have a turn each time that it has played this many lines.
const LINES_A_TURN: usize = 64;

/// Lines that have been played, and are not yet stored.
struct Batch {
    /// The dialogue as it will be once they are.
    draft: Dialogue,
    /// The one time that they all have. None of them arrived later.
    time: Timestamp,
    inputs: Vec<Input>,
    events: Vec<Event>,
    updates: Vec<IndexUpdate>,
    hall_update: HallUpdate,
    replies: HeldReplies,
}

impl<C: Connection> Session<'_, C> {
    /// A dialogue to play a batch on, if more inputs are waiting and nothing needs to see each move
    /// as it is made.
    pub(super) fn draft_for_batch(&mut self) -> Option<Box<Dialogue>> {
        let client = &mut self.client;
        let is_possible = client.connection.has_input_waiting()
            && client.throttle.is_in_credit(&client.services.limits(), Instant::now())
            && !client.services.is_disk_reserved()
            && !client.seat.is_watched()
            && self.dialogue.game().racer().is_none();
        is_possible.then(|| self.dialogue.draft())?.map(Box::new)
    }

    /// Plays the `first` input and those that are waiting, and commits them together. It stops at
    /// any that needs more than that, and gives what that one calls for.
    pub(super) async fn play_batch(
        &mut self,
        draft: Box<Dialogue>,
        first: Input,
    ) -> Result<Option<Action>, Stop> {
        let mut batch = Batch {
            draft: *draft,
            time: Timestamp::now(),
            inputs: Vec::new(),
            events: Vec::new(),
            updates: Vec::new(),
            hall_update: HallUpdate::default(),
            replies: HeldReplies::default(),
        };
        let rest = self.fill(&mut batch, first).await?;
        if !batch.events.is_empty() {
            match self.store(batch.events.into(), batch.updates, batch.time).await {
                Ok(_) => {}
                Err(failure) if failure.is_in_doubt() => return Err(Ending::Interrupted.into()),
                Err(_) => return self.play_singly(batch.inputs).await.map(|()| None),
            }
        }
        self.dialogue = batch.draft;
        self.publish(batch.hall_update);
        self.client.connection.release(batch.replies);
        Ok(rest)
    }

    async fn fill(&mut self, batch: &mut Batch, first: Input) -> Result<Option<Action>, Stop> {
        let (services, now) = (self.client.services, Instant::now());
        let limits = services.limits();
        let mut next = Some(first);
        while let Some(input) = next {
            let mut action = batch.draft.handle(&input);
            batch.inputs.push(input);
            if let Action::Commit(proposal) = &mut action {
                batch.draft.referee(proposal, batch.time);
            }
            let reply = match action {
                _ if batch.draft.style() != self.client.style() => return Ok(Some(action)),
                Action::Say(message) => batch.draft.reply(message),
                Action::Commit(proposal) if needs_only_storing(&proposal, batch.draft.game()) => {
                    let mut change = Change::new(proposal);
                    let seat = &self.client.seat;
                    let updates = change.take_updates(&batch.draft, seat, services, batch.time);
                    let events = change.proposal.events();
                    self.client.throttle.charge_for_commit(events, &limits, now);
                    batch.updates.extend(updates);
                    batch.events.extend_from_slice(events);
                    batch.hall_update.add(HallUpdate::of(&change.proposal, seat));
                    batch.draft.accept(*change.proposal, Receipt { time: batch.time })?
                }
                _ => return Ok(Some(action)),
            };
            self.client.connection.hold(&reply, &mut batch.replies);
            if batch.inputs.len().is_multiple_of(LINES_A_TURN) {
                yield_now().await;
            }
            let has_room = batch.replies.0.len() < MOST_BYTES;
            next = has_room.then(|| self.client.take_waiting(&limits, now)).flatten();
        }
        Ok(None)
    }

    async fn play_singly(&mut self, inputs: Vec<Input>) -> Result<(), Stop> {
        for input in inputs {
            if let Some(ending) = self.client.seat.dismissed().now_or_never() {
                return Err(ending.into());
            }
            let action = self.dialogue.handle(&input);
            self.perform(action).await?;
            self.client.flush().await?;
        }
        Ok(())
    }
}

/// Whether a proposal needs no grade read back, and leaves any assignment's game in hand and any
/// attempt's clock running.
fn needs_only_storing(proposal: &Proposal, game: &GameState) -> bool {
    let is_coursework = game.assignment().is_some() || game.attempt().is_some();
    !(is_coursework && (proposal.switches_game() || proposal.is_graded()))
}
