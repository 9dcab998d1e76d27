//! An `[[assignment]]` table, and how it is read.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use toml::Value;

use super::{BadPeriod, Error, Moment, read_text};
use crate::course::{Assignment, Versions};
use crate::rules::catalog::{self, GAMES};
use crate::state::AssignmentName;

/// The longest name, so that it fits a board's status line.
const LONGEST_NAME: usize = 32;

/// The most versions that can be asked for by number.
const MOST_VERSIONS: u32 = 100_000;

/// An assignment as the file has it. A time is text, or one of TOML's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AssignmentTable {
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
pub(crate) enum BadAssignment {
    #[error("a name has 1 to {LONGEST_NAME} letters, digits, blanks, dots, dashes and underscores")]
    Name,
    #[error("another assignment has the same name")]
    Twice,
    #[error("game must be {}", itertools::join(GAMES.iter().map(|kind| kind.name()), " or "))]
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
        let is_taken =
            earlier.iter().any(|other| other.name.matches(&AssignmentName::new(&self.name)));
        let assignment =
            if is_taken { Err(BadAssignment::Twice) } else { self.to_assignment(zone) };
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
            name: AssignmentName::new(&self.name),
            game: kind.ok_or(BadAssignment::Game)?.name().into(),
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
        check(&assignment)?;
        Ok(assignment)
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

fn check(assignment: &Assignment) -> Result<(), BadAssignment> {
    let name = assignment.name.as_str();
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || " .-_".contains(c));
    let mut deadlines = assignment.deadline.iter().chain(assignment.extensions.values());
    if !is_plain || !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        Err(BadAssignment::Name)
    } else if !(0.0..f64::INFINITY).contains(&assignment.points) {
        Err(BadAssignment::Points)
    } else if assignment.deadline.is_none() && !assignment.extensions.is_empty() {
        Err(BadAssignment::NeverDue)
    } else if deadlines.any(|&deadline| Some(deadline) <= assignment.opens) {
        Err(BadAssignment::Backwards)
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
                config.read_assignments().unwrap()[0].deadline.unwrap().to_string(),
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
