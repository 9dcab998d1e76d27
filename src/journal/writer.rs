//! Group commit: many sessions' events, one transaction, one sync.

use std::sync::Arc;

use jiff::Timestamp;
use tokio::sync::{mpsc, oneshot};
use tokio::task::{self, JoinHandle};

use super::store::{Append, Head, Place, Store};
use super::{DataFolder, Error, Note};
use crate::event::{Event, SessionId};

/// The most events in one commit, so that the first of a crowd do not wait for the last.
const LARGEST_GROUP: usize = 1024;

/// An event was not stored.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CommitError {
    /// The transaction failed, for everyone in it.
    #[error("{0}")]
    Sqlite(Arc<rusqlite::Error>),
    /// Another session took over first.
    #[error("another session took over first")]
    Overtaken,
    /// The writer is gone.
    #[error("the journal's writer has stopped")]
    Stopped,
}

impl From<rusqlite::Error> for CommitError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(Arc::new(error))
    }
}

/// An event, and the session that waits to hear its fate.
struct Pending {
    append: Append,
    fate: oneshot::Sender<Result<Head, CommitError>>,
}

/// A handle for recording sessions. Its clones share one writer.
#[derive(Clone, Debug)]
pub struct Journal {
    /// Bounded by the number of sessions, since each waits for its event before sending another.
    queue: mpsc::UnboundedSender<Pending>,
    /// Its folder, and the name of this process's lock there.
    home: Arc<(DataFolder, String)>,
}

/// The task that commits a [`Journal`]'s events.
#[derive(Debug)]
pub struct Writer(JoinHandle<()>);

/// One session's place in the journal.
#[derive(Debug)]
pub struct Recording {
    journal: Journal,
    head: Head,
}

impl Journal {
    /// Opens or creates the journal in `folder`, and spawns its writer on the current runtime.
    pub fn open(folder: &DataFolder) -> Result<(Self, Writer), Error> {
        let store = Store::open(folder)?;
        let (queue, pending) = mpsc::unbounded_channel();
        Ok((
            Self { queue, home: Arc::new((folder.clone(), store.recorder().into())) },
            Writer(task::spawn(commit_in_groups(store, pending))),
        ))
    }

    /// Where it is kept.
    pub fn folder(&self) -> &DataFolder {
        &self.home.0
    }

    pub(super) fn recorder(&self) -> &str {
        &self.home.1
    }

    /// Records the start of a session with its first event.
    pub async fn begin(
        self,
        peer: String,
        time: Timestamp,
        event: &Event,
    ) -> Result<Recording, CommitError> {
        let first =
            Append::new(Place::NewSession { peer }, time, std::slice::from_ref(event), Vec::new())?;
        let head = self.commit(first).await?;
        Ok(Recording { journal: self, head })
    }

    async fn commit(&self, append: Append) -> Result<Head, CommitError> {
        let (fate, outcome) = oneshot::channel();
        self.queue.send(Pending { append, fate }).map_err(|_| CommitError::Stopped)?;
        outcome.await.map_err(|_| CommitError::Stopped)?
    }
}

impl Recording {
    /// The session's id.
    pub fn session(&self) -> SessionId {
        self.head.session
    }

    /// Records events, all or none. When this returns `Ok`, they have been synced to disk.
    pub async fn append(
        &mut self,
        time: Timestamp,
        events: &[Event],
        notes: Vec<Note>,
    ) -> Result<(), CommitError> {
        self.head =
            self.journal.commit(Append::new(Place::After(self.head), time, events, notes)?).await?;
        Ok(())
    }
}

impl Writer {
    /// Waits until every [`Journal`] and [`Recording`] is dropped and the file is closed.
    pub async fn finish(self) -> Result<(), CommitError> {
        self.0.await.map_err(|_| CommitError::Stopped)
    }
}

/// While one group is being synced, the next gathers in the queue.
///
/// The waiting sessions are woken from this task rather than from the thread that wrote, so a
/// whole group costs one wake-up across threads.
async fn commit_in_groups(mut store: Store, mut queue: mpsc::UnboundedReceiver<Pending>) {
    let mut group = Vec::new();
    while queue.recv_many(&mut group, LARGEST_GROUP).await > 0 {
        let commit = task::spawn_blocking(move || {
            let heads = store.commit(group.iter().map(|pending| &pending.append));
            (store, group, heads.map_err(CommitError::from))
        });
        let Ok(committed) = commit.await else { return };
        let heads;
        (store, group, heads) = committed;
        for (index, pending) in group.drain(..).enumerate() {
            let fate = heads
                .as_ref()
                .map_err(Clone::clone)
                .and_then(|heads| heads[index].ok_or(CommitError::Overtaken));
            // A session that has gone has no use for its answer.
            let _ = pending.fate.send(fate);
        }
    }
}
