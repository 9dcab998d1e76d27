//! The lab as staff see it, live.
//!
//! Each commit leaves its game on its seat, and notes whose grade it may have changed. That is all
//! that a move pays. While a dashboard is open, a few loops here make a [`Room`] and [`Grades`] of
//! those, and each dashboard's [`Feed`] takes the latest whenever it is ready. So one that has stalled
//! misses some, and holds up no one.

mod class;
mod examining;
mod feed;
mod games;
mod grades;
mod jobs;
mod room;
mod standings;

use std::sync::Arc;
use std::time::Duration;

use futures::future::join4;
use tokio::sync::{Mutex, Notify, watch};

pub(crate) use class::Class;
pub(crate) use feed::{Feed, View};
pub(crate) use games::WhichGame;
use grades::Grades;
use room::Room;
pub(crate) use standings::Standings;

use crate::course::MistakeSurvey;
use crate::rules::game::SearchDepth;
use crate::session::Services;
use crate::session::pool::{Pool, Priority, Share};

/// How often the room is looked at.
const TICK: Duration = Duration::from_millis(250);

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
