//! Which names a player may choose.

use itertools::Itertools;

use super::code::may_hold_code;
use super::student::LONGEST_NAME;
use super::{Roster, Student};
use crate::text::folded;

/// No name may have one of these in it.
const RESERVED_PARTS: &[&str] = &[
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

/// No name may be one of these.
const RESERVED_NAMES: &[&str] = &["ta", "prof", "root", "server", "system"];

/// Why a player may not take a name. It never repeats the name, which may be a mistyped secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadName {
    /// It is not shaped like a name.
    #[error("A name is one word: a letter, then up to {} more letters and digits.", LONGEST_NAME - 1)]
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

impl Roster {
    /// Checks that a guest, or the student `asker`, could not pass for anyone else with this name.
    ///
    /// A guest's is not looked up, or the answer would say who is on the roster. It is kept from
    /// looking like two names, and is always shown as a guest's.
    pub(crate) fn check_name(&self, name: &str, asker: Option<&Student>) -> Result<(), BadName> {
        let plain = folded(name);
        // Only Latin letters, so that no name can be made of another alphabet's look-alikes.
        let is_word = plain.starts_with(|c: char| c.is_ascii_alphabetic())
            && plain.is_ascii()
            && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
            && name.chars().count() <= LONGEST_NAME;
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
        } else if RESERVED_PARTS.iter().any(|part| plain.contains(part))
            || RESERVED_NAMES.contains(&&*plain)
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
