//! The indexes that are kept in the same commit as the events that they point to.

use jiff::Timestamp;
use rusqlite::{Connection, Result, params};

use super::{Bookmark, Nickname, Win, credit};
use crate::event::{EventId, SessionId};
use crate::lines::folded;

/// Something to note about a session, along with some of its events.
#[derive(Clone, Debug)]
pub enum Note {
    /// A student takes it as theirs.
    Login {
        /// Their id.
        student: String,
        /// The hash of the code that they gave. If it has been reset since, the commit is refused.
        code_hash: Option<String>,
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
    /// The student begins an assignment afresh, and this game for it becomes a former one.
    FormerWork {
        /// Their id.
        student: String,
        /// Its name.
        assignment: String,
        /// The game.
        game: Bookmark,
    },
    /// An assignment is given away, by help that has returned to it. One that no student has begun
    /// cannot be, since none has seen its puzzle.
    Disclosure {
        /// Its name.
        assignment: String,
        /// When it opened.
        opens: Option<Timestamp>,
        /// The id of the student whose own game it is. Without one, it could be anyone's.
        student: Option<String>,
    },
    /// It has had help with this puzzle.
    Helped(String),
    /// A win that may rank.
    Win(Win),
    /// A student chooses what classmates see. The commit is refused if another has that name.
    Nickname {
        /// Their id.
        student: String,
        /// Their choice.
        nickname: Nickname,
    },
}

impl Note {
    /// Whether what it takes over is still there to be taken. This is what keeps two processes
    /// from both going on with one game.
    pub(super) fn is_current(&self, transaction: &Connection) -> Result<bool> {
        match self {
            Self::Login { student, code_hash, after } => transaction
                .prepare_cached(
                    "SELECT 1 FROM students WHERE id = ?1 AND session IS ?2 AND code_hash = ?3",
                )?
                .exists(params![student, after.map(|session| session.0), code_hash]),
            Self::Handover(earlier) => Ok(!transaction
                .prepare_cached("SELECT 1 FROM handovers WHERE session = ?1 UNION ALL SELECT 1 FROM logins WHERE session = ?1")?
                .exists([earlier.0])?),
            Self::Nickname { student, nickname: Nickname::Chosen(name) } => Ok(!transaction
                .prepare_cached("SELECT 1 FROM nicknames WHERE folded = ?2 AND student != ?1")?
                .exists(params![student, folded(name)])?),
            _ => Ok(true),
        }
    }

    /// `previous` is the session's last event before those that this goes with, at `time`.
    pub(super) fn store(
        &self,
        transaction: &Connection,
        SessionId(session): SessionId,
        previous: Option<EventId>,
        time: i64,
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
            Self::Work { student, assignment, is_in_hand } => {
                run("INSERT OR IGNORE INTO begun VALUES (?1, ?2)", params![assignment, time])?;
                run(
                    "REPLACE INTO work VALUES (?1, ?2, ?3, ?4)",
                    params![student, assignment, session, previous.filter(|_| !is_in_hand)],
                )
            }
            Self::FormerWork { student, assignment, game } => run(
                "REPLACE INTO former_work VALUES (?1, ?2, ?3, ?4)",
                params![student, assignment, game.session.0, game.last_event],
            ),
            Self::Disclosure { assignment, opens, student } => run(
                "INSERT INTO disclosures SELECT ?1, ifnull(?2, ''), ?3, ?4, ?4 FROM begun WHERE assignment = ?1
                 ON CONFLICT DO UPDATE SET first = min(first, ?4), last = max(last, ?4)",
                params![assignment, student, credit::millis(*opens), time],
            ),
            Self::Helped(puzzle) => {
                run("REPLACE INTO helped VALUES (?1, ?2, ?3)", params![puzzle, session, time])
            }
            Self::Win(win) => win.store(transaction, session, time),
            Self::Nickname { student, nickname } => match nickname {
                Nickname::FromRoster => run("DELETE FROM nicknames WHERE student = ?1", &[student]),
                Nickname::Hidden => {
                    run("REPLACE INTO nicknames VALUES (?1, NULL, NULL)", &[student])
                }
                Nickname::Chosen(name) => run(
                    "REPLACE INTO nicknames VALUES (?1, ?2, ?3)",
                    params![student, name, folded(name)],
                ),
            },
        }
    }
}
