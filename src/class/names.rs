//! Which names a guest may take.

use super::code::may_hold_code;
use crate::journal::Student;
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

/// Why a guest may not take a name. It never repeats the name, which may be a mistyped secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadName {
    /// It is not shaped like a name.
    #[error("A name is one word: a letter, then up to {} more letters and digits.", LONGEST - 1)]
    Form,
    /// It might be a code.
    #[error("That looks like a code, and others would see it. Type login or resume to use a code.")]
    Secret,
    /// It is someone else's. Students' ids get the same answer, so that it does not give them away.
    #[error("That name is not free. Choose another.")]
    Taken,
}

pub(super) fn check<'a>(
    name: &str,
    mut roster: impl Iterator<Item = &'a Student>,
) -> Result<(), BadName> {
    let plain = folded(name);
    // Only Latin letters, so that no name can be made of another alphabet's look-alikes.
    let is_word = plain.starts_with(|c: char| c.is_ascii_alphabetic())
        && plain.is_ascii()
        && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        && name.chars().count() <= LONGEST;
    let is_theirs = |student: &Student| {
        let backwards: String = student.name.split([' ', ',']).rev().collect();
        [&student.id, &student.name, &backwards].iter().any(|theirs| folded(theirs) == plain)
    };
    if may_hold_code(name) {
        Err(BadName::Secret)
    } else if !is_word {
        Err(BadName::Form)
    } else if OFFICES.iter().any(|office| plain.contains(office))
        || TITLES.contains(&&*plain)
        || roster.any(is_theirs)
    {
        Err(BadName::Taken)
    } else {
        Ok(())
    }
}
