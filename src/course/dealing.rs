//! Deals an assignment's versions once, and keeps them.

use std::collections::HashSet;
use std::sync::OnceLock;

use itertools::Itertools;
use jiff::Timestamp;
use sha2::{Digest, Sha256};

use super::{Assignment, Error, Series, Student, Versions};
use crate::dialogue::HelpSubject;
use crate::records::journal::TableWriter;
use crate::rules::catalog;
use crate::rules::game::{GameKind, PuzzleSpec, Rejection, Unlimited};

/// After this many repeats in a row, there are taken to be no more versions.
const MOST_REPEATS: usize = 20_000;

/// An assignment with its puzzles.
pub(crate) struct DealtAssignment {
    pub assignment: Assignment,
    /// The puzzle itself, then its versions.
    setups: Vec<String>,
    /// Every version that has ever been dealt under its name. Students may still have any.
    versions: Vec<Version>,
    /// Their identities, once they have been needed.
    identities: OnceLock<HashSet<String>>,
    /// A student has seen a puzzle of it, though it may since have been set to open later.
    pub(super) is_begun: bool,
}

/// One puzzle that has been dealt for an assignment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Version {
    /// A digest of how the settings described the puzzle when this was dealt.
    pub recipe: String,
    /// 0 for the puzzle itself, and from 1 for those made from it.
    pub number: u32,
    /// The game's name in the catalog.
    pub game: String,
    /// The opening position.
    pub setup: String,
}

impl DealtAssignment {
    /// Deals whatever a roster of `students` still lacks, as far as there are versions to deal.
    pub(super) fn new(
        assignment: Assignment,
        students: usize,
        tables: &mut TableWriter,
    ) -> Result<Self, Error> {
        let begun = tables.reader().first_begun(&assignment.name)?;
        let recipe = recipe(&assignment, begun);
        let current = |versions: &[Version]| {
            versions
                .iter()
                .filter(|it| it.recipe == recipe)
                .map(|it| it.setup.clone())
                .collect_vec()
        };
        let mut stored = Version::read_all(tables.reader(), &assignment.name)?;
        let have = current(&stored);
        let fresh = deal(&assignment, &have, wanted(&assignment, students))
            .map_err(|cause| Error::Puzzle(assignment.name.clone(), cause))?;
        if !fresh.is_empty() {
            let fresh = (have.len() as u32..).zip(fresh).map(|(number, setup)| Version {
                recipe: recipe.clone(),
                number,
                game: assignment.game.clone(),
                setup,
            });
            Version::store_all(tables, &assignment.name, &fresh.collect_vec())?;
            stored = Version::read_all(tables.reader(), &assignment.name)?;
        }
        Ok(Self {
            assignment,
            setups: current(&stored),
            versions: stored,
            identities: OnceLock::new(),
            is_begun: begun.is_some(),
        })
    }

    /// The error to give if a roster of `students` needs more versions than there are.
    pub(super) fn shortage(&self, students: usize) -> Option<Error> {
        let wanted = wanted(&self.assignment, students);
        let found = self.setups.len() - 1;
        (found < wanted).then(|| Error::TooFewVersions {
            name: self.assignment.name.clone(),
            wanted,
            found,
        })
    }

    /// The opening position that a student is given.
    pub(crate) fn setup_for(&self, student: &Student) -> &str {
        let count = wanted(&self.assignment, usize::MAX).min(self.setups.len() - 1);
        let turn = (student.number as usize).saturating_sub(1).checked_rem(count);
        &self.setups[turn.map_or(0, |turn| turn + 1)]
    }

    /// The puzzle itself, or the board that a series' questions are on.
    pub(crate) fn board(&self) -> &str {
        &self.setups[0]
    }

    /// The kind of `game`, if help with that could be help with one of this assignment's puzzles.
    pub(super) fn kind_given_away_by(&self, game: &HelpSubject) -> Option<&'static GameKind> {
        let kind = catalog::find(&game.game)?;
        let gives_away = |puzzle: &Version| {
            puzzle.game == game.game
                && (kind.could_give_away)(&game.setup, &puzzle.setup).unwrap_or(true)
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

    /// Whether it is set on a puzzle whose solution is as good as one of `other`'s own.
    pub(super) fn has_puzzle_of(&self, other: &Self) -> bool {
        let identity = |it: &Self| catalog::identity(&it.assignment.game, it.board());
        let is_one_puzzle = |it: &Self| it.assignment.series.is_none();
        is_one_puzzle(self) && is_one_puzzle(other) && identity(self) == identity(other)
    }
}

/// A digest of how the settings describe the puzzle. An assignment that opens after it was first
/// `begun` is a new one of the same name, and so is dealt anew.
fn recipe(assignment: &Assignment, begun: Option<Timestamp>) -> String {
    let mut digest = Sha256::new();
    digest.update(
        serde_json::json!([assignment.game, assignment.puzzle, assignment.file]).to_string(),
    );
    if let Some(Series { check, count, .. }) = assignment.series {
        digest.update(serde_json::json!([check, count]).to_string());
    }
    if let Some(opens) = assignment.first_opening()
        && begun.is_some_and(|begun| begun < opens)
    {
        digest.update(opens.to_string());
    }
    format!("{:02x}", digest.finalize().iter().take(16).format(""))
}

fn wanted(assignment: &Assignment, students: usize) -> usize {
    match assignment.versions {
        Versions::Same => 0,
        Versions::Shared(count) => count.get() as usize,
        Versions::Each => students,
    }
}

/// The setups that follow those that it `has`, up to the puzzle itself and `wanted` versions.
fn deal(assignment: &Assignment, has: &[String], wanted: usize) -> Result<Vec<String>, Rejection> {
    let no_game = || Rejection::Unclear("There is no such game.".into());
    let kind = catalog::find(&assignment.game).ok_or_else(no_game)?;
    let context = Unlimited(rand::random());
    let mut setups = has.to_vec();
    if setups.is_empty() {
        let spec = PuzzleSpec { request: &assignment.puzzle, file: assignment.file.as_deref() };
        setups.push(match assignment.series {
            Some(it) => (kind.series()?.board)(spec, it.check, it.count, &context),
            None => (kind.assign)(spec, &context),
        }?);
    }
    let mut seen: HashSet<_> = setups[1..].iter().cloned().collect();
    let mut repeats = 0;
    let mut versions = (kind.versions)(&setups[0], &context)?;
    while setups.len() <= wanted
        && repeats < MOST_REPEATS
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
