//! A student, and the names that they go by.

use jiff::Timestamp;

use super::{CodeHash, Sections};
use crate::state::{AssignmentName, SessionId, StudentId};
use crate::text::{folded, printable};

/// The most characters in a name that a player chooses, and in a given name as classmates see it.
pub(super) const LONGEST_NAME: usize = 16;

/// The most characters in an id or a name.
const LONGEST_CELL: usize = 200;

/// Why someone cannot be put on the roster.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadStudent {
    #[error("an id or a name is longer than {LONGEST_CELL} characters")]
    TooLong,
    #[error("the id {0:?} has a blank in it or ends in a comma, so it cannot be typed after login")]
    Blank(String),
    #[error(
        "a spreadsheet has rounded the id to {0}; format that column as text and export it again"
    )]
    Rounded(String),
}

/// Someone who is on the roster, or was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Student {
    /// From 1, in order of enrolment. It picks their version of an assignment.
    pub number: u32,
    pub id: StudentId,
    /// Empty if the roster has no names.
    pub name: String,
    /// The names that they had on it before.
    pub former_names: Vec<String>,
    pub sections: Sections,
    /// The sections that they have left, each after an assignment that they worked on there.
    pub former_sections: Vec<(AssignmentName, Sections)>,
    /// The deadlines that they have been granted apart from the settings, each after its assignment.
    pub extensions: Vec<(AssignmentName, Timestamp)>,
    /// The roster's identifying headings, each with its cell.
    pub columns: Vec<(String, String)>,
    /// It is `None` once they have been removed.
    pub code_hash: Option<CodeHash>,
    /// The latest session that they logged in to.
    pub session: Option<SessionId>,
    pub nickname: Nickname,
}

/// What a student has chosen for their classmates to see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Nickname {
    /// A short form of their name on the roster.
    FromRoster,
    /// No name.
    Hidden,
    /// This one.
    Chosen(String),
}

impl Student {
    /// Someone who is yet to be given a number and a code.
    pub(crate) fn new(id: StudentId, name: String) -> Self {
        Self {
            number: 0,
            id,
            name,
            former_names: Vec::new(),
            sections: Sections::default(),
            former_sections: Vec::new(),
            extensions: Vec::new(),
            columns: Vec::new(),
            code_hash: None,
            session: None,
            nickname: Nickname::FromRoster,
        }
    }

    /// The identifying columns of someone who came from no file with a header.
    pub(crate) fn plain_columns(id: &str, name: &str) -> Vec<(String, String)> {
        vec![("id".into(), id.into()), ("name".into(), name.into())]
    }

    /// Checks that they could log in.
    pub(crate) fn check(&self) -> Result<(), BadStudent> {
        let id = self.id.as_str();
        if id.chars().count().max(self.name.chars().count()) > LONGEST_CELL {
            Err(BadStudent::TooLong)
        } else if id.is_empty() || id.contains(' ') || id.ends_with(',') {
            Err(BadStudent::Blank(id.into()))
        } else if id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok() {
            Err(BadStudent::Rounded(id.into()))
        } else {
            Ok(())
        }
    }

    /// The same student, off the roster.
    pub(crate) fn removed(self) -> Self {
        Self { code_hash: None, ..self }
    }

    /// Whether they are on the roster still.
    pub(crate) fn is_enrolled(&self) -> bool {
        self.code_hash.is_some()
    }

    /// Their name, or their id if the roster has none. It is for them and their instructor.
    pub(crate) fn full_name(&self) -> &str {
        if self.name.is_empty() { self.id.as_str() } else { &self.name }
    }

    /// `Ada Byron (00123)`, which tells them from anyone of the same name.
    pub(crate) fn name_and_id(&self) -> String {
        printable(&match self.name.as_str() {
            "" => self.id.to_string(),
            name => format!("{name} ({})", self.id),
        })
    }

    /// Their name, and then each that they had before.
    pub(crate) fn every_name(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.former_names).map(String::as_str)
    }

    /// Their sections, and then any that they have worked on this assignment in.
    pub(super) fn sections_for(&self, name: &AssignmentName) -> impl Iterator<Item = &Sections> {
        let former = self.former_sections.iter().filter(|(begun, _)| begun.matches(name));
        [&self.sections].into_iter().chain(former.map(|(_, sections)| sections))
    }

    /// The deadline that they have been granted for an assignment, apart from the settings.
    pub(crate) fn extension(&self, name: &AssignmentName) -> Option<Timestamp> {
        self.extensions.iter().find(|(own, _)| own.matches(name)).map(|&(_, deadline)| deadline)
    }

    /// The name that their classmates see, unless they have hidden it or the roster has none.
    pub(crate) fn short_name(&self) -> Option<String> {
        match &self.nickname {
            Nickname::FromRoster => self.abbreviated(),
            Nickname::Hidden => None,
            Nickname::Chosen(name) => Some(name.clone()),
        }
    }

    /// Each way to write who they are, and each word of their name, folded.
    pub(super) fn spellings(&self) -> Vec<String> {
        let words = self.name.split([' ', ',']);
        let backwards: String = words.clone().rev().collect();
        let short = self.abbreviated();
        let whole = [self.id.as_str(), &self.name, &backwards].into_iter().chain(short.as_deref());
        whole.chain(words).map(folded).collect()
    }

    /// `Ada B.`, from `Ada King Byron` or `Byron, Ada`. An id or an email address is no name.
    fn abbreviated(&self) -> Option<String> {
        if self.name.contains('@') || self.id.matches(&self.name) {
            return None;
        }
        let (given, family) = match self.name.split_once(',') {
            Some((family, given)) if !given.trim().is_empty() => (given, family),
            _ => self.name.rsplit_once(' ').unwrap_or((&self.name, "")),
        };
        let given: String = given.split_whitespace().next()?.chars().take(LONGEST_NAME).collect();
        Some(match family.chars().find(|c| c.is_alphabetic()) {
            Some(initial) => format!("{given} {initial}."),
            None => given,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_name_is_a_given_name_and_an_initial_and_never_an_id_or_an_address() {
        for (name, short) in [
            ("Ada King Byron", Some("Ada B.")),
            ("Núñez García, José Luis", Some("José N.")),
            ("Sukarno", Some("Sukarno")),
            ("ada@example.edu", None),
            ("S17", None),
            ("", None),
        ] {
            let student = Student::new(StudentId::new("s17"), name.into());
            assert_eq!(student.short_name().as_deref(), short);
        }
    }
}
