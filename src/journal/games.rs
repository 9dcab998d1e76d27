//! Finds games, which may span sessions.

use std::collections::HashSet;

use itertools::Itertools;
use jiff::Timestamp;
use rusqlite::OptionalExtension;

use super::chain::{self, Thread, Walk};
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
    /// The assignment's name.
    pub assignment: String,
    /// The game.
    pub game: Bookmark,
    /// They have since begun the assignment afresh.
    pub is_former: bool,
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
    /// What `play` makes of a game's events, oldest first and each with its session. It is `None`
    /// if they are damaged, or if `play` finds them so.
    pub fn play_game<T>(
        &self,
        game: Bookmark,
        play: impl FnOnce(&mut dyn Iterator<Item = Timed>) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let events = self.events_to(game.last_event);
        match events.and_then(|events| events.process_results(|mut events| play(&mut events))) {
            Err(failure) if failure.is_damage() => Ok(None),
            outcome => outcome,
        }
    }

    pub(super) fn events_to(
        &self,
        last: EventId,
    ) -> Result<impl Iterator<Item = Result<Timed, Error>>, Error> {
        let (mut walk, mut game) = (Walk::new(&self.connection), Thread::ending_at(last));
        walk.trace(&mut game, |_| false)?;
        Ok(walk.events([game]))
    }

    /// When a game's latest event happened, unless that is damaged.
    pub fn last_played(&self, game: Bookmark) -> Result<Option<Timestamp>, Error> {
        match chain::time_of(&self.connection, game.last_event) {
            Err(failure) if failure.is_damage() => Ok(None),
            time => time.map(Some),
        }
    }

    /// A student's games for one assignment, or for all. The former ones come first.
    pub fn work(&self, student: &str, assignment: Option<&str>) -> Result<Vec<Work>, Error> {
        let which = if assignment.is_some() { "assignment = ?2" } else { "?2 IS NULL" };
        // A game that is in hand ends with its session's latest event. One whose session is missing
        // is given an event that is missing too.
        let sql = format!(
            "SELECT assignment, session, last_event, TRUE FROM former_work WHERE student = ?1 AND {which}
             UNION ALL
             SELECT assignment, session, coalesce(
                 work.last_event,
                 iif(recorder NOT NULL, (SELECT max(id) FROM events
                     WHERE id > (SELECT max(id) FROM events) / ?3 * ?3 AND session = work.session)),
                 sessions.last_event,
                 0
             ), FALSE
             FROM work LEFT JOIN sessions ON id = session WHERE student = ?1 AND {which}"
        );
        let mut statement = self.connection.prepare_cached(&sql)?;
        let work = statement.query_map((student, assignment, blocks::BLOCK), |row| {
            let (assignment, session, last_event, is_former) = row.try_into()?;
            Ok(Work {
                assignment,
                game: Bookmark { session: SessionId(session), last_event },
                is_former,
            })
        });
        Ok(work?.try_collect()?)
    }

    /// The names of the assignments that anyone has begun.
    pub fn assignments_begun(&self) -> Result<Vec<String>, Error> {
        let mut statement = self.connection.prepare("SELECT DISTINCT assignment FROM work")?;
        let names = statement.query_map([], |row| row.get(0))?;
        Ok(names.try_collect::<_, Vec<_>, _>()?.into_iter().sorted().collect())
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
