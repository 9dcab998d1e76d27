//! What a line comes to, and the index updates that go into the same commit as its events.

use std::mem;
use std::sync::Arc;

use jiff::Timestamp;

use super::Services;
use super::hall::{Player, Seat};
use super::services::scores;
use crate::course::{BadName, Student};
use crate::dialogue::{Dialogue, Disclosure, ErrorCode, Message, Proposal, ReplaySteps};
use crate::records::journal::{CommitError, Conflict, IndexUpdate};
use crate::state::{Event, GameState, StudentId};

/// What a line comes to, once any slow work for it is done.
pub(crate) enum Decision {
    /// Nothing changes, and this is said.
    Say(Message),
    /// This is to be committed.
    Commit(Change),
    /// A replay begins.
    Replay(ReplaySteps),
}

/// All that one commit changes.
#[derive(Debug)]
pub(crate) struct Change {
    pub proposal: Box<Proposal>,
    /// Index updates that the events do not imply, such as the claim to a student's game.
    pub updates: Vec<IndexUpdate>,
    /// Who the player is afterwards, if they log in or change their name.
    pub player: Option<Box<Player>>,
}

impl From<Change> for Decision {
    fn from(change: Change) -> Self {
        Self::Commit(change)
    }
}

impl From<Proposal> for Decision {
    fn from(proposal: Proposal) -> Self {
        Change::new(proposal).into()
    }
}

impl From<Message> for Decision {
    fn from(message: Message) -> Self {
        Self::Say(message)
    }
}

impl Change {
    /// A change that is only what a proposal's events imply.
    pub(super) fn new(proposal: impl Into<Box<Proposal>>) -> Self {
        Self { proposal: proposal.into(), updates: Vec::new(), player: None }
    }

    /// The same, after which the player is this one.
    pub(super) fn making(self, player: Player) -> Self {
        Self { player: Some(Box::new(player)), ..self }
    }

    /// The student whom it makes the player, if it does that.
    pub(super) fn student(&self) -> Option<Arc<Student>> {
        match self.player.as_deref()? {
            Player::Student(student) => Some(Arc::clone(student)),
            Player::Guest(_) => None,
        }
    }

    /// Its own index updates, and those that its events imply for the player in `seat`.
    pub(super) fn take_updates(
        &mut self,
        dialogue: &Dialogue,
        seat: &Seat,
        services: &Services,
        now: Timestamp,
    ) -> Vec<IndexUpdate> {
        let mut updates = mem::take(&mut self.updates);
        let proposal = &self.proposal;
        let game = dialogue.game();
        let student = self.student().or_else(|| seat.student());
        if let Some(student) = &student {
            updates.extend(scores::right_answer(proposal.events(), game, student, services, now));
        }
        let student = student.as_ref().map(|student| &student.id);

        if let Some(&Event::Resume { from, .. }) = proposal.events().last() {
            updates.push(IndexUpdate::Resumed(from));
        }
        if let Some(win) = scores::win(proposal.events(), game, seat, dialogue.policy(), now) {
            updates.push(IndexUpdate::Win(win));
        }
        if let Some(help) = proposal.help() {
            updates.extend(help.puzzle.clone().map(IndexUpdate::Helped));
            updates.extend(help.disclosures.iter().map(|it| disclosure_update(it, student)));
        }
        if let Some(disclosure) = disclosure_by_play(proposal, game, services, now) {
            updates.push(disclosure_update(&disclosure, student));
        }
        if let Some(student) = student
            && proposal.switches_game()
        {
            if let Some(assignment) = game.assignment().cloned() {
                updates.push(IndexUpdate::GamePutAside { student: student.clone(), assignment });
            }
            if let Some(assignment) = proposal.next_assignment().cloned() {
                updates.push(IndexUpdate::GameTakenUp { student: student.clone(), assignment });
            }
        }
        updates
    }

    /// What to say when its commit has failed. The game is as it was.
    pub(super) fn not_stored(self, failure: &CommitError) -> Message {
        if self.proposal.is_rejection() {
            return self.proposal.into_rejection();
        }
        match failure {
            CommitError::Conflict(Conflict::NameTaken) => Message::from(BadName::Taken),
            CommitError::Conflict(Conflict::Overtaken) => Message::unavailable(
                "Another connection got there at the same moment. Type that line again.",
            ),
            CommitError::Lost(_) => Message::error(
                ErrorCode::NotSaved,
                "That could not be saved, so it was not done. Nothing can be saved until the \
                 server is put right, so tell your instructor.",
            ),
            _ => Message::error(
                ErrorCode::NotSaved,
                "That could not be saved, so it was not done and your game is as it was. \
                 Try again, and tell your instructor if this goes on.",
            ),
        }
    }
}

/// What a guest is told in place of a commit, while the rest of the disk is kept for students.
pub(super) fn disk_is_reserved() -> Message {
    Message::error(
        ErrorCode::NotSaved,
        "That was not done: the server's disk is nearly full, and what is left is kept for \
         students who have logged in. Your game is as it was. Tell your instructor.",
    )
}

/// A step in an assignment's game gives it away, once its help has returned.
fn disclosure_by_play(
    proposal: &Proposal,
    game: &GameState,
    services: &Services,
    now: Timestamp,
) -> Option<Disclosure> {
    let name = game.assignment()?;
    if game.tally().is_won() || !proposal.events().iter().any(Event::is_play) {
        return None;
    }
    services.course().assignment(name)?.assignment.disclosure_by_play(now)
}

fn disclosure_update(disclosure: &Disclosure, student: Option<&StudentId>) -> IndexUpdate {
    IndexUpdate::Disclosure {
        assignment: disclosure.assignment.clone(),
        opens: disclosure.opens,
        student: if disclosure.is_own { student.cloned() } else { None },
    }
}
