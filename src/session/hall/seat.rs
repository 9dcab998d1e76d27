//! One session's place in the hall: its presence, its mailbox and its watchers.
//!
//! No code holds two seats' locks at once.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Notify, SetOnce};
use tokio::time::Instant;

use super::presence::{Player, Presence, Unwatchable};
use super::{BoardChange, LiveGame};
use crate::course::Student;
use crate::dialogue::{Alert, Reply};
use crate::rules::game::{JobContext, SearchDepth};
use crate::state::{Ending, GameState, SessionId};

/// The most mail that waits for a slow client. Past that the oldest is dropped, but notices last.
const MOST_MAIL: usize = 32;

/// The most watchers of one player: a full lecture hall.
pub(super) const MOST_WATCHERS: usize = 500;

/// One session's place in the hall.
pub(crate) struct Seat {
    session: SessionId,
    state: Mutex<SeatState>,
    /// Wakes the session when it has mail or is dismissed.
    changed: Notify,
    /// It is set once the session has stored its last event and left.
    vacated: SetOnce<()>,
}

struct SeatState {
    presence: Presence,
    mail: VecDeque<Mail>,
    dismissal: Option<Ending>,
    watchers: Vec<Arc<Seat>>,
}

/// Something for a session to deal with between lines.
pub(crate) enum Mail {
    /// A [`Reply::Notice`] or a [`Reply::Alert`] for the player.
    Notice(Arc<Reply>),
    /// A [`Reply::Watched`] from the player whom they are watching.
    Board(Arc<Reply>),
    /// Their hand or their part in a race has been changed for them.
    Identity,
    /// The race that they have joined begins.
    Race,
    /// Someone has begun to watch, and needs the board.
    Watcher(Arc<Seat>),
}

/// One seat's watching of another. Dropping it stops that.
pub(crate) struct Watch {
    watcher: SessionId,
    watched: Arc<Seat>,
}

impl Seat {
    pub(super) fn new(session: SessionId) -> Self {
        let state = SeatState {
            presence: Presence::new(session),
            mail: VecDeque::new(),
            dismissal: None,
            watchers: Vec::new(),
        };
        Self { session, state: Mutex::new(state), changed: Notify::new(), vacated: SetOnce::new() }
    }

    pub(crate) fn session(&self) -> SessionId {
        self.session
    }

    /// Looks at its presence.
    pub(crate) fn read<T>(&self, look: impl FnOnce(&Presence) -> T) -> T {
        look(&self.state.lock().presence)
    }

    /// See [`Presence::name`].
    pub(crate) fn name(&self) -> String {
        self.read(Presence::name)
    }

    /// The student who has logged in.
    pub(crate) fn student(&self) -> Option<Arc<Student>> {
        self.read(|presence| presence.student().cloned())
    }

    /// Changes its presence, and sends its watchers away if it may no longer be watched.
    pub(crate) fn update(&self, change: impl FnOnce(&mut Presence)) {
        change(&mut self.state.lock().presence);
        if let Some(reason) = self.read(Presence::why_unwatchable) {
            self.turn_watchers_away(reason);
        }
    }

    /// Shows staff the game in hand, after a commit that made this `change`.
    pub(crate) fn show_staff(&self, change: BoardChange, game: &GameState) {
        let shown = &mut self.state.lock().presence.game;
        *shown = Some(LiveGame::after(shown.take(), change, game));
    }

    /// Has a solver take its next look at the game in hand, if that is to be at this `depth`. It may
    /// be slow.
    pub(crate) fn examine(&self, depth: SearchDepth, context: &dyn JobContext) {
        let game = self.read(|it| it.game.clone()).filter(|it| it.next_look == Some(depth));
        let Some(seen) = game.map(|game| game.examined(context)) else { return };
        if context.should_continue()
            && let Some(game) = &mut self.state.lock().presence.game
            && game.number == seen.number
        {
            (game.findings, game.next_look) = (seen.findings, seen.next_look);
        }
    }

    /// Changes its presence from outside its session, and tells its player.
    pub(crate) fn update_and_alert(&self, alert: &Arc<Reply>, change: impl FnOnce(&mut Presence)) {
        self.update(change);
        self.post(Mail::Identity);
        self.post(Mail::Notice(Arc::clone(alert)));
    }

    /// Adds a notice to its mail.
    pub(crate) fn tell(&self, words: impl Into<String>) {
        self.post(Mail::Notice(Arc::new(Reply::Notice(words.into()))));
    }

    /// Notes that the player is not idle.
    pub(crate) fn note_input(&self, now: Instant) {
        let presence = &mut self.state.lock().presence;
        presence.last_input = now;
        presence.is_warned = false;
    }

    /// A login sends the seat's watchers away before they can learn whose it is. They may be
    /// guests.
    pub(super) fn set_player(&self, player: Player) {
        if matches!(player, Player::Student(_)) && self.student().is_none() {
            self.turn_watchers_away(Unwatchable::LoggedIn);
        }
        self.state.lock().presence.player = player;
    }

    /// Adds to its mail. This never waits.
    pub(crate) fn post(&self, mail: Mail) {
        let mut state = self.state.lock();
        if self.vacated.initialized() {
            return;
        }
        if state.mail.len() == MOST_MAIL {
            let oldest = state.mail.iter().position(|mail| !matches!(mail, Mail::Notice(_)));
            state.mail.remove(oldest.unwrap_or(0));
        }
        state.mail.push_back(mail);
        self.changed.notify_one();
    }

    /// Tells its session to end.
    pub(crate) fn dismiss(&self, ending: Ending) {
        self.state.lock().dismissal.get_or_insert(ending);
        self.changed.notify_one();
    }

    /// Waits until its session has stored its last event and left.
    pub(crate) async fn vacated(&self) {
        self.vacated.wait().await;
    }

    /// Waits for mail, unless the session is dismissed. Only the session itself may call this.
    pub(crate) async fn next_mail(&self) -> Result<Mail, Ending> {
        loop {
            if let Some(next) = self.take_mail() {
                return next;
            }
            self.changed.notified().await;
        }
    }

    /// Waits until the session is dismissed. Only the session itself may call this.
    pub(crate) async fn dismissed(&self) -> Ending {
        loop {
            if let Some(ending) = self.state.lock().dismissal {
                return ending;
            }
            self.changed.notified().await;
        }
    }

    /// Lets `watcher` follow this seat's game.
    pub(crate) fn add_watcher(self: &Arc<Self>, watcher: &Arc<Self>) -> Result<Watch, Unwatchable> {
        let mut state = self.state.lock();
        match state.presence.why_unwatchable() {
            Some(reason) => return Err(reason),
            None if self.vacated.initialized() => return Err(Unwatchable::Gone),
            None if state.watchers.len() == MOST_WATCHERS => return Err(Unwatchable::Crowded),
            None => state.watchers.push(Arc::clone(watcher)),
        }
        drop(state);
        self.post(Mail::Watcher(Arc::clone(watcher)));
        Ok(Watch { watcher: watcher.session, watched: Arc::clone(self) })
    }

    /// Those who are following its game.
    pub(crate) fn watchers(&self) -> Vec<Arc<Self>> {
        self.state.lock().watchers.clone()
    }

    /// Whether anyone is following its game.
    pub(crate) fn is_watched(&self) -> bool {
        !self.state.lock().watchers.is_empty()
    }

    /// Whether `watcher` is following its game.
    pub(crate) fn is_watched_by(&self, watcher: &Self) -> bool {
        self.state.lock().watchers.iter().any(|seat| seat.session == watcher.session)
    }

    /// Mail may hold other seats, so it is dropped here, or two seats could keep each other alive.
    pub(super) fn vacate(&self) {
        let _ = self.vacated.set(());
        self.state.lock().mail.clear();
        self.turn_watchers_away(Unwatchable::Gone);
    }

    fn take_mail(&self) -> Option<Result<Mail, Ending>> {
        let mut state = self.state.lock();
        match state.dismissal {
            Some(ending) => Some(Err(ending)),
            None => state.mail.pop_front().map(Ok),
        }
    }

    fn turn_watchers_away(&self, reason: Unwatchable) {
        let watchers = mem::take(&mut self.state.lock().watchers);
        if watchers.is_empty() {
            return;
        }
        let words = format!("{} {reason}. Press Enter.", self.name());
        let notice = Arc::new(Reply::Alert(Alert::WatchOver, words));
        for watcher in watchers {
            watcher.post(Mail::Notice(Arc::clone(&notice)));
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.watched.state.lock().watchers.retain(|seat| seat.session != self.watcher);
    }
}
