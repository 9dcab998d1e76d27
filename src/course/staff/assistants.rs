//! The assistants. They are kept apart from the roster, so none of them is ever graded.

use itertools::Itertools;
use rusqlite::Params;
use serde::{Deserialize, Serialize};

use crate::course::store::json;
use crate::records::journal::{Error, Reader, TableWriter};

/// Someone who helps in the lab.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Assistant {
    /// Letter case does not matter in it.
    pub id: String,
    /// It may be empty.
    pub name: String,
    /// Those that they are limited to. With none, they have the whole class and any guests.
    pub sections: Vec<String>,
}

impl Assistant {
    /// Every assistant, by id.
    pub(crate) fn read_all(reader: &Reader) -> Result<Vec<Self>, Error> {
        read_assistants(reader, "ORDER BY id", [])
    }

    pub(super) fn read(reader: &Reader, id: &str) -> Result<Option<Self>, Error> {
        Ok(read_assistants(reader, "WHERE id = ?1", [id])?.pop())
    }

    /// Their name, or their id if they have none.
    pub(crate) fn full_name(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }

    /// Whom they may help, in a few words.
    pub(crate) fn scope(&self) -> String {
        if self.sections.is_empty() { "every section".into() } else { self.sections.join("; ") }
    }

    pub(super) fn store(&self, tables: &mut TableWriter) -> Result<(), Error> {
        let sections = serde_json::json!(self.sections).to_string();
        tables.write(
            "REPLACE INTO assistants VALUES (?1, ?2, ?3)",
            [(&self.id, &self.name, sections)],
        )
    }

    pub(super) fn delete(&self, tables: &mut TableWriter) -> Result<(), Error> {
        tables.write("DELETE FROM assistants WHERE id = ?1", [[&self.id]])
    }
}

fn read_assistants(
    reader: &Reader,
    which: &str,
    values: impl Params,
) -> Result<Vec<Assistant>, Error> {
    let sql = format!("SELECT id, name, sections FROM assistants {which}");
    let mut statement = reader.connection().prepare_cached(&sql)?;
    let assistants = statement.query_map(values, |row| {
        Ok(Assistant { id: row.get(0)?, name: row.get(1)?, sections: json(row, 2)? })
    });
    Ok(assistants?.try_collect()?)
}
