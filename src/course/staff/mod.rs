//! The instructor and the assistants, and what each may do. That is decided in [`Staff::check`]
//! alone.

mod assistants;
mod log;
mod office;
mod passes;

use serde::{Deserialize, Serialize};

pub(crate) use assistants::Assistant;
pub(crate) use log::StaffAction;
pub(crate) use office::{GradeChange, Office, OfficeError};
pub(crate) use passes::{Days, LINK_LIFE, SignIn, Token};

use super::{Roster, Student, one_called};

/// Someone who acts as staff.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Staff {
    /// The instructor, with a command from this account on the server's machine.
    Shell(String),
    /// The instructor on the dashboard, by a link that this account asked for.
    Instructor(String),
    Assistant(Assistant),
}

/// The kinds of thing that staff do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Power {
    /// To see boards, games and grades.
    Watch,
    /// To write to players, and to lower their hands.
    Message,
    ResetCode,
    /// To set grades, to grant extensions, and to take the upload file.
    Grade,
    /// To run races, to end sessions, and to manage the assistants.
    Manage,
    /// To change the roster, and to tell the server to read it or its settings again.
    Administer,
}

/// Whom something is done to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target<'a> {
    /// No one in particular.
    NoOne,
    Student(&'a Student),
    Guest,
}

/// Why staff may not do something.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub(crate) enum Forbidden {
    #[error("only the instructor can do that")]
    NotInstructor,
    #[error("that is done only with a command, on the server's machine")]
    NotAtShell,
    /// It does not say whether there is such a player in another section.
    #[error("there is no such player in your sections")]
    OtherSection,
}

impl Staff {
    /// Checks that they may use a power on a target.
    pub(crate) fn check(&self, power: Power, target: Target<'_>) -> Result<(), Forbidden> {
        match (self, power) {
            (Self::Shell(_), _) => Ok(()),
            (_, Power::Administer) => Err(Forbidden::NotAtShell),
            (Self::Instructor(_), _) => Ok(()),
            (Self::Assistant(_), Power::Grade | Power::Manage) => Err(Forbidden::NotInstructor),
            (Self::Assistant(Assistant { sections, .. }), _) => {
                let is_theirs = match target {
                    Target::NoOne => true,
                    Target::Student(student) => sections.iter().any(|it| student.sections.has(it)),
                    Target::Guest => false,
                };
                (is_theirs || sections.is_empty()).ok_or(Forbidden::OtherSection)
            }
        }
    }

    /// Whether [`Self::check`] passes.
    pub(crate) fn may(&self, power: Power, target: Target<'_>) -> bool {
        self.check(power, target).is_ok()
    }

    /// Those of some students whom they may watch.
    pub(crate) fn students<'a>(&self, all: &'a [Student]) -> impl Iterator<Item = &'a Student> {
        all.iter().filter(|it| self.may(Power::Watch, Target::Student(it)))
    }

    /// The student with this id or name, on whom they may use a power. An assistant must give an id,
    /// since an error about a name could tell of another section's students.
    pub(crate) fn student<'a>(
        &self,
        power: Power,
        roster: &'a Roster,
        who: &str,
    ) -> Result<&'a Student, OfficeError> {
        self.check(power, Target::NoOne)?;
        let student = match self {
            Self::Assistant(_) => roster.student(who).ok_or(Forbidden::OtherSection)?,
            Self::Shell(_) | Self::Instructor(_) => one_called(roster.students(), who)?,
        };
        self.check(power, Target::Student(student))?;
        Ok(student)
    }

    /// Who they are, as the records say it.
    pub(crate) fn who(&self) -> String {
        match self {
            Self::Shell(account) | Self::Instructor(account) => account.clone(),
            Self::Assistant(assistant) => format!("assistant {}", assistant.id),
        }
    }

    /// Whose students they may help, in a few words.
    pub(crate) fn scope(&self) -> String {
        match self {
            Self::Shell(_) | Self::Instructor(_) => "everyone".into(),
            Self::Assistant(assistant) => assistant.scope(),
        }
    }

    /// Who they are, as a player is told it.
    pub(crate) fn title(&self) -> String {
        match self {
            Self::Shell(_) | Self::Instructor(_) => "the instructor".into(),
            Self::Assistant(assistant) => format!("{}, an assistant", assistant.full_name()),
        }
    }
}

impl<'a> From<Option<&'a Student>> for Target<'a> {
    fn from(student: Option<&'a Student>) -> Self {
        student.map_or(Self::Guest, Self::Student)
    }
}
