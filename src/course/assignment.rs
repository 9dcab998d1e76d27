//! An assignment, as the settings describe it.

use std::collections::BTreeMap;
use std::mem;
use std::num::NonZeroU32;

use jiff::Timestamp;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::{Roster, Series, Times};
use crate::state::{AssignmentName, Points};

/// A puzzle that is set for points. The journal keeps those last in force, in this form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub name: AssignmentName,
    /// Its title in the course system, if that is not its name.
    pub column: Option<String>,
    /// The game's name in the catalog.
    pub game: String,
    /// What a player would type after the game's name.
    pub puzzle: String,
    /// The text of the file that holds the puzzle.
    pub file: Option<String>,
    /// What a win in time earns.
    pub points: Points,
    /// Whether progress short of a win earns some of that.
    #[serde(default)]
    pub partial: bool,
    /// The percentage that a late win loses for each day begun. Without one it loses all.
    pub late_penalty: Option<Decimal>,
    /// The times of a student whose section has none of its own.
    #[serde(flatten)]
    pub times: Times,
    /// Those of the sections that do.
    #[serde(default)]
    pub sections: BTreeMap<String, Times>,
    /// The sections that it is set for. With none, it is set for everyone.
    #[serde(default)]
    pub only: Vec<String>,
    /// Other deadlines, each under a student's id or name.
    pub extensions: BTreeMap<String, Timestamp>,
    /// The IANA name of the zone that its times are shown in.
    pub time_zone: Option<String>,
    /// Whether help may be given on its puzzle while it can earn points.
    pub hints: bool,
    /// When help returns otherwise, if not at the usual time.
    pub help_from: Option<Timestamp>,
    pub versions: Versions,
    /// It is there if `puzzle` is the kind of puzzle that a series deals.
    pub series: Option<Series>,
}

/// Who gets which puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Versions {
    /// Everyone gets the puzzle itself.
    Same,
    /// This many versions are dealt round the roster.
    Shared(NonZeroU32),
    /// No two students get the same version.
    Each,
}

/// An extension that is not for exactly one student.
#[derive(Debug, thiserror::Error)]
#[error(
    "the extension of {:?} for {who:?} fits {fits} students on the roster; {}",
    assignment.as_str(),
    if *fits == 0 { "correct it, or take it out if they have left" } else { "give one student's id" }
)]
pub(crate) struct StrayExtension {
    assignment: AssignmentName,
    who: String,
    pub(super) fits: usize,
}

/// No assignment goes by a name.
#[derive(Debug, thiserror::Error)]
#[error("there is no assignment called {0:?}; {1}")]
pub(crate) struct NoSuchAssignment(String, String);

impl Assignment {
    /// The one of `all` that has this name, or else this title in the course system.
    pub(crate) fn called<'a>(
        all: impl IntoIterator<Item = &'a Self>,
        name: &str,
    ) -> Result<&'a Self, NoSuchAssignment> {
        let all: Vec<_> = all.into_iter().collect();
        let typed = AssignmentName::new(name);
        let by_title = || all.iter().find(|it| AssignmentName::new(it.title()).matches(&typed));
        all.iter().find(|it| it.name.matches(&typed)).or_else(by_title).copied().ok_or_else(|| {
            let others = match all[..] {
                [] => "--config names the file that sets them".into(),
                _ => format!("there are: {}", itertools::join(all.iter().map(|it| &it.name), ", ")),
            };
            NoSuchAssignment(name.into(), others)
        })
    }

    /// What the course system calls it.
    pub(crate) fn title(&self) -> &str {
        self.column.as_deref().unwrap_or(self.name.as_str())
    }

    /// Files each extension under its student's id, with those that the roster has. That must be done
    /// before any is looked up. Of several students with one name, the first to enrol is taken: it was
    /// theirs alone until then.
    pub(super) fn match_extensions(&mut self, roster: &Roster) -> Vec<StrayExtension> {
        let mut strays = Vec::new();
        for (who, deadline) in mem::take(&mut self.extensions) {
            let students = roster.with_id_or_name(&who);
            let id = students.first().map_or(who.as_str(), |student| student.id.as_str());
            self.extend(id, deadline);
            if students.len() != 1 {
                let assignment = self.name.clone();
                strays.push(StrayExtension { assignment, who, fits: students.len() });
            }
        }
        for student in roster.students() {
            if let Some(deadline) = student.extension(&self.name) {
                self.extend(student.id.as_str(), deadline);
            }
        }
        strays
    }

    fn extend(&mut self, student: &str, deadline: Timestamp) {
        let latest = self.extensions.entry(student.into()).or_insert(deadline);
        *latest = deadline.max(*latest);
    }
}

#[cfg(test)]
impl Assignment {
    /// A row of four pegs, for 10 points at any time.
    pub(crate) fn sample(name: &str) -> Self {
        Self {
            name: AssignmentName::new(name),
            column: None,
            game: "peg".into(),
            puzzle: "1x4".into(),
            file: None,
            points: "10".parse().unwrap(),
            partial: false,
            late_penalty: None,
            times: Times::default(),
            sections: BTreeMap::new(),
            only: Vec::new(),
            extensions: BTreeMap::new(),
            time_zone: Some("UTC".into()),
            hints: false,
            help_from: None,
            versions: Versions::Same,
            series: None,
        }
    }

    /// The same, open between two [minutes](crate::testing::minute).
    pub(crate) fn open_between(opens: i64, deadline: i64) -> Self {
        let [opens, deadline] = [opens, deadline].map(crate::testing::minute).map(Some);
        Self { times: Times { opens, deadline }, ..Self::sample("row") }
    }
}
