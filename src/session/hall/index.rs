//! Finds players by name, in a time that does not grow with the hall.

use std::collections::BTreeSet;

use crate::state::SessionId;
use crate::text::folded;

/// The most players that one search looks at.
const MOST_FOUND: usize = 100;

/// Some of the players, by the order that they came in and by each word of their names.
#[derive(Default)]
pub(super) struct Index {
    sessions: BTreeSet<SessionId>,
    words: BTreeSet<(Box<str>, SessionId)>,
}

impl Index {
    pub(super) fn insert(&mut self, session: SessionId, name: &str) {
        self.sessions.insert(session);
        self.words.extend(words(name).map(|word| (word.into(), session)));
    }

    pub(super) fn remove(&mut self, session: SessionId, name: &str) {
        self.sessions.remove(&session);
        for word in words(name) {
            self.words.remove(&(word.into(), session));
        }
    }

    pub(super) fn len(&self) -> usize {
        self.sessions.len()
    }

    pub(super) fn newest_first(&self) -> impl Iterator<Item = SessionId> {
        self.sessions.iter().rev().copied()
    }

    /// Players with a word in their name that begins with `start`, each with that word. Those who
    /// have just that word come first.
    pub(super) fn search(&self, start: &str) -> impl Iterator<Item = (&str, SessionId)> {
        let from = self.words.range((start.into(), SessionId(i64::MIN))..);
        let found = from.take_while(move |(word, _)| word.starts_with(start));
        found.take(MOST_FOUND).map(|(word, session)| (&**word, *session))
    }
}

/// How well a name fits what was typed, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NameMatch {
    /// It is the whole name.
    Whole,
    /// It is some of its words.
    Words,
    /// It is the beginnings of some of its words.
    Beginnings,
}

impl NameMatch {
    pub(super) fn of(name: &str, wanted: &[String]) -> Option<Self> {
        let own: Vec<_> = words(name).collect();
        let each = |fits: fn(&String, &String) -> bool| {
            wanted.iter().all(|word| own.iter().any(|own| fits(own, word)))
        };
        if own == wanted {
            Some(Self::Whole)
        } else if each(|own, word| own == word) {
            Some(Self::Words)
        } else {
            each(|own, word| own.starts_with(word)).then_some(Self::Beginnings)
        }
    }
}

pub(super) fn words(name: &str) -> impl Iterator<Item = String> {
    name.split([' ', ',']).map(folded).filter(|word| !word.is_empty())
}
