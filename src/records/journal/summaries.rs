//! Sessions in brief, for listings.
//!
//! A summary is worked out from a session's events. That takes seconds for a whole term, so a server
//! stores each one soon after its session has ended.

use std::collections::HashMap;
use std::rc::Rc;

use futures::future::join_all;
use jiff::Timestamp;
use jiff::civil::Date;

use super::store::Target;
use super::{Error, IndexUpdate, Journal, Reader, StoredSession};
use crate::rules::game::Outcome;
use crate::state::{
    AssignmentName, Bookmark, Ending, Event, EventId, GameSummary, SessionId, Summary, Tally,
};

/// A summary of more games than this is not stored, since moves would wait for its commit.
const MOST_GAMES: usize = 10_000;

/// Sums up sessions, and remembers how each game that spans several stood between them.
pub(crate) struct Summaries<'a> {
    reader: &'a Reader,
    known: HashMap<EventId, (Rc<GameSummary>, Tally)>,
}

/// A session's summary, ready to be stored.
pub(crate) struct NewSummary {
    end: Bookmark,
    json: String,
}

/// A [`Summary`] as it is stored. Without the fields' names it is half as long, and quicker to read.
type StoredSummary = (Option<Ending>, Vec<(StoredGame, StoredTally)>);
type StoredGame =
    (String, String, Option<AssignmentName>, Option<Date>, Option<u32>, Option<usize>, bool);
type StoredTally = (usize, usize, Option<Outcome>, Option<usize>);

impl Reader {
    /// A way to sum up any number of sessions.
    pub(crate) fn summaries(&self) -> Summaries<'_> {
        Summaries { reader: self, known: HashMap::new() }
    }

    /// The sessions from `first` on that have no stored summary, oldest first.
    pub(crate) fn without_summaries(&self, first: SessionId) -> Result<Vec<StoredSession>, Error> {
        let which = "id >= ?1 AND id NOT IN (SELECT session FROM summaries) ORDER BY id";
        self.read_sessions(which, [first])
    }
}

impl Journal {
    /// Stores summaries, if it can. One that is missing is only worked out again.
    pub(crate) async fn store_summaries(&self, summaries: Vec<NewSummary>) {
        let commits = summaries.into_iter().map(|NewSummary { end, json }| {
            let updates = vec![IndexUpdate::Summary(json)];
            self.commit(Target::After(end), Timestamp::now(), [].into(), updates)
        });
        join_all(commits).await;
    }
}

impl Summaries<'_> {
    /// A session in brief.
    pub(crate) fn of(&mut self, session: &StoredSession) -> Result<Summary, Error> {
        let sql = "SELECT summary FROM summaries WHERE session = ?1";
        let mut statement = self.reader.connection.prepare_cached(sql)?;
        let json = statement.query_one([session.id], |row| row.get::<_, String>(0)).ok();
        match json.and_then(|json| serde_json::from_str(&json).ok()) {
            Some(stored) => Ok(from_stored(stored)),
            None => self.read_events(session),
        }
    }

    /// The summary to store of a session, if it has ended and can be read.
    pub(crate) fn new_summary(&mut self, session: &StoredSession) -> Option<NewSummary> {
        let last_event = session.last_event.filter(|_| session.has_ended())?;
        let summary = self.read_events(session).ok().filter(|it| it.games.len() <= MOST_GAMES)?;
        let json = serde_json::to_string(&to_stored(summary)).ok()?;
        Some(NewSummary { end: Bookmark { session: session.id, last_event }, json })
    }

    fn read_events(&mut self, session: &StoredSession) -> Result<Summary, Error> {
        let mut walk = self.reader.walk(session);
        let mut summary = Summary::default();
        for mut game in walk.games(session.last_event)? {
            walk.trace(&mut game, |event| self.known.contains_key(&event))?;
            let (mut opening, mut tally) = match game.earlier.and_then(|it| self.known.get(&it)) {
                Some((opening, tally)) => (Some(Rc::clone(opening)), *tally),
                None => (None, Tally::default()),
            };
            for timed in walk.events([game]) {
                let timed = timed?;
                opening = opening.or_else(|| GameSummary::begun_by(&timed).map(Rc::new));
                tally.count(&timed.event);
                match (timed.event, &opening) {
                    (Event::End { ending }, _) => summary.ending = Some(ending),
                    (Event::Resume { from, after }, Some(opening))
                        if from != timed.session.unwrap_or(session.id) =>
                    {
                        self.known.insert(after, (Rc::clone(opening), tally));
                    }
                    _ => {}
                }
            }
            let game = opening.map(|opening| GameSummary { tally, ..Rc::unwrap_or_clone(opening) });
            summary.games.extend(game.filter(GameSummary::is_worth_listing));
        }
        if session.is_abandoned() {
            summary.ending.get_or_insert(Ending::Interrupted);
        }
        Ok(summary)
    }
}

fn to_stored(Summary { ending, games }: Summary) -> StoredSummary {
    let games = games.into_iter().map(|it| {
        let Tally { moves, hints, result, right } = it.tally;
        let game =
            (it.game, it.setup, it.assignment, it.daily, it.racer, it.questions, it.is_fresh);
        (game, (moves, hints, result, right))
    });
    (ending, games.collect())
}

fn from_stored((ending, games): StoredSummary) -> Summary {
    let games = games.into_iter().map(|(game, (moves, hints, result, right))| {
        let (game, setup, assignment, daily, racer, questions, is_fresh) = game;
        let tally = Tally { moves, hints, result, right };
        GameSummary { game, setup, assignment, daily, racer, questions, is_fresh, tally }
    });
    Summary { ending, games: games.collect() }
}
