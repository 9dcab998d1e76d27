//! The students, the assignments and their grades.
//!
//! A [`Course`] is one consistent reading of the settings, with every puzzle dealt. It never
//! changes: a server that is told to reload opens a new one, and keeps the old if that fails.
//!
//! Three questions are each decided in one place: what a game has earned in [`grading`], who may be
//! helped in [`help`], and what staff may do in [`staff`].

mod agenda;
mod assignment;
mod code;
mod dealing;
mod enrolment;
mod gradebook;
mod grading;
mod help;
mod line_of_play;
mod lookup;
mod matching;
mod milestones;
mod missteps;
mod names;
mod overrides;
mod personal_data;
mod qr;
mod report;
mod roster;
mod roster_file;
mod schedule;
mod sections;
mod series;
mod sheet;
mod slips;
mod staff;
mod standing;
mod store;
mod stuck;
mod student;
mod upload;
mod warnings;

use std::io;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

pub(crate) use agenda::Agenda;
pub(crate) use assignment::{Assignment, NoSuchAssignment, Versions};
pub(crate) use code::{CodeHash, LoginCode, ResumeSigner};
pub(crate) use dealing::DealtAssignment;
pub(crate) use enrolment::Enrolment;
pub(crate) use gradebook::{Depth, GradebookEntry, StudentWork};
pub(crate) use help::RacePuzzle;
pub(crate) use lookup::{NotFound, called, in_section, one_called};
pub(crate) use names::BadName;
pub(crate) use overrides::{Mark, Override, Reason};
pub(crate) use personal_data::{erase, personal_data};
pub(crate) use qr::Qr;
pub(crate) use report::{MarkCell, MistakeSurvey, Report, ReportRow};
pub(crate) use roster::Roster;
pub(crate) use roster_file::RosterFile;
pub(crate) use schedule::Times;
pub(crate) use sections::Sections;
pub(crate) use series::{Attempts, Series};
pub(crate) use sheet::{ColumnChoice, SheetFile};
pub(crate) use slips::{Directions, Endpoint};
pub(crate) use staff::{
    Assistant, Days, GradeChange, LINK_LIFE, Office, OfficeError, Power, SignIn, Staff,
    StaffAction, Target, Token,
};
pub(crate) use standing::Standing;
pub(crate) use stuck::{Findings, Stuck};
pub(crate) use student::{BadStudent, Nickname, Student};

use assignment::StrayExtension;

use crate::dialogue::{Logins, Policy};
use crate::records::journal::{self, DataFolder, Reader, TableWriter};
use crate::rules::game::{Preset, Rejection};
use crate::state::AssignmentName;

/// The names of the journal's facts that a course keeps.
const SECRET: &str = "secret";
const ASSIGNMENTS: &str = "assignments";

/// What the settings ask for, with the files that they name read.
#[derive(Clone, Debug, Default)]
pub(crate) struct CourseSettings {
    /// The instructor's own boards.
    pub presets: Vec<Preset>,
    /// Whether only students may play.
    pub require_login: bool,
    /// Where the class is, if the settings say. A day begins at midnight there.
    pub time_zone: Option<TimeZone>,
    pub assignments: Vec<Assignment>,
}

/// Why a course is being opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OpenMode {
    /// A server is putting settings in force. They are stored for the report, and too few versions
    /// is an error, as is an extension that fits several students.
    NewSettings,
    /// The roster has changed, or someone is playing on a terminal. Students share versions if they
    /// must, and the assignments are stored only if none ever have been.
    SameSettings,
}

/// The course's settings, with every puzzle dealt.
pub(crate) struct Course {
    /// What dialogues need to know of it.
    pub policy: Arc<Policy>,
    /// In the settings' order.
    pub assignments: Vec<Arc<DealtAssignment>>,
    /// What it was opened with.
    pub settings: CourseSettings,
    /// Makes and checks resume codes.
    pub resume_signer: ResumeSigner,
    /// What the instructor should be told.
    pub warnings: Vec<String>,
}

/// Why a course cannot be opened or graded.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("cannot set the assignment {:?}", .0.as_str())]
    Puzzle(AssignmentName, #[source] Rejection),
    #[error(
        "the assignment {:?} needs {wanted} different versions, and its puzzle has only {found}; \
         set versions = {found}, or choose another puzzle",
        name.as_str()
    )]
    TooFewVersions { name: AssignmentName, wanted: usize, found: usize },
    #[error(transparent)]
    Extension(StrayExtension),
    #[error(transparent)]
    NotFound(#[from] NotFound),
    #[error("the journal's record of its {0} is damaged")]
    Fact(&'static str),
    #[error(transparent)]
    Journal(#[from] journal::Error),
    #[error("cannot make the page")]
    Page(#[from] minijinja::Error),
    #[error("cannot write the report")]
    Io(#[from] io::Error),
}

impl CourseSettings {
    /// The assignments that were last in force, for a command that is given no settings.
    pub(crate) fn last_assignments(reader: &Reader) -> Result<Vec<Assignment>, Error> {
        let Some(json) = reader.fact(ASSIGNMENTS)? else { return Ok(Vec::new()) };
        serde_json::from_str(&json).map_err(|_| Error::Fact(ASSIGNMENTS))
    }

    fn store(&self, tables: &mut TableWriter, mode: OpenMode) -> Result<(), journal::Error> {
        if self.assignments.is_empty() {
            return Ok(());
        }
        let json = serde_json::json!(self.assignments).to_string();
        match mode {
            OpenMode::NewSettings => tables.set_fact(ASSIGNMENTS, &json),
            OpenMode::SameSettings => tables.fact_or(ASSIGNMENTS, &json).map(drop),
        }
    }

    fn policy(&self, roster: &Roster) -> Policy {
        let logins = match (self.require_login, roster.students().is_empty()) {
            (true, _) => Logins::Required,
            (false, false) => Logins::Offered,
            (false, true) => Logins::None,
        };
        let assignments = self.assignments.iter().map(|it| it.name.clone()).collect();
        Policy { presets: self.presets.clone(), assignments, logins }
    }
}

impl Course {
    /// The day that it is at `now`, for the class.
    pub(crate) fn day(&self, now: Timestamp) -> Date {
        self.settings.time_zone.clone().unwrap_or_else(TimeZone::system).to_datetime(now).date()
    }

    /// Deals any puzzles that `roster` still lacks, and stores them in the journal in `folder`.
    pub(crate) fn open(
        settings: CourseSettings,
        roster: &Roster,
        folder: &DataFolder,
        mode: OpenMode,
    ) -> Result<Self, Error> {
        let mut tables = TableWriter::open(folder)?;
        let secret = tables.fact_or(SECRET, &format!("{:032x}", rand::random::<u128>()))?;
        let mut course = Self {
            policy: Arc::new(settings.policy(roster)),
            assignments: Vec::new(),
            resume_signer: ResumeSigner::new(&secret).ok_or(Error::Fact(SECRET))?,
            warnings: Vec::new(),
            settings,
        };
        for assignment in course.settings.assignments.clone() {
            course.add(assignment, roster, &mut tables, mode)?;
        }

        // A record that cannot be read is about to be replaced.
        let before = CourseSettings::last_assignments(tables.reader()).unwrap_or_default();
        course.settings.store(&mut tables, mode)?;
        let needs_students = course.settings.require_login || !course.assignments.is_empty();
        if needs_students && roster.students().is_empty() {
            let warning =
                "the roster is empty, so no one can log in; gridhall roster import fills it";
            course.warnings.push(warning.into());
        }
        if mode == OpenMode::NewSettings {
            course.warnings.extend(warnings::about_leaks(&course, &before, Timestamp::now()));
        }
        Ok(course)
    }

    /// The assignment of this name.
    pub(crate) fn assignment(&self, name: &AssignmentName) -> Option<&Arc<DealtAssignment>> {
        self.assignments.iter().find(|dealt| dealt.assignment.name.matches(name))
    }

    /// The same by a name or a title as staff type it, with its extensions.
    pub(crate) fn assignment_called(&self, name: &str) -> Result<&Assignment, NoSuchAssignment> {
        Assignment::called(self.assignments.iter().map(|dealt| &dealt.assignment), name)
    }

    fn add(
        &mut self,
        mut assignment: Assignment,
        roster: &Roster,
        tables: &mut TableWriter,
        mode: OpenMode,
    ) -> Result<(), Error> {
        let is_strict = mode == OpenMode::NewSettings;
        for stray in assignment.match_extensions(roster) {
            if is_strict && stray.fits > 1 {
                return Err(Error::Extension(stray));
            }
            self.warnings.push(stray.to_string());
        }
        self.warnings.extend(warnings::about_sections(&assignment, roster));
        self.warnings.extend(warnings::about_help(&assignment, tables.reader(), roster)?);
        let dealt = DealtAssignment::new(assignment, roster.ever_enrolled(), tables)?;
        match dealt.shortage(roster.ever_enrolled()) {
            Some(error) if is_strict => return Err(error),
            Some(error) => self.warnings.push(format!("some students share a version: {error}")),
            None => {}
        }
        self.assignments.push(Arc::new(dealt));
        Ok(())
    }
}
