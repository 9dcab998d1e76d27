//! Finds games, which may span sessions.

use std::collections::HashSet;

use itertools::Itertools;
use jiff::Timestamp;
use rusqlite::OptionalExtension;

use super::chain::{self, GameChain, Walk};
use super::{Error, Reader, StoredSession, blocks};
use crate::state::{
    AssignmentName, Bookmark, Ending, Event, EventId, SessionId, StudentId, TimedEvent,
};

/// A student's game for an assignment.
#[derive(Clone, Debug)]
pub(crate) struct AssignmentGame {
    /// The assignment's name.
    pub assignment: AssignmentName,
    /// The game.
    pub game: Bookmark,
    /// They have since begun the assignment afresh.
    pub is_former: bool,
}

impl StoredSession {
    /// The game that it had in hand.
    pub(crate) fn game(&self) -> Option<Bookmark> {
        Some(Bookmark { session: self.id, last_event: self.last_event? })
    }
}

impl Reader {
    /// What `play` makes of a game's events, oldest first and each with its session. It is `None`
    /// if they are damaged, or if `play` finds them so.
    pub(crate) fn play_game<T>(
        &self,
        game: Bookmark,
        play: impl FnOnce(&mut dyn Iterator<Item = TimedEvent>) -> Option<T>,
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
    ) -> Result<impl Iterator<Item = Result<TimedEvent, Error>>, Error> {
        let mut walk = Walk::new(&self.connection);
        let mut game = GameChain::ending_at(last);
        walk.trace(&mut game, |_| false)?;
        Ok(walk.events([game]))
    }

    /// When a game's latest event happened, unless that is damaged.
    pub(crate) fn last_played(&self, game: Bookmark) -> Result<Option<Timestamp>, Error> {
        match chain::time_of(&self.connection, game.last_event) {
            Err(failure) if failure.is_damage() => Ok(None),
            time => time.map(Some),
        }
    }

    /// When gridhall stopped or failed under a player, if that is what the event at `id` says.
    pub(crate) fn outage_at(&self, id: EventId) -> Result<Option<Timestamp>, Error> {
        match self.event(id)? {
            Some(Event::End { ending: Ending::Shutdown | Ending::Interrupted }) => {
                chain::time_of(&self.connection, id).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// A student's games for one assignment, or for all. The former ones come first.
    pub(crate) fn assignment_games(
        &self,
        student: &StudentId,
        assignment: Option<&AssignmentName>,
    ) -> Result<Vec<AssignmentGame>, Error> {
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
        let games = statement.query_map((student, assignment, blocks::BLOCK), |row| {
            let (assignment, session, last_event, is_former) = row.try_into()?;
            Ok(AssignmentGame { assignment, game: Bookmark { session, last_event }, is_former })
        });
        Ok(games?.try_collect()?)
    }

    /// The names of the assignments that anyone has begun.
    pub(crate) fn assignments_begun(&self) -> Result<Vec<AssignmentName>, Error> {
        let mut statement =
            self.connection.prepare("SELECT DISTINCT assignment FROM work ORDER BY 1")?;
        Ok(statement.query_map([], |row| row.get(0))?.try_collect()?)
    }

    /// The session that a guest's session has been handed on to, however many times. It is the
    /// same one if that has never happened.
    pub(crate) fn latest_successor(&self, session: SessionId) -> Result<SessionId, Error> {
        let mut statement =
            self.connection.prepare_cached("SELECT successor FROM handovers WHERE session = ?1")?;
        let mut successor = session;
        let mut seen = HashSet::new();
        while seen.insert(successor)
            && let Some(next) = statement.query_one([successor], |row| row.get(0)).optional()?
        {
            successor = next;
        }
        Ok(successor)
    }
}
