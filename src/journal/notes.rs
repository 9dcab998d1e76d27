//! The indexes that are kept in the same commit as the events that they point to.

use rusqlite::{Connection, Result, params};

use super::Score;
use crate::event::{EventId, SessionId};

/// Something to note about a session, along with some of its events.
#[derive(Clone, Debug)]
pub enum Note {
    /// A student takes it as theirs.
    Login {
        /// Their id.
        student: String,
        /// Their latest session so far. If another has come since, the commit is refused.
        after: Option<SessionId>,
    },
    /// It takes over from a guest's session. The commit is refused if another already has, or
    /// if a student has logged in there.
    Handover(SessionId),
    /// Its record draws on an earlier session's.
    Resumed(SessionId),
    /// The student's game for an assignment is put aside, or taken in hand.
    Work {
        /// Their id.
        student: String,
        /// Its name.
        assignment: String,
        /// Which of the two.
        is_in_hand: bool,
    },
    /// A win that may rank.
    Score(Score),
}

impl Note {
    /// Whether what it takes over is still there to be taken. This is what keeps two processes
    /// from both going on with one game.
    pub(super) fn is_current(&self, transaction: &Connection) -> Result<bool> {
        match self {
            Self::Login { student, after } => transaction
                .prepare_cached(
                    "SELECT 1 FROM students WHERE id = ?1 AND session IS ?2 AND code_hash NOT NULL",
                )?
                .exists(params![student, after.map(|session| session.0)]),
            Self::Handover(earlier) => Ok(!transaction
                .prepare_cached("SELECT 1 FROM handovers WHERE session = ?1 UNION ALL SELECT 1 FROM logins WHERE session = ?1")?
                .exists([earlier.0])?),
            Self::Resumed(_) | Self::Work { .. } | Self::Score(_) => Ok(true),
        }
    }

    /// `previous` is the session's last event before those that this goes with.
    pub(super) fn store(
        &self,
        transaction: &Connection,
        SessionId(session): SessionId,
        previous: Option<EventId>,
    ) -> Result<()> {
        let run = |sql, values: &[&dyn rusqlite::ToSql]| {
            transaction.prepare_cached(sql)?.execute(values).map(drop)
        };
        match self {
            Self::Login { student, .. } => {
                run("UPDATE students SET session = ?1 WHERE id = ?2", params![session, student])?;
                run("REPLACE INTO logins VALUES (?1, ?2)", params![session, student])
            }
            Self::Handover(earlier) => {
                run("INSERT INTO handovers VALUES (?1, ?2)", params![earlier.0, session])
            }
            Self::Resumed(earlier) => {
                run("REPLACE INTO resumptions VALUES (?1, ?2)", params![session, earlier.0])
            }
            Self::Work { student, assignment, is_in_hand } => run(
                "REPLACE INTO work VALUES (?1, ?2, ?3, ?4)",
                params![student, assignment, session, previous.filter(|_| !is_in_hand)],
            ),
            Self::Score(score) => score.store(transaction, session),
        }
    }
}
