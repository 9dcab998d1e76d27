//! The gradebook: every student on the roster against every assignment.

mod cell;
mod faults;
mod observations;
mod page;
mod pitfalls;
mod survey;
mod wide;

use std::borrow::Cow;

use super::grading::Status;
use super::{
    Assignment, Depth, Error, GradebookEntry, Override, Roster, Student, StudentWork, lookup,
    warnings,
};
use crate::records::journal::{DataFolder, Reader};
use crate::state::SessionId;
use observations::SameMoves;

pub(crate) use cell::MarkCell;
pub(crate) use survey::MistakeSurvey;

/// A class that has been graded. Each game is played through once, whatever is then written.
pub(crate) struct Report {
    /// The assignments, in the settings' order.
    pub assignments: Vec<Assignment>,
    /// The whole class.
    pub roster: Roster,
    /// The one section that is reported on.
    pub section: Option<String>,
    /// Its term has ended, so no one can earn any more.
    pub is_final: bool,
    /// What the instructor should be told.
    pub warnings: Vec<String>,
    /// For each student, the entries that say more than that they have not begun, each after its
    /// assignment's place. So memory grows with the work, and not with students times assignments.
    entries: Vec<Vec<(usize, GradebookEntry)>>,
    same_moves: SameMoves,
    reader: Reader,
}

/// One student's part of a report.
#[derive(Clone, Copy)]
pub(crate) struct ReportRow<'a> {
    pub student: &'a Student,
    /// Their place among the roster's students.
    pub place: usize,
    report: &'a Report,
}

/// A game that cannot be graded.
#[derive(Debug, thiserror::Error)]
#[error(
    "the game of {:?} ({:?}) for {assignment:?} is damaged; gridhall verify {session} says how",
    student.id.as_str(), student.name
)]
pub(crate) struct Damage<'a> {
    student: &'a Student,
    assignment: &'a str,
    session: SessionId,
}

impl Report {
    /// Grades the work in `folder`, from its recorded moves and the grades that were set by hand.
    pub(crate) fn of(
        folder: &DataFolder,
        mut assignments: Vec<Assignment>,
        section: Option<String>,
        depth: Depth,
    ) -> Result<Self, Error> {
        let reader = Reader::open(folder)?;
        let roster = Roster::read(&reader)?;
        let members = lookup::in_section(roster.students(), section.as_deref())?;
        let mut warnings = warnings::about_stray_work(&assignments, &reader)?;
        for assignment in &mut assignments {
            warnings.extend(assignment.match_extensions(&roster).iter().map(ToString::to_string));
            warnings.extend(warnings::about_sections(assignment, &roster));
            warnings.extend(warnings::about_help(assignment, &reader, &roster)?);
        }
        if section.is_some() {
            assignments.retain(|it| members.iter().any(|student| it.times_for(student).is_some()));
        }
        // Other sections are graded too, since their moves are compared with this one's.
        let entries = reader.in_parallel(roster.students(), |reader, student| {
            let work = StudentWork::read(reader, student)?;
            let mut entries = Vec::new();
            for (place, assignment) in assignments.iter().enumerate().filter(|(_, it)| work.has(it))
            {
                entries.extend(work.entry(assignment, depth)?.map(|entry| (place, entry)));
            }
            Ok::<_, Error>(entries)
        })?;
        let same_moves = SameMoves::among(&entries);
        Ok(Self {
            assignments,
            roster,
            section,
            is_final: false,
            warnings,
            entries,
            same_moves,
            reader,
        })
    }

    /// The students who are reported on, in order of enrolment.
    pub(crate) fn rows(&self) -> impl Iterator<Item = ReportRow<'_>> {
        (0..self.entries.len())
            .map(|place| self.row(place))
            .filter(|row| self.is_listed(row.student))
    }

    /// The games that have no grade because they are damaged.
    pub(crate) fn damage(&self) -> impl Iterator<Item = Damage<'_>> {
        self.rows().flat_map(ReportRow::work).filter_map(|(row, place, entry)| {
            let is_unmarked =
                entry.credit.status == Status::Damaged && entry.credit.points.is_none();
            let (assignment, session) = (self.assignments[place].name.as_str(), entry.session()?);
            is_unmarked.then_some(Damage { student: row.student, assignment, session })
        })
    }

    /// The grades set by hand that are in force.
    fn overrides(&self) -> impl Iterator<Item = &Override> {
        self.entries.iter().flatten().filter_map(|(_, entry)| entry.credit.set_by_hand())
    }

    pub(super) fn row(&self, place: usize) -> ReportRow<'_> {
        ReportRow { student: &self.roster.students()[place], place, report: self }
    }

    pub(super) fn is_listed(&self, student: &Student) -> bool {
        self.section.as_ref().is_none_or(|section| student.sections.has(section))
    }
}

impl<'a> ReportRow<'a> {
    /// Their entry for the assignment at a place, unless that is not set for them.
    pub(crate) fn entry(self, assignment: usize) -> Option<Cow<'a, GradebookEntry>> {
        self.begun(assignment).map(Cow::Borrowed).or_else(|| {
            let times = self.report.assignments[assignment].times_for(self.student)?;
            Some(Cow::Owned(GradebookEntry::not_started(times)))
        })
    }

    /// Whether the term has ended.
    pub(crate) fn is_final(self) -> bool {
        self.report.is_final
    }

    /// The assignment at a place.
    pub(crate) fn assignment(self, place: usize) -> &'a Assignment {
        &self.report.assignments[place]
    }

    /// Each assignment that is set for them, after its place and before their entry for it.
    pub(crate) fn entries(
        self,
    ) -> impl Iterator<Item = (usize, &'a Assignment, Cow<'a, GradebookEntry>)> {
        let assignments = self.report.assignments.iter().enumerate();
        assignments
            .filter_map(move |(place, assignment)| Some((place, assignment, self.entry(place)?)))
    }

    /// Their entry for the assignment at a place, if they have a game for it or a grade that was set by hand.
    fn begun(self, assignment: usize) -> Option<&'a GradebookEntry> {
        let entries = &self.report.entries[self.place];
        let found = entries.binary_search_by_key(&assignment, |&(place, _)| place);
        found.ok().map(|index| &entries[index].1)
    }

    /// Each such entry, after this row and its assignment's place.
    fn work(self) -> impl Iterator<Item = (Self, usize, &'a GradebookEntry)> {
        self.report.entries[self.place].iter().map(move |(place, entry)| (self, *place, entry))
    }
}
