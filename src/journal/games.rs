//! Finds games, which may span sessions.

use std::collections::HashSet;

use itertools::Itertools;
use rusqlite::OptionalExtension;

use super::chain::{Thread, Walk};
use super::{Error, Listing, Reader, blocks};
use crate::event::{Event, EventId, SessionId, Timed};

/// Where a game has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bookmark {
    /// The latest session to have it. That session's record holds all of it.
    pub session: SessionId,
    pub(super) last_event: EventId,
}

/// A student's game for an assignment.
#[derive(Clone, Debug)]
pub struct Work {
    /// The student's id.
    pub student: String,
    /// The assignment's name.
    pub assignment: String,
    /// The game.
    pub game: Bookmark,
}

impl Bookmark {
    /// The event that takes the game up again.
    pub fn resume(self) -> Event {
        Event::Resume { from: self.session, after: self.last_event }
    }
}

impl Listing {
    /// The game that it had in hand.
    pub fn game(&self) -> Option<Bookmark> {
        Some(Bookmark { session: self.id, last_event: self.last_event? })
    }
}

impl Reader {
    /// A game's events, oldest first, each with its session.
    pub fn game(
        &self,
        game: Bookmark,
    ) -> Result<impl Iterator<Item = Result<Timed, Error>>, Error> {
        self.events_to(game.last_event)
    }

    pub(super) fn events_to(
        &self,
        last: EventId,
    ) -> Result<impl Iterator<Item = Result<Timed, Error>>, Error> {
        let (mut walk, mut game) = (Walk::new(&self.connection), Thread::ending_at(last));
        walk.trace(&mut game, |_| false)?;
        Ok(walk.events([game]).map(|timed| Ok(timed?)))
    }

    /// The assignments that one student has begun, or that any has.
    pub fn work(&self, student: Option<&str>) -> Result<Vec<Work>, Error> {
        let snapshot = self.connection.unchecked_transaction()?;
        let sql = format!(
            "SELECT student, assignment, session, ifnull(work.last_event, sessions.last_event),
                    work.last_event IS NULL AND recorder IS NOT NULL
             FROM work JOIN sessions ON id = session WHERE {}",
            if student.is_some() { "student = ?1" } else { "?1 IS NULL" }
        );
        let rows: Vec<(String, String, i64, Option<EventId>, bool)> = snapshot
            .prepare_cached(&sql)?
            .query_map([student], |row| row.try_into())?
            .try_collect()?;
        let any_is_live = rows.iter().any(|&(.., is_live)| is_live);
        let latest =
            any_is_live.then(|| blocks::unindexed(&snapshot)).transpose()?.unwrap_or_default();
        let work =
            rows.into_iter().filter_map(|(student, assignment, session, indexed, is_live)| {
                let session = SessionId(session);
                let last_event = latest.get(&session).copied().filter(|_| is_live).or(indexed)?;
                Some(Work { student, assignment, game: Bookmark { session, last_event } })
            });
        Ok(work.collect())
    }

    /// The session that a guest's session has been handed on to, however many times. It is the
    /// same one if that has never happened.
    pub fn heir_of(&self, session: SessionId) -> Result<SessionId, Error> {
        let mut statement =
            self.connection.prepare_cached("SELECT successor FROM handovers WHERE session = ?1")?;
        let (mut heir, mut seen) = (session.0, HashSet::new());
        while seen.insert(heir)
            && let Some(next) = statement.query_one([heir], |row| row.get(0)).optional()?
        {
            heir = next;
        }
        Ok(SessionId(heir))
    }
}
