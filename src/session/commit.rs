//! Commits a proposal, with the indexes that go with it, and then gives it effect.

use jiff::Timestamp;
use tokio::time::Instant;
use tracing::error;

use super::{Cut, Session, Stream, log};
use crate::dialogue::{Proposal, Reply, Trouble};
use crate::event::Event;
use crate::journal::Note;

/// The most bytes that an event takes in the journal and a JSON log together, apart from its text.
const OVERHEAD: usize = 260;

impl<T: Stream> Session<'_, T> {
    pub(super) async fn settle(
        &mut self,
        proposal: Proposal,
        notes: Vec<Note>,
    ) -> Result<Reply, Cut> {
        if self.host.is_disk_reserved() && self.student().is_none() {
            let words = "That was not done: the server's disk is nearly full, and what is left is kept \
                         for students who have logged in. Your game is as it was. Tell your instructor.";
            return Ok(self.dialogue.decline(Trouble::NotSaved, words));
        }
        let now = Timestamp::now();
        let notes = self.annotate(&proposal, now, notes);
        if self.record(now, proposal.events(), notes).await {
            self.take_effect(proposal, now)
        } else {
            Ok(self.dialogue.abandon(proposal))
        }
    }

    /// Commits and logs events, and says whether they were stored. A commit is never cut short.
    pub(super) async fn record(
        &mut self,
        time: Timestamp,
        events: &[Event],
        notes: Vec<Note>,
    ) -> bool {
        let outcome = self.recording.append(time, events, notes).await;
        events.iter().for_each(|event| self.spend(event.text_length()));
        match &outcome {
            Ok(()) => events.iter().for_each(log::event),
            Err(failure) => error!(%failure, "not recorded"),
        }
        outcome.is_ok()
    }

    /// Charges for one row of the journal and one line of the log, each with this much text.
    pub(super) fn spend(&mut self, text: usize) {
        self.allowance.charge_bytes(
            (OVERHEAD + 2 * text) as f64,
            &self.host.limits(),
            Instant::now(),
        );
    }

    /// `notes`, and those that any proposal may need.
    pub(super) fn annotate(
        &self,
        proposal: &Proposal,
        now: Timestamp,
        mut notes: Vec<Note>,
    ) -> Vec<Note> {
        let mut student = None;
        for event in proposal.events() {
            match event {
                Event::Login { student: id } => student = Some(id.clone()),
                Event::Resume { from, .. } => notes.push(Note::Resumed(*from)),
                _ if event.is_win() => notes.extend(self.score(proposal, now).map(Note::Score)),
                _ => {}
            }
        }
        if let Some(next) = proposal.next_game()
            && let Some(student) = student.or_else(|| Some(self.student()?.id.clone()))
        {
            for (assignment, is_in_hand) in
                [(self.dialogue.table().assignment(), false), (next, true)]
            {
                let work = |name: &str| Note::Work {
                    student: student.clone(),
                    assignment: name.into(),
                    is_in_hand,
                };
                notes.extend(assignment.map(work));
            }
        }
        notes
    }

    pub(super) fn take_effect(&mut self, proposal: Proposal, now: Timestamp) -> Result<Reply, Cut> {
        let credit =
            proposal.events().iter().any(Event::is_win).then(|| self.credit(now)).flatten();
        let (is_new_game, watchers) = (proposal.next_game().is_some(), self.seat.watchers());
        let last = proposal.events().last().filter(|event| event.changes_board());
        let news = last.filter(|_| !watchers.is_empty()).cloned();

        let reply = self.dialogue.accept(proposal).map_err(|cause| Cut::Rules(cause.into()))?;
        if is_new_game {
            self.dealt = now;
            self.show_game();
        }
        news.iter().for_each(|event| self.show_watchers(event));
        Ok(credit.iter().fold(reply, |reply, credit| reply.with_verdict(credit)))
    }
}
