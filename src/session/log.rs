//! One line of the server's log for each recorded event.
//!
//! Formatting a line takes about as long as playing its move, so a thread of its own does that.
//!
//! Text goes in as `&str` fields, which tracing quotes and escapes. A `%` field would not be.

use std::iter;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tracing::{Level, Span, enabled, error, field, info};

use crate::records::journal::{CommitError, Conflict};
use crate::state::{AssignmentName, Event};

/// How many commits may wait to be logged. The thread never waits for stderr, so it catches up.
const BACKLOG: usize = 2048;

/// How long the thread rests once it has caught up. Commits then gather, where each would otherwise
/// cost its session a system call to wake it.
const REST: Duration = Duration::from_millis(2);

/// A commit's events, and the span of their session.
type Commit = (Span, Arc<[Event]>);

/// Logs events in the order that they are given. Dropping it waits for the last of them.
pub(super) struct EventLog(Option<(SyncSender<Commit>, JoinHandle<()>)>);

impl EventLog {
    /// It has no thread if its lines would be filtered out.
    pub(super) fn start() -> Self {
        if !enabled!(Level::INFO) {
            return Self(None);
        }
        let (queue, commits) = mpsc::sync_channel(BACKLOG);
        Self(Some((queue, thread::spawn(|| log_all(commits)))))
    }

    /// Logs events that have been stored, in the current span.
    pub(super) fn stored(&self, events: Arc<[Event]>) {
        if let Some((queue, _)) = &self.0 {
            // The thread ends early only by a panic, which has been logged.
            let _ = queue.send((Span::current(), events));
        }
    }
}

impl Drop for EventLog {
    fn drop(&mut self) {
        if let Some((queue, thread)) = self.0.take() {
            drop(queue);
            let _ = thread.join();
        }
    }
}

/// Logs why a commit's events were not stored.
pub(super) fn not_stored(failure: &CommitError) {
    match failure {
        CommitError::Conflict(Conflict::Overtaken) => info!("overtaken"),
        CommitError::Conflict(Conflict::NameTaken) => {}
        failure => error!(%failure, "not recorded"),
    }
}

fn log_all(commits: Receiver<Commit>) {
    for first in &commits {
        for (span, events) in iter::once(first).chain(commits.try_iter()) {
            span.in_scope(|| events.iter().for_each(event));
        }
        thread::sleep(REST);
    }
}

fn event(event: &Event) {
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
