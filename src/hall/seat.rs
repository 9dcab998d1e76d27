//! One session as the others see it, and its mailbox.
//!
//! No code holds two seats' locks at once.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Poll, Waker};

use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::dialogue::Reply;
use crate::event::{Ending, SessionId};
use crate::journal::Student;
use crate::locks::lock;

/// The most mail that waits for a slow client. Past that the oldest is dropped, but notices last.
const MOST_MAIL: usize = 32;

/// The most watchers of one player: a full lecture hall.
const MOST_WATCHERS: usize = 500;

/// One session's place in the hall.
pub struct Seat {
    session: SessionId,
    state: Mutex<State>,
}

struct State {
    card: Card,
    mail: VecDeque<Mail>,
    dismissal: Option<Ending>,
    /// The session's task, while it waits for either of those.
    waker: Option<Waker>,
    watchers: Vec<Arc<Seat>>,
    /// Each is dropped when the session has left. It is `None` from then on.
    successors: Option<Vec<oneshot::Sender<()>>>,
}

/// What a seat shows.
#[derive(Clone, Debug)]
pub struct Card {
    /// Its session.
    pub session: SessionId,
    /// Who is in it.
    pub player: Player,
    /// What they are playing. It is empty until they may play.
    pub game: Box<str>,
    /// That is an assignment.
    pub is_at_work: bool,
    /// They do not want to be watched.
    pub is_private: bool,
    /// When their latest line came.
    pub last_heard: Instant,
    /// They have since been warned that they are idle.
    pub is_warned: bool,
}

/// Who is in a seat.
#[derive(Clone, Debug)]
pub enum Player {
    /// A guest, with the name that they chose, if any.
    Guest(Option<Box<str>>),
    /// A student who has logged in.
    Student(Arc<Student>),
}

/// Something for a session to deal with between lines.
pub enum Mail {
    /// Send this to the player.
    Say(Arc<Reply>),
    /// Someone has begun to watch, and needs the board.
    Watcher(Arc<Seat>),
    /// End.
    Dismissal(Ending),
}

/// Why a player cannot be watched, as the rest of a sentence that begins with their name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum Unwatchable {
    #[error("is working on an assignment, which cannot be watched")]
    AtWork,
    #[error("has chosen to play in private")]
    Private,
    #[error("has logged in")]
    LoggedIn,
    #[error("has left")]
    Gone,
    #[error("already has {MOST_WATCHERS} watchers")]
    Crowded,
}

/// One seat's watching of another. Dropping it stops that.
pub struct Watch {
    watcher: SessionId,
    watched: Arc<Seat>,
}

impl Card {
    /// The name that other players see, a student's only if they are students too. A guest's always
    /// says that it is one.
    pub fn name(&self) -> String {
        match &self.player {
            Player::Guest(None) => format!("guest{}", self.session),
            Player::Guest(Some(name)) => format!("{name} (guest)"),
            Player::Student(student) => {
                student.short_name().unwrap_or_else(|| format!("student{}", self.session))
            }
        }
    }

    /// The name that the instructor sees.
    pub fn full_name(&self) -> String {
        self.student().map_or_else(|| self.name(), |student| student.full_name().into())
    }

    /// The student who has logged in.
    pub fn student(&self) -> Option<&Arc<Student>> {
        match &self.player {
            Player::Student(student) => Some(student),
            Player::Guest(_) => None,
        }
    }

    /// Why the player cannot be watched, if they cannot.
    pub fn veil(&self) -> Option<Unwatchable> {
        (self.is_at_work.then_some(Unwatchable::AtWork))
            .or(self.is_private.then_some(Unwatchable::Private))
    }
}

impl Seat {
    pub(super) fn new(session: SessionId) -> Self {
        let card = Card {
            session,
            player: Player::Guest(None),
            game: "".into(),
            is_at_work: false,
            is_private: false,
            last_heard: Instant::now(),
            is_warned: false,
        };
        let state = State {
            card,
            mail: VecDeque::new(),
            dismissal: None,
            waker: None,
            watchers: Vec::new(),
            successors: Some(Vec::new()),
        };
        Self { session, state: Mutex::new(state) }
    }

    /// Its session.
    pub fn session(&self) -> SessionId {
        self.session
    }

    /// Looks at what it shows.
    pub fn read<T>(&self, look: impl FnOnce(&Card) -> T) -> T {
        look(&self.lock().card)
    }

    /// Changes what it shows, and sends its watchers away if it may no longer be watched.
    pub fn update(&self, change: impl FnOnce(&mut Card)) {
        let mut state = self.lock();
        change(&mut state.card);
        if let Some(reason) = state.card.veil() {
            Self::turn_away(state, reason);
        }
    }

    /// A login sends the seat's watchers away before they can learn whose it is. They may be guests.
    pub(super) fn set_player(&self, player: Player) {
        let state = self.lock();
        if let (Player::Guest(_), Player::Student(_)) = (&state.card.player, &player) {
            Self::turn_away(state, Unwatchable::LoggedIn);
        } else {
            drop(state);
        }
        self.lock().card.player = player;
    }

    /// Adds to its mail.
    pub fn post(&self, mail: Mail) {
        let mut state = self.lock();
        if state.mail.len() == MOST_MAIL {
            let is_notice = |mail: &Mail| matches!(mail, Mail::Say(reply) if matches!(**reply, Reply::Notice(_)));
            let oldest = state.mail.iter().position(|mail| !is_notice(mail)).unwrap_or(0);
            state.mail.remove(oldest);
        }
        if state.successors.is_some() {
            state.mail.push_back(mail);
            state.waker.take().into_iter().for_each(Waker::wake);
        }
    }

    /// Tells its session to end.
    pub fn dismiss(&self, ending: Ending) {
        let mut state = self.lock();
        state.dismissal.get_or_insert(ending);
        state.waker.take().into_iter().for_each(Waker::wake);
    }

    /// Waits until its session has stored its last event and left.
    pub async fn vacated(&self) {
        let (successor, left) = oneshot::channel();
        self.lock().successors.iter_mut().zip([successor]).for_each(|(all, one)| all.push(one));
        let _ = left.await;
    }

    /// Waits for a dismissal, or else for mail.
    pub fn next_mail(&self) -> impl Future<Output = Mail> {
        self.wait_for(|state| {
            state.dismissal.map(Mail::Dismissal).or_else(|| state.mail.pop_front())
        })
    }

    /// Waits for a dismissal alone.
    pub fn dismissed(&self) -> impl Future<Output = Ending> {
        self.wait_for(|state| state.dismissal)
    }

    /// Lets `watcher` follow this seat's game.
    pub fn admit(self: &Arc<Self>, watcher: &Arc<Self>) -> Result<Watch, Unwatchable> {
        let mut state = self.lock();
        match state.card.veil() {
            Some(reason) => return Err(reason),
            None if state.successors.is_none() => return Err(Unwatchable::Gone),
            None if state.watchers.len() == MOST_WATCHERS => return Err(Unwatchable::Crowded),
            None => state.watchers.push(Arc::clone(watcher)),
        }
        drop(state);
        self.post(Mail::Watcher(Arc::clone(watcher)));
        Ok(Watch { watcher: watcher.session, watched: Arc::clone(self) })
    }

    /// Those who are following its game.
    pub fn watchers(&self) -> Vec<Arc<Self>> {
        self.lock().watchers.clone()
    }

    /// Whether there are any.
    pub fn is_watched(&self) -> bool {
        !self.lock().watchers.is_empty()
    }

    /// Whether `watcher` is among them.
    pub fn is_watched_by(&self, watcher: &Self) -> bool {
        self.lock().watchers.iter().any(|seat| seat.session == watcher.session)
    }

    pub(super) fn vacate(&self) {
        let mut state = self.lock();
        (state.successors, state.mail, state.waker) = (None, VecDeque::new(), None);
        Self::turn_away(state, Unwatchable::Gone);
    }

    fn turn_away(mut state: MutexGuard<'_, State>, reason: Unwatchable) {
        let watchers = std::mem::take(&mut state.watchers);
        if !watchers.is_empty() {
            let notice =
                Arc::new(Reply::Notice(format!("{} {reason}. Press Enter.", state.card.name())));
            drop(state);
            watchers.iter().for_each(|watcher| watcher.post(Mail::Say(Arc::clone(&notice))));
        }
    }

    fn wait_for<T>(&self, take: impl Fn(&mut State) -> Option<T>) -> impl Future<Output = T> {
        poll_fn(move |context| {
            let mut state = self.lock();
            take(&mut state).map_or_else(
                || {
                    state
                        .waker
                        .get_or_insert_with(|| context.waker().clone())
                        .clone_from(context.waker());
                    Poll::Pending
                },
                Poll::Ready,
            )
        })
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.watched.lock().watchers.retain(|seat| seat.session != self.watcher);
    }
}
