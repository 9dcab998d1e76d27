//! An `[[assignment]]` table, and the terms that it sets.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use toml::Value;
use unicode_normalization::UnicodeNormalization;

use super::{BadPeriod, Error, Moment, read_text};
use crate::catalog::{self, GAMES};

/// The longest name, so that it fits a board's status line.
const LONGEST_NAME: usize = 32;

/// The most versions that can be asked for by number.
const MOST_VERSIONS: u32 = 100_000;

/// A puzzle that is set for points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    /// What students type after `assignment`. Their work is filed under it.
    pub name: String,
    /// The game's name in the catalog.
    pub game: String,
    /// What a player would type after the game's name.
    pub puzzle: String,
    /// The text of the file that holds the puzzle.
    pub file: Option<String>,
    /// What a win in time earns.
    pub points: f64,
    /// Its first instant.
    pub opens: Option<Timestamp>,
    /// The first instant that is late.
    pub deadline: Option<Timestamp>,
    /// Other deadlines, each under a student's id or name.
    pub extensions: BTreeMap<String, Timestamp>,
    /// The IANA name of the zone that its times are shown in.
    pub time_zone: Option<String>,
    /// Whether help may be given on its puzzle while it can earn points.
    pub hints: bool,
    /// When help returns otherwise, if not at the usual time.
    #[serde(default)]
    pub help_from: Option<Timestamp>,
    /// Who gets which puzzle.
    pub versions: Versions,
}

/// Who gets which puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Versions {
    /// Everyone gets the puzzle itself.
    Same,
    /// This many versions are dealt round the roster.
    Shared(NonZeroU32),
    /// No two students get the same version.
    Each,
}

/// An assignment as the file has it. A time is text, or one of TOML's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AssignmentTable {
    name: String,
    game: String,
    #[serde(default)]
    puzzle: String,
    pub(super) file: Option<PathBuf>,
    points: f64,
    opens: Option<Value>,
    due: Option<Value>,
    #[serde(default)]
    extensions: BTreeMap<String, Value>,
    time_zone: Option<String>,
    #[serde(default)]
    hints: bool,
    help_from: Option<Value>,
    versions: Option<Value>,
}

/// What is wrong with an assignment's table.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum BadAssignment {
    #[error("a name has 1 to {LONGEST_NAME} letters, digits, blanks, dots, dashes and underscores")]
    Name,
    #[error("another assignment has the same name")]
    Twice,
    #[error("game must be {}", itertools::join(GAMES.iter().map(|kind| kind.guide.topic.name), " or "))]
    Game,
    #[error("points cannot be negative")]
    Points,
    #[error("there is no time zone {0:?}; give a name such as \"Europe/Paris\" or \"UTC\"")]
    Zone(String),
    #[error("cannot read the time {0:?}")]
    Time(String, #[source] BadPeriod),
    #[error("it is due before it opens")]
    Backwards,
    #[error("it has extensions, but no due time")]
    NeverDue,
    #[error("versions must be \"each\", or a number from 1 to {MOST_VERSIONS}")]
    Versions,
    #[error(transparent)]
    File(Box<Error>),
}

impl AssignmentTable {
    /// `zone` is the file's own, for a table that names none.
    pub(super) fn read(
        &self,
        zone: Option<&str>,
        earlier: &[Assignment],
    ) -> Result<Assignment, Error> {
        let is_taken = earlier.iter().any(|other| other.is_named(&self.name));
        let assignment = if is_taken { Err(BadAssignment::Twice) } else { self.terms(zone) };
        assignment.map_err(|cause| Error::Assignment(self.name.clone(), cause))
    }

    fn terms(&self, zone: Option<&str>) -> Result<Assignment, BadAssignment> {
        let zone_name = self.time_zone.as_deref().or(zone);
        let zone =
            zone_name.map(|name| TimeZone::get(name).map_err(|_| BadAssignment::Zone(name.into())));
        let zone = zone.transpose()?;
        let moment = |time: &Value| {
            let text =
                time.as_datetime().map(ToString::to_string).or(time.as_str().map(String::from));
            let text = text.unwrap_or_else(|| time.to_string());
            Moment::read(&text, zone.as_ref()).map_err(|cause| BadAssignment::Time(text, cause))
        };
        let start = |time| moment(time).map(|moment| moment.period.start);
        let deadline = |due| moment(due).map(|moment| moment.deadline(zone.as_ref()));
        let due = self.due.as_ref().map(deadline).transpose()?;
        // Help from the due day, or from the due time, does not cut that short.
        let help_from = |time| {
            let (start, end) = (start(time)?, deadline(time)?);
            Ok::<_, BadAssignment>(due.filter(|due| (start..=end).contains(due)).unwrap_or(start))
        };
        let extensions =
            self.extensions.iter().map(|(who, due)| Ok((who.trim().into(), deadline(due)?)));
        let read_file =
            |path: &Path| read_text(path).map_err(|cause| BadAssignment::File(cause.into()));
        let kind = catalog::named(self.game.trim());
        let assignment = Assignment {
            name: self.name.trim().nfc().collect(),
            game: kind.ok_or(BadAssignment::Game)?.guide.topic.name.into(),
            puzzle: self.puzzle.trim().into(),
            file: self.file.as_deref().map(read_file).transpose()?,
            points: self.points,
            opens: self.opens.as_ref().map(start).transpose()?,
            deadline: due,
            extensions: extensions.collect::<Result<_, BadAssignment>>()?,
            time_zone: zone_name.map(String::from),
            hints: self.hints,
            help_from: self.help_from.as_ref().map(help_from).transpose()?,
            versions: self
                .versions
                .as_ref()
                .map_or(Some(Versions::Same), versions)
                .ok_or(BadAssignment::Versions)?,
        };
        assignment.fault().map_or(Ok(assignment), Err)
    }
}

fn versions(value: &Value) -> Option<Versions> {
    match value {
        Value::String(word) if word.eq_ignore_ascii_case("each") => Some(Versions::Each),
        Value::Integer(1) => Some(Versions::Same),
        _ => {
            let count =
                u32::try_from(value.as_integer()?).ok().filter(|&count| count <= MOST_VERSIONS);
            NonZeroU32::new(count?).map(Versions::Shared)
        }
    }
}

impl Assignment {
    /// Whether `name` is its name, in any letter case.
    pub fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(&name.trim().nfc().to_string())
    }

    fn fault(&self) -> Option<BadAssignment> {
        let is_plain = self.name.chars().all(|c| c.is_alphanumeric() || " .-_".contains(c));
        let mut deadlines = self.deadline.iter().chain(self.extensions.values());
        if !is_plain || !(1..=LONGEST_NAME).contains(&self.name.chars().count()) {
            Some(BadAssignment::Name)
        } else if !(0.0..f64::INFINITY).contains(&self.points) {
            Some(BadAssignment::Points)
        } else if self.deadline.is_none() && !self.extensions.is_empty() {
            Some(BadAssignment::NeverDue)
        } else {
            deadlines
                .any(|&deadline| Some(deadline) <= self.opens)
                .then_some(BadAssignment::Backwards)
        }
    }
}
