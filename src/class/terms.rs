//! What an assignment's times mean for each student.

use std::mem;

use itertools::Itertools;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::Directory;
use crate::config::Assignment;
use crate::journal::{Error, Reader, Student};

/// How long after the last due time help returns, which leaves room for a late extension.
const HELP_AFTER: SignedDuration = SignedDuration::from_hours(14 * 24);

/// An extension that is not for exactly one student.
#[derive(Debug, thiserror::Error)]
#[error(
    "the extension of {assignment:?} for {who:?} fits {fits} students on the roster; give one student's id"
)]
pub struct StrayExtension {
    assignment: String,
    who: String,
    pub(super) fits: usize,
}

impl Assignment {
    /// Files each extension under its student's id, which must be done before any is looked up. Of
    /// several students with one name, the first to enrol is taken: it was theirs alone until then.
    pub(super) fn match_extensions(&mut self, roster: &Directory) -> Vec<StrayExtension> {
        let mut strays = Vec::new();
        for (who, deadline) in mem::take(&mut self.extensions) {
            let students = roster.called(&who);
            let id = students.first().map_or(&who, |student| &student.id).clone();
            let latest = self.extensions.entry(id).or_insert(deadline);
            *latest = deadline.max(*latest);
            if students.len() != 1 {
                let (assignment, fits) = (self.name.clone(), students.len());
                strays.push(StrayExtension { assignment, who, fits });
            }
        }
        strays
    }

    /// The first instant at which this student's work is late. An extension never brings it forward.
    pub(super) fn deadline_for(&self, student: &Student) -> Option<Timestamp> {
        self.deadline.max(self.extensions.get(&student.id).copied())
    }

    /// Whether this student's work would be late at `time`.
    pub fn is_past_due(&self, student: &Student, time: Timestamp) -> bool {
        self.deadline_for(student).is_some_and(|deadline| deadline <= time)
    }

    /// Whether students can begin it.
    pub fn has_opened(&self, now: Timestamp) -> bool {
        self.opens.is_none_or(|opens| opens <= now)
    }

    /// When help returns for everyone, if it is withheld and ever does.
    pub(super) fn help_returns(&self) -> Option<Timestamp> {
        let usual = || self.last_deadline()?.checked_add(HELP_AFTER).ok();
        self.help_from.or_else(usual).filter(|_| !self.hints)
    }

    pub(super) fn has_help_returned(&self, now: Timestamp) -> bool {
        self.help_returns().is_some_and(|time| time <= now)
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

    /// A warning for each way in which help keeps students from earning its points in time.
    pub(super) fn help_warnings(
        &self,
        reader: &Reader,
        roster: &Directory,
    ) -> Result<Vec<String>, Error> {
        let (name, mut warnings) = (&self.name, Vec::new());
        let is_early = |time: Timestamp| self.last_deadline().is_none_or(|last| time < last);
        if let Some(time) = self.help_returns().filter(|&time| Some(time) < self.last_deadline()) {
            warnings.push(format!(
                "help with {name:?} returns {}, before its last due time, and no later play earns points",
                self.shown(time)
            ));
        }
        let mut students = Vec::new();
        for (student, time) in reader.disclosures(name, self.opens)? {
            match student {
                None if is_early(time) => warnings.push(format!(
                    "help with {name:?} had returned and was used on {}, so no later play earns \
                     points; to set it again, give it a new name or a later opens, and a new puzzle",
                    self.shown(time)
                )),
                Some(id) if roster.student(&id).is_some_and(|it| !self.is_past_due(it, time)) => {
                    students.push(id);
                }
                _ => {}
            }
        }
        warnings.extend((!students.is_empty()).then(|| {
            format!(
                "these students played {name:?} while its help had returned, so their play from \
                 then on earns no points: {:?}",
                students.iter().format(", ")
            )
        }));
        Ok(warnings)
    }

    fn last_deadline(&self) -> Option<Timestamp> {
        self.deadline.iter().chain(self.extensions.values()).max().copied()
    }
}
