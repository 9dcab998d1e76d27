//! A session's record: whole or as it grows.
//!
//! A record has each of the session's games once, whole and in one piece, however often the game
//! was put aside and however many sessions had it before. A game that spans a thousand sessions is
//! in each of their records, so whatever reads many sessions takes care to read it only once.

use std::collections::HashSet;
use std::iter;

use itertools::Itertools;

use super::chain::{GameChain, Walk};
use super::{Error, Reader, StoredSession};
use crate::state::{Bookmark, Ending, Event, EventId, Header, Record, TimedEvent};

/// The places at which games were left and later taken up again.
pub(crate) struct Resumptions(HashSet<EventId>);

/// The growing end of a session.
pub(crate) struct Tail<'a> {
    reader: &'a Reader,
    seen: StoredSession,
}

impl Reader {
    /// A session's record, as far as it had come.
    pub(crate) fn record(&self, session: &StoredSession) -> Result<Record<'_>, Error> {
        self.read(self.walk(session), session, |_| true)
    }

    /// A session's record, without the games that a later session's record has in full.
    pub(crate) fn unresumed_record(
        &self,
        session: &StoredSession,
        Resumptions(resumed): &Resumptions,
    ) -> Result<Record<'_>, Error> {
        self.read(self.walk(session), session, |game| !resumed.contains(&game.last))
    }

    /// One game by itself, as a record of the session that had it last.
    pub(crate) fn game_record(&self, game: Bookmark) -> Result<Record<'_>, Error> {
        let mut walk = Walk::of_session(&self.connection, game.session, usize::MAX);
        let mut chain = GameChain::ending_at(game.last_event);
        walk.trace(&mut chain, |_| false)?;
        let mut events = walk.events([chain]);
        let first = events.next().unwrap_or(Err(Error::DamagedEvent(game.last_event)))?;
        let header = Header {
            session: game.session,
            started: first.time,
            events: Some(walk.length),
            is_one_game: true,
        };
        Ok(Record {
            header,
            events: Box::new(iter::once(Ok(first)).chain(events).map(|it| Ok(it?))),
        })
    }

    /// Finds every resumption, by looking through all events.
    pub(crate) fn resumptions(&self) -> Result<Resumptions, Error> {
        /// How many events are looked through in one transaction.
        const STRETCH: EventId = 1 << 16;
        let sql = "SELECT ifnull((SELECT min(id) FROM events), 0), ifnull((SELECT max(id) FROM events), 0)";
        let (first, last): (EventId, EventId) =
            self.connection.query_one(sql, [], |row| row.try_into())?;
        let mut statement = self.connection.prepare(
            r#"SELECT event FROM events WHERE id >= ?1 AND id < ?2 AND event GLOB '{"kind":"resume"*'"#,
        )?;
        let mut places = HashSet::new();
        for from in (first..=last).step_by(STRETCH as usize) {
            // One that is damaged is reported by whoever reads its session.
            for event in statement.query_map([from, from + STRETCH], |row| Ok(row.get(0).ok()))? {
                if let Some(Event::Resume { after, .. }) = event? {
                    places.insert(after);
                }
            }
        }
        Ok(Resumptions(places))
    }

    /// A session's record so far, and the way to what is added to it.
    pub(crate) fn follow(&self, session: StoredSession) -> Result<(Record<'_>, Tail<'_>), Error> {
        let record = self.read(self.walk(&session).following(None), &session, |_| true)?;
        Ok((record, Tail { reader: self, seen: session }))
    }

    pub(super) fn walk(&self, session: &StoredSession) -> Walk<'_> {
        Walk::of_session(&self.connection, session.id, usize::MAX)
    }

    fn read<'a>(
        &'a self,
        mut walk: Walk<'a>,
        session: &StoredSession,
        is_wanted: impl Fn(&GameChain) -> bool,
    ) -> Result<Record<'a>, Error> {
        let mut games = walk.games(session.last_event)?;
        let has_end = games.last().is_none_or(&is_wanted);
        games.retain(is_wanted);
        for game in &mut games {
            walk.trace(game, |_| false)?;
        }
        let ending = if has_end { self.missing_ending(session)? } else { None };
        let events = Some(walk.length + usize::from(ending.is_some()));
        let stored = walk.events(games).map(|timed| Ok(timed?));
        Ok(Record {
            header: Header { events, ..Header::new(session.id, session.started) },
            events: Box::new(stored.chain(ending.map(Ok))),
        })
    }

    /// The same ending that the next recorder to start will store, if the session's is dead.
    fn missing_ending(&self, session: &StoredSession) -> Result<Option<TimedEvent>, Error> {
        if !session.is_abandoned() {
            return Ok(None);
        }
        let event = Event::End { ending: Ending::Interrupted };
        Ok(Some(TimedEvent::new(self.last_active(session)?, event)))
    }
}

impl Tail<'_> {
    /// Whether more may come.
    pub(crate) fn is_open(&self) -> bool {
        self.seen.is_open()
    }

    /// The events since the last look, in the order that they happened. A game that is new to the
    /// session comes with its earlier events.
    pub(crate) fn news(&mut self) -> Result<Vec<TimedEvent>, Error> {
        if !self.is_open() {
            return Ok(Vec::new());
        }
        let reader = self.reader;
        let floor = self.seen.last_event;
        self.seen = reader.find(self.seen.id)?;
        let mut walk = reader.walk(&self.seen).following(floor);
        let mut news = Vec::new();
        let stretch = walk.since_floor(self.seen.last_event)?;
        for timed in walk.events(stretch) {
            let timed = timed?;
            if let Event::Resume { from, after } = timed.event
                && from != self.seen.id
            {
                let earlier: Vec<_> = reader.events_to(after)?.try_collect()?;
                news.extend(earlier);
            }
            news.push(timed);
        }
        news.extend(reader.missing_ending(&self.seen)?);
        Ok(news)
    }
}
