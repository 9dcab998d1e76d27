//! Who may be helped.
//!
//! A puzzle can be disguised in too many ways for look-alikes to be recognized. So while an
//! assignment withholds help, every game on its kind of board goes without, apart from the few that
//! a player cannot have made into it.

use std::cell::LazyCell;
use std::sync::Arc;

use jiff::Timestamp;

use super::{Class, Dealt};
use crate::config::Assignment;
use crate::dialogue::{Disclosure, Embargo, Subject};

impl Class {
    /// The games that a solver may be asked about at `now`.
    pub fn embargo(self: Arc<Self>, now: Timestamp) -> impl Embargo {
        HelpAt { class: self, now }
    }

    /// A warning for each way in which these settings, after those `before`, let an answer out or
    /// have already.
    pub(super) fn leak_warnings(&self, before: &[Assignment], now: Timestamp) -> Vec<String> {
        let mut warnings = Vec::new();
        for set in self.assignments.iter().filter(|set| !set.terms.hints) {
            let name = &set.terms.name;
            let gives_it_away = |other: &&Arc<Dealt>| {
                other.has_puzzle_of(set) && (other.terms.hints || other.has_help_returned(now))
            };
            if set.has_help_returned(now) && !set.is_begun {
                warnings.push(format!(
                    "help with {name:?} has already returned, though no one has begun it; check its dates"
                ));
            } else if !set.has_help_returned(now)
                && let Some(other) = self.assignments.iter().find(gives_it_away)
            {
                let other = &other.terms.name;
                warnings
                    .push(format!("{name:?} has the same puzzle as {other:?}, which has had help"));
            }
            if set.is_begun && before.iter().any(|old| old.hints && old.is_named(name)) {
                warnings.push(format!(
                    "{name:?} has allowed hints since it was begun, and what they showed is known; \
                     for a clean start give it a later opens and a new puzzle"
                ));
            }
        }
        for old in before.iter().filter(|old| !old.hints && !old.has_help_returned(now)) {
            if self.assignment(&old.name).is_none() {
                warnings.push(format!(
                    "{:?} is no longer set, so its puzzle can be solved with help; \
                     to hide it for a while, give it a later opens instead",
                    old.name
                ));
            }
        }
        warnings
    }
}

impl Dealt {
    /// What a student gives up by going on with their own game for it at `now`: nothing, unless
    /// its help has returned.
    pub fn disclosure_by_play(&self, now: Timestamp) -> Option<Disclosure> {
        self.has_help_returned(now).then(|| self.disclosure(true))
    }

    fn has_help_returned(&self, now: Timestamp) -> bool {
        self.help_returns.is_some_and(|time| time <= now)
    }

    fn disclosure(&self, is_own: bool) -> Disclosure {
        Disclosure { assignment: self.terms.name.clone(), opens: self.terms.opens, is_own }
    }
}

struct HelpAt {
    class: Arc<Class>,
    now: Timestamp,
}

impl Embargo for HelpAt {
    fn permit(&self, game: &Subject) -> Result<Vec<Disclosure>, String> {
        let is_same_puzzle = || {
            let puzzle = LazyCell::new(|| game.puzzle());
            move |set: &Dealt| puzzle.as_ref().is_some_and(|puzzle| set.has_dealt(puzzle))
        };
        let Some(name) = &game.assignment else {
            return match game.is_fresh {
                // There are few enough small puzzles for a script to deal until one is assigned.
                true => self.permit_unless(game, is_same_puzzle()),
                false => self.permit_unless(game, |_| true),
            };
        };
        match self.class.assignment(name) {
            _ if game.is_won => Ok(Vec::new()),
            Some(own) if own.terms.hints => Ok(Vec::new()),
            Some(own) if own.has_help_returned(self.now) => {
                // A make-up may have been set on the same puzzle.
                let is_same_puzzle = is_same_puzzle();
                self.permit_unless(game, |set| {
                    !set.has_help_returned(self.now) && is_same_puzzle(set)
                })?;
                Ok(vec![own.disclosure(true)])
            }
            Some(_) => Err(format!(
                "Assignment {name} allows no hints, checks, solutions or reviews until you have won it."
            )),
            None => {
                Err(format!("Assignment {name} is no longer set, so there is no help with it."))
            }
        }
    }
}

impl HelpAt {
    /// Asks each assignment on the game's kind of board for which it `is_at_stake`. Guests are told
    /// the refusal too, so it names none.
    fn permit_unless(
        &self,
        game: &Subject,
        is_at_stake: impl Fn(&Dealt) -> bool,
    ) -> Result<Vec<Disclosure>, String> {
        let mut disclosures = Vec::new();
        let is_known = |set: &&Arc<Dealt>| set.is_begun || set.terms.has_opened(self.now);
        for set in self.class.assignments.iter().filter(|set| !set.terms.hints).filter(is_known) {
            let Some(kind) = set.kind_given_away_by(game).filter(|_| is_at_stake(set)) else {
                continue;
            };
            if !set.has_help_returned(self.now) {
                return Err(format!(
                    "There is no help on this board for now, because it could give away an \
                     assignment. For a new puzzle that has help, type {}.",
                    kind.guide.fresh
                ));
            }
            disclosures.push(set.disclosure(false));
        }
        Ok(disclosures)
    }
}
