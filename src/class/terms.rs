//! What an assignment's times mean for each student.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use crate::config::Assignment;
use crate::journal::Student;
use crate::lines::folded;

impl Assignment {
    /// The first instant at which this student's work is late. An extension never brings it forward.
    pub(super) fn deadline_for(&self, student: &Student) -> Option<Timestamp> {
        let own = self.extensions.iter().filter(|(who, _)| is_called(student, who));
        own.map(|(_, &deadline)| deadline).chain(self.deadline).max()
    }

    /// Whether this student's work would be late at `time`.
    pub fn is_past_due(&self, student: &Student, time: Timestamp) -> bool {
        self.deadline_for(student).is_some_and(|deadline| deadline <= time)
    }

    /// Whether students can begin it.
    pub fn has_opened(&self, now: Timestamp) -> bool {
        self.opens.is_none_or(|opens| opens <= now)
    }

    /// Whether anyone can still earn its points.
    pub fn is_open(&self, now: Timestamp) -> bool {
        let last = self.deadline.iter().chain(self.extensions.values()).max();
        self.has_opened(now) && last.is_none_or(|&last| now < last)
    }

    /// What it is worth: `10 points`.
    pub fn worth(&self) -> String {
        format!("{} point{}", self.points, if self.points == 1.0 { "" } else { "s" })
    }

    /// A time in its own zone: `Mon 1 Feb 2027 17:00 EST`.
    pub fn shown(&self, time: Timestamp) -> String {
        let zone = self.time_zone.as_deref().and_then(|name| TimeZone::get(name).ok());
        time.to_zoned_datetime(zone.unwrap_or_else(TimeZone::system))
            .strftime("%a %-d %b %Y %H:%M %Z")
            .to_string()
    }

    /// The due time that goes with a deadline.
    pub(super) fn shown_due(&self, deadline: Timestamp) -> String {
        self.shown(deadline - SignedDuration::from_secs(1))
    }

    /// A warning for each extension that is not for exactly one student.
    pub(super) fn stray_extensions(&self, roster: &[Student]) -> impl Iterator<Item = String> {
        self.extensions.keys().filter_map(|who| {
            let count = roster.iter().filter(|student| is_called(student, who)).count();
            (count != 1).then(|| {
                format!("the extension of {:?} for {who:?} fits {count} students on the roster; give one student's id", self.name)
            })
        })
    }
}

fn is_called(student: &Student, who: &str) -> bool {
    student.id.eq_ignore_ascii_case(who)
        || (!student.name.is_empty() && folded(&student.name) == folded(who))
}
