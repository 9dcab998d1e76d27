//! The handles through which sessions are recorded.

use std::sync::{Arc, OnceLock};

use futures::{FutureExt, TryFutureExt};
use jiff::Timestamp;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

use super::group_commit::{self, Pending};
use super::store::{Append, Store, Target};
use super::{Conflict, DataFolder, Error, IndexUpdate, Reader, WriteError};
use crate::state::{Bookmark, Event, Receipt, SessionId};

/// Why an event is not known to be stored.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum CommitError {
    /// The transaction failed, for everyone in it.
    #[error("{0}")]
    Write(Arc<WriteError>),
    /// The open files are no longer the journal, so nothing was written. This holds what to do.
    #[error("{0}")]
    Lost(Arc<str>),
    /// The same was found only after the commit.
    #[error("{0}")]
    LostMeanwhile(Arc<str>),
    /// Another session got there first.
    #[error(transparent)]
    Conflict(Conflict),
    /// The writer is gone.
    #[error("the journal's writer has stopped")]
    Stopped,
}

impl CommitError {
    /// Whether the event may yet turn up, so that no one can be told that it was not stored.
    pub(crate) fn is_in_doubt(&self) -> bool {
        match self {
            Self::Write(failure) => matches!(**failure, WriteError::InDoubt(_)),
            Self::LostMeanwhile(_) => true,
            Self::Lost(_) | Self::Conflict(_) | Self::Stopped => false,
        }
    }
}

impl From<WriteError> for CommitError {
    fn from(error: WriteError) -> Self {
        Self::Write(Arc::new(error))
    }
}

/// A handle for recording sessions. Its clones share one writer.
#[derive(Clone, Debug)]
pub(crate) struct Journal {
    /// Bounded by the number of sessions, since each waits for its event before sending another.
    queue: mpsc::UnboundedSender<Pending>,
    shared: Arc<Shared>,
}

#[derive(Debug)]
struct Shared {
    folder: DataFolder,
    /// The name of this process's lock there.
    recorder: String,
    loss: Arc<OnceLock<Arc<str>>>,
}

/// The task that commits a [`Journal`]'s events.
#[derive(Debug)]
pub(crate) struct Writer(JoinHandle<Result<(), CommitError>>);

/// One session's place in the journal.
#[derive(Debug)]
pub(crate) struct Recording {
    journal: Journal,
    /// Its latest committed event.
    latest: Bookmark,
}

impl Journal {
    /// Opens or creates the journal in `folder`, and spawns its writer on the current runtime.
    pub(crate) fn open(folder: &DataFolder) -> Result<(Self, Writer), Error> {
        let store = Store::open(folder)?;
        let recorder = store.recorder().into();
        let loss = Arc::clone(&store.loss);
        let (queue, pending) = mpsc::unbounded_channel();
        Ok((
            Self { queue, shared: Arc::new(Shared { folder: folder.clone(), recorder, loss }) },
            Writer(group_commit::start(store, folder.journal(), pending)),
        ))
    }

    /// Where it is kept.
    pub(crate) fn folder(&self) -> &DataFolder {
        &self.shared.folder
    }

    /// What became of it and what to do, once its open files are no longer the journal.
    pub(crate) fn loss(&self) -> Option<&str> {
        self.shared.loss.get().map(|loss| &**loss)
    }

    /// A new way to read it.
    pub(crate) fn reader(&self) -> Result<Reader, Error> {
        Reader::reopen(self.folder())
    }

    pub(super) fn recorder(&self) -> &str {
        &self.shared.recorder
    }

    /// Records the start of a session with its first event.
    pub(crate) async fn begin(
        &self,
        peer: String,
        time: Timestamp,
        event: Event,
    ) -> Result<(Recording, Receipt), CommitError> {
        let target = Target::NewSession { peer };
        let last = self.commit(target, time, [event].into(), Vec::new()).await?;
        Ok((Recording { journal: self.clone(), latest: last }, Receipt { time }))
    }

    /// Queues events for the writer at once, and gives a future of where the last was stored.
    pub(super) fn commit(
        &self,
        target: Target,
        time: Timestamp,
        events: Arc<[Event]>,
        updates: Vec<IndexUpdate>,
    ) -> impl Future<Output = Result<Bookmark, CommitError>> + use<> {
        let (sender, outcome) = oneshot::channel();
        let append = Append { target, time, events, updates };
        // If the writer has gone, the receiver says so.
        let _ = self.queue.send(Pending { append, sender });
        outcome.map(|outcome| outcome.unwrap_or(Err(CommitError::Stopped)))
    }
}

impl Recording {
    /// The session's id.
    pub(crate) fn session(&self) -> SessionId {
        self.latest.session
    }

    /// Where its game in hand has come to.
    pub(crate) fn bookmark(&self) -> Bookmark {
        self.latest
    }

    /// Records events and index updates, all or none. The receipt means that they are on disk.
    pub(crate) fn append(
        &mut self,
        time: Timestamp,
        events: Arc<[Event]>,
        updates: Vec<IndexUpdate>,
    ) -> impl Future<Output = Result<Receipt, CommitError>> + use<'_> {
        self.journal.commit(Target::After(self.latest), time, events, updates).map_ok(move |last| {
            self.latest = last;
            Receipt { time }
        })
    }
}

impl Writer {
    /// Waits until every [`Journal`] and [`Recording`] is dropped and the file is closed. It fails
    /// if that file had stopped being the journal.
    pub(crate) async fn finish(self) -> Result<(), CommitError> {
        self.0.await.unwrap_or(Err(CommitError::Stopped))
    }
}
