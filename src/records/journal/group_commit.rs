//! Many sessions' events, one transaction, one sync.
//!
//! A thread of its own uses the disk, so a slow one holds up no socket. While one group is being
//! synced the next gathers in the queue, so a move waits for that sync and for its own.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{mem, thread};

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;
use tokio::task::{self, JoinHandle};

use super::CommitError;
use super::checkpoint::Checkpointer;
use super::store::{Append, Bookmarks, Store};
use crate::state::Bookmark;

/// A group is full with this many sessions, so that the first of a crowd do not wait for the last.
const LARGEST_GROUP: usize = 1024;

/// How often the journal's files are looked at when no one moves.
const IDLE_CHECK: Duration = Duration::from_secs(1);

/// Events, and the way to tell their session whether they were stored.
pub(super) struct Pending {
    pub append: Append,
    pub sender: oneshot::Sender<Result<Bookmark, CommitError>>,
}

type Group = Vec<Pending>;

/// A group, and how its commit went.
type Outcome = (Group, Result<Bookmarks, CommitError>);

/// Commits what comes through the `queue`. The task ends once that has no senders, and the store is
/// closed.
pub(super) fn start(
    store: Store,
    journal: PathBuf,
    queue: UnboundedReceiver<Pending>,
) -> JoinHandle<Result<(), CommitError>> {
    let (to_writer, groups) = mpsc::channel();
    let (done, mut outcomes) = unbounded_channel();
    let thread =
        thread::spawn(move || commit_all(store, Checkpointer::new(journal), &groups, &done));
    task::spawn(hand_over(queue, to_writer));
    // The sessions are woken from their own thread, so a whole group costs one system call.
    task::spawn(async move {
        while let Some(outcome) = outcomes.recv().await {
            tell_sessions(outcome);
        }
        thread.join().unwrap_or(Err(CommitError::Stopped))
    })
}

/// This task runs after the sessions that were ready before it. So the writer is woken once for all
/// of their moves, and does not spend a sync on the first alone.
async fn hand_over(mut queue: UnboundedReceiver<Pending>, writer: Sender<Group>) {
    let mut group = Group::new();
    while queue.recv_many(&mut group, LARGEST_GROUP).await > 0 {
        // If the writer has gone, the group is dropped, which tells its sessions so.
        let _ = writer.send(mem::take(&mut group));
    }
}

fn commit_all(
    mut store: Store,
    mut checkpointer: Checkpointer,
    groups: &Receiver<Group>,
    done: &UnboundedSender<Outcome>,
) -> Result<(), CommitError> {
    loop {
        let first = groups.recv_timeout(IDLE_CHECK);
        let is_sound = store.check();
        let mut next = match first {
            Ok(first) => Some(first),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return is_sound.map_err(CommitError::Lost),
        };
        // Each commit ends by checking the files, which also serves one that follows at once.
        while let Some(mut group) = next {
            while group.len() < LARGEST_GROUP
                && let Ok(more) = groups.try_recv()
            {
                group.extend(more);
            }
            let bookmarks = store.commit(group.iter().map(|pending| &pending.append));
            // The runtime has gone only if the process is ending.
            let _ = done.send((group, bookmarks));
            next = groups.try_recv().ok();
        }
        checkpointer.start_if_due(&store);
    }
}

fn tell_sessions((group, bookmarks): Outcome) {
    for (index, pending) in group.into_iter().enumerate() {
        let outcome = match &bookmarks {
            Ok(bookmarks) => bookmarks[index].map_err(CommitError::Conflict),
            Err(failure) => Err(failure.clone()),
        };
        // A session that has gone has no use for its answer.
        let _ = pending.sender.send(outcome);
    }
}
