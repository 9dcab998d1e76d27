//! The course's own tables in the journal: the students, and the puzzles that have been dealt.

use itertools::Itertools;
use rusqlite::types::Type;
use rusqlite::{Params, Row};

use super::dealing::Version;
use super::{CodeHash, Nickname, Student};
use crate::records::journal::{Error, Reader, TableWriter};
use crate::state::{AssignmentName, StudentId};

impl Student {
    /// Everyone who has ever been on the roster, in order of enrolment.
    pub(crate) fn read_all(reader: &Reader) -> Result<Vec<Self>, Error> {
        read_students(reader, "ORDER BY number", [])
    }

    /// The student with this id in any letter case, unless they have been removed.
    pub(crate) fn read(reader: &Reader, id: &StudentId) -> Result<Option<Self>, Error> {
        Ok(read_students(reader, "WHERE id = ?1 AND code_hash NOT NULL", [id])?.pop())
    }

    /// Adds students, or rewrites the name, columns and code of those whose ids are known.
    pub(crate) fn store_all<'a>(
        tables: &mut TableWriter,
        students: impl IntoIterator<Item = &'a Self>,
    ) -> Result<(), Error> {
        let sql = "INSERT INTO students (id, name, columns, code_hash) VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT DO UPDATE SET name = ?2, columns = ?3, code_hash = ?4";
        let rows = students.into_iter().map(|student| {
            let columns = serde_json::json!(student.columns).to_string();
            (&student.id, &student.name, columns, student.code_hash.as_ref().map(CodeHash::as_str))
        });
        tables.write(sql, rows)
    }

    fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let columns = serde_json::from_str(row.get_ref(3)?.as_str()?).map_err(|cause| {
            rusqlite::Error::FromSqlConversionFailure(3, Type::Text, cause.into())
        })?;
        let nickname = match (row.get(6)?, row.get(7)?) {
            (false, _) => Nickname::FromRoster,
            (true, None) => Nickname::Hidden,
            (true, Some(name)) => Nickname::Chosen(name),
        };
        Ok(Self {
            number: row.get(0)?,
            id: row.get(1)?,
            name: row.get(2)?,
            columns,
            code_hash: row.get::<_, Option<String>>(4)?.map(CodeHash),
            session: row.get(5)?,
            nickname,
        })
    }
}

fn read_students(reader: &Reader, which: &str, values: impl Params) -> Result<Vec<Student>, Error> {
    let sql = format!(
        "SELECT number, id, students.name, columns, code_hash, session, student NOT NULL, nicknames.name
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
