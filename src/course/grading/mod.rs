//! What a student has earned. This is the only place where points are decided, and it reads nothing.
//!
//! The report, a student's list of assignments and the words after a win all come from [`grade`].
//! What a student is promised beforehand comes from [`Terms::credit_for_win`], as `grade`'s points
//! do.

use jiff::{SignedDuration, Timestamp};
use rust_decimal::Decimal;

use super::milestones::{Milestone, Milestones};
use super::schedule::DAY;
use super::{Assignment, Mark, Override, Standing, Student, Times};
use crate::rules::game::Progress;
use crate::state::Points;
use crate::text::{counted, day_and_time};

/// An assignment as it applies to one student.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms<'a> {
    pub assignment: &'a Assignment,
    /// Their own, with any extension.
    pub times: Times,
    /// Their section's deadline, without one.
    pub usual_deadline: Option<Timestamp>,
    /// When help that had returned first gave it away, to them or to anyone who asked. This is what
    /// was recorded at the time, because `help_from` may have been edited since.
    pub disclosed: Option<Timestamp>,
}

/// What the journal has of one of a student's games.
#[derive(Clone, Copy, Debug)]
pub(crate) enum GameRecord<'a> {
    Sound(&'a Standing, &'a Milestones),
    /// It cannot be read, or does not follow the rules. The time of its last event may be known.
    Damaged {
        last_played: Option<Timestamp>,
    },
}

/// What a student has earned for an assignment.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Credit {
    pub status: Status,
    /// There are none if the game is damaged, or the student is excused.
    pub points: Option<Points>,
    /// How long after the student's due time they made their best progress.
    pub lateness: Option<SignedDuration>,
    pub basis: Basis,
}

/// Why the points are what they are.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Basis {
    /// The status says it all.
    Status,
    /// A late win has lost this percentage.
    Penalty { days: usize, percent: Decimal },
    /// This is the best that was reached in time.
    Progress(Milestone),
    /// This share of a series was right, at a time when all of it would have had that credit.
    Share(Progress, Box<Credit>),
    /// Someone has set the grade by hand.
    Override(Box<Override>),
}

/// How far a student has come with an assignment.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Status {
    /// They need not do it.
    Excused,
    /// They have not begun it since it opened.
    #[strum(to_string = "not started")]
    NotStarted,
    /// They have not won.
    Unfinished,
    /// They won while that could have earned points, but after its help had returned.
    #[strum(to_string = "after help")]
    AfterHelp,
    /// They won after their due time.
    Late,
    /// Their game's record is damaged.
    Damaged,
    /// They won in time.
    Won,
}

/// What one game earns on these terms: the better of its win and its progress in time.
pub(crate) fn grade(terms: &Terms<'_>, game: GameRecord<'_>) -> Credit {
    let is_too_early = |time| !terms.times.has_opened(time);
    let (standing, milestones) = match game {
        GameRecord::Sound(standing, milestones) if !is_too_early(standing.began) => {
            (standing, milestones)
        }
        GameRecord::Damaged { last_played } if !last_played.is_some_and(is_too_early) => {
            return Credit { status: Status::Damaged, points: None, ..Credit::NOT_STARTED };
        }
        _ => return Credit::NOT_STARTED,
    };
    let credit = if standing.is_won() {
        terms.credit_for_win(standing.best.time, standing.last_help)
    } else {
        let has_moved = standing.tally.moves > 0;
        let lateness = if has_moved { terms.lateness(standing.best.time) } else { None };
        Credit { status: Status::Unfinished, lateness, ..Credit::NOT_STARTED }
    };
    if standing.scorecard.is_some() {
        return terms.credit_for_attempt(credit, milestones, standing.last_help);
    }
    match terms.points_for_progress(milestones, standing.last_help) {
        Some((points, best)) if Some(points) > credit.points || !standing.is_won() => {
            Credit { points: Some(points), basis: Basis::Progress(best), ..credit }
        }
        _ => credit,
    }
}

impl<'a> Terms<'a> {
    /// A student's terms before any disclosure, unless the assignment is not set for them.
    pub(super) fn of(assignment: &'a Assignment, student: &Student) -> Option<Self> {
        let usual_deadline = assignment.section_times(student)?.deadline;
        Some(Self {
            assignment,
            times: assignment.times_for(student)?,
            usual_deadline,
            disclosed: None,
        })
    }

    /// What a win at `time` earns, in a game that last had help at `last_help`.
    pub(crate) fn credit_for_win(&self, time: Timestamp, last_help: Option<Timestamp>) -> Credit {
        let Assignment { points, late_penalty, .. } = *self.assignment;
        let lateness = self.lateness(time);
        let (status, points, basis) = match (lateness, late_penalty) {
            (None, _) => (Status::Won, points, Basis::Status),
            (Some(_), None) => (Status::Late, Points::ZERO, Basis::Status),
            (Some(lateness), Some(daily)) => {
                let days = lateness.as_secs().unsigned_abs().div_ceil(DAY.as_secs().unsigned_abs());
                let percent = (daily * Decimal::from(days)).min(Decimal::ONE_HUNDRED).normalize();
                let left = points.share(Decimal::ONE_HUNDRED - percent, 100);
                (Status::Late, left, Basis::Penalty { days: days as usize, percent })
            }
        };
        let is_spoiled = self.spoiled_from(last_help).is_some_and(|spoiled| spoiled <= time);
        if is_spoiled && (status == Status::Won || points > Points::ZERO) {
            return Credit { status: Status::AfterHelp, lateness, ..Credit::NOT_STARTED };
        }
        Credit { status, points: Some(points), lateness, basis }
    }

    /// The same terms once the student has moved at `now`. If help has returned by then, that move
    /// records a disclosure.
    pub(crate) fn after_a_move(self, now: Timestamp) -> Self {
        let by_playing = self.assignment.has_help_returned(now).then_some(now);
        Self { disclosed: self.disclosed.or(by_playing), ..self }
    }

    /// What an attempt at a series earns, if as a single game it would earn `whole`. Its right
    /// answers so far earn their share of a win at that time, and the best such time counts.
    fn credit_for_attempt(
        &self,
        whole: Credit,
        milestones: &Milestones,
        last_help: Option<Timestamp>,
    ) -> Credit {
        let shares = milestones.shares().map(|(reached, (part, all))| {
            let win = self.credit_for_win(reached.time, last_help);
            (win.points.map(|points| points.share(part, all)), reached.progress, win)
        });
        match shares.max_by_key(|&(points, ..)| points) {
            Some((points, progress, win)) if !progress.is_won() => {
                Credit { points, basis: Basis::Share(progress, win.into()), ..whole }
            }
            _ => whole,
        }
    }

    /// What the best position before the deadline, and before any help, earns.
    fn points_for_progress(
        &self,
        milestones: &Milestones,
        last_help: Option<Timestamp>,
    ) -> Option<(Points, Milestone)> {
        let end = self.times.deadline.into_iter().chain(self.spoiled_from(last_help)).min();
        let (best, (part, whole)) =
            milestones.worth_most(end).filter(|_| self.assignment.partial)?;
        Some((self.assignment.points.share(part, whole), best))
    }

    /// The time from which help keeps play from earning anything.
    fn spoiled_from(&self, last_help: Option<Timestamp>) -> Option<Timestamp> {
        // Version 0.1 gave help from the class's due time on, and recorded no disclosure.
        let overdue_help =
            self.usual_deadline.filter(|&due| !self.assignment.hints && last_help >= Some(due));
        overdue_help.into_iter().chain(self.disclosed).min()
    }

    /// How long after the due time `time` is, in whole seconds begun.
    fn lateness(&self, time: Timestamp) -> Option<SignedDuration> {
        let since = time.duration_since(self.times.deadline?);
        (!since.is_negative()).then(|| SignedDuration::from_secs(since.as_secs() + 1))
    }
}

impl Credit {
    /// The credit of a student who has no game that counts.
    pub(crate) const NOT_STARTED: Self = Self {
        status: Status::NotStarted,
        points: Some(Points::ZERO),
        lateness: None,
        basis: Basis::Status,
    };

    /// Whether it is for a game that counts.
    pub(super) fn is_begun(&self) -> bool {
        self.status != Status::NotStarted
    }

    /// Of a student's several games, the one with the greatest rank counts. A damaged one might
    /// have been a win in time, so only such a win outranks it.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        (self.status.max(Status::Late), self.points, self.status)
    }

    /// The credit once the latest change by hand is applied.
    pub(super) fn overridden(self, change: &Override) -> Self {
        let basis = Basis::Override(Box::new(change.clone()));
        match change.mark {
            None => self,
            Some(Mark::Points(points)) => Self { points: Some(points), basis, ..self },
            Some(Mark::Excused) => Self { status: Status::Excused, points: None, basis, ..self },
        }
    }

    /// The change by hand that is in force.
    pub(crate) fn set_by_hand(&self) -> Option<&Override> {
        if let Basis::Override(change) = &self.basis { Some(change) } else { None }
    }

    /// Why the points are what they are, where the status alone does not say.
    pub(crate) fn why(&self) -> Option<String> {
        Some(match &self.basis {
            Basis::Status => return None,
            Basis::Penalty { days, percent } => {
                format!("{percent}% off for {} late", counted(*days, "day"))
            }
            Basis::Progress(best) if self.status == Status::Unfinished => {
                format!("best in time: {best}")
            }
            Basis::Progress(best) => {
                format!("the progress made in time is worth more than the win: {best}")
            }
            Basis::Share(progress, win) => match (win.status, win.why()) {
                (Status::Won, _) if self.lateness.is_some() => format!("{progress} in time"),
                (Status::Won, _) => format!("best attempt: {progress}"),
                (_, Some(penalty)) => format!("{progress}, with {penalty}"),
                (status, None) => format!("{progress}, but {status}"),
            },
            Basis::Override(change) => change.why.clone(),
        })
    }

    /// The same for the instructor, with who set a grade by hand and when.
    pub(crate) fn why_and_by_whom(&self, assignment: &Assignment) -> Option<String> {
        let Some(Override { who, time, why, .. }) = self.set_by_hand() else { return self.why() };
        Some(format!("set by {who}, {}: {why}", day_and_time(&assignment.local(*time))))
    }
}

#[cfg(test)]
mod tests;
