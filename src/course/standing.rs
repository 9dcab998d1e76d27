//! How a game has gone, worked out by playing its events again. No stored result is trusted.
//!
//! A standing knows nothing of any assignment. [`grading`](super::grading) says what one is worth.

use jiff::{SignedDuration, Timestamp};

use crate::records::journal::{Error, Reader};
use crate::rules::game::{Outcome, Progress, Stage, Step};
use crate::state::{Bookmark, Event, GameState, SessionId, Tally, TimedEvent};

/// The most that one pause adds to the time spent. Past that, the player was probably away.
const LONGEST_THOUGHT: SignedDuration = SignedDuration::from_mins(10);

/// One game, up to its first win.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    /// The opening position, at the time of the deal.
    opening: Milestone,
    /// Each time that the game came nearer to a win than ever before.
    improvements: Vec<Milestone>,
    /// Where it stands.
    pub latest: Progress,
    /// When it last had help.
    pub last_help: Option<Timestamp>,
    /// Its moves and hints.
    pub tally: Tally,
    /// How many times a first move was made: once, and again after each restart.
    pub attempts: usize,
    /// The time spent on it.
    pub time: SignedDuration,
    /// Its latest step was a move that left no other.
    pub is_at_dead_end: bool,
    /// A bit for each of its last eight events, set if that was a refused or unclear line.
    refusals: u8,
    /// A session whose record holds all of this.
    pub session: SessionId,
}

/// How far a game had come at a time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Milestone {
    pub time: Timestamp,
    pub progress: Progress,
}

impl Standing {
    /// How many of its latest events are looked at for refusals.
    pub(crate) const RECENT: u32 = u8::BITS;

    /// The standing of a game in the journal. It is `None` if the game's record is damaged.
    pub(crate) fn read(reader: &Reader, game: Bookmark) -> Result<Option<Self>, Error> {
        reader.play_game(game, |events| Self::of(events, game.session))
    }

    /// The standing after a game's events, which are from `session` unless they say otherwise.
    pub(super) fn of(
        mut events: impl Iterator<Item = TimedEvent>,
        session: SessionId,
    ) -> Option<Self> {
        let mut tracker = Tracker::begin(&events.next()?, session)?;
        while !tracker.standing.is_won()
            && let Some(timed) = events.next()
        {
            tracker.update(&timed)?;
        }
        Some(tracker.standing)
    }

    /// When the game was dealt.
    pub(crate) fn began(&self) -> Timestamp {
        self.opening.time
    }

    /// The nearest that it came to a win, and when it first did.
    pub(crate) fn best(&self) -> Milestone {
        *self.improvements.last().unwrap_or(&self.opening)
    }

    /// The nearest that it came before `deadline`, if it was begun by then.
    pub(crate) fn best_before(&self, deadline: Option<Timestamp>) -> Option<Progress> {
        let is_in_time = |it: &&Milestone| deadline.is_none_or(|deadline| it.time < deadline);
        let best = self.improvements.iter().rev().chain([&self.opening]).find(is_in_time);
        best.map(|milestone| milestone.progress)
    }

    /// Whether it was won.
    pub(crate) fn is_won(&self) -> bool {
        self.best().progress.is_won()
    }

    /// How many of its [`RECENT`](Self::RECENT) events were refused or unclear lines.
    pub(crate) fn recent_refusals(&self) -> u32 {
        self.refusals.count_ones()
    }
}

/// A standing, with what it takes to update it event by event.
struct Tracker {
    standing: Standing,
    game: GameState,
    /// The session of any event that names none.
    session: SessionId,
    last_event: Timestamp,
    /// The next move is the first of an attempt.
    is_at_start: bool,
}

impl Tracker {
    /// `None` if the event begins no game that can be played.
    fn begin(first: &TimedEvent, session: SessionId) -> Option<Self> {
        let game = GameState::begin(&first.event, first.time).ok()?;
        let progress = game.play().progress();
        // No game is won before its first move.
        if progress.is_won() {
            return None;
        }
        let standing = Standing {
            opening: Milestone { time: first.time, progress },
            improvements: Vec::new(),
            latest: progress,
            last_help: None,
            tally: Tally::default(),
            attempts: 0,
            time: SignedDuration::ZERO,
            is_at_dead_end: false,
            refusals: 0,
            session: first.session.unwrap_or(session),
        };
        Some(Self { standing, game, session, last_event: first.time, is_at_start: true })
    }

    /// `None` if the event is a step that the rules refuse. Grades rest on steps alone, so anything
    /// that is wrong with another kind of event is passed over.
    fn update(&mut self, &TimedEvent { time, ref event, session, .. }: &TimedEvent) -> Option<()> {
        let outcome = self.game.apply(event, time);
        let standing = &mut self.standing;
        standing.tally = self.game.tally();
        standing.last_help = self.game.last_help();
        let is_refusal = matches!(event, Event::Refused { .. } | Event::Unclear);
        standing.refusals = standing.refusals << 1 | u8::from(is_refusal);
        if !matches!(event, Event::Resume { .. }) {
            let pause = time.duration_since(self.last_event);
            standing.time += pause.clamp(SignedDuration::ZERO, LONGEST_THOUGHT);
        }
        self.last_event = time;
        if event.is_help() || event.step().is_some() {
            standing.session = session.unwrap_or(self.session);
        }
        if let Some(step) = event.step() {
            outcome.ok()?;
            self.note_step(step, time);
        }
        Some(())
    }

    fn note_step(&mut self, step: Step<'_>, time: Timestamp) {
        let play = self.game.play();
        let is_move = matches!(step, Step::Move(_));
        let standing = &mut self.standing;
        standing.attempts += usize::from(is_move && self.is_at_start);
        self.is_at_start = matches!(step, Step::Restart);
        standing.is_at_dead_end = is_move && play.stage() == Stage::Over(Outcome::Stuck);
        standing.latest = play.progress();
        if standing.latest.to_go < standing.best().progress.to_go {
            standing.improvements.push(Milestone { time, progress: standing.latest });
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::rules::game::HintKind;
    use crate::testing::minute;

    /// The moves that win on a row of four pegs.
    pub(in crate::course) const WIN: [&str; 3] = ["0 1", "0 3 0 1", "0 0 0 2"];

    /// The standing of a game that is dealt at minute 10, and then has a line each minute.
    pub(in crate::course) fn played(game: &str, setup: &str, lines: &[&str]) -> Option<Standing> {
        let deal = Event::practice(game, setup);
        let events = lines.iter().map(|&line| match line {
            "restart" => Event::Restart,
            "undo" => Event::Undo { steps: 1 },
            "?" => Event::Unclear,
            "hint" => Event::Hint {
                ask: HintKind::Nudge,
                text: "".into(),
                plan: vec!["9".into()],
                cells: None,
            },
            _ => Event::Move { text: line.into(), result: None },
        });
        let events = (10..).zip([deal].into_iter().chain(events));
        Standing::of(events.map(|(at, event)| TimedEvent::new(minute(at), event)), SessionId(1))
    }

    #[test]
    fn the_best_progress_outlasts_an_undo_and_is_known_for_any_deadline() {
        let standing = played("peg", "1x4", &[WIN[0], WIN[1], "undo", "restart", WIN[0]]).unwrap();
        let best_before = |at| standing.best_before(Some(minute(at))).map(|it| it.to_string());
        assert_eq!(best_before(10), None);
        assert_eq!(best_before(12).as_deref(), Some("3 pegs left"));
        assert_eq!(best_before(13).as_deref(), Some("2 pegs left"));
        assert_eq!(standing.latest.to_string(), "3 pegs left");
        assert_eq!((standing.attempts, standing.time.as_mins()), (2, 5));
    }

    #[test]
    fn a_win_is_found_by_the_rules_and_nothing_after_it_counts() {
        let standing = played("peg", "1x4", &[&WIN[..], &["restart", "hint"]].concat()).unwrap();
        assert!(standing.is_won());
        assert_eq!((standing.best().time, standing.last_help), (minute(13), None));
    }

    #[test]
    fn an_illegal_move_is_damage_and_a_wrong_hint_is_not() {
        assert!(played("peg", "1x4", &["0 1", "0 0 0 2"]).is_none());
        assert_eq!(played("peg", "1x4", &["hint"]).unwrap().tally.hints, 1);
    }

    #[test]
    fn a_sudoku_that_the_solver_cannot_settle_is_won_only_by_filling_it() {
        let standing = played("sudoku", "classic 1...............", &["1 2 2"]).unwrap();
        assert_eq!(standing.latest.to_string(), "1 of 15 squares filled");
    }
}
