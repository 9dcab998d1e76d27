//! The names that players are seen by.

use itertools::Itertools;

use super::Directory;
use super::code::may_hold_code;
use crate::journal::{Nickname, Student};
use crate::lines::folded;

const LONGEST: usize = 16;

/// No name may have one of these in it, or be one of the titles.
const OFFICES: &[&str] = &[
    "instructor",
    "teacher",
    "professor",
    "lecturer",
    "tutor",
    "admin",
    "staff",
    "gridhall",
    "guest",
    "student",
];
const TITLES: &[&str] = &["ta", "prof", "root", "server", "system"];

/// Why a player may not take a name. It never repeats the name, which may be a mistyped secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadName {
    /// It is not shaped like a name.
    #[error("A name is one word: a letter, then up to {} more letters and digits.", LONGEST - 1)]
    Form,
    /// It might be a code.
    #[error("That looks like a code, and others would see it. Type login or resume to use a code.")]
    Secret,
    /// A guest's is shaped like a student's.
    #[error("A guest's name is one plain word, such as Zebra or yak7.")]
    LikeAStudents,
    /// It is someone else's.
    #[error("That name is not free. Choose another.")]
    Taken,
}

impl Student {
    /// The name that their classmates see, unless they have hidden it or the roster has none.
    pub fn short_name(&self) -> Option<String> {
        match &self.nickname {
            Nickname::FromRoster => self.abbreviated(),
            Nickname::Hidden => None,
            Nickname::Chosen(name) => Some(name.clone()),
        }
    }

    /// Each way to write who they are, and each word of their name, folded.
    pub(super) fn spellings(&self) -> Vec<String> {
        let words = self.name.split([' ', ',']);
        let (backwards, short): (String, _) = (words.clone().rev().collect(), self.abbreviated());
        let whole = [&self.id, &self.name, &backwards].into_iter().chain(&short);
        whole.map(String::as_str).chain(words).map(folded).collect()
    }

    /// `Ada B.`, from `Ada King Byron` or `Byron, Ada`. An id or an email address is no name.
    fn abbreviated(&self) -> Option<String> {
        if self.name.contains('@') || self.name.eq_ignore_ascii_case(&self.id) {
            return None;
        }
        let (given, family) = match self.name.split_once(',') {
            Some((family, given)) if !given.trim().is_empty() => (given, family),
            _ => self.name.rsplit_once(' ').unwrap_or((&self.name, "")),
        };
        let given: String = given.split_whitespace().next()?.chars().take(LONGEST).collect();
        Some(match family.chars().find(|c| c.is_alphabetic()) {
            Some(initial) => format!("{given} {initial}."),
            None => given,
        })
    }
}

impl Directory {
    /// Checks that a guest, or the student `asker`, could not pass for anyone else with this name.
    ///
    /// A guest's is not looked up, or the answer would say who is on the roster. It is kept from
    /// looking like two names, and is always shown as a guest's.
    pub fn check_name(&self, name: &str, asker: Option<&Student>) -> Result<(), BadName> {
        let plain = folded(name);
        // Only Latin letters, so that no name can be made of another alphabet's look-alikes.
        let is_word = plain.starts_with(|c: char| c.is_ascii_alphabetic())
            && plain.is_ascii()
            && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
            && name.chars().count() <= LONGEST;
        let is_anothers = |asker: &Student| {
            self.spelled(&plain).next().is_some() && !asker.spellings().contains(&plain)
        };
        let is_two_words = name.contains(['-', '_'])
            || name
                .chars()
                .tuple_windows()
                .any(|(one, next)| one.is_lowercase() && next.is_uppercase());
        if may_hold_code(name) {
            Err(BadName::Secret)
        } else if !is_word {
            Err(BadName::Form)
        } else if OFFICES.iter().any(|office| plain.contains(office))
            || TITLES.contains(&&*plain)
            || asker.is_some_and(is_anothers)
        {
            Err(BadName::Taken)
        } else if asker.is_none() && is_two_words && !self.students().is_empty() {
            Err(BadName::LikeAStudents)
        } else {
            Ok(())
        }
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
            let student = Student { id: "s17".into(), name: name.into(), ..Student::default() };
            assert_eq!(student.short_name().as_deref(), short);
        }
    }
}
