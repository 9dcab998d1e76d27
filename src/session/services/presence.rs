//! `who`, `watch` and `private`, and what a session shows the others of its game.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use tokio::time::Instant;

use crate::dialogue::{Alert, Audience, GameView, Message, PlayerList, PlayerRow, Proposal, Reply};
use crate::session::budget::{Meter, Rate};
use crate::session::hall::{Activity, BoardChange, Mail, Presence, Seat, SeatGuard, Watch};
use crate::state::{Event, GameState};
use crate::text::folded;

/// How many players `who` names, so that the list fits a screen.
const LISTED: usize = 18;

/// The players whom the one in `seat` can see, or those of them with the name that is `wanted`.
pub(crate) fn who(wanted: Option<&str>, seat: &SeatGuard<'_>) -> PlayerList {
    let headcount = seat.hall().headcount();
    let (audience, visible) = match seat.student() {
        Some(_) => (Audience::Student, headcount.guests + headcount.students),
        None => (Audience::Guest { hidden_students: headcount.students }, headcount.guests),
    };
    let (seats, total) = match wanted {
        None => (seat.newest(LISTED), visible),
        Some(name) => {
            let found = seat.find(name).into_iter().sorted_by_key(|&(fit, _)| fit);
            let total = found.len();
            (found.map(|(_, seat)| seat).take(LISTED).collect(), total)
        }
    };
    let row = |presence: &Presence| {
        let is_you = presence.session == seat.session();
        let game = match &presence.activity {
            Activity::Assignment(_) if !is_you => "an assignment".into(),
            activity => activity.to_string(),
        };
        PlayerRow { name: presence.name(), game, is_private: presence.is_private, is_you }
    };
    let players = seats.iter().map(|seat| seat.read(row));
    let players = players.sorted_by_cached_key(|player| folded(&player.name)).collect();
    PlayerList { players, total, is_search: wanted.is_some(), audience }
}

/// Stops others from watching the player in `seat`, or lets them again.
pub(crate) fn set_private(is_on: bool, seat: &Seat) -> Message {
    seat.update(|presence| presence.is_private = is_on);
    Message::words(if is_on {
        "No other player can watch you now. Type private off to let them again."
    } else {
        "Others can watch your games again, apart from assignments."
    })
}

/// Tells the hall which game the player in `seat` has in hand.
pub(crate) fn show_game(seat: &Seat, game: &GameState) {
    let activity = match game.assignment() {
        Some(name) => Activity::Assignment(name.clone()),
        None if game.racer().is_some() => Activity::Race,
        None => Activity::Practice(format!("{} {}", game.game_name(), game.play().name()).into()),
    };
    seat.update(|presence| presence.activity = activity);
    seat.show_staff(BoardChange::Other, game);
}

/// What the hall is to be told of a proposal, once that has taken effect.
#[derive(Default)]
pub(crate) struct HallUpdate {
    is_another_game: bool,
    change: BoardChange,
    /// What the player did, if it changes the board and someone is watching.
    caption: Option<String>,
}

impl HallUpdate {
    pub(crate) fn of(proposal: &Proposal, seat: &Seat) -> Self {
        let last = proposal.events().last();
        Self {
            // Before a required login, the hall knows of no game.
            is_another_game: proposal.switches_game() || proposal.is_login(),
            change: BoardChange::of(proposal.events()),
            caption: last.filter(|it| it.changes_board() && seat.is_watched()).map(Event::caption),
        }
    }

    /// Adds what a `later` proposal of the same commit does.
    pub(crate) fn add(&mut self, later: Self) {
        self.is_another_game |= later.is_another_game;
        self.change = self.change.max(later.change);
        self.caption = later.caption.or(self.caption.take());
    }

    /// An assignment is announced first, which sends the watchers away before they can see it.
    pub(crate) fn publish(self, seat: &Seat, game: &GameState) {
        if self.is_another_game {
            show_game(seat, game);
        } else {
            seat.show_staff(self.change, game);
        }
        if let Some(caption) = self.caption {
            let board = board_for_watchers(&caption, seat, game);
            for watcher in seat.watchers() {
                watcher.post(Mail::Board(Arc::clone(&board)));
            }
        }
    }
}

/// One session's part in watching and in being watched.
#[derive(Default)]
pub(crate) struct Watching {
    /// Its watch on another, while that lasts.
    watch: Option<Watch>,
    /// How often its own player has been told of a watcher.
    notices: Meter,
}

impl Watching {
    /// Begins to watch the player whose name best fits `wanted`, and gives that name.
    pub(crate) fn begin(&mut self, wanted: &str, own: &SeatGuard<'_>) -> Result<String, Message> {
        let others = own.find(wanted).into_iter().filter(|(_, it)| it.session() != own.session());
        let best = others.min_set_by_key(|&(fit, _)| fit);
        if !best.iter().map(|(_, seat)| seat.name()).all_equal() {
            return Err(Message::unavailable("That fits several players. Type more of the name."));
        }
        // Two students may have the very same name, and then no more can be typed to tell them
        // apart.
        let preference = |it: &Presence| (it.why_unwatchable().is_some(), Reverse(it.last_input));
        let Some((_, seat)) = best.into_iter().min_by_key(|(_, seat)| seat.read(preference)) else {
            let kind = if own.student().is_some() { "player" } else { "guest" };
            return Err(Message::unavailable(format!(
                "No other {kind} has that name. Type who for the names."
            )));
        };
        let name = seat.name();
        let watch = seat
            .add_watcher(own)
            .map_err(|reason| Message::unavailable(format!("{name} {reason}.")))?;
        self.watch = Some(watch);
        Ok(name)
    }

    pub(crate) fn stop(&mut self) {
        self.watch = None;
    }

    pub(crate) fn is_on(&self) -> bool {
        self.watch.is_some()
    }

    /// Sends a new watcher the board, and gives the notice for the player who is watched. Only a
    /// few notices are given a minute, or a script that watches again and again would fill their
    /// screen.
    pub(crate) fn greet(
        &mut self,
        watcher: &Seat,
        own: &Seat,
        game: &GameState,
        now: Instant,
    ) -> Option<Reply> {
        if own.is_watched_by(watcher) {
            watcher.post(Mail::Board(board_for_watchers("the board as it stands", own, game)));
        }
        if !self.notices.try_charge(Rate::new(1.0, Duration::from_mins(1), 5.0), now) {
            return None;
        }
        let is_hidden = own.student().is_none() && watcher.student().is_some();
        let name = if is_hidden { "A student".into() } else { watcher.name() };
        let words = format!("{name} is watching your game. Type private to stop that.");
        Some(Reply::Alert(Alert::Watcher, words))
    }
}

fn board_for_watchers(what: &str, seat: &Seat, game: &GameState) -> Arc<Reply> {
    Arc::new(Reply::Watched {
        caption: format!("{}: {what}", seat.name()),
        game: GameView::of(game),
    })
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;
    use crate::course::Student;
    use crate::session::hall::{Hall, Player};
    use crate::session::tests::pegboard;
    use crate::state::{SessionId, StudentId};

    fn game(assignment: Option<&str>) -> GameState {
        pegboard("1x4", assignment, 0)
    }

    /// A guest, then Ada on an assignment, then Bo at practice.
    fn seated(hall: &Hall) -> [SeatGuard<'_>; 3] {
        let student = |name: &str| Student::new(StudentId::new("s1"), name.into());
        let players = [(1, None, None), (2, Some("Ada Byron"), Some("row")), (3, Some("Bo"), None)];
        players.map(|(session, name, assignment)| {
            let seat = hall.enter(SessionId(session));
            seat.introduce(
                name.map_or(Player::Guest(None), |it| Player::Student(student(it).into())),
            );
            show_game(&seat, &game(assignment));
            seat
        })
    }

    #[test]
    fn a_guest_sees_no_student_and_a_classmate_sees_no_assignments_name() {
        let hall = Hall::default();
        let [guest, ada, bo] = seated(&hall);
        let rows = |list: PlayerList| {
            list.players.iter().map(|player| format!("{}: {}", player.name, player.game)).join(", ")
        };
        assert_eq!(who(None, &guest).audience, Audience::Guest { hidden_students: 2 });
        assert_eq!(rows(who(None, &guest)), "guest1: peg 1x4");
        assert_eq!(rows(who(Some("ada"), &guest)), "");
        assert_eq!(rows(who(None, &bo)), "Ada B.: an assignment, Bo: peg 1x4, guest1: peg 1x4");
        assert_eq!(rows(who(Some("ada"), &ada)), "Ada B.: assignment row");
    }

    #[test]
    fn a_watcher_gets_practice_boards_and_is_sent_away_before_an_assignments() {
        let hall = Hall::default();
        let [_, ada, bo] = seated(&hall);
        let mut watching = Watching::default();
        assert!(watching.begin("ada", &bo).is_err());
        assert_eq!(watching.begin("bo", &ada), Ok("Bo".into()));

        for assignment in [None, Some("row")] {
            HallUpdate {
                change: BoardChange::Other,
                is_another_game: true,
                caption: Some("new game".into()),
            }
            .publish(&bo, &game(assignment));
        }
        let mail = std::iter::from_fn(|| ada.next_mail().now_or_never()?.ok()).collect_vec();
        assert!(matches!(mail[..], [Mail::Board(_), Mail::Notice(_)]));
    }

    #[test]
    fn a_player_is_told_of_a_few_watchers_at_once_and_then_of_one_a_minute() {
        let hall = Hall::default();
        let [guest, _, bo] = seated(&hall);
        let mut watching = Watching::default();
        let start = Instant::now();
        let mut notices = |after| {
            let now = start + Duration::from_mins(after);
            (0..20).filter_map(|_| watching.greet(&bo, &guest, &game(None), now)).collect_vec()
        };
        assert_eq!(notices(0).len(), 6);
        assert!(
            matches!(&notices(1)[..], [Reply::Alert(_, text)] if text.starts_with("A student"))
        );
    }
}
