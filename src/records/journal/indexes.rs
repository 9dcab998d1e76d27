//! The indexes that are kept in the same commit as the events that they point to.

use jiff::Timestamp;
use rusqlite::{Connection, Result, params};

use super::{Win, disclosures};
use crate::state::{AssignmentName, Bookmark, EventId, SessionId, StudentId};
use crate::text::folded;

/// A change to an index, stored along with some of a session's events.
#[derive(Clone, Debug)]
pub(crate) enum IndexUpdate {
    /// A student takes the session as theirs.
    Login {
        student: StudentId,
        /// The hash of the code that they gave. If it has been reset since, the commit is refused.
        code_hash: Option<String>,
        /// Their latest session so far. If another has come since, the commit is refused.
        after: Option<SessionId>,
    },
    /// The session takes over from a guest's. The commit is refused if another already has, or if a
    /// student has logged in there.
    Handover(SessionId),
    /// The session takes over from its student's last one, by that one's ticket.
    Rejoined(SessionId),
    /// The session's record draws on this earlier one.
    Resumed(SessionId),
    /// The student's game for an assignment is now the session's game in hand.
    GameTakenUp { student: StudentId, assignment: AssignmentName },
    /// The student's game for an assignment is put aside for another.
    GamePutAside { student: StudentId, assignment: AssignmentName },
    /// The student begins an assignment afresh, and this game for it becomes a former one.
    GameReplaced { student: StudentId, assignment: AssignmentName, game: Bookmark },
    /// An assignment is given away, by help that has returned to it. One that no student has begun
    /// cannot be, since none has seen its puzzle.
    Disclosure {
        assignment: AssignmentName,
        /// When the assignment opened.
        opens: Option<Timestamp>,
        /// The student whose own game it is. Without one, it could be anyone's.
        student: Option<StudentId>,
    },
    /// The session has had help with the puzzle of this identity.
    Helped(String),
    /// A win that may rank.
    Win(Win),
    /// A student's attempt at a series, which `began` then, has had another right answer.
    RightAnswer {
        student: StudentId,
        series: AssignmentName,
        began: Timestamp,
        right: u32,
        out_of: u32,
    },
    /// A student chooses the name that classmates see. The commit is refused if another has it.
    NameChosen { student: StudentId, name: String },
    /// A student shows classmates no name.
    NameHidden(StudentId),
    /// A student goes back to their name on the roster.
    NameReset(StudentId),
    /// The session's guest goes by this name, or by none.
    GuestName(Option<Box<str>>),
    /// The session, which has ended, has this summary.
    Summary(String),
}

/// Why a commit was refused for one of its index updates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Conflict {
    #[error("another session took over first")]
    Overtaken,
    #[error("another student has that name")]
    NameTaken,
}

impl IndexUpdate {
    /// Checks that what it claims is still there to be had. This is what keeps two processes from
    /// both going on with one game.
    pub(super) fn conflict(&self, transaction: &Connection) -> Result<Option<Conflict>> {
        Ok(match self {
            _ if self.is_free(transaction)? => None,
            Self::NameChosen { .. } => Some(Conflict::NameTaken),
            _ => Some(Conflict::Overtaken),
        })
    }

    fn is_free(&self, transaction: &Connection) -> Result<bool> {
        let exists =
            |sql, values: &[&dyn rusqlite::ToSql]| transaction.prepare_cached(sql)?.exists(values);
        Ok(match self {
            Self::Login { student, code_hash, after } => exists(
                "SELECT 1 FROM students WHERE id = ?1 AND session IS ?2 AND code_hash = ?3",
                params![student, after, code_hash],
            )?,
            Self::Handover(earlier) => !exists(
                "SELECT 1 FROM handovers WHERE session = ?1
                 UNION ALL SELECT 1 FROM logins WHERE session = ?1",
                params![earlier],
            )?,
            Self::NameChosen { student, name } => !exists(
                "SELECT 1 FROM nicknames WHERE folded = ?2 AND student != ?1",
                params![student, folded(name)],
            )?,
            _ => true,
        })
    }

    /// `previous` is the session's last event before those that this goes with, at `time`.
    pub(super) fn store(
        &self,
        transaction: &Connection,
        session: SessionId,
        previous: Option<EventId>,
        time: i64,
    ) -> Result<()> {
        let run = |sql, values: &[&dyn rusqlite::ToSql]| {
            transaction.prepare_cached(sql)?.execute(values).map(drop)
        };
        let file_game =
            |student: &StudentId, assignment: &AssignmentName, last: Option<EventId>| {
                run("INSERT OR IGNORE INTO begun VALUES (?1, ?2)", params![assignment, time])?;
                let values = params![student, assignment, session, last];
                run("REPLACE INTO work VALUES (?1, ?2, ?3, ?4)", values)
            };
        let follow = |earlier: &SessionId| {
            run("REPLACE INTO predecessors VALUES (?1, ?2)", params![session, earlier])
        };
        match self {
            Self::Login { student, after, .. } => {
                after.iter().try_for_each(follow)?;
                run("UPDATE students SET session = ?1 WHERE id = ?2", params![session, student])?;
                run("REPLACE INTO logins VALUES (?1, ?2)", params![session, student])
            }
            Self::Handover(earlier) | Self::Rejoined(earlier) => {
                follow(earlier)?;
                run("INSERT INTO handovers VALUES (?1, ?2)", params![earlier, session])
            }
            Self::Resumed(earlier) => {
                run("REPLACE INTO resumptions VALUES (?1, ?2)", params![session, earlier])
            }
            Self::GameTakenUp { student, assignment } => file_game(student, assignment, None),
            Self::GamePutAside { student, assignment } => file_game(student, assignment, previous),
            Self::GameReplaced { student, assignment, game } => run(
                "REPLACE INTO former_work VALUES (?1, ?2, ?3, ?4)",
                params![student, assignment, game.session, game.last_event],
            ),
            Self::Disclosure { assignment, opens, student } => run(
                "INSERT INTO disclosures SELECT ?1, ifnull(?2, ''), ?3, ?4, ?4 FROM begun WHERE assignment = ?1
                 ON CONFLICT DO UPDATE SET first = min(first, ?4), last = max(last, ?4)",
                params![assignment, student, disclosures::millis(*opens), time],
            ),
            Self::Helped(puzzle) => {
                run("REPLACE INTO helped VALUES (?1, ?2, ?3)", params![puzzle, session, time])
            }
            Self::Win(win) => win.store(transaction, session, time),
            Self::RightAnswer { student, series, began, right, out_of } => run(
                "REPLACE INTO series_scores VALUES (?1, ?2, ?3, ?4, ?5, max(0, ?6 - ?3), ?7)",
                params![series, student, began.as_millisecond(), right, out_of, time, session],
            ),
            Self::NameChosen { student, name } => run(
                "REPLACE INTO nicknames VALUES (?1, ?2, ?3)",
                params![student, name, folded(name)],
            ),
            Self::NameHidden(student) => {
                run("REPLACE INTO nicknames VALUES (?1, NULL, NULL)", params![student])
            }
            Self::GuestName(name) => {
                run("REPLACE INTO guest_names VALUES (?1, ?2)", params![session, name])
            }
            // The session may have been pruned since it was read.
            Self::Summary(json) => run(
                "REPLACE INTO summaries SELECT id, ?2 FROM sessions WHERE id = ?1",
                params![session, json],
            ),
            Self::NameReset(student) => {
                run("DELETE FROM nicknames WHERE student = ?1", params![student])
            }
        }
    }
}
