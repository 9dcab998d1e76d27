//! Group commit: many sessions' events, one transaction, one sync.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use futures::FutureExt;
use jiff::Timestamp;
use tokio::sync::{mpsc, oneshot};
use tokio::task::{self, JoinHandle};
use tokio::time::{MissedTickBehavior, interval};

use super::store::{Append, Head, Place, Store};
use super::{Bookmark, DataFolder, Error, Note, Reader, WriteError};
use crate::event::{Event, EventId, SessionId};

/// The most events in one commit, so that the first of a crowd do not wait for the last.
const LARGEST_GROUP: usize = 1024;

/// A group this small, after a commit this quick, is not worth a journey to another thread.
const SMALL_GROUP: usize = 64;
const QUICK: Duration = Duration::from_millis(1);

/// How often a journal's files are looked at when no one moves.
const IDLE_CHECK: Duration = Duration::from_secs(1);

/// Why an event is not known to be stored.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CommitError {
    /// The transaction failed, for everyone in it.
    #[error("{0}")]
    Write(Arc<WriteError>),
    /// The open files are no longer the journal, so nothing was written. This holds what to do.
    #[error("{0}")]
    Lost(Arc<str>),
    /// The same was found only after the commit.
    #[error("{0}")]
    LostMeanwhile(Arc<str>),
    /// Another session took over first.
    #[error("another session took over first")]
    Overtaken,
    /// The writer is gone.
    #[error("the journal's writer has stopped")]
    Stopped,
}

impl CommitError {
    /// Whether the event may yet turn up, so that no one can be told that it was not stored.
    pub fn is_in_doubt(&self) -> bool {
        match self {
            Self::Write(failure) => matches!(**failure, WriteError::InDoubt(_)),
            Self::LostMeanwhile(_) => true,
            Self::Lost(_) | Self::Overtaken | Self::Stopped => false,
        }
    }
}

impl From<WriteError> for CommitError {
    fn from(error: WriteError) -> Self {
        Self::Write(Arc::new(error))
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
    home: Arc<Home>,
}

#[derive(Debug)]
struct Home {
    folder: DataFolder,
    /// The name of this process's lock there.
    recorder: String,
    loss: Arc<OnceLock<Arc<str>>>,
}

/// The task that commits a [`Journal`]'s events.
#[derive(Debug)]
pub struct Writer(JoinHandle<Result<(), CommitError>>);

/// One session's place in the journal.
#[derive(Debug)]
pub struct Recording {
    journal: Journal,
    head: Head,
    /// The event before the head.
    previous: EventId,
}

impl Journal {
    /// Opens or creates the journal in `folder`, and spawns its writer on the current runtime.
    pub fn open(folder: &DataFolder) -> Result<(Self, Writer), Error> {
        let store = Store::open(folder)?;
        let (recorder, loss) = (store.recorder().into(), Arc::clone(&store.loss));
        let (queue, pending) = mpsc::unbounded_channel();
        Ok((
            Self { queue, home: Arc::new(Home { folder: folder.clone(), recorder, loss }) },
            Writer(task::spawn(commit_in_groups(store, pending))),
        ))
    }

    /// Where it is kept.
    pub fn folder(&self) -> &DataFolder {
        &self.home.folder
    }

    /// What became of it and what to do, once its open files are no longer the journal.
    pub fn loss(&self) -> Option<&str> {
        self.home.loss.get().map(|loss| &**loss)
    }

    /// A new way to read it.
    pub fn reader(&self) -> Result<Reader, Error> {
        Reader::reopen(self.folder())
    }

    pub(super) fn recorder(&self) -> &str {
        &self.home.recorder
    }

    /// Records the start of a session with its first event.
    pub async fn begin(
        self,
        peer: String,
        time: Timestamp,
        event: &Event,
    ) -> Result<Recording, CommitError> {
        let first =
            Append::new(Place::NewSession { peer }, time, std::slice::from_ref(event), Vec::new());
        let head = self.submit(first).await.unwrap_or(Err(CommitError::Stopped))?;
        Ok(Recording { journal: self, head, previous: head.event })
    }

    fn submit(
        &self,
        append: rusqlite::Result<Append>,
    ) -> oneshot::Receiver<Result<Head, CommitError>> {
        let (fate, outcome) = oneshot::channel();
        // If either end has gone, the receiver says so.
        match append {
            Ok(append) => _ = self.queue.send(Pending { append, fate }),
            Err(failure) => _ = fate.send(Err(WriteError::from(failure).into())),
        }
        outcome
    }
}

impl Recording {
    /// The session's id.
    pub fn session(&self) -> SessionId {
        self.head.session
    }

    /// The game that was in hand before the latest event.
    pub fn before_latest(&self) -> Bookmark {
        Bookmark { session: self.head.session, last_event: self.previous }
    }

    /// Records events and notes, all or none. When this gives `Ok`, they have been synced to disk.
    ///
    /// They are queued at once, so that the future, which every moving session holds, is small.
    pub fn append(
        &mut self,
        time: Timestamp,
        events: &[Event],
        notes: Vec<Note>,
    ) -> impl Future<Output = Result<(), CommitError>> + use<'_> {
        let outcome =
            self.journal.submit(Append::new(Place::After(self.head), time, events, notes));
        let is_several = events.len() > 1;
        outcome.map(move |fate| {
            let head = fate.unwrap_or(Err(CommitError::Stopped))?;
            // Events that are stored together have ids that follow one another.
            self.previous = if is_several { head.event - 1 } else { self.head.event };
            self.head = head;
            Ok(())
        })
    }
}

impl Writer {
    /// Waits until every [`Journal`] and [`Recording`] is dropped and the file is closed. It fails
    /// if that file had stopped being the journal.
    pub async fn finish(self) -> Result<(), CommitError> {
        self.0.await.unwrap_or(Err(CommitError::Stopped))
    }
}

/// While one group is being synced, the next gathers in the queue.
///
/// A small group is committed on this very thread if the disk has been quick and no other process
/// is writing, because waking another thread and being woken by it would add a fifth to a reply.
/// Either way the sessions are woken from this task, so a whole group costs one wake-up at most.
async fn commit_in_groups(
    mut store: Store,
    mut queue: mpsc::UnboundedReceiver<Pending>,
) -> Result<(), CommitError> {
    let (mut group, mut last_took) = (Vec::new(), Duration::ZERO);
    let mut checks = interval(IDLE_CHECK);
    checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            biased;
            count = queue.recv_many(&mut group, LARGEST_GROUP) => if count == 0 {
                return store.check().map_err(CommitError::Lost);
            },
            _ = checks.tick() => {
                // It logs a loss itself.
                let _ = store.check();
                continue;
            }
        }
        let began = Instant::now();
        let is_quick = group.len() <= SMALL_GROUP && last_took <= QUICK;
        let heads = match is_quick.then(|| store.try_commit(appends(&group))).flatten() {
            Some(heads) => heads,
            None => {
                let commit =
                    task::spawn_blocking(move || (store.commit(appends(&group)), store, group));
                let heads;
                (heads, store, group) = commit.await.map_err(|_| CommitError::Stopped)?;
                heads
            }
        };
        last_took = began.elapsed();
        for (index, pending) in group.drain(..).enumerate() {
            let fate = heads.as_ref().map_err(Clone::clone);
            // A session that has gone has no use for its answer.
            let _ = pending
                .fate
                .send(fate.and_then(|heads| heads[index].ok_or(CommitError::Overtaken)));
        }
    }
}

fn appends(group: &[Pending]) -> impl Iterator<Item = &Append> {
    group.iter().map(|pending| &pending.append)
}
