//! The changes that staff make to the journal. A command and the dashboard both come through here,
//! and each change is checked and recorded.

use itertools::Itertools;
use jiff::Timestamp;
use serde::Deserialize;

use super::{Assistant, Days, Forbidden, Power, SignIn, Staff, StaffAction, Target, Token};
use crate::course::assignment::NoSuchAssignment;
use crate::course::{
    Assignment, Enrolment, Mark, NotFound, Override, Reason, Roster, Student, Times, in_section,
    warnings,
};
use crate::records::journal::{self, TableWriter};
use crate::state::{BadPoints, Points};
use crate::text::{counted, day_and_time, one_line};

/// A change to more students than this is recorded as one action.
const MOST_NAMED: usize = 20;

/// The most characters in an assistant's id or name.
const LONGEST_NAME: usize = 100;

/// Someone on the staff, with the journal open to write.
pub(crate) struct Office<'a> {
    staff: &'a Staff,
    pub tables: TableWriter,
    now: Timestamp,
}

/// A grade that is to be set by hand.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct GradeChange {
    /// Their id or their name.
    pub student: String,
    pub assignment: String,
    /// Points, or `excused`. Without either, the grade goes back to what the game has earned.
    pub mark: Option<String>,
    pub why: Reason,
    /// The points may be more than the assignment is worth.
    pub is_extra_credit: bool,
}

/// Why a change was not made.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OfficeError {
    #[error(transparent)]
    Forbidden(#[from] Forbidden),
    #[error(transparent)]
    NotFound(#[from] NotFound),
    #[error(transparent)]
    NoSuchAssignment(#[from] NoSuchAssignment),
    #[error("{0:?} is not set for the section of {1}")]
    NotSet(String, String),
    #[error("{0}; or else write excused")]
    Mark(#[from] BadPoints),
    #[error(
        "{0:?} is worth {worth}; more is given only as extra credit (--extra-credit)",
        worth = .1.in_words()
    )]
    TooManyPoints(String, Points),
    #[error("{0:?} has no due time, so there is nothing to extend")]
    NeverDue(String),
    #[error("{0} has been given no extension of that; one in the settings is taken out there")]
    NoExtension(String),
    #[error("it is due {0} without an extension, so give a later time")]
    NotLater(String),
    #[error(
        "an assistant's id is one word, and it and their name have at most {LONGEST_NAME} characters each"
    )]
    BadAssistant,
    #[error(
        "{0} is on the roster, and assistants are never graded; gridhall roster remove takes them off it"
    )]
    IsStudent(String),
    #[error("{0} is an assistant, and so is never graded; gridhall staff remove ends that")]
    IsAssistant(String),
    #[error("no assistant has the id {0:?}; gridhall staff list shows them")]
    NoSuchAssistant(String),
    #[error(transparent)]
    Journal(#[from] journal::Error),
}

impl<'a> Office<'a> {
    pub(crate) fn new(tables: TableWriter, staff: &'a Staff, now: Timestamp) -> Self {
        Self { staff, tables, now }
    }

    /// Records something that they do. A change is recorded before it is made, so that none is ever
    /// missing from the record.
    pub(crate) fn record(
        &mut self,
        student: Option<&Student>,
        action: String,
    ) -> Result<(), journal::Error> {
        let action = StaffAction::by(self.staff, student, action, self.now);
        StaffAction::store_all(&mut self.tables, &[action])
    }

    /// Sets a grade, and says so.
    pub(crate) fn set_grade(
        &mut self,
        student: &Student,
        assignment: &Assignment,
        change: &GradeChange,
    ) -> Result<String, OfficeError> {
        self.usual_times(student, assignment)?;
        let Assignment { name, points: worth, .. } = assignment;
        let mark = change.mark.as_deref().map(str::parse).transpose()?;
        let outcome = match mark {
            Some(Mark::Points(points)) if points > *worth && !change.is_extra_credit => {
                return Err(OfficeError::TooManyPoints(name.to_string(), *worth));
            }
            Some(Mark::Points(points)) => {
                format!("has {points} of {} for {name}", worth.in_words())
            }
            Some(Mark::Excused) => format!("is excused from {name}"),
            None => format!("has what their game earns for {name}"),
        };
        let Reason(why) = change.why.clone();
        let grade = mark.map_or("what the game earns".into(), |mark| mark.to_string());
        self.record(Some(student), format!("set the grade for {name} to {grade}: {why}"))?;
        let change =
            Override { assignment: name.clone(), mark, why, who: self.staff.who(), time: self.now };
        change.store(&student.id, &mut self.tables)?;
        Ok(format!("{} {outcome}.", student.name_and_id()))
    }

    /// Gives a student a later deadline, or with none takes back the one that was given here, and
    /// says so.
    pub(crate) fn extend(
        &mut self,
        student: &Student,
        assignment: &Assignment,
        deadline: Option<Timestamp>,
    ) -> Result<String, OfficeError> {
        let (name, who) = (&assignment.name, student.name_and_id());
        let usual = self.usual_times(student, assignment)?.deadline;
        let usual = usual.ok_or_else(|| OfficeError::NeverDue(name.to_string()))?;
        let due = |deadline| day_and_time(&assignment.due_time(deadline)).to_string();
        let Some(deadline) = deadline else {
            student.extension(name).ok_or_else(|| OfficeError::NoExtension(who.clone()))?;
            self.record(Some(student), format!("took back the extension of {name}"))?;
            let sql = "DELETE FROM extensions WHERE student = ?1 AND assignment = ?2";
            self.tables.write(sql, [(&student.id, name)])?;
            return Ok(format!("{who} has no extension of {name}, unless the settings give one."));
        };
        if deadline <= usual {
            return Err(OfficeError::NotLater(due(usual)));
        }
        self.record(Some(student), format!("extended {name} to {}", due(deadline)))?;
        let values = (&student.id, name, deadline.as_millisecond());
        self.tables.write("REPLACE INTO extensions VALUES (?1, ?2, ?3)", [values])?;
        let mut said = format!("{name} is now due {} for {who}.", due(deadline));
        if let Some(warning) =
            warnings::about_extension(assignment, student, deadline, self.tables.reader())?
        {
            said += &format!(" But {warning}.");
        } else if let Some(effect) = warnings::about_classmates(assignment, deadline) {
            said += &format!(" {effect}");
        }
        Ok(said)
    }

    /// Stores a change to the roster, or new codes.
    pub(crate) fn enrol(&mut self, enrolment: &Enrolment) -> Result<(), OfficeError> {
        let assistants = Assistant::read_all(self.tables.reader())?;
        let issued = enrolment.issued.iter().map(|(student, _)| student).collect_vec();
        for student in &issued {
            self.staff.check(Power::ResetCode, Target::Student(student))?;
            if assistants.iter().any(|it| student.id.matches(&it.id)) {
                return Err(OfficeError::IsAssistant(student.name_and_id()));
            }
        }
        let [kept, removed] =
            [&enrolment.kept, &enrolment.removed].map(|it| it.iter().collect_vec());
        let mut actions = Vec::new();
        for (students, what) in [
            (issued, "issued a new code"),
            (kept, "updated the roster"),
            (removed, "took off the roster"),
        ] {
            let action = |student, words| StaffAction::by(self.staff, student, words, self.now);
            if students.len() > MOST_NAMED {
                actions
                    .push(action(None, format!("{what}: {}", counted(students.len(), "student"))));
            } else {
                actions.extend(students.into_iter().map(|it| action(Some(it), what.into())));
            }
        }
        StaffAction::store_all(&mut self.tables, &actions)?;
        Ok(Student::store_all(&mut self.tables, enrolment.students())?)
    }

    /// Adds an assistant, or changes the one who has that id, and says so.
    pub(crate) fn add_assistant(&mut self, asked: &Assistant) -> Result<String, OfficeError> {
        self.staff.check(Power::Manage, Target::NoOne)?;
        let roster = Roster::read(self.tables.reader())?;
        let spelled = |typed: &String| {
            let members = in_section(roster.students(), Some(typed))?;
            let mut names = members.iter().flat_map(|student| student.sections.names());
            let own = names.find(|name| name.to_lowercase() == typed.trim().to_lowercase());
            Ok::<_, NotFound>(one_line(own.unwrap_or(typed)))
        };
        let sections =
            asked.sections.iter().map(spelled).process_results(|all| all.unique().collect())?;
        let assistant =
            Assistant { id: one_line(&asked.id), name: one_line(&asked.name), sections };
        let Assistant { id, name, .. } = &assistant;
        if id.is_empty()
            || id.contains(' ')
            || [id, name].iter().any(|it| it.chars().count() > LONGEST_NAME)
        {
            return Err(OfficeError::BadAssistant);
        }
        if let Some(student) = roster.student(id) {
            return Err(OfficeError::IsStudent(student.name_and_id()));
        }

        self.record(None, format!("made {id} an assistant for {}", assistant.scope()))?;
        assistant.store(&mut self.tables)?;
        Ok(format!("{} is an assistant for {}.", assistant.full_name(), assistant.scope()))
    }

    /// Removes an assistant with their links and sign-ins, and says so.
    pub(crate) fn remove_assistant(&mut self, id: &str) -> Result<String, OfficeError> {
        let assistant = self.assistant(id)?;
        self.record(None, format!("removed the assistant {}", assistant.id))?;
        SignIn::end_all(Some(&assistant), &mut self.tables)?;
        assistant.delete(&mut self.tables)?;
        Ok(format!("{} is no longer an assistant.", assistant.full_name()))
    }

    /// Ends the links and sign-ins of one assistant, or with none, of all the staff.
    pub(crate) fn sign_out(&mut self, id: Option<&str>) -> Result<String, OfficeError> {
        self.staff.check(Power::Manage, Target::NoOne)?;
        let assistant = id.map(|id| self.assistant(id)).transpose()?;
        let who = assistant.as_ref().map_or("everyone", |it| &it.id);
        self.record(None, format!("signed out {who}"))?;
        SignIn::end_all(assistant.as_ref(), &mut self.tables)?;
        Ok(format!("Signed out {who}, in every browser."))
    }

    /// The token of a new link, for an assistant or else for the instructor.
    pub(crate) fn make_link(
        &mut self,
        assistant: Option<&str>,
        days: Option<Days>,
    ) -> Result<Token, OfficeError> {
        // A browser that could make its own next link would never be signed out.
        let holder = match assistant {
            Some(id) => Staff::Assistant(self.assistant(id)?),
            None => {
                self.staff.check(Power::Administer, Target::NoOne).map(|()| self.staff.clone())?
            }
        };
        self.record(None, format!("made a link for {}", holder.who()))?;
        let token = Token::random();
        token.store_as_link(&holder, days, self.now, &mut self.tables)?;
        Ok(token)
    }

    /// An assistant whom they may manage.
    fn assistant(&self, id: &str) -> Result<Assistant, OfficeError> {
        self.staff.check(Power::Manage, Target::NoOne)?;
        Assistant::read(self.tables.reader(), id)?
            .ok_or_else(|| OfficeError::NoSuchAssistant(id.into()))
    }

    /// The times of a student's section, for an assignment that they may grade.
    fn usual_times(
        &self,
        student: &Student,
        assignment: &Assignment,
    ) -> Result<Times, OfficeError> {
        self.staff.check(Power::Grade, Target::Student(student))?;
        let not_set = || OfficeError::NotSet(assignment.name.to_string(), student.name_and_id());
        assignment.section_times(student).ok_or_else(not_set)
    }
}
