//! Grades that are set by hand. Each change is kept, so the journal says who changed what.

use std::fmt::{self, Display};
use std::str::FromStr;

use itertools::Itertools;
use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use serde::{Deserialize, Serialize};

use crate::records::journal::{Error, Millis, Reader, TableWriter};
use crate::state::{AssignmentName, BadPoints, Points, StudentId};
use crate::text::one_line;

/// The most characters in a reason.
const LONGEST_REASON: usize = 500;

/// What goes in a gradebook's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    /// The assignment counts neither for the student nor against them.
    Excused,
    Points(Points),
}

/// Why a grade was set by hand, on one line.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Reason(pub(super) String);

/// Text that is not a [`Reason`].
#[derive(Debug, thiserror::Error)]
#[error("a reason has from 1 to {LONGEST_REASON} characters")]
pub(crate) struct BadReason;

/// One change to one student's grade.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Override {
    pub assignment: AssignmentName,
    /// Without one, the grade goes back to what the game has earned.
    pub mark: Option<Mark>,
    /// The student is shown this.
    pub why: String,
    /// Who made the change.
    pub who: String,
    pub time: Timestamp,
}

impl Override {
    /// Every change to a student's grades, oldest first.
    pub(crate) fn read_all(reader: &Reader, student: &StudentId) -> Result<Vec<Self>, Error> {
        let sql = "SELECT assignment, mark, why, who, time FROM overrides WHERE student = ?1
                   ORDER BY number";
        let mut statement = reader.connection().prepare_cached(sql)?;
        let changes = statement.query_map([student], |row| {
            let (assignment, mark, why, who, Millis(time)) = row.try_into()?;
            Ok(Self { assignment, mark, why, who, time })
        });
        Ok(changes?.try_collect()?)
    }

    /// The latest among a student's `changes` that is for this assignment.
    pub(super) fn latest<'a>(changes: &'a [Self], assignment: &AssignmentName) -> Option<&'a Self> {
        changes.iter().rfind(|change| change.assignment.matches(assignment))
    }

    /// Puts it in force for a student.
    pub(super) fn store(&self, student: &StudentId, tables: &mut TableWriter) -> Result<(), Error> {
        let sql = "INSERT INTO overrides SELECT ?1, ifnull(max(number), 0) + 1, ?2, ?3, ?4, ?5, ?6
                   FROM overrides WHERE student = ?1";
        let Self { assignment, mark, why, who, time } = self;
        let mark = mark.map(|mark| mark.to_string());
        tables.write(sql, [(student, assignment, mark, why, who, time.as_millisecond())])
    }
}

impl TryFrom<String> for Reason {
    type Error = BadReason;

    fn try_from(text: String) -> Result<Self, BadReason> {
        let reason = one_line(&text);
        (1..=LONGEST_REASON).contains(&reason.chars().count()).ok_or(BadReason)?;
        Ok(Self(reason))
    }
}

impl Display for Mark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => points.fmt(out),
            Self::Excused => out.write_str("excused"),
        }
    }
}

impl FromStr for Mark {
    type Err = BadPoints;

    fn from_str(text: &str) -> Result<Self, BadPoints> {
        match text.trim().to_ascii_lowercase().as_str() {
            "excused" | "excuse" | "ex" => Ok(Self::Excused),
            _ => text.parse().map(Self::Points),
        }
    }
}

impl FromSql for Mark {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map_err(FromSqlError::other)
    }
}
