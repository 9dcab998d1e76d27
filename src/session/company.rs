//! `name`, `who`, `watch` and `private`.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::{Session, Stream};
use crate::class::BadName;
use crate::dialogue::{Position, Reply, Trouble};
use crate::event::Event;
use crate::game::{Palette, counted};
use crate::hall::{Card, Mail, Player, Seat};
use crate::lines::folded;
use crate::replay::caption;

/// How many players `who` names, so that the list fits a screen.
const LISTED: usize = 18;

/// How well a name fits what was typed, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    Words,
    Beginnings,
}

impl<T: Stream> Session<'_, T> {
    pub(super) fn take_name(&self, name: &str) -> Reply {
        let own = self.seat.read(Card::name);
        if self.student().is_some() {
            return self
                .dialogue
                .tell(format!("You are {own}. A student's name comes from the roster."));
        } else if name.is_empty() {
            return self
                .dialogue
                .tell(format!("You are {own}. To change that, type name and a new one."));
        }
        let plain = folded(name);
        let has_it = |card: &Card| matches!(&card.player, Player::Guest(Some(theirs)) if folded(theirs) == plain);
        let is_taken = self.others().any(|seat| seat.read(has_it));
        match self.host.class().check_name(name).and(if is_taken {
            Err(BadName::Taken)
        } else {
            Ok(())
        }) {
            Ok(()) => {
                self.seat.update(|card| card.player = Player::Guest(Some(name.into())));
                self.dialogue.tell(format!("You are now {}.", self.seat.read(Card::name)))
            }
            Err(reason) => self.dialogue.decline(Trouble::Unavailable, reason.to_string()),
        }
    }

    pub(super) fn list_players(&self, wanted: &str) -> Reply {
        let is_listed = |card: &Card| {
            !card.game.is_empty() && (wanted.is_empty() || fit(card, wanted).is_some())
        };
        let seats =
            self.host.hall.seats().into_iter().filter(|seat| seat.read(is_listed)).collect_vec();
        let latest =
            seats.iter().k_largest_by_key(LISTED, |seat| seat.read(|card| card.last_heard));
        let cards = latest
            .map(|seat| seat.read(|card| (card.name(), card.clone())))
            .sorted_by_key(|(name, _)| folded(name))
            .collect_vec();
        let Some(width) = cards.iter().map(|(name, _)| name.chars().count()).max() else {
            return self.dialogue.tell("No one here has that name.");
        };
        let lines = cards.iter().map(|(name, card)| {
            let you = if card.session == self.seat.session() { " (you)" } else { "" };
            let private = if card.is_private { " (private)" } else { "" };
            format!("  {name:width$}  {}{private}{you}", card.game)
        });
        let more = match seats.len() - cards.len() {
            0 => "Type watch and a name to follow a game.".into(),
            more => format!("And {more} more. Type who and a name to look for someone."),
        };
        self.dialogue.tell(format!(
            "{} here:\n{}\n{more}",
            counted(seats.len(), "player"),
            lines.format("\n")
        ))
    }

    pub(super) fn begin_watching(&mut self, wanted: &str) -> Reply {
        let fitting = self.others().filter_map(|seat| {
            let fit = seat.read(|card| fit(card, wanted).filter(|_| !card.game.is_empty()))?;
            Some((fit, seat))
        });
        let best = fitting.min_set_by_key(|&(fit, _)| fit);
        // Two students may have the very same name, and then no more can be typed to tell them apart.
        let is_clear = best.iter().map(|(_, seat)| seat.read(Card::name)).all_equal();
        let seat = best
            .iter()
            .map(|(_, seat)| seat)
            .min_by_key(|seat| seat.read(|card| (card.veil().is_some(), Reverse(card.last_heard))));
        let refusal = match seat.map(|seat| (seat.read(Card::name), seat)) {
            None => "No other player has that name. Type who for the names.".into(),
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
        if self.seat.watchers().iter().any(|seat| seat.session() == watcher.session()) {
            watcher.post(Mail::Say(self.board_for_watchers("the board as it stands")));
        }
        let notice = format!(
            "{} is watching your game. Type private to stop that.",
            watcher.read(Card::name)
        );
        self.client.queue(&Reply::Notice(notice));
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

    fn others(&self) -> impl Iterator<Item = Arc<Seat>> {
        self.host.hall.seats().into_iter().filter(|seat| seat.session() != self.seat.session())
    }
}

fn fit(card: &Card, wanted: &str) -> Option<Fit> {
    let words = |text: &str| {
        text.split([' ', ',']).map(folded).filter(|word| !word.is_empty()).collect_vec()
    };
    let (own, wanted) = (words(&card.name()), words(wanted));
    let each = |fits: fn(&String, &String) -> bool| {
        wanted.iter().all(|word| own.iter().any(|own| fits(own, word)))
    };
    match () {
        () if wanted.is_empty() => None,
        () if own == wanted => Some(Fit::Whole),
        () if each(|own, word| own == word) => Some(Fit::Words),
        () => each(|own, word| own.starts_with(word)).then_some(Fit::Beginnings),
    }
}
