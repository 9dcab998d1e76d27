//! Who may be helped.
//!
//! A puzzle can be disguised in too many ways for look-alikes to be recognized. So while an
//! assignment withholds help, every game on its kind of board goes without, apart from the few that
//! a player cannot have made into it.

use std::sync::Arc;

use jiff::Timestamp;

use super::{Class, Dealt};
use crate::dialogue::{Disclosure, Embargo, Subject};
use crate::game::Kind;

impl Class {
    /// The games that a solver may be asked about at `now`.
    pub fn embargo(self: Arc<Self>, now: Timestamp) -> impl Embargo {
        HelpAt { class: self, now }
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
        match &game.assignment {
            Some(_) if game.is_won => Ok(Vec::new()),
            Some(name) => self.permit_assignment(name),
            None if game.is_fresh => Ok(Vec::new()),
            None => self.permit_practice(game),
        }
    }
}

impl HelpAt {
    fn permit_assignment(&self, name: &str) -> Result<Vec<Disclosure>, String> {
        let Some(set) = self.class.assignment(name) else {
            return Err(format!(
                "Assignment {name} is no longer set, so there is no help with it."
            ));
        };
        match set.disclosure_by_play(self.now) {
            Some(disclosure) => Ok(vec![disclosure]),
            None if set.terms.hints => Ok(Vec::new()),
            None => Err(format!(
                "Assignment {name} allows no hints, checks, solutions or reviews until you have won it."
            )),
        }
    }

    /// Guests are told this too, so it names no assignment.
    fn permit_practice(&self, game: &Subject) -> Result<Vec<Disclosure>, String> {
        let at_stake = (self.class.assignments.iter())
            .filter(|set| !set.terms.hints && set.terms.has_opened(self.now))
            .filter_map(|set| Some((set, set.kind_given_away_by(game)?)));
        let permit = |(set, kind): (&Arc<Dealt>, &Kind)| match set.has_help_returned(self.now) {
            true => Ok(set.disclosure(false)),
            false => Err(format!(
                "There is no help on this board for now, because it could give away an assignment. \
                 For a puzzle that has help, type {}.",
                kind.guide.fresh
            )),
        };
        at_stake.map(permit).collect()
    }
}
