//! One line of the server's log for each recorded event.
//!
//! Text goes in as `&str` fields, which tracing quotes and escapes. A `%` field would not be.

use tracing::{error, field, info};

use crate::records::journal::{CommitError, Conflict};
use crate::state::{AssignmentName, Event, Receipt};

/// Logs a commit's events, or else why they were not stored.
pub(super) fn commit(events: &[Event], stored: &Result<Receipt, CommitError>) {
    match stored {
        Ok(_) => events.iter().for_each(event),
        Err(CommitError::Conflict(Conflict::Overtaken)) => info!("overtaken"),
        Err(CommitError::Conflict(Conflict::NameTaken)) => {}
        Err(failure) => error!(%failure, "not recorded"),
    }
}

pub(super) fn event(event: &Event) {
    match event {
        Event::Game { attempt: Some(set), .. } => {
            info!(series = set.series.as_str(), number = set.number, "attempt");
        }
        Event::Game { game, setup, assignment, .. } => {
            info!(
                game,
                setup,
                assignment = assignment.as_ref().map(AssignmentName::as_str),
                "game"
            );
        }
        Event::Resume { from, .. } => info!(%from, "resume"),
        Event::Login { student } => info!(student = student.as_str(), "login"),
        Event::Move { text, result } => info!(text, result = result.map(field::display), "move"),
        Event::Undo { steps } => info!(steps, "undo"),
        Event::Redo { steps } => info!(steps, "redo"),
        Event::Restart => info!("restart"),
        Event::Answer { right, .. } => info!(right, "answer"),
        Event::Finish => info!("finish"),
        Event::Hint { ask, .. } => info!(?ask, "hint"),
        Event::Review { .. } => info!("review"),
        Event::Refused { text, reason } => info!(text, reason, "refused"),
        Event::Unclear => info!("not understood"),
        Event::End { ending } => info!(%ending, "disconnect"),
    }
}
