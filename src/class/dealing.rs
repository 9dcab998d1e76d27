//! Deals an assignment's versions once, and keeps them.

use std::collections::HashSet;
use std::sync::OnceLock;

use itertools::Itertools;
use jiff::Timestamp;
use sha2::{Digest, Sha256};

use super::Error;
use crate::catalog;
use crate::config::{Assignment, Versions};
use crate::dialogue::Subject;
use crate::game::{Alone, Brief, Kind, Objection};
use crate::journal::{Register, Student, Version};

/// After this many repeats in a row, there are taken to be no more versions.
const PATIENCE: usize = 20_000;

/// An assignment with its puzzles.
pub struct Dealt {
    /// Its terms.
    pub terms: Assignment,
    /// The puzzle itself, then its versions.
    setups: Vec<String>,
    /// Every version that has ever been dealt under its name. Students may still have any.
    versions: Vec<Version>,
    /// Their identities, once they have been needed.
    identities: OnceLock<HashSet<String>>,
    /// A student has seen a puzzle of it, though it may since have been set to open later.
    pub(super) is_begun: bool,
    /// When its help returns. Each move asks, so it is worked out only once.
    pub(super) help_returns: Option<Timestamp>,
}

impl Dealt {
    /// Deals whatever a roster of `students` still lacks, as far as there are versions to deal.
    pub(super) fn new(
        terms: Assignment,
        students: usize,
        register: &mut Register,
    ) -> Result<Self, Error> {
        let begun = register.reader().first_begun(&terms.name)?;
        let recipe = recipe(&terms, begun);
        let current = |versions: &[Version]| {
            versions
                .iter()
                .filter(|it| it.recipe == recipe)
                .map(|it| it.setup.clone())
                .collect_vec()
        };
        let mut stored = register.reader().versions(&terms.name)?;
        let have = current(&stored);
        let fresh = deal(&terms, &have, wanted(&terms, students))
            .map_err(|cause| Error::Puzzle(terms.name.clone(), cause))?;
        if !fresh.is_empty() {
            let fresh = (have.len() as u32..).zip(fresh).map(|(number, setup)| Version {
                recipe: recipe.clone(),
                number,
                game: terms.game.clone(),
                setup,
            });
            register.add_versions(&terms.name, &fresh.collect_vec())?;
            stored = register.reader().versions(&terms.name)?;
        }
        let (setups, help_returns) = (current(&stored), terms.help_returns());
        let (identities, is_begun) = (OnceLock::new(), begun.is_some());
        Ok(Self { terms, setups, versions: stored, identities, is_begun, help_returns })
    }

    /// The error to give if a roster of `students` needs more versions than there are.
    pub(super) fn shortage(&self, students: usize) -> Option<Error> {
        let (wanted, found) = (wanted(&self.terms, students), self.setups.len() - 1);
        (found < wanted).then(|| Error::TooFewVersions {
            name: self.terms.name.clone(),
            wanted,
            found,
        })
    }

    /// The opening position that a student is given.
    pub fn setup_for(&self, student: &Student) -> &str {
        let count = wanted(&self.terms, usize::MAX).min(self.setups.len() - 1);
        let turn = (student.number as usize).saturating_sub(1).checked_rem(count);
        &self.setups[turn.map_or(0, |turn| turn + 1)]
    }

    /// The kind of `game`, if help with that could be help with one of this assignment's puzzles.
    pub(super) fn kind_given_away_by(&self, game: &Subject) -> Option<&'static Kind> {
        let kind = catalog::find(&game.game)?;
        let gives_away = |puzzle: &Version| {
            puzzle.game == game.game
                && (kind.course.could_give_away)(&game.setup, &puzzle.setup).unwrap_or(true)
        };
        self.versions.iter().filter(|it| it.number == 0).any(gives_away).then_some(kind)
    }

    /// Whether a puzzle of this identity has been dealt for it.
    pub(super) fn has_dealt(&self, puzzle: &str) -> bool {
        let identify = |version: &Version| catalog::identity(&version.game, &version.setup);
        self.identities
            .get_or_init(|| self.versions.iter().filter_map(identify).collect())
            .contains(puzzle)
    }

    /// Whether it is set on the very puzzle that `other` is.
    pub(super) fn has_puzzle_of(&self, other: &Self) -> bool {
        (&self.terms.game, &self.setups[0]) == (&other.terms.game, &other.setups[0])
    }
}

/// Stands for how the settings describe the puzzle. An assignment that opens after it was first
/// `begun` is a new one of the same name, and so is dealt anew.
fn recipe(terms: &Assignment, begun: Option<Timestamp>) -> String {
    let mut digest = Sha256::new();
    digest.update(serde_json::json!([terms.game, terms.puzzle, terms.file]).to_string());
    if let Some(opens) = terms.opens.filter(|&opens| begun.is_some_and(|begun| begun < opens)) {
        digest.update(opens.to_string());
    }
    format!("{:02x}", digest.finalize().iter().take(16).format(""))
}

fn wanted(terms: &Assignment, students: usize) -> usize {
    match terms.versions {
        Versions::Same => 0,
        Versions::Shared(count) => count.get() as usize,
        Versions::Each => students,
    }
}

/// The setups that follow those that it `has`, up to the puzzle itself and `wanted` versions.
fn deal(terms: &Assignment, has: &[String], wanted: usize) -> Result<Vec<String>, Objection> {
    let no_game = || Objection::Unclear("There is no such game.".into());
    let (course, effort) =
        (&catalog::find(&terms.game).ok_or_else(no_game)?.course, Alone(rand::random()));
    let mut setups = has.to_vec();
    if setups.is_empty() {
        setups.push((course.assign)(
            Brief { request: &terms.puzzle, file: terms.file.as_deref() },
            &effort,
        )?);
    }
    let (mut seen, mut repeats): (HashSet<_>, _) = (setups[1..].iter().cloned().collect(), 0);
    let mut versions = (course.versions)(&setups[0], &effort)?;
    while setups.len() <= wanted
        && repeats < PATIENCE
        && let Some(version) = versions.next()
    {
        repeats += 1;
        if seen.insert(version.clone()) {
            setups.push(version);
            repeats = 0;
        }
    }
    Ok(setups.split_off(has.len()))
}
