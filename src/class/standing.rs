//! Works out how a game went, by playing its recorded moves again. No stored result is trusted.

use jiff::{SignedDuration, Timestamp};

use crate::catalog;
use crate::event::{Event, SessionId, Timed};
use crate::game::{Outcome, Progress, Step};
use crate::journal::{Bookmark, Error, Reader};
use crate::replay::Tally;

/// The most that one pause adds to the time spent. Past that, the player was probably away.
const LONGEST_THOUGHT: SignedDuration = SignedDuration::from_mins(10);

/// One game, up to its first win.
#[derive(Clone, Debug)]
pub struct Standing {
    /// When it was dealt.
    pub began: Timestamp,
    /// When it last had help.
    pub last_help: Option<Timestamp>,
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

    /// Plays a game again, up to its first win. It is `None` if the game's record is damaged.
    pub fn of(
        reader: &Reader,
        game: Bookmark,
        deadline: Option<Timestamp>,
    ) -> Result<Option<Self>, Error> {
        reader.play_game(game, |events| Self::play(events, game, deadline))
    }

    fn play(
        events: &mut dyn Iterator<Item = Timed>,
        game: Bookmark,
        deadline: Option<Timestamp>,
    ) -> Option<Self> {
        let Timed { time: began, event: Event::Game { game: name, setup, .. }, session, .. } =
            events.next()?
        else {
            return None;
        };
        let mut gauge = (catalog::find(&name)?.course.gauge)(&setup).ok()?;
        // No game is won before its first move.
        let opening = gauge(None).ok().filter(|opening| opening.to_go > 0)?;
        let is_in_time = |time| deadline.is_none_or(|deadline| time < deadline);
        let mut standing = Self {
            began,
            last_help: None,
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
            && let Some(Timed { time, event, session, .. }) = events.next()
        {
            let pause = time.duration_since(std::mem::replace(&mut last, time));
            if !matches!(event, Event::Resume { .. }) {
                standing.time += pause.clamp(SignedDuration::ZERO, LONGEST_THOUGHT);
            }
            standing.tally.note(&event);
            standing.last_help = event.is_help().then_some(time).or(standing.last_help);
            standing.refusals = standing.refusals << 1
                | u8::from(matches!(event, Event::Refused { .. } | Event::Unclear));
            if event.is_help() || event.step().is_some() {
                standing.session = session.unwrap_or(game.session);
            }
            let Some(step) = event.step() else { continue };
            standing.attempts += usize::from(is_at_start && matches!(step, Step::Move(_)));
            standing.is_at_dead_end =
                matches!(event, Event::Move { result: Some(Outcome::Stuck), .. });
            is_at_start = matches!(step, Step::Restart);
            standing.latest = gauge(Some(step)).ok()?;
            if standing.latest.to_go < standing.best.to_go {
                (standing.best, standing.best_at) = (standing.latest.clone(), time);
                if is_in_time(time) {
                    standing.best_in_time = Some(standing.best.clone());
                }
            }
        }
        Some(standing)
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
