//! When assignments were begun, and when they were given away by help that had returned to them.
//!
//! Only what happened since an assignment `opens` concerns it. What came before was a former
//! assignment of the same name.

use itertools::Itertools;
use jiff::Timestamp;
use rusqlite::params;

use super::columns::Millis;
use super::{Error, Reader};
use crate::state::{AssignmentName, StudentId};

impl Reader {
    /// When an assignment was first given away to this student, or to anyone who asked.
    pub(crate) fn disclosed(
        &self,
        assignment: &AssignmentName,
        opens: Option<Timestamp>,
        student: &StudentId,
    ) -> Result<Option<Timestamp>, Error> {
        let sql = "SELECT min(first) FROM disclosures
                   WHERE assignment = ?1 AND student IN ('', ?3) AND last >= ?2";
        self.one_time(sql, params![assignment, millis(opens), student])
    }

    /// When it was first given away to each student, or with `None` to anyone who asked.
    pub(crate) fn disclosures(
        &self,
        assignment: &AssignmentName,
        opens: Option<Timestamp>,
    ) -> Result<Vec<(Option<StudentId>, Timestamp)>, Error> {
        let sql = "SELECT nullif(student, ''), min(first) FROM disclosures
                   WHERE assignment = ?1 AND last >= ?2 GROUP BY student";
        let mut statement = self.connection.prepare_cached(sql)?;
        let rows = statement.query_map(params![assignment, millis(opens)], |row| row.try_into())?;
        Ok(rows.map_ok(|(student, Millis(time))| (student, time)).try_collect()?)
    }

    /// When a game was first begun under an assignment's name.
    pub(crate) fn first_begun(
        &self,
        assignment: &AssignmentName,
    ) -> Result<Option<Timestamp>, Error> {
        self.one_time("SELECT min(time) FROM begun WHERE assignment = ?1", [assignment])
    }

    fn one_time(
        &self,
        sql: &str,
        values: impl rusqlite::Params,
    ) -> Result<Option<Timestamp>, Error> {
        let time: Option<Millis> =
            self.connection.prepare_cached(sql)?.query_one(values, |row| row.get(0))?;
        Ok(time.map(|Millis(time)| time))
    }
}

/// An opening time, as it is stored.
pub(super) fn millis(opens: Option<Timestamp>) -> i64 {
    opens.map_or(0, Timestamp::as_millisecond)
}
