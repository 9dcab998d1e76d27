//! Commits a proposal, with the indexes that go with it, and then gives it effect.

use jiff::Timestamp;
use tracing::{error, info};

use super::{Cut, Session, Stream, log};
use crate::dialogue::{Disclosure, Proposal, Reply, Trouble};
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
    /// Commits a proposal with any `notes` of its own, and answers it.
    pub(super) async fn settle(
        &mut self,
        proposal: Proposal,
        notes: Vec<Note>,
    ) -> Result<Reply, Cut> {
        if let Some(refusal) = self.disk_refusal() {
            return Ok(refusal);
        }
        let is_win = proposal.events().iter().any(Event::is_win);
        let was_won = self.dialogue.table().tally().is_won();
        let commit = Commit { proposal, time: Timestamp::now() };
        let outcome = self.submit(&commit, notes).await;
        let has_won = is_win && outcome.is_ok();
        let reply = self.conclude(commit, outcome)?;
        let credit = if has_won { self.credit(!was_won).await? } else { None };
        Ok(credit.iter().fold(reply, |reply, credit| reply.with_verdict(credit)))
    }

    /// Whether a proposal needs more than [`Self::submit`] and [`Self::conclude`].
    pub(super) fn needs_settling(&self, proposal: &Proposal) -> bool {
        let is_at_work = self.dialogue.table().assignment().is_some();
        (is_at_work && proposal.events().iter().any(Event::is_win)) || self.disk_refusal().is_some()
    }

    /// What a guest is told in place of a commit, while the disk is kept for students.
    fn disk_refusal(&self) -> Option<Reply> {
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
            Err(_) if proposal.complaint().is_some() => Ok(self.dialogue.abandon(proposal)),
            Err(failure) => self.not_stored(&failure),
        }
    }

    /// Answers a line whose commit has failed.
    pub(super) fn not_stored(&self, failure: &CommitError) -> Result<Reply, Cut> {
        match failure {
            // No answer would be sure to be true, so it is as if the server had crashed.
            _ if failure.is_in_doubt() => Err(Cut::End(Ending::Interrupted)),
            CommitError::Overtaken => Ok(self.dialogue.decline(
                Trouble::Unavailable,
                "Another connection got there at the same moment. Type that line again.",
            )),
            CommitError::Lost(_) => Ok(self.dialogue.decline(
                Trouble::NotSaved,
                "That could not be saved, so it was not done. Nothing can be saved until the \
                 server is put right, so tell your instructor.",
            )),
            _ => Ok(self.dialogue.not_saved()),
        }
    }

    /// Logs and charges for events, whether or not they were stored.
    pub(super) fn account_for(&mut self, events: &[Event], outcome: &Result<(), CommitError>) {
        events.iter().for_each(|event| self.spend(event.text_length()));
        match outcome {
            Ok(()) => events.iter().for_each(log::event),
            Err(CommitError::Overtaken) => info!("overtaken"),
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
                _ if event.is_win() => notes.extend(self.win(proposal, now).map(Note::Win)),
                _ => {}
            }
        }
        if let Some(insight) = proposal.insight() {
            notes.extend(insight.helped.clone().map(Note::Helped));
            notes.extend(insight.disclosures.iter().map(|it| self.disclosure_note(it)));
        }
        if let Some(name) = self.dialogue.table().assignment()
            && !self.dialogue.table().tally().is_won()
            && proposal.events().iter().any(|event| event.step().is_some())
        {
            let disclosure =
                self.host.class().assignment(name).and_then(|it| it.disclosure_by_play(now));
            notes.extend(disclosure.map(|it| self.disclosure_note(&it)));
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

    fn disclosure_note(&self, Disclosure { assignment, opens, is_own }: &Disclosure) -> Note {
        let student = self.student().filter(|_| *is_own).map(|student| student.id.clone());
        Note::Disclosure { assignment: assignment.clone(), opens: *opens, student }
    }

    fn take_effect(&mut self, proposal: Proposal, now: Timestamp) -> Result<Reply, Cut> {
        let dealt = proposal.next_game().map(|_| proposal.dealt().unwrap_or(now));
        let last = proposal.events().last().filter(|event| event.changes_board());
        let news = last.filter(|_| self.seat.is_watched()).cloned();

        if dealt.is_some() {
            // A game that has been taken up again can no longer be had as it was left.
            self.left.take_if(|left| last == Some(&left.resume()));
            if self.dialogue.table().is_practice_under_way() {
                self.left = Some(self.recording.before_latest());
            }
        }
        let reply = self.dialogue.accept(proposal).map_err(|cause| Cut::Rules(cause.into()))?;
        if let Some(dealt) = dealt {
            self.dealt = dealt;
            self.show_game();
        }
        news.iter().for_each(|event| self.show_watchers(event));
        Ok(reply)
    }
}
