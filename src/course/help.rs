//! Who may be helped. This is the only place where that is decided.
//!
//! A puzzle can be disguised in too many ways for look-alikes to be recognized. So while an
//! assignment withholds help, every game on its kind of board goes without, apart from the few that
//! a player cannot have made into it. The same goes for a race.

use std::cell::LazyCell;
use std::sync::Arc;

use jiff::Timestamp;

use super::{Assignment, Course, DealtAssignment};
use crate::dialogue::{Disclosure, HelpRules, HelpSubject};
use crate::rules::catalog;
use crate::rules::game::GameKind;

/// The puzzle that everyone in a race has.
#[derive(Debug)]
pub(crate) struct RacePuzzle {
    pub kind: &'static GameKind,
    pub setup: String,
    identity: Option<String>,
}

impl RacePuzzle {
    /// It may be slow.
    pub(crate) fn new(kind: &'static GameKind, setup: String) -> Self {
        Self { kind, identity: catalog::identity(kind.name(), &setup), setup }
    }

    /// Whether help with a game, which has this `identity`, could be help with it.
    fn is_given_away_by(&self, subject: &HelpSubject, identity: &Option<String>) -> bool {
        let is_chosen = !subject.is_fresh && subject.assignment.is_none();
        let is_alike = || (self.kind.could_give_away)(&subject.setup, &self.setup).unwrap_or(true);
        subject.game == self.kind.name() && (*identity == self.identity || is_chosen && is_alike())
    }
}

impl Course {
    /// The games that a solver may be asked about at `now`, during any `race`.
    pub(crate) fn help_rules(
        self: Arc<Self>,
        race: Option<Arc<RacePuzzle>>,
        now: Timestamp,
    ) -> impl HelpRules + Send {
        HelpAt { course: self, race, now }
    }
}

impl Assignment {
    /// What a student gives up by going on with their own game for it at `now`: nothing, unless
    /// its help has returned.
    pub(crate) fn disclosure_by_play(&self, now: Timestamp) -> Option<Disclosure> {
        self.has_help_returned(now).then(|| Disclosure { is_own: true, ..self.disclosure() })
    }

    /// Its being given away to anyone who asks.
    fn disclosure(&self) -> Disclosure {
        Disclosure { assignment: self.name.clone(), opens: self.first_opening(), is_own: false }
    }
}

struct HelpAt {
    course: Arc<Course>,
    race: Option<Arc<RacePuzzle>>,
    now: Timestamp,
}

impl HelpRules for HelpAt {
    fn permit(&self, subject: &HelpSubject) -> Result<Vec<Disclosure>, String> {
        let identity = LazyCell::new(|| subject.identity());
        if self.race.as_ref().is_some_and(|race| race.is_given_away_by(subject, &identity)) {
            return Err("There is no help on this board until the race is over.".into());
        }
        let kind = LazyCell::new(|| small_kind(&subject.game, &subject.setup));
        let is_same_puzzle = |dealt: &DealtAssignment| {
            // Where puzzles are few, skipping through a series finds any of them, and answers to
            // fresh ones of a series' own kind could be stored up for it.
            let is_its_kind = || *kind == small_kind(&dealt.assignment.game, dealt.board());
            let is_series = dealt.assignment.series.is_some();
            (subject.is_question || is_series && is_its_kind()) && kind.is_some()
                || identity.as_ref().is_some_and(|it| dealt.has_dealt(it))
        };
        let Some(name) = &subject.assignment else {
            // A player cannot have chosen a fresh puzzle. But there are few enough small ones for
            // a script to deal until it gets one that is assigned.
            return self.permit_unless(subject, |dealt| !subject.is_fresh || is_same_puzzle(dealt));
        };
        // A make-up, or another section's assignment, may have been set on the same puzzle.
        let spare_others = || {
            self.permit_unless(subject, |dealt| {
                let other = &dealt.assignment;
                !other.name.matches(name)
                    && !other.has_help_returned(self.now)
                    && is_same_puzzle(dealt)
            })
        };
        if subject.is_won {
            return spare_others();
        }
        let Some(own) = self.course.assignment(name).map(|dealt| &dealt.assignment) else {
            return Err(format!(
                "Assignment {name} is no longer set, so there is no help with it."
            ));
        };
        if own.hints {
            return spare_others();
        }
        let Some(disclosure) = own.disclosure_by_play(self.now) else {
            let until = if subject.is_question { "" } else { " until you have won it" };
            return Err(format!(
                "Assignment {name} allows no hints, checks, solutions or reviews{until}."
            ));
        };
        spare_others()?;
        Ok(vec![disclosure])
    }
}

fn small_kind(game: &str, setup: &str) -> Option<String> {
    (catalog::series(game).ok()?.small_kind)(setup)
}

impl HelpAt {
    /// Asks each assignment on the subject's kind of board that `is_at_stake`. Guests are told the
    /// refusal too, so it names none.
    fn permit_unless(
        &self,
        subject: &HelpSubject,
        is_at_stake: impl Fn(&DealtAssignment) -> bool,
    ) -> Result<Vec<Disclosure>, String> {
        let mut disclosures = Vec::new();
        for dealt in &self.course.assignments {
            let assignment = &dealt.assignment;
            let may_have_been_seen = dealt.is_begun || assignment.has_opened_for_anyone(self.now);
            if !assignment.hints
                && may_have_been_seen
                && let Some(kind) = dealt.kind_given_away_by(subject)
                && is_at_stake(dealt)
            {
                if !assignment.has_help_returned(self.now) {
                    let why = "There is no help on this board for now, because it could give away \
                               an assignment.";
                    let is_any_use = !subject.is_fresh || assignment.series.is_none();
                    let way_round = is_any_use.then(|| {
                        format!(" For a new puzzle that has help, type {}.", kind.guide.fresh)
                    });
                    return Err(format!("{why}{}", way_round.unwrap_or_default()));
                }
                disclosures.push(assignment.disclosure());
            }
        }
        Ok(disclosures)
    }
}
