//! How gridhall's own types are stored in SQLite's columns.

use jiff::Timestamp;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Error, Result, ToSql};

use crate::state::{AssignmentName, Event, SessionId, StudentId};

/// A time, stored as milliseconds since 1970.
pub(crate) struct Millis(pub Timestamp);

impl FromSql for Millis {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Timestamp::from_millisecond(value.as_i64()?).map(Self).map_err(FromSqlError::other)
    }
}

impl FromSql for Event {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map_err(FromSqlError::other)
    }
}

impl ToSql for Event {
    fn to_sql(&self, column: Assign<'_>) -> Result<()> {
        let json = serde_json::to_string(self);
        json.map_err(|error| Error::ToSqlConversionFailure(error.into()))?.into_sql(column)
    }
}

impl FromSql for SessionId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
}

impl ToSql for SessionId {
    fn to_sql(&self, column: Assign<'_>) -> Result<()> {
        self.0.to_sql(column)
    }
}

impl FromSql for StudentId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str().map(Self::new)
    }
}

impl ToSql for StudentId {
    fn to_sql(&self, column: Assign<'_>) -> Result<()> {
        self.as_str().to_sql(column)
    }
}

impl FromSql for AssignmentName {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str().map(Self::new)
    }
}

impl ToSql for AssignmentName {
    fn to_sql(&self, column: Assign<'_>) -> Result<()> {
        self.as_str().to_sql(column)
    }
}
