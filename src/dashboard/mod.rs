//! The lab as staff see it, live.
//!
//! Each commit leaves its game on its seat, and notes whose grade it may have changed. That is all
//! that a move pays. While a dashboard is open, a few loops here make a [`Room`] and [`Grades`] of
//! those, and each dashboard's [`Feed`] takes the latest whenever it is ready. So one that has stalled
//! misses some, and holds up no one.

mod class;
mod feed;
mod games;
mod grades;
mod room;
mod standings;

use std::sync::Arc;
use std::time::Duration;

use futures::future::join4;
use jiff::Timestamp;
use tokio::sync::{Mutex, Notify, watch};
use tokio::time::{Instant, sleep};
use tracing::error;

pub(crate) use class::Class;
pub(crate) use feed::{Feed, View};
pub(crate) use games::WhichGame;
use grades::Grades;
use room::Room;
pub(crate) use standings::Standings;

use crate::course::{MistakeSurvey, Staff, StaffAction, Student};
use crate::records::journal::{Reader, TableWriter};
use crate::rules::game::{Job, JobContext, SearchDepth};
use crate::session::Services;
use crate::session::hall::Seat;
use crate::session::pool::{Pool, Priority, Share};
use crate::state::BoxError;

/// How often the room is looked at.
const TICK: Duration = Duration::from_millis(250);

/// How long a player must have paused for a solver to look at their position. A script's is soon gone.
const SETTLED: Duration = Duration::from_millis(150);

/// What all dashboards share.
pub(crate) struct Dashboard {
    room: watch::Sender<Arc<Room>>,
    grades: watch::Sender<Arc<Grades>>,
    /// Wakes the loops when a feed begins to follow either.
    followed: Notify,
    survey: Arc<Mutex<MistakeSurvey>>,
    /// These are apart from the players' pools, so that no hint or login waits behind staff.
    solvers: (Pool, Share),
    readers: (Pool, Share),
}

impl Dashboard {
    pub(crate) fn new() -> Self {
        Self {
            room: watch::Sender::default(),
            grades: watch::Sender::default(),
            followed: Notify::new(),
            survey: Arc::default(),
            solvers: (Pool::new(Priority::Idle), Share::default()),
            readers: (Pool::new(Priority::Usual), Share::default()),
        }
    }

    /// Keeps the room and the grades current for as long as any feed follows them, for ever.
    pub(crate) async fn run(&self, services: &Services) {
        // A long search must not keep the next glance waiting.
        let [glances, searches] = [SearchDepth::Glance, SearchDepth::Full]
            .map(|depth| self.keep_examining(depth, services));
        join4(self.keep_room(services), glances, searches, self.keep_grades(services)).await;
    }

    /// Has a solver look at each of these seats' games that is due for a look at this `depth`.
    pub(crate) async fn examine(&self, mut seats: Vec<Arc<Seat>>, depth: SearchDepth) {
        seats.retain(|seat| {
            seat.read(|it| it.game.as_ref().is_some_and(|it| it.next_look == Some(depth)))
        });
        if seats.is_empty() {
            return;
        }
        let examined = self.solve(move |context| {
            for seat in seats.iter().take_while(|_| context.should_continue()) {
                seat.examine(depth, context);
            }
            Ok(())
        });
        if let Err(failure) = examined.await {
            error!(%failure, "cannot examine the players' games");
        }
    }

    /// Does slow work, at a priority that delays no one's move.
    pub(crate) async fn solve<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn JobContext) -> Result<T, BoxError> + Send + 'static,
    ) -> Result<T, BoxError> {
        let (pool, share) = &self.solvers;
        pool.run(Job::new(work), share).await?
    }

    /// Reads the journal, off the thread that serves players.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        services: &Services,
        read: impl FnOnce(&Reader) -> Result<T, BoxError> + Send + 'static,
    ) -> Result<T, BoxError> {
        let ((pool, share), journal) = (&self.readers, services.journal.clone());
        pool.run(Job::new(move |_| read(&journal.reader()?)), share).await?
    }

    /// The same, to write to it.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        services: &Services,
        write: impl FnOnce(TableWriter) -> Result<T, BoxError> + Send + 'static,
    ) -> Result<T, BoxError> {
        if let Some(advice) = services.journal.loss() {
            return Err(advice.into());
        }
        let ((pool, share), folder) = (&self.readers, services.journal.folder().clone());
        pool.run(Job::new(move |_| write(TableWriter::open(&folder)?)), share).await?
    }

    /// Records what staff have done to the running server. A failure is only logged, since an
    /// announcement is most needed when the disk is full.
    pub(crate) async fn record(
        &self,
        services: &Services,
        staff: &Staff,
        student: Option<&Student>,
        action: String,
    ) {
        let action = StaffAction::by(staff, student, action, Timestamp::now());
        let stored =
            self.write(services, |mut tables| Ok(StaffAction::store_all(&mut tables, &[action])?));
        if let Err(failure) = stored.await {
            error!(%failure, "a staff action is not recorded");
        }
    }

    async fn keep_room(&self, services: &Services) {
        loop {
            self.until_followed(&self.room).await;
            self.room.send_replace(Arc::new(Room::of(services, Instant::now())));
            sleep(TICK).await;
        }
    }

    async fn keep_examining(&self, depth: SearchDepth, services: &Services) {
        loop {
            self.until_followed(&self.room).await;
            let (mut seats, now) = (services.hall.seats(), Instant::now());
            seats.retain(|seat| seat.read(|presence| now - presence.last_input >= SETTLED));
            tokio::select! {
                () = self.examine(seats, depth) => sleep(TICK).await,
                () = self.room.closed() => {}
            }
        }
    }

    async fn until_followed<T>(&self, news: &watch::Sender<T>) {
        loop {
            let followed = self.followed.notified();
            if !news.is_closed() {
                return;
            }
            followed.await;
        }
    }

    fn follow<T>(&self, news: &watch::Sender<T>) -> watch::Receiver<T> {
        let follower = news.subscribe();
        self.followed.notify_waiters();
        follower
    }
}
