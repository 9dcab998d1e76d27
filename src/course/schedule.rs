//! When an assignment opens and is due for each student, and when it is over for all of them.

use itertools::Itertools;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::{Assignment, Sections, Student};

pub(super) const DAY: SignedDuration = SignedDuration::from_hours(24);

/// How long after the last due time help returns, which leaves room for a late extension.
const HELP_AFTER: SignedDuration = SignedDuration::from_hours(14 * 24);

/// When work can be begun, and when it is late. One that is missing sets no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Times {
    /// The first instant at which it can be begun.
    pub opens: Option<Timestamp>,
    /// The first instant that is late.
    pub deadline: Option<Timestamp>,
}

impl Times {
    pub(crate) fn has_opened(self, time: Timestamp) -> bool {
        self.opens.is_none_or(|opens| opens <= time)
    }

    pub(crate) fn is_past_due(self, time: Timestamp) -> bool {
        self.deadline.is_some_and(|deadline| deadline <= time)
    }

    /// The earlier opening and the later deadline of the two.
    fn widened(self, other: Self) -> Self {
        let deadline = self.deadline.zip(other.deadline).map(|(one, other)| one.max(other));
        Self { opens: self.opens.min(other.opens), deadline }
    }
}

impl Assignment {
    /// A student's own times with any extension, unless it is not set for them. An extension never
    /// brings a deadline forward.
    pub(crate) fn times_for(&self, student: &Student) -> Option<Times> {
        let Times { opens, deadline } = self.section_times(student)?;
        let extension = self.extensions.get(student.id.as_str());
        let deadline = deadline.map(|usual| extension.map_or(usual, |&later| later.max(usual)));
        Some(Times { opens, deadline })
    }

    /// The same without an extension. A student who is in several sections, or who has moved since
    /// they began it, gets the widest of their times.
    pub(super) fn section_times(&self, student: &Student) -> Option<Times> {
        let times = student.sections_for(&self.name).filter_map(|it| self.times_in(it));
        times.reduce(Times::widened)
    }

    fn times_in(&self, sections: &Sections) -> Option<Times> {
        let is_set = self.only.is_empty() || self.only.iter().any(|name| sections.has(name));
        let own = self.sections.iter().filter(|(name, _)| sections.has(name));
        is_set.then(|| own.map(|(_, &times)| times).reduce(Times::widened).unwrap_or(self.times))
    }

    /// The times that anyone can have, before extensions.
    pub(crate) fn all_times(&self) -> impl Iterator<Item = Times> {
        let has_own = |name: &String| self.sections.keys().any(|it| Sections::new(it).has(name));
        let is_usual_used = self.only.is_empty() || !self.only.iter().all(has_own);
        self.sections.values().copied().chain(is_usual_used.then_some(self.times))
    }

    /// When it opens for the first section, unless it always has.
    pub(crate) fn first_opening(&self) -> Option<Timestamp> {
        self.all_times().map(|times| times.opens).min().flatten()
    }

    /// Whether it has opened for any section by `time`.
    pub(crate) fn has_opened_for_anyone(&self, time: Timestamp) -> bool {
        self.all_times().any(|times| times.has_opened(time))
    }

    /// The latest of anyone's deadlines.
    pub(super) fn last_deadline(&self) -> Option<Timestamp> {
        let usual = self.all_times().filter_map(|times| times.deadline);
        usual.chain(self.extensions.values().copied()).max()
    }

    /// When even a late win stops earning points, for the last student of all.
    pub(super) fn last_chance(&self) -> Option<Timestamp> {
        let penalty = self.late_penalty.unwrap_or(Decimal::ONE_HUNDRED);
        let days_with_points = Decimal::ONE_HUNDRED.checked_div(penalty)?.ceil().to_i32()? - 1;
        self.last_deadline()?.checked_add(DAY.checked_mul(days_with_points)?).ok()
    }

    /// Whether points for progress could tell students what its help is not to.
    pub(super) fn may_keep_points_secret(&self) -> bool {
        self.partial && !self.hints
    }

    /// When no play by anyone can earn points any more, if that time ever comes.
    pub(super) fn closes(&self) -> Option<Timestamp> {
        self.last_chance().into_iter().chain(self.help_returns()).min()
    }

    /// When help returns for everyone, if it is withheld and ever does. That is never before the
    /// last section is done.
    pub(super) fn help_returns(&self) -> Option<Timestamp> {
        if self.hints {
            return None;
        }
        let Some(asked) = self.help_from else {
            let usual = self.last_deadline()?.checked_add(HELP_AFTER).ok()?;
            return Some(usual.max(self.last_chance()?));
        };
        self.sections.values().filter_map(|times| times.deadline).chain([asked]).max()
    }

    /// Whether help was withheld, and has returned by `now`.
    pub(super) fn has_help_returned(&self, now: Timestamp) -> bool {
        // Each move asks, and until some deadline has passed there is no need to look further.
        let mut times = [&self.times].into_iter().chain(self.sections.values());
        let may_have = self.help_from.is_some() || times.any(|it| it.is_past_due(now));
        may_have && self.help_returns().is_some_and(|time| time <= now)
    }

    /// The sections that its settings name.
    pub(super) fn sections_named(&self) -> impl Iterator<Item = &String> {
        self.sections.keys().chain(&self.only).unique()
    }

    /// The zone that its times are given and shown in.
    pub(crate) fn zone(&self) -> TimeZone {
        let zone = self.time_zone.as_deref().and_then(|name| TimeZone::get(name).ok());
        zone.unwrap_or_else(TimeZone::system)
    }

    /// A time in the assignment's own zone.
    pub(crate) fn local(&self, time: Timestamp) -> ZonedDateTime {
        time.to_zoned_datetime(self.zone())
    }

    /// The due time that goes with a deadline: the last second that is not late.
    pub(crate) fn due_time(&self, deadline: Timestamp) -> ZonedDateTime {
        self.local(deadline - SignedDuration::from_secs(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::StudentId;
    use crate::testing::minute;

    fn between(opens: i64, deadline: i64) -> Times {
        Assignment::open_between(opens, deadline).times
    }

    /// The class has minutes 10 to 20, and the section B has 30 to 40.
    fn with_a_later_section() -> Assignment {
        let sections = [("B".into(), between(30, 40))].into();
        Assignment { sections, ..Assignment::open_between(10, 20) }
    }

    fn student(sections: &str) -> Student {
        Student {
            sections: Sections::new(sections),
            ..Student::new(StudentId::new("1"), "".into())
        }
    }

    #[test]
    fn a_student_has_their_sections_times_and_keeps_those_that_they_began_under() {
        let mut assignment = with_a_later_section();
        let mut moved = student("A");
        moved.former_sections = vec![(assignment.name.clone(), Sections::new("B"))];
        let students = [student("A"), student("Lecture and b"), moved];
        assert_eq!(
            students.each_ref().map(|it| assignment.times_for(it)),
            [between(10, 20), between(30, 40), between(10, 40)].map(Some)
        );
        assignment.only = vec!["B".into()];
        assignment.extensions = [("1".into(), minute(50))].into();
        assert_eq!(
            students.each_ref().map(|it| assignment.times_for(it)),
            [None, Some(between(30, 50)), Some(between(30, 50))]
        );
        assert_eq!(assignment.first_opening(), Some(minute(30)));
    }

    #[test]
    fn help_waits_for_the_last_section_and_for_the_last_day_that_a_late_win_earns_anything() {
        let returns = |help_from: Option<i64>, penalty: Option<u32>| {
            let (help_from, late_penalty) = (help_from.map(minute), penalty.map(Decimal::from));
            let time =
                Assignment { help_from, late_penalty, ..with_a_later_section() }.help_returns();
            time.map(|time| time.duration_since(minute(40)).as_hours() / 24)
        };
        assert_eq!([returns(None, None), returns(Some(20), None)], [Some(14), Some(0)]);
        assert_eq!([10, 5, 0].map(|it| returns(None, Some(it))), [Some(14), Some(19), None]);
    }
}
