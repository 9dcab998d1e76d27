//! How staff get onto the dashboard. A link works once and soon expires, and opening it signs in one
//! browser. The journal keeps only hashes, so a backup opens nothing.

use std::fmt::{self, Debug};
use std::num::NonZeroU8;

use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};
use rusqlite::OptionalExtension;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Assistant, Staff};
use crate::records::journal::{Error, Millis, Reader, TableWriter};

pub(crate) const LINK_LIFE: SignedDuration = SignedDuration::from_mins(15);

/// How long a browser stays signed in, unless its link gave a number of days.
const USUAL_STAY: SignedDuration = SignedDuration::from_hours(12);

/// How long a browser is to stay signed in. The most is longer than any term.
pub(crate) type Days = NonZeroU8;

/// A secret of 128 random bits, or what has been sent as one.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Token(pub String);

/// A browser that has opened a link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SignIn {
    pub staff: Staff,
    pub expires: Timestamp,
    /// It is there if the cookie is to outlast the browser's closing.
    pub days: Option<Days>,
    cookie_hash: String,
    key_hash: String,
}

impl Token {
    pub(crate) fn random() -> Self {
        Self(format!("{:032x}", rand::random::<u128>()))
    }

    fn hash(&self) -> String {
        format!("{:02x}", Sha256::digest(&self.0).iter().format(""))
    }

    /// Makes it a link for `staff`, and forgets all that has expired.
    pub(super) fn store_as_link(
        &self,
        staff: &Staff,
        days: Option<Days>,
        now: Timestamp,
        tables: &mut TableWriter,
    ) -> Result<(), Error> {
        let (holder, is_assistant) = holder(staff);
        tables.transact(|journal| {
            journal.execute("DELETE FROM passes WHERE expires <= ?1", [now.as_millisecond()])?;
            let expires = (now + LINK_LIFE).as_millisecond();
            let values = (self.hash(), holder, is_assistant, days, expires);
            journal
                .execute("INSERT INTO passes VALUES (?1, NULL, ?2, ?3, ?4, ?5)", values)
                .map(drop)
        })
    }

    /// Whether it is a link that can still be opened.
    pub(crate) fn is_link(&self, reader: &Reader, now: Timestamp) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM passes WHERE token = ?1 AND key IS NULL AND expires > ?2";
        Ok(reader.connection().prepare_cached(sql)?.exists((self.hash(), now.as_millisecond()))?)
    }
}

impl SignIn {
    /// Spends a link on the browser that is to be given this cookie and this key. One statement does
    /// it, so two browsers cannot both succeed.
    pub(crate) fn begin(
        link: &Token,
        [cookie, key]: [&Token; 2],
        now: Timestamp,
        tables: &mut TableWriter,
    ) -> Result<Option<Self>, Error> {
        let sql = "UPDATE passes SET token = ?2, key = ?3, expires = ?4 + ifnull(days * ?5, ?6)
                   WHERE token = ?1 AND key IS NULL AND expires > ?4";
        let [day, usual] =
            [SignedDuration::from_hours(24), USUAL_STAY].map(|it| it.as_secs() * 1000);
        tables.write(
            sql,
            [(link.hash(), cookie.hash(), key.hash(), now.as_millisecond(), day, usual)],
        )?;
        Self::read(cookie, tables.reader(), now)
    }

    /// The one that has this cookie, unless it is over.
    pub(crate) fn read(
        cookie: &Token,
        reader: &Reader,
        now: Timestamp,
    ) -> Result<Option<Self>, Error> {
        Self::read_by_hash(cookie.hash(), reader, now)
    }

    /// The same sign-in as it stands now, unless it is over.
    pub(crate) fn reread(&self, reader: &Reader, now: Timestamp) -> Result<Option<Self>, Error> {
        Self::read_by_hash(self.cookie_hash.clone(), reader, now)
    }

    /// A browser sends a cookie to every port of its host, where a student may have a server of
    /// their own. So nothing about the class is shown without this key, which only the page has.
    pub(crate) fn has_key(&self, key: &Token) -> bool {
        key.hash() == self.key_hash
    }

    pub(crate) fn end(&self, tables: &mut TableWriter) -> Result<(), Error> {
        tables.write("DELETE FROM passes WHERE token = ?1", [[&self.cookie_hash]])
    }

    /// Ends the links and sign-ins of one assistant, or with none, of everyone.
    pub(super) fn end_all(
        assistant: Option<&Assistant>,
        tables: &mut TableWriter,
    ) -> Result<(), Error> {
        let sql = "DELETE FROM passes WHERE ?1 IS NULL OR is_assistant AND holder = ?1";
        tables.write(sql, [[assistant.map(|it| &it.id)]])
    }

    fn read_by_hash(
        cookie_hash: String,
        reader: &Reader,
        now: Timestamp,
    ) -> Result<Option<Self>, Error> {
        let sql = "SELECT key, holder, is_assistant, days, expires FROM passes
                   WHERE token = ?1 AND key NOT NULL AND expires > ?2";
        let values = (&cookie_hash, now.as_millisecond());
        let row = reader.connection().query_one(sql, values, |row| row.try_into()).optional()?;
        let Some::<(_, String, _, _, _)>((key_hash, holder, is_assistant, days, Millis(expires))) =
            row
        else {
            return Ok(None);
        };
        let staff = if is_assistant {
            Assistant::read(reader, &holder)?.map(Staff::Assistant)
        } else {
            Some(Staff::Instructor(holder))
        };
        Ok(staff.map(|staff| Self { staff, expires, days, cookie_hash, key_hash }))
    }
}

fn holder(staff: &Staff) -> (&str, bool) {
    match staff {
        Staff::Shell(account) | Staff::Instructor(account) => (account, false),
        Staff::Assistant(assistant) => (&assistant.id, true),
    }
}

impl Debug for Token {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Token")
    }
}
