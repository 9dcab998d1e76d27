//! Deals an assignment's versions once, and keeps them.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::Error;
use crate::catalog;
use crate::config::{Assignment, Versions};
use crate::game::{Alone, Brief, Likeness, Objection};
use crate::journal::{Register, Student, Version};

/// After this many repeats in a row, there are taken to be no more versions.
const PATIENCE: usize = 20_000;

/// An assignment with its puzzles.
pub struct Dealt {
    /// Its terms.
    pub terms: Assignment,
    /// The puzzle itself, then its versions.
    setups: Vec<String>,
    /// The members of each family that have ever been dealt for it, unless it allows hints.
    guarded: HashMap<String, HashSet<String>>,
}

impl Dealt {
    /// Deals whatever a roster of `students` still lacks, as far as there are versions to deal.
    pub(super) fn new(
        terms: Assignment,
        students: usize,
        register: &mut Register,
    ) -> Result<Self, Error> {
        let recipe =
            Sha256::digest(serde_json::json!([terms.game, terms.puzzle, terms.file]).to_string());
        let recipe = format!("{:02x}", recipe.iter().take(16).format(""));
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
        let mut guarded = HashMap::<_, HashSet<_>>::new();
        for version in stored.iter().filter(|_| !terms.hints) {
            let likeness = catalog::find(&version.game)
                .and_then(|kind| (kind.course.likeness)(&version.setup).ok());
            if let Some(Likeness { family, member, .. }) = likeness {
                guarded.entry(family).or_default().insert(member);
            }
        }
        Ok(Self { setups: current(&stored), terms, guarded })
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

    pub(super) fn has_dealt(&self, setup: &str) -> bool {
        self.setups.iter().any(|own| own == setup)
    }

    /// Whether help with this game would be help with one of its puzzles.
    pub(super) fn guards(&self, game: &Likeness) -> bool {
        self.guarded
            .get(&game.family)
            .is_some_and(|members| game.is_made_up || members.contains(&game.member))
    }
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
