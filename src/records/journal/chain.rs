//! Follows the links between events, through a session or through a game.
//!
//! The links lead backwards. So a [`Walk`] goes through them once, to find where each page of
//! events ends, and then reads the pages again from the oldest. A short record is kept from the
//! first reading.

use std::collections::HashMap;

use itertools::{Either, Itertools};
use jiff::Timestamp;
use rusqlite::{Connection, Transaction};

use super::Error;
use super::columns::Millis;
use crate::state::{Event, EventId, SessionId, TimedEvent};

type Result<T> = std::result::Result<T, Error>;

/// The most events in a page, and about as many as are read in one transaction.
const PAGE: usize = 1024;

/// How many events a walk keeps from its first reading.
const KEPT: usize = 4 * PAGE;

/// One reading of a session's record, or of a game.
pub(super) struct Walk<'a> {
    connection: &'a Connection,
    /// The session whose record it is. Of any other, only the events of its games are read.
    session: Option<SessionId>,
    /// Nothing from this event back is read.
    floor: Option<EventId>,
    /// Each event is given its [`TimedEvent::bookmark`].
    has_bookmarks: bool,
    /// The walk gives up once it has found more events than this.
    most: usize,
    /// How many it has found.
    pub(super) length: usize,
}

/// A game, from its latest event back to as far as it has been followed.
pub(super) struct GameChain {
    /// Its latest event.
    pub(super) last: EventId,
    /// The event to go on back from, unless its beginning has been reached.
    pub(super) earlier: Option<EventId>,
    /// The newest first.
    pages: Vec<Page>,
}

/// Events that came one after another, in one session and one game.
struct Page {
    last: EventId,
    /// The newest first, if they have been kept.
    events: Option<Vec<TimedEvent>>,
}

/// What comes before a page.
struct Links {
    /// The session's event before it.
    in_session: Option<EventId>,
    /// The game's event before it.
    in_game: Option<EventId>,
    /// The session had another game in hand before it.
    is_switch: bool,
}

/// The transaction that pages are being read in, and how many events it has read. Without one each
/// look-up would take and release its own lock, and one that lasted would keep the log from reuse.
#[derive(Default)]
struct Snapshot<'a> {
    transaction: Option<Transaction<'a>>,
    read: usize,
}

impl GameChain {
    /// A game of which nothing has been read yet.
    pub(super) fn ending_at(last: EventId) -> Self {
        Self { last, earlier: Some(last), pages: Vec::new() }
    }
}

impl<'a> Walk<'a> {
    /// A walk that is for no session's record.
    pub(super) fn new(connection: &'a Connection) -> Self {
        let most = usize::MAX;
        Self { connection, session: None, floor: None, has_bookmarks: false, most, length: 0 }
    }

    /// A walk for the record of `session`, unless that has more than `most` events.
    pub(super) fn of_session(connection: &'a Connection, session: SessionId, most: usize) -> Self {
        Self { session: Some(session), most, ..Self::new(connection) }
    }

    /// The same walk, for a record that is being followed and has been read as far as `floor`.
    pub(super) fn following(self, floor: Option<EventId>) -> Self {
        Self { floor, has_bookmarks: true, ..self }
    }

    /// The games of the session that ends at `last`, in the order that it last had them in hand.
    /// Each is followed back as far as the session goes, however often it was put aside.
    pub(super) fn games(&mut self, last: Option<EventId>) -> Result<Vec<GameChain>> {
        let mut games = Vec::<GameChain>::new();
        let mut next = last;
        let mut in_hand = None;
        let mut resumed = HashMap::new();
        let snapshot = &mut Snapshot::default();
        while let Some(last) = next
            && self.length <= self.most
        {
            let game = in_hand.or_else(|| resumed.remove(&last)).unwrap_or_else(|| {
                games.push(GameChain::ending_at(last));
                games.len() - 1
            });
            let links = self.add_page(&mut games[game], last, snapshot)?;
            if links.is_switch
                && let Some(after) = links.in_game
            {
                resumed.insert(after, game);
            }
            in_hand = (!links.is_switch).then_some(game);
            next = links.in_session;
        }
        games.reverse();
        Ok(games)
    }

    /// The session's events from the floor to `last`, in the order that they happened.
    pub(super) fn since_floor(&mut self, last: Option<EventId>) -> Result<Option<GameChain>> {
        let Some(mut all) = last.map(GameChain::ending_at) else { return Ok(None) };
        let mut next = last;
        let snapshot = &mut Snapshot::default();
        while let Some(last) = next
            && next > self.floor
        {
            next = self.add_page(&mut all, last, snapshot)?.in_session;
        }
        Ok(Some(all))
    }

    /// Follows a game back through earlier sessions, to its beginning or to an event that
    /// `is_known`.
    pub(super) fn trace(
        &mut self,
        game: &mut GameChain,
        is_known: impl Fn(EventId) -> bool,
    ) -> Result<()> {
        let snapshot = &mut Snapshot::default();
        while let Some(last) = game.earlier
            && self.length <= self.most
            && !is_known(last)
        {
            self.add_page(game, last, snapshot)?;
        }
        Ok(())
    }

    /// The events that have been found of these games, one game after another and oldest first.
    pub(super) fn events<G: IntoIterator<Item = GameChain>>(
        &self,
        games: G,
    ) -> impl Iterator<Item = Result<TimedEvent>> + use<'a, G> {
        let walk = Self { ..*self };
        let pages = games.into_iter().flat_map(|game| game.pages.into_iter().rev());
        let events = pages.flat_map(move |Page { last, events }| {
            let read_again = || Ok(walk.read_page(last, &mut Snapshot::default())?.0);
            match events.map_or_else(read_again, Ok) {
                Ok(events) => Either::Left(events.into_iter().rev().map(Ok)),
                Err(failure) => Either::Right(std::iter::once(Err(failure))),
            }
        });
        events.take_while_inclusive(Result::is_ok)
    }

    fn add_page(
        &mut self,
        game: &mut GameChain,
        last: EventId,
        snapshot: &mut Snapshot<'a>,
    ) -> Result<Links> {
        let (events, links) = self.read_page(last, snapshot)?;
        self.length += events.len();
        game.pages.push(Page { last, events: (self.length <= KEPT).then_some(events) });
        game.earlier = links.in_game;
        Ok(links)
    }

    /// Reads back from `last`, as far as the event that put its game in hand.
    fn read_page(
        &self,
        last: EventId,
        Snapshot { transaction, read }: &mut Snapshot<'a>,
    ) -> Result<(Vec<TimedEvent>, Links)> {
        if transaction.is_none() || *read >= PAGE {
            drop(transaction.take());
            *transaction = Some(self.connection.unchecked_transaction()?);
            *read = 0;
        }
        let mut statement = self.connection.prepare_cached(
            "SELECT previous, time, event, session FROM events WHERE id = ?1 AND ifnull(previous, 0) < id",
        )?;
        let mut events = Vec::new();
        let mut id = last;
        loop {
            let (previous, Millis(time), event, session): (Option<EventId>, _, _, _) =
                statement.query_one([id], |row| row.try_into()).map_err(damage_to(id))?;
            *read += 1;
            let (in_game, is_switch) = match event {
                Event::Game { .. } => (None, true),
                Event::Resume { after, .. } => (Some(after.min(id - 1)), true),
                _ => (previous, false),
            };
            let elsewhere = Some(session).filter(|&it| Some(it) != self.session);
            if elsewhere.is_none() || !matches!(event, Event::Login { .. } | Event::End { .. }) {
                let bookmark = self.has_bookmarks.then_some(id);
                events.push(TimedEvent {
                    session: elsewhere,
                    bookmark,
                    ..TimedEvent::new(time, event)
                });
            }
            match previous {
                Some(before) if !is_switch && events.len() < PAGE && previous > self.floor => {
                    id = before;
                }
                in_session => return Ok((events, Links { in_session, in_game, is_switch })),
            }
        }
    }
}

/// When an event happened.
pub(super) fn time_of(connection: &Connection, event: EventId) -> Result<Timestamp> {
    let mut statement = connection.prepare_cached("SELECT time FROM events WHERE id = ?1")?;
    statement
        .query_one([event], |row| row.get(0))
        .map(|Millis(time)| time)
        .map_err(damage_to(event))
}

/// Tells a row that is not as it was stored from a failure to read it.
fn damage_to(event: EventId) -> impl FnOnce(rusqlite::Error) -> Error {
    use rusqlite::Error::{FromSqlConversionFailure, InvalidColumnType, QueryReturnedNoRows};
    move |failure| match failure {
        QueryReturnedNoRows | FromSqlConversionFailure(..) | InvalidColumnType(..) => {
            Error::DamagedEvent(event)
        }
        other => other.into(),
    }
}
