//! An assignment, and what its times mean for each student.

use std::collections::BTreeMap;
use std::mem;
use std::num::NonZeroU32;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use serde::{Deserialize, Serialize};

use super::{Roster, Student};
use crate::state::AssignmentName;

/// How long after the last due time help returns, which leaves room for a late extension.
const HELP_AFTER: SignedDuration = SignedDuration::from_hours(14 * 24);

/// A puzzle that is set for points. The journal keeps those last in force, in this form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub name: AssignmentName,
    /// The game's name in the catalog.
    pub game: String,
    /// What a player would type after the game's name.
    pub puzzle: String,
    /// The text of the file that holds the puzzle.
    pub file: Option<String>,
    /// What a win in time earns.
    pub points: f64,
    /// Its first instant.
    pub opens: Option<Timestamp>,
    /// The first instant that is late.
    pub deadline: Option<Timestamp>,
    /// Other deadlines, each under a student's id or name.
    pub extensions: BTreeMap<String, Timestamp>,
    /// The IANA name of the zone that its times are shown in.
    pub time_zone: Option<String>,
    /// Whether help may be given on its puzzle while it can earn points.
    pub hints: bool,
    /// When help returns otherwise, if not at the usual time.
    #[serde(default)]
    pub help_from: Option<Timestamp>,
    pub versions: Versions,
}

/// Who gets which puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Versions {
    /// Everyone gets the puzzle itself.
    Same,
    /// This many versions are dealt round the roster.
    Shared(NonZeroU32),
    /// No two students get the same version.
    Each,
}

/// An extension that is not for exactly one student.
#[derive(Debug, thiserror::Error)]
#[error(
    "the extension of {:?} for {who:?} fits {fits} students on the roster; give one student's id",
    assignment.as_str()
)]
pub(crate) struct StrayExtension {
    assignment: AssignmentName,
    who: String,
    pub(super) fits: usize,
}

impl Assignment {
    /// Files each extension under its student's id, which must be done before any is looked up. Of
    /// several students with one name, the first to enrol is taken: it was theirs alone until then.
    pub(super) fn match_extensions(&mut self, roster: &Roster) -> Vec<StrayExtension> {
        let mut strays = Vec::new();
        for (who, deadline) in mem::take(&mut self.extensions) {
            let students = roster.called(&who);
            let id = students.first().map_or(who.as_str(), |student| student.id.as_str());
            let latest = self.extensions.entry(id.into()).or_insert(deadline);
            *latest = deadline.max(*latest);
            if students.len() != 1 {
                let assignment = self.name.clone();
                strays.push(StrayExtension { assignment, who, fits: students.len() });
            }
        }
        strays
    }

    /// Whether students can begin it at `time`.
    pub(crate) fn has_opened(&self, time: Timestamp) -> bool {
        self.opens.is_none_or(|opens| opens <= time)
    }

    /// When it opens, in its own zone, unless it has by `now`.
    pub(crate) fn opens_after(&self, now: Timestamp) -> Option<ZonedDateTime> {
        let opens = self.opens.filter(|&opens| now < opens)?;
        Some(self.local(opens))
    }

    /// The first instant at which this student's work is late. An extension never brings it
    /// forward.
    pub(super) fn deadline_for(&self, student: &Student) -> Option<Timestamp> {
        self.deadline.max(self.extensions.get(student.id.as_str()).copied())
    }

    /// Whether this student's work would be late at `time`.
    pub(super) fn is_past_due(&self, student: &Student, time: Timestamp) -> bool {
        self.deadline_for(student).is_some_and(|deadline| deadline <= time)
    }

    /// The latest of anyone's deadlines.
    pub(super) fn last_deadline(&self) -> Option<Timestamp> {
        self.deadline.iter().chain(self.extensions.values()).max().copied()
    }

    /// When help returns for everyone, if it is withheld and ever does.
    pub(super) fn help_returns(&self) -> Option<Timestamp> {
        if self.hints {
            return None;
        }
        self.help_from.or_else(|| self.last_deadline()?.checked_add(HELP_AFTER).ok())
    }

    /// Whether help was withheld, and has returned by `now`.
    pub(super) fn has_help_returned(&self, now: Timestamp) -> bool {
        // Each move asks, and until the class's deadline there is no need to look at extensions.
        let may_have = self.help_from.is_some() || self.deadline.is_some_and(|it| it <= now);
        may_have && self.help_returns().is_some_and(|time| time <= now)
    }

    /// A time in the assignment's own zone.
    pub(crate) fn local(&self, time: Timestamp) -> ZonedDateTime {
        let zone = self.time_zone.as_deref().and_then(|name| TimeZone::get(name).ok());
        time.to_zoned_datetime(zone.unwrap_or_else(TimeZone::system))
    }

    /// The due time that goes with a deadline: the last second that is not late.
    pub(super) fn due_time(&self, deadline: Timestamp) -> ZonedDateTime {
        self.local(deadline - SignedDuration::from_secs(1))
    }
}

#[cfg(test)]
impl Assignment {
    /// A row of four pegs, for 10 points at any time.
    pub(crate) fn sample(name: &str) -> Self {
        Self {
            name: AssignmentName::new(name),
            game: "peg".into(),
            puzzle: "1x4".into(),
            file: None,
            points: 10.0,
            opens: None,
            deadline: None,
            extensions: BTreeMap::new(),
            time_zone: Some("UTC".into()),
            hints: false,
            help_from: None,
            versions: Versions::Same,
        }
    }
}
