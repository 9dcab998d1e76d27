//! An `[[assignment]]` table, and how it is read.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use toml::Value;

use super::series::{self, BadSeries};
use super::{BadPeriod, Error, Moment, read_text};
use crate::course::{Assignment, Sections, Times, Versions};
use crate::rules::catalog::{self, GAMES};
use crate::rules::game::Check;
use crate::state::{AssignmentName, BadPoints};

/// The longest name, so that it fits a board's status line.
const LONGEST_NAME: usize = 32;

/// The most versions that can be asked for by number.
const MOST_VERSIONS: u32 = 100_000;

/// An assignment as the file has it. A time is text, or one of TOML's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AssignmentTable {
    name: String,
    column: Option<String>,
    game: String,
    #[serde(default)]
    puzzle: String,
    pub(super) file: Option<PathBuf>,
    points: f64,
    #[serde(default)]
    partial: bool,
    late_penalty: Option<Value>,
    opens: Option<Value>,
    due: Option<Value>,
    #[serde(default)]
    sections: BTreeMap<String, SectionTable>,
    only: Option<Value>,
    #[serde(default)]
    extensions: BTreeMap<String, Value>,
    time_zone: Option<String>,
    #[serde(default)]
    hints: bool,
    help_from: Option<Value>,
    versions: Option<Value>,
    check: Option<String>,
    count: Option<i64>,
    seconds: Option<i64>,
    attempts: Option<i64>,
}

/// A section's own times. One that is left out is the assignment's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SectionTable {
    opens: Option<Value>,
    due: Option<Value>,
}

/// What is wrong with an assignment's table.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadAssignment {
    #[error("a name has 1 to {LONGEST_NAME} letters, digits, blanks, dots, dashes and underscores")]
    Name,
    #[error("another assignment has the same name")]
    Twice,
    #[error("game must be {}", itertools::join(GAMES.iter().map(|kind| kind.name()), " or "))]
    Game,
    #[error(transparent)]
    Points(#[from] BadPoints),
    #[error(
        "late_penalty is the percentage lost each day: 0, or from 1 to 100, such as 10 for 10%"
    )]
    Penalty,
    #[error("only lists one section or more, as in  only = [\"Lab A\"]")]
    Only,
    #[error("its column is empty, or is that of another assignment for the same students")]
    Column,
    #[error("for the section {0:?} it is due before it opens; give that section both times")]
    SectionBackwards(String),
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
    Series(#[from] BadSeries),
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
        let assignment = self.to_assignment(zone).and_then(|assignment| {
            earlier.iter().try_for_each(|other| check_beside(&assignment, other))?;
            Ok(assignment)
        });
        assignment.map_err(|cause| Error::Assignment(self.name.clone(), cause))
    }

    fn to_assignment(&self, zone: Option<&str>) -> Result<Assignment, BadAssignment> {
        let zone_name = self.time_zone.as_deref().or(zone);
        let zone = zone_name.map(zone_named).transpose()?;
        let moment = |time: &Value| {
            let text =
                time.as_datetime().map(ToString::to_string).or(time.as_str().map(String::from));
            let text = text.unwrap_or_else(|| time.to_string());
            Moment::read(&text, zone.as_ref()).map_err(|cause| BadAssignment::Time(text, cause))
        };
        let start = |time| moment(time).map(|moment| moment.period.start);
        let deadline = |due| moment(due).map(|moment| moment.deadline(zone.as_ref()));
        let due = self.due.as_ref().map(deadline).transpose()?;
        let opens = self.opens.as_ref().map(start).transpose()?;
        // Help from the due day, or from the due time, does not cut that short.
        let help_from = |time| {
            let (start, end) = (start(time)?, deadline(time)?);
            Ok::<_, BadAssignment>(due.filter(|due| (start..=end).contains(due)).unwrap_or(start))
        };
        let extensions =
            self.extensions.iter().map(|(who, due)| Ok((who.trim().into(), deadline(due)?)));
        let mut sections = BTreeMap::new();
        for (name, own) in &self.sections {
            let opens = own.opens.as_ref().map(start).transpose()?.or(opens);
            let deadline = own.due.as_ref().map(deadline).transpose()?.or(due);
            sections.insert(name.clone(), Times { opens, deadline });
        }
        let read_file =
            |path: &Path| read_text(path).map_err(|cause| BadAssignment::File(cause.into()));
        let kind = catalog::named(self.game.trim());
        let series =
            series::read(self.check.as_deref(), [self.count, self.seconds, self.attempts])?;
        // Every attempt at a series has its own puzzles already.
        let versions = self.versions.as_ref().filter(|_| series.is_none()).map(versions);
        let assignment = Assignment {
            name: AssignmentName::new(&self.name),
            column: self.column.as_deref().map(|title| title.trim().into()),
            game: kind.ok_or(BadAssignment::Game)?.name().into(),
            puzzle: self.puzzle.trim().into(),
            file: self.file.as_deref().map(read_file).transpose()?,
            points: self.points.try_into()?,
            partial: self.partial,
            late_penalty: self.late_penalty.as_ref().map(percentage).transpose()?,
            times: Times { opens, deadline: due },
            sections,
            only: self.only.as_ref().map(section_names).transpose()?.unwrap_or_default(),
            extensions: extensions.collect::<Result<_, BadAssignment>>()?,
            time_zone: zone_name.map(String::from),
            // No solver's findings could give a rules check away, so none are withheld for it.
            hints: self.hints || series.is_some_and(|series| series.check == Check::Rules),
            help_from: self.help_from.as_ref().map(help_from).transpose()?,
            versions: versions.unwrap_or(Some(Versions::Same)).ok_or(BadAssignment::Versions)?,
            series,
        };
        check(&assignment)?;
        Ok(assignment)
    }
}

/// A number below 1 is refused, because 0.1 may be meant as 10%.
fn percentage(value: &Value) -> Result<Decimal, BadAssignment> {
    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
    let number = text.trim_end_matches('%').trim().parse::<Decimal>().ok();
    let is_allowed =
        |it: &Decimal| it.is_zero() || (Decimal::ONE..=Decimal::ONE_HUNDRED).contains(it);
    number.filter(is_allowed).map(|it| it.normalize()).ok_or(BadAssignment::Penalty)
}

/// A list of names, or just one. A section may go by a number.
fn section_names(value: &Value) -> Result<Vec<String>, BadAssignment> {
    let names = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter();
    let name =
        |it: &Value| it.as_str().map(String::from).or(it.as_integer().map(|it| it.to_string()));
    names
        .map(name)
        .collect::<Option<Vec<_>>>()
        .filter(|it| !it.is_empty())
        .ok_or(BadAssignment::Only)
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

fn check(assignment: &Assignment) -> Result<(), BadAssignment> {
    let name = assignment.name.as_str();
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || " .-_".contains(c));
    let Assignment { times, sections, extensions, .. } = assignment;
    let is_ever_due = sections.values().chain([times]).any(|it| it.deadline.is_some());
    let is_backwards = |it: &Times| it.deadline.is_some() && it.deadline <= it.opens;
    if !is_plain || !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        Err(BadAssignment::Name)
    } else if assignment.title().is_empty() {
        Err(BadAssignment::Column)
    } else if !is_ever_due && !extensions.is_empty() {
        Err(BadAssignment::NeverDue)
    } else if is_backwards(times)
        || extensions.values().any(|&deadline| Some(deadline) <= assignment.first_opening())
    {
        Err(BadAssignment::Backwards)
    } else if let Some((name, _)) = sections.iter().find(|(_, times)| is_backwards(times)) {
        Err(BadAssignment::SectionBackwards(name.clone()))
    } else {
        Ok(())
    }
}

/// Two assignments may share a column if they are set for different sections.
fn check_beside(own: &Assignment, other: &Assignment) -> Result<(), BadAssignment> {
    let is_for_both = |name: &String| other.only.iter().any(|it| Sections::new(it).has(name));
    let is_for_same =
        own.only.is_empty() || other.only.is_empty() || own.only.iter().any(is_for_both);
    if own.name.matches(&other.name) {
        Err(BadAssignment::Twice)
    } else if is_for_same && own.title().eq_ignore_ascii_case(other.title()) {
        Err(BadAssignment::Column)
    } else {
        Ok(())
    }
}

pub(super) fn zone_named(name: &str) -> Result<TimeZone, BadAssignment> {
    TimeZone::get(name).map_err(|_| BadAssignment::Zone(name.into()))
}

#[cfg(test)]
mod tests {
    use crate::config::Config;

    const ROW: &str = "[[assignment]]\nname = 'row'\ngame = 'peg'\npoints = 10\n";

    #[test]
    fn a_due_time_is_read_however_it_is_written() {
        for (due, deadline) in [
            ("2027-02-01", "2027-02-02T05:00:00Z"),
            ("'1 Feb 2027 11:59 pm'", "2027-02-02T05:00:00Z"),
            ("2027-07-01T17:00:00", "2027-07-01T21:00:01Z"),
            ("2027-07-01 17:00:00+02:00", "2027-07-01T15:00:01Z"),
            ("'2027-07-01 17:00'\ntime_zone = 'asia/tokyo'", "2027-07-01T08:00:01Z"),
            ("'2027-07-01 23:59'\ntime_zone = 'Asia/Kathmandu'", "2027-07-01T18:15:00Z"),
            ("2027-07-01T23:59:00+05:45", "2027-07-01T18:15:00Z"),
            ("'2027-07-01 17:14'\ntime_zone = 'Asia/Kathmandu'", "2027-07-01T11:29:01Z"),
            ("'2027-02-01 09:00-05:00'", "2027-02-01T14:00:01Z"),
            ("'2027-02-01 17:00-08:00'", "2027-02-02T01:00:01Z"),
            ("2027-02-01T09:00:00-11:00", "2027-02-01T20:00:01Z"),
            ("'2027-11-07 01:30-04:00'", "2027-11-07T05:30:01Z"),
        ] {
            let config: Config =
                toml::from_str(&format!("time_zone = 'America/New_York'\n{ROW}due = {due}"))
                    .unwrap();
            assert_eq!(
                config.read_assignments().unwrap()[0].times.deadline.unwrap().to_string(),
                deadline
            );
        }
    }

    #[test]
    fn help_from_a_day_is_from_its_start_unless_that_is_the_due_day() {
        for (day, time) in
            [("2027-02-03", "2027-02-03T00:00:00Z"), ("2027-02-01", "2027-02-01T17:00:01Z")]
        {
            let settings =
                format!("time_zone = 'UTC'\n{ROW}due = '2027-02-01 17:00'\nhelp_from = {day}");
            let terms = toml::from_str::<Config>(&settings).unwrap().read_assignments().unwrap();
            assert_eq!(terms[0].help_from.unwrap().to_string(), time);
        }
    }
}
