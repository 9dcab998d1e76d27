//! Works out how a game went, by playing its recorded moves again. No stored result is trusted.

use jiff::{SignedDuration, Timestamp};

use super::Error;
use crate::catalog;
use crate::config::Assignment;
use crate::event::{Event, SessionId, Timed};
use crate::game::{Outcome, Progress, Step};
use crate::journal::{Bookmark, Reader, Student};
use crate::replay::Tally;

/// The most that one pause adds to the time spent. Past that, the player was probably away.
const LONGEST_THOUGHT: SignedDuration = SignedDuration::from_mins(10);

/// One game, up to its first win.
#[derive(Clone, Debug)]
pub struct Standing {
    /// Its moves and hints.
    pub tally: Tally,
    /// How many times a first move was made: once, and again after each restart.
    pub attempts: usize,
    /// The time spent on it.
    pub time: SignedDuration,
    /// The nearest that it came to a win.
    pub best: Progress,
    /// When it first came that near.
    pub best_at: Timestamp,
    /// The nearest that it came before the deadline, if it was begun by then.
    pub best_in_time: Option<Progress>,
    /// Where it stands.
    pub latest: Progress,
    /// Its latest step was a move that left no other.
    pub is_at_dead_end: bool,
    /// A bit for each of its last eight events, set if that was a refused or unclear line.
    refusals: u8,
    /// A session whose record holds all of this.
    pub session: SessionId,
}

impl Standing {
    /// How many of its latest events are looked at for refusals.
    pub const RECENT: u32 = u8::BITS;

    /// Plays a game again, up to its first win.
    pub fn of(reader: &Reader, game: Bookmark, deadline: Option<Timestamp>) -> Result<Self, Error> {
        let (mut events, damaged) = (reader.game(game)?, || Error::Record(game.session));
        let Some(Timed {
            time: began, event: Event::Game { game: name, setup, .. }, session, ..
        }) = events.next().transpose()?
        else {
            return Err(damaged());
        };
        let mut gauge = catalog::find(&name)
            .and_then(|kind| (kind.course.gauge)(&setup).ok())
            .ok_or_else(damaged)?;
        let opening = gauge(None).map_err(|_| damaged())?;
        let is_in_time = |time| deadline.is_none_or(|deadline| time < deadline);
        let mut standing = Self {
            tally: Tally::default(),
            attempts: 0,
            time: SignedDuration::ZERO,
            best: opening.clone(),
            best_at: began,
            best_in_time: is_in_time(began).then(|| opening.clone()),
            latest: opening,
            is_at_dead_end: false,
            refusals: 0,
            session: session.unwrap_or(game.session),
        };
        let (mut last, mut is_at_start) = (began, true);
        while !standing.is_won()
            && let Some(Timed { time, event, session, .. }) = events.next().transpose()?
        {
            let pause = time.duration_since(std::mem::replace(&mut last, time));
            if !matches!(event, Event::Resume { .. }) {
                standing.time += pause.clamp(SignedDuration::ZERO, LONGEST_THOUGHT);
            }
            standing.tally.note(&event);
            standing.refusals = standing.refusals << 1
                | u8::from(matches!(event, Event::Refused { .. } | Event::Unclear));
            let Some(step) = event.step() else { continue };
            standing.attempts += usize::from(is_at_start && matches!(step, Step::Move(_)));
            standing.is_at_dead_end =
                matches!(event, Event::Move { result: Some(Outcome::Stuck), .. });
            is_at_start = matches!(step, Step::Restart);
            standing.session = session.unwrap_or(game.session);
            standing.latest = gauge(Some(step)).map_err(|_| damaged())?;
            if standing.latest.to_go < standing.best.to_go {
                (standing.best, standing.best_at) = (standing.latest.clone(), time);
                if is_in_time(time) {
                    standing.best_in_time = Some(standing.best.clone());
                }
            }
        }
        Ok(standing)
    }

    /// Whether it was won.
    pub fn is_won(&self) -> bool {
        self.best.to_go == 0
    }

    /// How many of its [`RECENT`](Self::RECENT) events were refused or unclear lines.
    pub fn recent_refusals(&self) -> u32 {
        self.refusals.count_ones()
    }
}

/// One student against one assignment.
#[derive(Clone, Debug)]
pub struct Mark {
    /// How far they have come.
    pub status: Status,
    /// What they have earned.
    pub points: f64,
    /// How long after their due time they made their best progress.
    pub lateness: Option<SignedDuration>,
    /// Their game, if they have begun.
    pub standing: Option<Standing>,
}

/// How far a student has come with an assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    /// They have not opened it.
    #[strum(to_string = "not started")]
    NotStarted,
    /// They have not won.
    Unfinished,
    /// They won after their due time.
    Late,
    /// They won in time.
    Won,
}

impl Mark {
    /// Marks a student's game for an assignment.
    pub fn of(
        reader: &Reader,
        game: Option<Bookmark>,
        terms: &Assignment,
        student: &Student,
    ) -> Result<Self, Error> {
        let deadline = terms.deadline_for(student);
        let standing = game.map(|game| Standing::of(reader, game, deadline)).transpose()?;
        let lateness =
            (standing.as_ref().filter(|standing| standing.tally.moves > 0).zip(deadline))
                .map(|(standing, deadline)| standing.best_at.duration_since(deadline))
                .filter(|lateness| !lateness.is_negative())
                .map(|lateness| SignedDuration::from_secs(lateness.as_secs() + 1));
        let status = match (standing.as_ref().map(Standing::is_won), lateness) {
            (None, _) => Status::NotStarted,
            (Some(false), _) => Status::Unfinished,
            (Some(true), Some(_)) => Status::Late,
            (Some(true), None) => Status::Won,
        };
        Ok(Self {
            status,
            points: if status == Status::Won { terms.points } else { 0.0 },
            lateness,
            standing,
        })
    }
}
