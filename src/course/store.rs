//! The course's own tables in the journal: the students, and the puzzles that have been dealt.

use itertools::Itertools;
use jiff::Timestamp;
use rusqlite::types::Type;
use rusqlite::{Connection, Params, Row, ToSql, params};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::dealing::Version;
use super::{CodeHash, Nickname, Sections, Student};
use crate::records::journal::{Error, Reader, TableWriter};
use crate::state::{AssignmentName, StudentId};

/// An extension's time, as its table has it.
#[derive(Deserialize)]
struct Deadline(#[serde(with = "jiff::fmt::serde::timestamp::millisecond::required")] Timestamp);

impl Student {
    /// Everyone who has ever been on the roster, in order of enrolment.
    pub(crate) fn read_all(reader: &Reader) -> Result<Vec<Self>, Error> {
        read_students(reader, "ORDER BY number", [])
    }

    /// The student with this id in any letter case, unless they have been removed.
    pub(crate) fn read(reader: &Reader, id: &StudentId) -> Result<Option<Self>, Error> {
        Ok(Self::read_any(reader, id)?.filter(Self::is_enrolled))
    }

    /// The same, even if they have been removed.
    pub(crate) fn read_any(reader: &Reader, id: &StudentId) -> Result<Option<Self>, Error> {
        Ok(read_students(reader, "WHERE id = ?1", [id])?.pop())
    }

    /// Adds students, or rewrites those whose ids are known. A name or a section that one of those
    /// loses is kept as a former one.
    pub(crate) fn store_all<'a>(
        tables: &mut TableWriter,
        students: impl IntoIterator<Item = &'a Self>,
    ) -> Result<(), Error> {
        tables.transact(|journal| students.into_iter().try_for_each(|it| it.store(journal)))
    }

    fn store(&self, journal: &Connection) -> rusqlite::Result<()> {
        let run = |sql, values: &[&dyn ToSql]| journal.prepare_cached(sql)?.execute(values);
        let Self { id, name, .. } = self;
        let sections = self.sections.as_str();
        run(
            "INSERT OR IGNORE INTO former_names
             SELECT id, name FROM students WHERE id = ?1 AND name NOT IN (?2, '')",
            params![id, name],
        )?;
        // A section counts only if the game has gone on since the move before, so a move that is
        // made by mistake and taken back leaves nothing.
        run(
            "WITH games(assignment, last_event) AS (
                 SELECT assignment, ifnull(work.last_event, iif(recorder IS NULL, sessions.last_event))
                 FROM work JOIN sessions ON id = session WHERE student = ?1
                 UNION ALL SELECT assignment, 0 FROM overrides WHERE student = ?1
                     AND assignment NOT IN (SELECT assignment FROM work WHERE student = ?1)
             )
             REPLACE INTO former_sections SELECT student, assignment, names, last_event
             FROM sections JOIN games WHERE student = ?1 AND names NOT IN (?2, '') AND NOT EXISTS (
                 SELECT 1 FROM former_sections AS former WHERE former.student = ?1
                     AND former.assignment = games.assignment AND former.last_event = games.last_event
             )",
            params![id, sections],
        )?;
        run("REPLACE INTO sections VALUES (?1, ?2)", params![id, sections])?;
        let columns = serde_json::json!(self.columns).to_string();
        run(
            "INSERT INTO students (id, name, columns, code_hash) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET name = ?2, columns = ?3, code_hash = ?4",
            params![id, name, columns, self.code_hash.as_ref().map(CodeHash::as_str)],
        )
        .map(drop)
    }

    fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let nickname = match (row.get(6)?, row.get(7)?) {
            (false, _) => Nickname::FromRoster,
            (true, None) => Nickname::Hidden,
            (true, Some(name)) => Nickname::Chosen(name),
        };
        let extensions: Vec<(_, Deadline)> = json(row, 11)?;
        Ok(Self {
            number: row.get(0)?,
            id: row.get(1)?,
            name: row.get(2)?,
            columns: json(row, 3)?,
            code_hash: row.get::<_, Option<String>>(4)?.map(CodeHash),
            session: row.get(5)?,
            nickname,
            sections: Sections::new(row.get_ref(8)?.as_str()?),
            former_sections: json(row, 9)?,
            former_names: json(row, 10)?,
            extensions: extensions.into_iter().map(|(name, Deadline(time))| (name, time)).collect(),
        })
    }
}

pub(super) fn json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(|cause| {
        rusqlite::Error::FromSqlConversionFailure(column, Type::Text, cause.into())
    })
}

fn read_students(reader: &Reader, which: &str, values: impl Params) -> Result<Vec<Student>, Error> {
    let own = "WHERE student = id COLLATE BINARY";
    let sql = format!(
        "SELECT number, id, students.name, columns, code_hash, session, student NOT NULL, nicknames.name,
             ifnull((SELECT names FROM sections {own}), ''),
             (SELECT json_group_array(json_array(assignment, names)) FROM former_sections {own}),
             (SELECT json_group_array(name) FROM former_names {own}),
             (SELECT json_group_array(json_array(assignment, deadline)) FROM extensions {own})
         FROM students LEFT JOIN nicknames ON student = id COLLATE BINARY {which}"
    );
    let mut statement = reader.connection().prepare_cached(&sql)?;
    Ok(statement.query_map(values, Student::from_row)?.try_collect()?)
}

impl Version {
    /// Every version that has been dealt for an assignment, by recipe and then by number.
    pub(super) fn read_all(reader: &Reader, name: &AssignmentName) -> Result<Vec<Self>, Error> {
        let sql =
            "SELECT recipe, number, game, setup FROM versions WHERE assignment = ?1 ORDER BY 1, 2";
        let mut statement = reader.connection().prepare_cached(sql)?;
        let versions = statement.query_map([name], |row| {
            let (recipe, number, game, setup) = row.try_into()?;
            Ok(Self { recipe, number, game, setup })
        });
        Ok(versions?.try_collect()?)
    }

    /// Stores versions of an assignment. One whose number has been dealt meanwhile is dropped.
    pub(super) fn store_all(
        tables: &mut TableWriter,
        name: &AssignmentName,
        versions: &[Self],
    ) -> Result<(), Error> {
        let rows = versions.iter().map(|it| (name, &it.recipe, it.number, &it.game, &it.setup));
        tables.write("INSERT OR IGNORE INTO versions VALUES (?1, ?2, ?3, ?4, ?5)", rows)
    }
}
