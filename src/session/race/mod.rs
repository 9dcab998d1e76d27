//! A race: everyone who has joined is dealt one fresh puzzle at one moment, and has no help with it.
//!
//! Its games are recorded like any other. Its standings are kept only here.

mod in_session;

use std::mem;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::hall::{Hall, Mail, Seat};
use crate::course::{RacePuzzle, Student};
use crate::dialogue::{Alert, RacePart, Reply};
use crate::state::{Bookmark, Event, GameState, GameSummary};
use crate::text::{clock, counted};

/// The time from the warning to the start.
pub(crate) const COUNTDOWN: SignedDuration = SignedDuration::from_secs(3);

/// How long a race stays open, and then how long it runs, if no one ends it. Other games on its kind
/// of board go without help meanwhile.
const LONGEST: SignedDuration = SignedDuration::from_hours(1);

/// As many as the hall holds by default.
const MOST_RACERS: usize = 10_000;

/// One race, from its opening until the next.
pub(crate) struct Race {
    pub puzzle: Arc<RacePuzzle>,
    /// Its game and board: `sudoku classic 9x9 easy`.
    pub name: String,
    /// The one section that it is for. Without one it is for everyone, guests too.
    pub section: Option<String>,
    /// How many cells are [left](crate::rules::board::Cells::left) at the start.
    pub length: usize,
    state: Mutex<RaceState>,
}

/// How a race stands.
pub(crate) struct RaceState {
    pub phase: Phase,
    /// When it was opened, and then when it starts.
    pub since: Timestamp,
    /// Each one's number is their place here, from 1.
    pub racers: Vec<Racer>,
    pub finished: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    /// Players are joining, and none has seen the puzzle.
    Open,
    Countdown,
    Running,
    Over,
}

/// Someone who has been dealt the puzzle.
pub(crate) struct Racer {
    /// As other players see it.
    pub name: String,
    pub student: Option<Arc<Student>>,
    /// How many cells they have left. This says nothing of whether their moves are right.
    pub left: usize,
    pub finish: Option<Finish>,
}

/// A racer's win.
#[derive(Clone, Copy)]
pub(crate) struct Finish {
    /// From 1.
    pub place: usize,
    /// From the race's start.
    pub time: SignedDuration,
    pub game: Bookmark,
}

impl Race {
    /// A race that players can join from `now`.
    pub(crate) fn new(
        puzzle: RacePuzzle,
        opening: &GameState,
        section: Option<String>,
        now: Timestamp,
    ) -> Self {
        let state = RaceState { phase: Phase::Open, since: now, racers: Vec::new(), finished: 0 };
        Self {
            puzzle: Arc::new(puzzle),
            name: format!("{} {}", opening.game_name(), opening.play().name()),
            section,
            length: opening.play().view().cells.left(),
            state: Mutex::new(state),
        }
    }

    pub(crate) fn read<T>(&self, look: impl FnOnce(&RaceState) -> T) -> T {
        look(&self.state.lock())
    }

    pub(crate) fn phase(&self) -> Phase {
        self.state.lock().phase
    }

    /// Whether the player in `seat` may join.
    pub(super) fn is_for(&self, seat: &Seat) -> bool {
        self.section
            .as_ref()
            .is_none_or(|name| seat.student().is_some_and(|it| it.sections.has(name)))
    }

    /// Asks the player in `seat` to join, if they can and have not been asked.
    pub(crate) fn invite(&self, seat: &Seat) {
        let how_it_stands = match self.phase() {
            Phase::Open | Phase::Countdown => "is about to begin",
            Phase::Running => "is under way",
            Phase::Over => return,
        };
        if self.is_for(seat) && seat.read(|it| it.race == RacePart::None && it.game.is_some()) {
            let words = format!("A race {how_it_stands}: {}. Type race to join it.", self.name);
            let invitation = Arc::new(Reply::Alert(Alert::RaceOpen, words));
            seat.update_and_alert(&invitation, |presence| presence.race = RacePart::Invited);
        }
    }

    /// Warns those who have joined, if it is open.
    pub(crate) fn count_down(&self, hall: &Hall, now: Timestamp) {
        if self.change_phase(Phase::Open, Phase::Countdown, now + COUNTDOWN) {
            let words = format!("The race begins in {} seconds.", COUNTDOWN.as_secs());
            let warning = Arc::new(Reply::Alert(Alert::RaceSoon, words));
            for seat in waiting(hall) {
                seat.post(Mail::Notice(Arc::clone(&warning)));
            }
        }
    }

    /// Has each session that has joined deal the puzzle, and says how many there are. It is `None` if
    /// the race has been called off.
    pub(crate) fn begin(&self, hall: &Hall, now: Timestamp) -> Option<usize> {
        let has_begun = self.change_phase(Phase::Countdown, Phase::Running, now);
        has_begun.then(|| waiting(hall).inspect(|seat| seat.post(Mail::Race)).count())
    }

    /// Makes the player in `seat` a racer, and gives their number with the event that deals them the
    /// puzzle.
    pub(super) fn enter(&self, seat: &Seat) -> Option<(u32, Event)> {
        let (name, student) = (seat.name(), seat.student());
        let mut state = self.state.lock();
        if state.phase != Phase::Running || state.racers.len() == MOST_RACERS {
            return None;
        }
        let racer = Racer { name, student, left: self.length, finish: None };
        state.racers.push(racer);
        let number = state.racers.len() as u32;
        let deal = Event::Game {
            game: self.puzzle.kind.name().into(),
            setup: self.puzzle.setup.clone(),
            assignment: None,
            fresh: true,
            daily: None,
            racer: Some(number),
            attempt: None,
        };
        Some((number, deal))
    }

    /// Whether a game that a player has had is for this race.
    pub(super) fn has_dealt(&self, game: &GameSummary) -> bool {
        game.racer.is_some() && game.setup == self.puzzle.setup
    }

    /// Notes where a racer's `game` has come to by `now`, and gives what to tell them if they have
    /// just finished.
    pub(super) fn follow(
        &self,
        seat: &Seat,
        game: &GameState,
        bookmark: Bookmark,
        now: Timestamp,
    ) -> Option<String> {
        let number = game.racer().filter(|_| game.play().setup() == self.puzzle.setup)?;
        let (name, student) = (seat.name(), seat.student());
        let RaceState { phase, since, racers, finished } = &mut *self.state.lock();
        let count = racers.len();
        let racer = racers.get_mut(number as usize - 1)?;
        // An earlier race may have had the same puzzle.
        let is_this_race = game.dealt().as_millisecond() >= since.as_millisecond();
        if *phase != Phase::Running || racer.finish.is_some() || !is_this_race {
            return None;
        }
        seat.update(|presence| presence.race = RacePart::Racing);
        let left = game.play().view().cells.left();
        *racer = Racer { name, student, left, finish: None };
        game.tally().is_won().then(|| {
            *finished += 1;
            let time = now.duration_since(*since);
            racer.finish = Some(Finish { place: *finished, time, game: bookmark });
            match *finished {
                1 => format!("You have won the race, in {}!", race_time(time)),
                place => format!("You are in place {place} of {count}, in {}.", race_time(time)),
            }
        })
    }

    /// Ends it if everyone has finished, or if it has been forgotten.
    pub(crate) fn end_if_done(&self, hall: &Hall, now: Timestamp) {
        let is_done = |it: &RaceState| {
            it.finished > 0 && it.finished == it.racers.len()
                || now.duration_since(it.since) > LONGEST
        };
        if self.read(is_done) {
            self.end(hall);
        }
    }

    /// Ends it, and tells the players. The answer is whether it was not over already.
    pub(crate) fn end(&self, hall: &Hall) -> bool {
        let mut state = self.state.lock();
        let words = match mem::replace(&mut state.phase, Phase::Over) {
            Phase::Over => return false,
            Phase::Open | Phase::Countdown => "The race has been called off.".into(),
            Phase::Running => format!("The race is over. {}", state.summary()),
        };
        drop(state);
        let notice = Arc::new(Reply::Alert(Alert::RaceOver, words));
        for seat in hall.seats().iter().filter(|seat| seat.read(|it| it.race != RacePart::None)) {
            seat.update_and_alert(&notice, |presence| presence.race = RacePart::None);
        }
        true
    }

    fn change_phase(&self, from: Phase, to: Phase, since: Timestamp) -> bool {
        let mut state = self.state.lock();
        let is_due = state.phase == from;
        if is_due {
            (state.phase, state.since) = (to, since);
        }
        is_due
    }
}

impl RaceState {
    /// The winner's number, and their win.
    pub(crate) fn winner(&self) -> Option<(usize, Finish)> {
        let mut finishes =
            (1..).zip(&self.racers).filter_map(|(number, it)| Some((number, it.finish?)));
        finishes.find(|(_, finish)| finish.place == 1)
    }

    /// How it has gone, with no one's name.
    pub(super) fn summary(&self) -> String {
        let racers = counted(self.racers.len(), "racer");
        match self.winner() {
            Some((number, Finish { time, .. })) => {
                format!(
                    "Racer {number} won in {}, and {} of {racers} finished.",
                    race_time(time),
                    self.finished
                )
            }
            None => format!("Of {racers}, none has finished."),
        }
    }
}

/// The seats of those who have joined, before the start.
pub(crate) fn waiting(hall: &Hall) -> impl Iterator<Item = Arc<Seat>> {
    hall.seats().into_iter().filter(|seat| seat.read(|it| it.race == RacePart::Waiting))
}

/// A racer's time to a tenth of a second, since many finish within one.
pub(crate) fn race_time(time: SignedDuration) -> String {
    format!("{}.{}", clock(time), time.subsec_millis().max(0) / 100)
}
