//! The record of what staff have done.

use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::Staff;
use crate::course::Student;
use crate::records::journal::{Error, Millis, Reader, TableWriter};
use crate::state::StudentId;

/// How long one row stands for someone's looking at one thing.
const ONE_LOOK: SignedDuration = SignedDuration::from_hours(1);

/// How many of the latest rows are searched for such a row.
const RECENT: i64 = 1_000;

/// One thing that someone did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StaffAction {
    pub time: Timestamp,
    pub who: String,
    /// Whom it was about. The words never name them, so erasing a student takes only their rows.
    pub student: Option<StudentId>,
    pub action: String,
}

impl StaffAction {
    pub(crate) fn by(
        staff: &Staff,
        student: Option<&Student>,
        action: String,
        time: Timestamp,
    ) -> Self {
        Self { time, who: staff.who(), student: student.map(|it| it.id.clone()), action }
    }

    /// The latest `most`, of all or about one student, with the latest first.
    pub(crate) fn read_latest(
        reader: &Reader,
        student: Option<&StudentId>,
        most: u32,
    ) -> Result<Vec<Self>, Error> {
        let sql = "SELECT time, who, student, action FROM staff_log
                   WHERE ?1 IS NULL OR student = ?1 ORDER BY number DESC LIMIT ?2";
        let mut statement = reader.connection().prepare_cached(sql)?;
        let actions = statement.query_map((student, most), |row| {
            let (Millis(time), who, student, action) = row.try_into()?;
            Ok(Self { time, who, student, action })
        });
        Ok(actions?.try_collect()?)
    }

    /// Whether the same has just been recorded. A page asks again for a game at each of its moves.
    pub(crate) fn is_repeat(&self, reader: &Reader) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM staff_log WHERE number > (SELECT max(number) FROM staff_log) - ?1
                   AND time > ?2 AND who = ?3 AND student IS ?4 AND action = ?5";
        let since = (self.time - ONE_LOOK).as_millisecond();
        let values = (RECENT, since, &self.who, &self.student, &self.action);
        Ok(reader.connection().prepare_cached(sql)?.exists(values)?)
    }

    pub(crate) fn store_all(tables: &mut TableWriter, actions: &[Self]) -> Result<(), Error> {
        let rows =
            actions.iter().map(|it| (it.time.as_millisecond(), &it.who, &it.student, &it.action));
        tables.write("INSERT INTO staff_log VALUES (NULL, ?1, ?2, ?3, ?4)", rows)
    }
}
