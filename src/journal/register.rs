//! What a class keeps beside its sessions: the roster, and the versions that have been dealt.

use itertools::Itertools;
use rusqlite::types::Type;
use rusqlite::{Connection, OptionalExtension, Params, params};

use super::transaction::transact;
use super::{DataFolder, Error, Reader, open};
use crate::event::SessionId;

/// Someone who is on the roster, or was.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Student {
    /// From 1, in order of enrolment. It picks their version of an assignment.
    pub number: u32,
    /// What they log in with. Letter case does not matter.
    pub id: String,
    /// Empty if the roster has no names.
    pub name: String,
    /// The roster's identifying headings, each with its cell.
    pub columns: Vec<(String, String)>,
    /// Their login code's hash, or `None` once they have been removed.
    pub code_hash: Option<String>,
    /// The latest session that they logged in to.
    pub session: Option<SessionId>,
    /// What they have chosen for their classmates to see.
    pub nickname: Nickname,
}

/// What a student has chosen for their classmates to see.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Nickname {
    /// A short form of their name on the roster.
    #[default]
    FromRoster,
    /// No name.
    Hidden,
    /// This one.
    Chosen(String),
}

impl Student {
    /// Whether they are on the roster still.
    pub fn is_enrolled(&self) -> bool {
        self.code_hash.is_some()
    }

    /// Their name, or their id if the roster has none. It is for them and their instructor.
    pub fn full_name(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }
}

/// One dealt puzzle of an assignment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    /// Stands for how the settings described the puzzle when this was dealt.
    pub recipe: String,
    /// 0 for the puzzle itself, and from 1 for those made from it.
    pub number: u32,
    /// The game's name.
    pub game: String,
    /// The opening position.
    pub setup: String,
}

/// A way to change a journal's class, beside any number of recorders.
#[derive(Debug)]
pub struct Register(Reader);

impl Register {
    /// Opens or creates the journal in `folder`.
    pub fn open(folder: &DataFolder) -> Result<Self, Error> {
        let (connection, _setup) = open::to_write(folder)?;
        Ok(Self(Reader { connection, folder: folder.clone() }))
    }

    /// What is there now.
    pub fn reader(&self) -> &Reader {
        &self.0
    }

    /// Adds students, or rewrites the name, columns and code of those whose ids are known.
    pub fn enrol<'a>(
        &mut self,
        students: impl IntoIterator<Item = &'a Student>,
    ) -> Result<(), Error> {
        let sql = "INSERT INTO students (id, name, columns, code_hash) VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT DO UPDATE SET name = ?2, columns = ?3, code_hash = ?4";
        let row = |it: &'a Student| {
            (&it.id, &it.name, serde_json::json!(it.columns).to_string(), &it.code_hash)
        };
        self.write(sql, students.into_iter().map(row))
    }

    /// Stores versions of an assignment. One whose number has been dealt meanwhile is dropped.
    pub fn add_versions(&mut self, assignment: &str, versions: &[Version]) -> Result<(), Error> {
        let rows =
            versions.iter().map(|it| (assignment, &it.recipe, it.number, &it.game, &it.setup));
        self.write("INSERT OR IGNORE INTO versions VALUES (?1, ?2, ?3, ?4, ?5)", rows)
    }

    /// Stores a fact, in place of any of that name.
    pub fn set_fact(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.write("REPLACE INTO facts VALUES (?1, ?2)", [(name, value)])
    }

    /// Stores a fact unless there is one of that name, and gives the one that stands.
    pub fn fact_or(&mut self, name: &str, value: &str) -> Result<String, Error> {
        self.write("INSERT OR IGNORE INTO facts VALUES (?1, ?2)", [(name, value)])?;
        Ok(self.0.fact(name)?.unwrap_or_else(|| value.into()))
    }

    fn write(&mut self, sql: &str, rows: impl IntoIterator<Item: Params>) -> Result<(), Error> {
        Ok(transact(&mut self.0.connection, |transaction| {
            let mut statement = transaction.prepare_cached(sql)?;
            rows.into_iter().try_for_each(|row| statement.execute(row).map(drop))
        })?)
    }
}

impl Reader {
    /// Everyone who has ever been on the roster, in order of enrolment.
    pub fn students(&self) -> Result<Vec<Student>, Error> {
        Ok(students(&self.connection, "ORDER BY number", [])?)
    }

    /// The student with this id, unless they have been removed.
    pub fn student(&self, id: &str) -> Result<Option<Student>, Error> {
        Ok(students(&self.connection, "WHERE id = ?1 AND code_hash NOT NULL", [id])?.pop())
    }

    /// Every version that has been dealt for an assignment, by recipe and then by number.
    pub fn versions(&self, assignment: &str) -> Result<Vec<Version>, Error> {
        let sql =
            "SELECT recipe, number, game, setup FROM versions WHERE assignment = ?1 ORDER BY 1, 2";
        let mut statement = self.connection.prepare_cached(sql)?;
        let versions = statement.query_map([assignment], |row| {
            let (recipe, number, game, setup) = row.try_into()?;
            Ok(Version { recipe, number, game, setup })
        });
        Ok(versions?.try_collect()?)
    }

    /// The fact of this name.
    pub fn fact(&self, name: &str) -> Result<Option<String>, Error> {
        let sql = "SELECT value FROM facts WHERE name = ?1";
        Ok(self.connection.query_one(sql, params![name], |row| row.get(0)).optional()?)
    }
}

fn students(
    connection: &Connection,
    which: &str,
    values: impl Params,
) -> rusqlite::Result<Vec<Student>> {
    let sql = format!(
        "SELECT number, id, students.name, columns, code_hash, session, student NOT NULL, nicknames.name
         FROM students LEFT JOIN nicknames ON student = id COLLATE BINARY {which}"
    );
    (connection.prepare_cached(&sql)?)
        .query_map(values, |row| {
            let columns = serde_json::from_str(row.get_ref(3)?.as_str()?).map_err(|cause| {
                rusqlite::Error::FromSqlConversionFailure(3, Type::Text, cause.into())
            })?;
            let nickname = match (row.get(6)?, row.get(7)?) {
                (false, _) => Nickname::FromRoster,
                (true, None) => Nickname::Hidden,
                (true, Some(name)) => Nickname::Chosen(name),
            };
            Ok(Student {
                number: row.get(0)?,
                id: row.get(1)?,
                name: row.get(2)?,
                columns,
                code_hash: row.get(4)?,
                session: row.get::<_, Option<i64>>(5)?.map(SessionId),
                nickname,
            })
        })?
        .collect()
}
