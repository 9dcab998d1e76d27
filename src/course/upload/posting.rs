//! Which grades are ready to go to a course system.

use jiff::Timestamp;

use crate::course::grading::Status;
use crate::course::{Assignment, GradebookEntry, Mark, ReportRow};
use crate::state::Points;

/// What gridhall has for a cell. Of two, the greater goes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Posting {
    pub is_set_by_hand: bool,
    pub mark: Mark,
}

impl ReportRow<'_> {
    /// What to post at `now` in the column of the assignments at these places. A student who has
    /// moved between sections may have two of them. Students see the course system, so what is
    /// kept from them here is not posted.
    pub(crate) fn posting(self, assignments: &[usize], now: Timestamp) -> Option<Posting> {
        let postings = assignments.iter().filter_map(|&place| {
            let entry = self.entry(place)?;
            let assignment = self.assignment(place);
            let is_final = self.is_final() && entry.times.has_opened(now);
            Posting::of(&entry).filter(|_| is_final || is_ready(&entry, assignment, now))
        });
        postings.max()
    }
}

impl Posting {
    fn of(GradebookEntry { credit, .. }: &GradebookEntry) -> Option<Self> {
        Some(match credit.set_by_hand() {
            Some(change) => Self { is_set_by_hand: true, mark: change.mark? },
            None => Self { is_set_by_hand: false, mark: Mark::Points(credit.points?) },
        })
    }
}

/// There is nothing to post while a student can still earn more in time, because a low mark in the
/// course system would count against them.
fn is_ready(entry: &GradebookEntry, assignment: &Assignment, now: Timestamp) -> bool {
    let GradebookEntry { credit, times, attempts, .. } = entry;
    let is_never_due = times.deadline.is_none() && credit.points > Some(Points::ZERO);
    let is_used_up = assignment.series.is_some_and(|series| series.is_used_up(attempts, now));
    let is_settled = credit.status == Status::Won || credit.set_by_hand().is_some() || is_used_up;
    (is_settled || times.is_past_due(now) || is_never_due) && !entry.is_secret(assignment, now)
}
