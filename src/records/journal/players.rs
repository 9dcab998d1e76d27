//! What is kept of a player from one session to the next: their games, and a guest's name.

use std::collections::{HashSet, VecDeque};

use itertools::Itertools;
use rusqlite::OptionalExtension;

use super::chain::Walk;
use super::{Error, Reader, StoredSession};
use crate::state::{Bookmark, Event, EventId, PlayedGame, SessionId, StudentId};

/// A player's earlier sessions are looked through until they have come to this many events.
const MOST_EARLIER_EVENTS: usize = 20_000;

/// The games that have been found so far, going back from a player's latest session.
#[derive(Default)]
struct Found {
    games: Vec<PlayedGame>,
    /// The places at which those were taken up again.
    resumed: HashSet<EventId>,
}

impl Reader {
    /// The games of the player in `session`, there and in their latest earlier sessions, in the
    /// order that they were dealt. It is `None` if that session's own have more than `most` events.
    pub(crate) fn games_of_player(
        &self,
        session: SessionId,
        most: usize,
    ) -> Result<Option<Vec<PlayedGame>>, Error> {
        let mut found = Found::default();
        if self.add_games(&self.find(session)?, most, &mut found)?.is_none() {
            return Ok(None);
        }
        // A session comes before those that it follows, so each game is met first where it is
        // latest.
        let mut waiting = VecDeque::from(self.predecessors(session)?);
        let mut seen = HashSet::from([session]);
        let mut events = 0;
        while events < MOST_EARLIER_EVENTS
            && let Some(earlier) = waiting.pop_front()
        {
            if !seen.insert(earlier) {
                continue;
            }
            match self.find(earlier).and_then(|it| self.add_games(&it, most, &mut found)) {
                Ok(Some(length)) => events += length,
                // What came before it may have gone on in it, so that is left out too.
                Ok(None) | Err(Error::NoSuchSession(_)) => continue,
                Err(failure) if failure.is_damage() => continue,
                Err(failure) => return Err(failure),
            }
            waiting.extend(self.predecessors(earlier)?);
        }
        let games = found.games.into_iter().unique_by(|game| game.first_event);
        Ok(Some(games.sorted_by_key(|game| game.first_event).collect()))
    }

    /// The name that a session's guest chose, if any.
    pub(crate) fn guest_name(&self, session: SessionId) -> Result<Option<Box<str>>, Error> {
        let sql = "SELECT name FROM guest_names WHERE session = ?1";
        Ok(self.connection.query_one(sql, [session], |row| row.get(0)).optional()?.flatten())
    }

    /// The sessions whose guest chose this name, in any letter case.
    pub(crate) fn sessions_of_guests_named(&self, name: &str) -> Result<HashSet<SessionId>, Error> {
        let sql = "SELECT session FROM guest_names WHERE name = ?1 COLLATE NOCASE";
        Ok(self.connection.prepare(sql)?.query_map([name], |row| row.get(0))?.try_collect()?)
    }

    /// The students who have played in `gridhall play` since the event `after`, and the newest event
    /// that was looked at. With no event to start from, there are none.
    pub(crate) fn students_at_terminals(
        &self,
        after: Option<EventId>,
    ) -> Result<(Vec<StudentId>, EventId), Error> {
        let sql = "SELECT ifnull(max(id), 0) FROM events";
        let newest = self.connection.query_one(sql, [], |row| row.get(0))?;
        let mut statement = self.connection.prepare(
            "SELECT DISTINCT student FROM logins JOIN sessions ON id = session
             WHERE peer = 'local' AND session IN (SELECT session FROM events WHERE id > ?1)",
        )?;
        let students = statement.query_map([after], |row| row.get(0))?.try_collect()?;
        Ok((students, newest))
    }

    /// The event at a place in the journal, if there is a sound one.
    pub(crate) fn event(&self, id: EventId) -> Result<Option<Event>, Error> {
        let sql = "SELECT event FROM events WHERE id = ?1";
        Ok(self.connection.query_one(sql, [id], |row| Ok(row.get(0).ok())).optional()?.flatten())
    }

    /// Gives how many events the session itself has, unless its games have more than `most`.
    fn add_games(
        &self,
        session: &StoredSession,
        most: usize,
        found: &mut Found,
    ) -> Result<Option<usize>, Error> {
        let mut walk = Walk::of_session(&self.connection, session.id, most).following(None);
        let chains = walk.games(session.last_event)?;
        let length = walk.length;
        for mut chain in chains {
            if found.resumed.contains(&chain.last) {
                continue;
            }
            walk.trace(&mut chain, |_| false)?;
            if walk.length > most {
                return Ok(None);
            }
            let bookmark = Bookmark { session: session.id, last_event: chain.last };
            let mut game = None;
            for timed in walk.events([chain]) {
                let timed = timed?;
                if let Event::Resume { after, .. } = timed.event {
                    found.resumed.insert(after);
                }
                match &mut game {
                    None => game = PlayedGame::begun_by(&timed, bookmark),
                    Some(game) => game.count(&timed.event),
                }
            }
            found.games.extend(game);
        }
        Ok(Some(length))
    }

    fn predecessors(&self, session: SessionId) -> Result<Vec<SessionId>, Error> {
        let mut statement = self
            .connection
            .prepare_cached("SELECT earlier FROM predecessors WHERE session = ?1")?;
        Ok(statement.query_map([session], |row| row.get(0))?.try_collect()?)
    }
}
