//! What one dashboard is sent: all that has changed since it was last sent anything, of the players
//! whom its user may watch. `pages/staff/lab.js` has the same types.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use futures::future::OptionFuture;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tokio::sync::watch::Receiver;
use tokio::time::Instant;

use super::grades::{GradeRow, Grades};
use super::room::{Card, Room};
use super::{Class, Dashboard, Standings};
use crate::course::{Power, Staff, Target};
use crate::rules::board::Picture;
use crate::state::{SessionId, StudentId};

/// The most boards that a page can ask for, which is more than fit on a projector.
const MOST_BOARDS: usize = 300;

/// The longest that a page goes without news, so that it can tell when it is cut off.
const HEARTBEAT: Duration = Duration::from_secs(3);

pub(crate) struct Feed<'a> {
    dashboard: &'a Dashboard,
    audience: Audience,
    room: Receiver<Arc<Room>>,
    /// It is there while the page shows grades.
    grades: Option<Receiver<Arc<Grades>>>,
    sent: Sent,
}

/// What a page has on show.
#[derive(Deserialize)]
pub(crate) struct View {
    boards: Vec<SessionId>,
    has_grades: bool,
}

/// Whom a dashboard's user may watch.
#[derive(Default)]
struct Audience {
    students: HashSet<StudentId>,
    has_guests: bool,
}

/// What a page has been sent.
#[derive(Default)]
struct Sent {
    cards: HashMap<SessionId, Card>,
    /// For each board on show, the number of its latest position.
    boards: HashMap<SessionId, Option<u64>>,
    race: Option<Arc<Standings>>,
    rows: HashMap<StudentId, Arc<GradeRow>>,
    when: Option<Instant>,
}

/// One message to a page.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum News {
    Room {
        now: Timestamp,
        cards: Vec<Card>,
        gone: Vec<SessionId>,
        boards: Vec<(SessionId, Picture)>,
        /// It is there if it has changed.
        race: Option<Standings>,
    },
    Grades {
        rows: Vec<(StudentId, Arc<GradeRow>)>,
    },
}

impl<'a> Feed<'a> {
    /// It has no player until it is [given a class](Self::set_class).
    pub(crate) fn new(dashboard: &'a Dashboard) -> Self {
        let room = dashboard.follow(&dashboard.room);
        Self { dashboard, audience: Audience::default(), room, grades: None, sent: Sent::default() }
    }

    pub(crate) fn set_class(&mut self, class: &Class, staff: &Staff) {
        self.audience = Audience {
            students: class.students.iter().map(|student| student.id.clone()).collect(),
            has_guests: staff.may(Power::Watch, Target::Guest),
        };
        self.sent.rows.retain(|id, _| self.audience.students.contains(id));
    }

    pub(crate) fn set_view(&mut self, View { boards, has_grades }: View) {
        let known = |session| (session, self.sent.boards.get(&session).copied().flatten());
        self.sent.boards = boards.into_iter().take(MOST_BOARDS).map(known).collect();
        let follow = || self.dashboard.follow(&self.dashboard.grades);
        self.grades = has_grades.then(|| self.grades.take().unwrap_or_else(follow));
    }

    /// Waits for something to send. It is safe to drop half way.
    pub(crate) async fn next(&mut self) -> News {
        loop {
            let regraded = OptionFuture::from(self.grades.as_mut().map(Receiver::changed));
            let news = tokio::select! {
                _ = self.room.changed() => self.news_of_room(),
                Some(_) = regraded => self.news_of_grades(),
            };
            if let Some(news) = news {
                return news;
            }
        }
    }

    fn news_of_room(&mut self) -> Option<News> {
        let room = Arc::clone(&self.room.borrow_and_update());
        let Self { audience, sent, .. } = self;
        let (mut cards, mut boards, mut here) = (Vec::new(), Vec::new(), HashSet::new());
        for (card, game) in
            room.places.iter().filter(|(card, _)| audience.has(card.student.as_ref()))
        {
            here.insert(card.session);
            if sent.cards.get(&card.session) != Some(card) {
                sent.cards.insert(card.session, card.clone());
                cards.push(card.clone());
            }
            if let Some(number) = sent.boards.get_mut(&card.session)
                && number.replace(game.number) != Some(game.number)
            {
                boards.push((card.session, Picture::from(&game.position.view())));
            }
        }
        let gone = sent.cards.extract_if(|session, _| !here.contains(session));
        let gone: Vec<_> = gone.map(|(session, _)| session).collect();
        let race =
            room.race.as_ref().filter(|_| sent.race != room.race).map(|it| audience.standings(it));
        sent.race.clone_from(&room.race);

        let is_empty = cards.is_empty() && gone.is_empty() && boards.is_empty() && race.is_none();
        if is_empty && sent.when.is_some_and(|when| when.elapsed() < HEARTBEAT) {
            return None;
        }
        sent.when = Some(Instant::now());
        Some(News::Room { now: Timestamp::now(), cards, gone, boards, race })
    }

    fn news_of_grades(&mut self) -> Option<News> {
        let grades = Arc::clone(&self.grades.as_mut()?.borrow_and_update());
        let mut rows = Vec::new();
        for (id, row) in grades.iter().filter(|(id, _)| self.audience.has(Some(id))) {
            if !self.sent.rows.get(id).is_some_and(|sent| Arc::ptr_eq(sent, row)) {
                let before = self.sent.rows.insert(id.clone(), Arc::clone(row));
                rows.extend((before.as_ref() != Some(row)).then(|| (id.clone(), Arc::clone(row))));
            }
        }
        (!rows.is_empty()).then_some(News::Grades { rows })
    }
}

impl Audience {
    fn has(&self, student: Option<&StudentId>) -> bool {
        student.map_or(self.has_guests, |id| self.students.contains(id))
    }

    fn standings(&self, all: &Standings) -> Standings {
        let mut standings = all.clone();
        for leader in &mut standings.leaders {
            leader.name.take_if(|_| !self.has(leader.student.as_ref()));
        }
        standings
    }
}
