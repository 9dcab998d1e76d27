//! What a student is told about their assignments. What is earned is decided in `grading`.

use jiff::Timestamp;

use super::grading::{Status, Terms};
use super::{Assignment, Course, GradebookEntry, Student};
use crate::dialogue::{AssignmentList, AssignmentRow, Window, WorkStatus};
use crate::records::journal::{Error, Reader};
use crate::state::{AssignmentName, GameOutline};
use crate::text::{day_and_time, points};

/// One student's view of the course at one time.
#[derive(Clone, Copy)]
pub(crate) struct Agenda<'a> {
    pub course: &'a Course,
    pub student: &'a Student,
    pub reader: &'a Reader,
    pub now: Timestamp,
}

impl Agenda<'_> {
    /// Every assignment.
    pub(crate) fn all(self) -> Result<AssignmentList, Error> {
        Ok(AssignmentList { assignments: self.rows(|_| true)?, is_to_do: false })
    }

    /// The assignments that a win would earn points for now.
    pub(crate) fn to_do(self) -> Result<AssignmentList, Error> {
        let mut assignments =
            self.rows(|it| it.has_opened(self.now) && !it.is_past_due(self.student, self.now))?;
        assignments
            .retain(|row| row.status != WorkStatus::Won && row.window != Window::HelpReturned);
        Ok(AssignmentList { assignments, is_to_do: true })
    }

    /// What the student needs to know on beginning an assignment, or on coming back to their
    /// `game`.
    pub(crate) fn briefing(
        self,
        assignment: &Assignment,
        game: Option<&GameOutline>,
    ) -> Result<String, Error> {
        let is_won = game.is_some_and(|game| game.is_won);
        let worth = points(assignment.points);
        let stakes = match self.window(assignment, game.and_then(|game| game.last_help))? {
            _ if is_won => "you have already won it, and that win is the one that counts".into(),
            Window::Opens(time) => format!("it opens {}", day_and_time(&time)),
            Window::Open { due: Some(due) } => {
                format!("{worth} for a win by {}", day_and_time(&due))
            }
            Window::Open { due: None } => format!("{worth} for a win"),
            Window::WasDue(due) => format!(
                "it was due {}, so a win is recorded as late and earns no points",
                day_and_time(&due)
            ),
            Window::HelpReturned => {
                "it was closed when help with it returned, so a win earns no points".into()
            }
        };
        let hints = if assignment.hints || is_won {
            "Hints are allowed."
        } else if assignment.has_help_returned(self.now) {
            "Hints are allowed now, and no extension can make play from now on count."
        } else {
            "No hints."
        };
        Ok(format!("Assignment {}: {stakes}. {hints}", assignment.name))
    }

    /// What the student's first win of an assignment, which has just been stored, is worth.
    pub(crate) fn after_win(self, name: &AssignmentName) -> Result<String, Error> {
        let Some(dealt) = self.course.assignment(name) else {
            return Ok(format!(
                "Recorded, but assignment {name} is no longer set. Tell your instructor."
            ));
        };
        let credit = GradebookEntry::read(self.reader, &dealt.assignment, self.student)?.credit;
        let won = format!("Recorded: assignment {name} is won");
        Ok(match (credit.status, credit.points) {
            (Status::Damaged, _) | (_, None) => {
                format!("{won}, but it cannot be marked. Tell your instructor.")
            }
            (Status::Won, Some(earned)) => format!("{won}, for {}.", points(earned)),
            (Status::Late, _) => format!("{won}, but late, so it earns no points."),
            (Status::AfterHelp, _) => {
                format!("{won}, but after help returned, so it earns no points.")
            }
            (Status::NotStarted | Status::Unfinished, _) => format!(
                "This game was begun before assignment {name} opened, so it does not count. \
                 To begin afresh, type assignment {name}"
            ),
        })
    }

    fn rows(self, is_listed: impl Fn(&Assignment) -> bool) -> Result<Vec<AssignmentRow>, Error> {
        let assignments = self.course.assignments.iter().map(|dealt| &dealt.assignment);
        let listed: Vec<_> = assignments.filter(|it| is_listed(it)).collect();
        let entries = GradebookEntry::read_each(self.reader, listed.clone(), self.student)?;
        listed.iter().zip(&entries).map(|(assignment, entry)| self.row(assignment, entry)).collect()
    }

    fn row(self, assignment: &Assignment, entry: &GradebookEntry) -> Result<AssignmentRow, Error> {
        let standing = entry.standing.as_deref();
        let status = match entry.credit.status {
            Status::NotStarted => WorkStatus::NotStarted,
            Status::Unfinished => {
                WorkStatus::Unfinished { moves: standing.map_or(0, |it| it.tally.moves) }
            }
            Status::AfterHelp => WorkStatus::WonAfterHelp,
            Status::Late => WorkStatus::WonLate,
            Status::Damaged => WorkStatus::Damaged,
            Status::Won => WorkStatus::Won,
        };
        Ok(AssignmentRow {
            name: assignment.name.clone(),
            out_of: assignment.points,
            points: entry.credit.points,
            status,
            window: self.window(assignment, standing.and_then(|it| it.last_help))?,
        })
    }

    /// Asks what a win would earn now, in a game that last had help at `last_help`.
    fn window(
        self,
        assignment: &Assignment,
        last_help: Option<Timestamp>,
    ) -> Result<Window, Error> {
        if let Some(opens) = assignment.opens_after(self.now) {
            return Ok(Window::Opens(opens));
        }
        let terms = Terms::read(self.reader, assignment, self.student)?.after_a_move(self.now);
        Ok(match (terms.credit_for_win(self.now, last_help).status, terms.deadline) {
            (Status::Late, Some(deadline)) => Window::WasDue(assignment.due_time(deadline)),
            (Status::AfterHelp, _) => Window::HelpReturned,
            (_, deadline) => {
                let last_chance = deadline.into_iter().chain(assignment.help_returns()).min();
                Window::Open { due: last_chance.map(|end| assignment.due_time(end)) }
            }
        })
    }
}
