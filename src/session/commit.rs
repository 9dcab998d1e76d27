//! Commits a proposal, with the indexes that go with it, and then gives it effect.

use jiff::Timestamp;
use tracing::error;

use super::{Cut, Session, Stream, log};
use crate::dialogue::{Proposal, Reply, Trouble};
use crate::event::{Ending, Event};
use crate::journal::{CommitError, Note};

/// The most bytes that an event takes in the journal and a JSON log together, apart from its text.
const OVERHEAD: usize = 260;

/// A proposal that is ready to be committed.
pub(super) struct Commit {
    pub(super) proposal: Proposal,
    pub(super) time: Timestamp,
}

impl<T: Stream> Session<'_, T> {
    pub(super) async fn settle(&mut self, proposal: Proposal) -> Result<Reply, Cut> {
        if let Some(refusal) = self.disk_refusal() {
            return Ok(refusal);
        }
        let commit = Commit { proposal, time: Timestamp::now() };
        let outcome = self.submit(&commit, Vec::new()).await;
        self.conclude(commit, outcome)
    }

    /// What a guest is told in place of a commit, while the disk is kept for students.
    pub(super) fn disk_refusal(&self) -> Option<Reply> {
        let words = "That was not done: the server's disk is nearly full, and what is left is kept \
                     for students who have logged in. Your game is as it was. Tell your instructor.";
        (self.host.is_disk_reserved() && self.student().is_none())
            .then(|| self.dialogue.decline(Trouble::NotSaved, words))
    }

    /// Hands a proposal to the journal. Nothing cuts the wait for that short.
    pub(super) fn submit(
        &mut self,
        Commit { proposal, time }: &Commit,
        notes: Vec<Note>,
    ) -> impl Future<Output = Result<(), CommitError>> {
        let notes = self.annotate(proposal, *time, notes);
        self.recording.append(*time, proposal.events(), notes)
    }

    /// Gives effect to a proposal if it was stored, and answers it either way.
    pub(super) fn conclude(
        &mut self,
        Commit { proposal, time }: Commit,
        outcome: Result<(), CommitError>,
    ) -> Result<Reply, Cut> {
        self.account_for(proposal.events(), &outcome);
        match outcome {
            Ok(()) => self.take_effect(proposal, time),
            // No answer would be sure to be true, so it is as if the server had crashed.
            Err(failure) if failure.is_in_doubt() => Err(Cut::End(Ending::Interrupted)),
            Err(CommitError::Overtaken) => Ok(self.dialogue.decline(
                Trouble::Unavailable,
                "Another connection asked for the same game at the same moment, and has it. \
                 To have it here, type that line again.",
            )),
            Err(_) => Ok(self.dialogue.abandon(proposal)),
        }
    }

    /// Logs and charges for events, whether or not they were stored.
    pub(super) fn account_for(&mut self, events: &[Event], outcome: &Result<(), CommitError>) {
        events.iter().for_each(|event| self.spend(event.text_length()));
        match outcome {
            Ok(()) => events.iter().for_each(log::event),
            Err(failure) => error!(%failure, "not recorded"),
        }
    }

    /// Charges for one row of the journal and one line of the log, each with this much text.
    pub(super) fn spend(&mut self, text: usize) {
        self.allowance.charge_bytes((OVERHEAD + 2 * text) as f64, &self.host.limits(), self.heard);
    }

    /// `notes`, and those that any proposal may need.
    fn annotate(&self, proposal: &Proposal, now: Timestamp, mut notes: Vec<Note>) -> Vec<Note> {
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

    fn take_effect(&mut self, proposal: Proposal, now: Timestamp) -> Result<Reply, Cut> {
        let credit =
            proposal.events().iter().any(Event::is_win).then(|| self.credit(now)).flatten();
        let (is_new_game, watchers) = (proposal.next_game().is_some(), self.seat.watchers());
        let last = proposal.events().last().filter(|event| event.changes_board());
        let news = last.filter(|_| !watchers.is_empty()).cloned();

        if is_new_game && self.dialogue.table().is_practice_under_way() {
            self.left = Some(self.recording.before_latest());
        }
        let reply = self.dialogue.accept(proposal).map_err(|cause| Cut::Rules(cause.into()))?;
        if is_new_game {
            self.dealt = now;
            self.show_game();
        }
        news.iter().for_each(|event| self.show_watchers(event));
        Ok(credit.iter().fold(reply, |reply, credit| reply.with_verdict(credit)))
    }
}
