//! `who`, `watch` and `private`.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use tokio::time::Instant;

use super::{Session, Stream};
use crate::budget::Rate;
use crate::dialogue::{Position, Reply, Trouble};
use crate::event::Event;
use crate::game::{Palette, counted};
use crate::hall::{Card, Headcount, Mail, Seat};
use crate::lines::folded;
use crate::replay::caption;

/// How many players `who` names, so that the list fits a screen.
const LISTED: usize = 18;

impl<T: Stream> Session<'_, T> {
    pub(super) fn list_players(&self, wanted: &str) -> Reply {
        let Headcount { guests, students } = self.host.hall.headcount();
        let (seats, count, unseen) = match (wanted, self.student()) {
            ("", Some(_)) => (self.seat.newest(LISTED), guests + students, 0),
            ("", None) => (self.seat.newest(LISTED), guests, students),
            _ => {
                let found = self.seat.find(wanted).into_iter().sorted_by_key(|&(fit, _)| fit);
                let count = found.len();
                (found.map(|(_, seat)| seat).take(LISTED).collect(), count, 0)
            }
        };
        let cards = seats.iter().map(|seat| seat.read(|card| (card.name(), card.clone())));
        let cards = cards.sorted_by_cached_key(|(name, _)| folded(name)).collect_vec();
        let Some(width) = cards.iter().map(|(name, _)| name.chars().count()).max() else {
            return self.dialogue.tell(format!("No {} here has that name.", self.findable()));
        };
        let lines = cards.iter().map(|(name, card)| {
            let is_own = card.session == self.seat.session();
            let game = if card.is_at_work && !is_own { "an assignment" } else { &card.game };
            let private = if card.is_private { " (private)" } else { "" };
            let you = if is_own { " (you)" } else { "" };
            format!("  {name:width$}  {game}{private}{you}")
        });
        let unseen = match unseen {
            0 => String::new(),
            _ => format!("Also {}, whom only classmates can see.\n", counted(unseen, "student")),
        };
        let more = match count - cards.len() {
            0 if count == 1 && wanted.is_empty() => "There is no one else to watch.".into(),
            0 => "Type watch and a name to follow a game.".into(),
            _ if !wanted.is_empty() => "And more. Type more of the name.".into(),
            more => format!("And {more} more. Type who and a name to look for someone."),
        };
        let (count, lines) = (counted(count, "player"), lines.format("\n"));
        self.dialogue.tell(format!("{count} here:\n{lines}\n{unseen}{more}"))
    }

    pub(super) fn begin_watching(&mut self, wanted: &str) -> Reply {
        let fitting = self.seat.find(wanted).into_iter();
        let others = fitting.filter(|(_, seat)| seat.session() != self.seat.session());
        let best = others.min_set_by_key(|&(fit, _)| fit);
        // Two students may have the very same name, and then no more can be typed to tell them apart.
        let is_clear = best.iter().map(|(_, seat)| seat.read(Card::name)).all_equal();
        let seat = best
            .iter()
            .map(|(_, seat)| seat)
            .min_by_key(|seat| seat.read(|card| (card.veil().is_some(), Reverse(card.last_heard))));
        let refusal = match seat.map(|seat| (seat.read(Card::name), seat)) {
            None => format!("No other {} has that name. Type who for the names.", self.findable()),
            Some(_) if !is_clear => "That fits several players. Type more of the name.".into(),
            Some((name, seat)) => match seat.admit(&self.seat) {
                Ok(watch) => {
                    self.watch = Some(watch);
                    return self.dialogue.begin_watching(&name);
                }
                Err(reason) => format!("{name} {reason}."),
            },
        };
        self.dialogue.decline(Trouble::Unavailable, refusal)
    }

    pub(super) fn set_private(&self, is_on: bool) -> Reply {
        self.seat.update(|card| card.is_private = is_on);
        self.dialogue.tell(match is_on {
            true => "No one can watch you now. Type private off to let them again.",
            false => "Others can watch your games again, apart from assignments.",
        })
    }

    /// Puts the game in hand on the seat's card.
    pub(super) fn show_game(&self) {
        let (table, play) = (self.dialogue.table(), self.dialogue.table().play());
        let game = match table.assignment() {
            _ if self.dialogue.is_at_door() => String::new(),
            Some(name) => format!("assignment {name}"),
            None => format!("{} {}", play.guide().topic.name, play.name()),
        };
        self.seat.update(|card| {
            (card.game, card.is_at_work) = (game.into(), table.assignment().is_some())
        });
    }

    pub(super) fn greet_watcher(&mut self, watcher: &Seat) {
        if self.seat.is_watched_by(watcher) {
            watcher.post(Mail::Say(self.board_for_watchers("the board as it stands")));
        }
        // Or a script that watches again and again would fill the player's screen.
        if self
            .watch_notices
            .try_charge(Rate::new(1.0, Duration::from_mins(1), 5.0), Instant::now())
        {
            let is_hidden = self.student().is_none() && watcher.read(|it| it.student().is_some());
            let name = if is_hidden { "A student".into() } else { watcher.read(Card::name) };
            let notice = format!("{name} is watching your game. Type private to stop that.");
            self.client.queue(&Reply::Notice(notice));
        }
    }

    pub(super) fn show_watchers(&self, event: &Event) {
        let board = self.board_for_watchers(&caption(event));
        self.seat.watchers().iter().for_each(|watcher| watcher.post(Mail::Say(Arc::clone(&board))));
    }

    fn board_for_watchers(&self, what: &str) -> Arc<Reply> {
        let (table, caption) =
            (self.dialogue.table(), format!("{}: {what}", self.seat.read(Card::name)));
        Arc::new(Reply::Watched {
            caption,
            view: table.play().view(Palette::Plain),
            position: Position::of(table),
        })
    }

    /// What to call those whom this player can find.
    fn findable(&self) -> &'static str {
        if self.student().is_some() { "player" } else { "guest" }
    }
}
