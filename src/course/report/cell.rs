//! One student's grade for one assignment, as a table shows it to staff.

use std::time::Duration;

use jiff::Timestamp;
use serde::Serialize;

use crate::course::grading::Status;
use crate::course::{Findings, GradebookEntry, Stuck};

/// One cell of a table of points.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct MarkCell {
    points: String,
    status: String,
}

impl MarkCell {
    pub(crate) fn of(entry: &GradebookEntry, now: Timestamp) -> Self {
        let credit = &entry.credit;
        let is_to_come = credit.set_by_hand().is_none() && !entry.times.has_opened(now);
        let status = match credit.status {
            _ if is_to_come => "not open".into(),
            Status::Excused => credit.status.to_string(),
            _ if credit.set_by_hand().is_some() => "set by hand".into(),
            _ if entry.stuck().is_some() => "stuck".into(),
            status => status.to_string(),
        };
        let points = credit.points.filter(|_| !is_to_come).map_or_default(|it| it.to_string());
        Self { points, status }
    }
}

impl GradebookEntry {
    /// Why its student looks stuck, in a game that could still change their grade.
    pub(super) fn stuck(&self) -> Option<Stuck> {
        let standing = self.standing.as_ref().filter(|_| self.credit.set_by_hand().is_none())?;
        let found = Findings { progress: standing.latest.progress, is_lost: self.missteps.is_lost };
        Stuck::of(standing.signs, Some(found), Duration::ZERO)
    }
}
