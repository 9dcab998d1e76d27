//! How a game has gone, worked out by playing its events again. No stored result is trusted.
//!
//! A standing knows nothing of any assignment. [`grading`](super::grading) says what one is worth.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use jiff::{SignedDuration, Timestamp};

use super::line_of_play::LineOfPlay;
use super::milestones::{Milestone, Milestones};
use crate::rules::game::Step;
use crate::state::{Event, EventId, GameState, Scorecard, SessionId, Signs, Tally, TimedEvent};

/// The most that one pause adds to the time spent. Past that, the player was probably away.
const LONGEST_THOUGHT: SignedDuration = SignedDuration::from_mins(10);

/// No person keeps up moves that come this soon after each other.
pub(super) const TOO_QUICK: SignedDuration = SignedDuration::from_millis(400);

/// One game, up to its first win.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    /// When it was dealt.
    pub began: Timestamp,
    /// The nearest that it came to a win, and when it first did.
    pub best: Milestone,
    /// Where it stands, and since when.
    pub latest: Milestone,
    /// When it last had help.
    pub last_help: Option<Timestamp>,
    /// Its moves and hints.
    pub tally: Tally,
    /// What shows whether its player is stuck.
    pub signs: Signs,
    /// The time spent on it.
    pub time: SignedDuration,
    /// The moves that lead to where it stands.
    pub(super) sequence: Sequence,
    /// A session whose record holds all of this.
    pub session: SessionId,
    /// Its marks, if it is an attempt at a series.
    pub(super) scorecard: Option<Scorecard>,
    /// The events at which such an attempt was left while its clock ran, and later taken up.
    pub(super) breaks: Vec<EventId>,
}

/// Moves in their order, without any that were undone.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sequence {
    /// It is the same for the same moves.
    pub digest: u64,
    pub length: usize,
    /// How many came [too quickly](TOO_QUICK) after another move.
    pub quick: usize,
}

impl Standing {
    /// The standing after a game's events, which are from `session` unless they say otherwise, and
    /// the way there. Each event is given to `used` afterwards.
    pub(super) fn of(
        mut events: impl Iterator<Item = TimedEvent>,
        session: SessionId,
        mut used: impl FnMut(TimedEvent),
    ) -> Option<(Self, Milestones)> {
        let first = events.next()?;
        let mut tracker = Tracker::begin(&first, session)?;
        used(first);
        while !tracker.standing.is_won()
            && let Some(timed) = events.next()
        {
            tracker.update(&timed)?;
            used(timed);
        }
        let scorecard = tracker.game.scorecard().cloned();
        let signs = Signs::of(&tracker.game);
        Some((Self { scorecard, signs, ..tracker.standing }, tracker.milestones))
    }

    /// Whether it was won.
    pub(crate) fn is_won(&self) -> bool {
        self.best.progress.is_won()
    }

    /// When it was won.
    pub(crate) fn won_at(&self) -> Option<Timestamp> {
        self.is_won().then_some(self.best.time)
    }
}

/// A standing, with what it takes to update it event by event.
struct Tracker {
    standing: Standing,
    milestones: Milestones,
    sequences: LineOfPlay<Sequence>,
    game: GameState,
    /// The session of any event that names none.
    session: SessionId,
    last_event: Timestamp,
    /// The last event was a move.
    is_after_move: bool,
}

impl Tracker {
    /// `None` if the event begins no game that can be played.
    fn begin(first: &TimedEvent, session: SessionId) -> Option<Self> {
        let game = GameState::begin(&first.event, first.time).ok()?;
        let progress = game.progress();
        // No game is won before its first move.
        if progress.is_won() {
            return None;
        }
        let opening = Milestone { time: first.time, progress, moves: 0, slips: 0 };
        let standing = Standing {
            began: first.time,
            best: opening,
            latest: opening,
            last_help: None,
            tally: Tally::default(),
            signs: Signs::default(),
            time: SignedDuration::ZERO,
            sequence: Sequence::default(),

            session: first.session.unwrap_or(session),
            scorecard: None,
            breaks: Vec::new(),
        };
        Some(Self {
            standing,
            milestones: Milestones::new(opening),
            sequences: LineOfPlay::new(Sequence::default()),
            game,
            session,
            last_event: first.time,
            is_after_move: false,
        })
    }

    /// `None` if the event is play that the rules refuse. Grades rest on play alone, so anything
    /// that is wrong with another kind of event is passed over.
    fn update(&mut self, &TimedEvent { time, ref event, session, .. }: &TimedEvent) -> Option<()> {
        let outcome = self.game.apply(event, time);
        let standing = &mut self.standing;
        standing.tally = self.game.tally();
        standing.last_help = self.game.last_help();

        let pause = time.duration_since(self.last_event);
        if let Event::Resume { after, .. } = *event {
            let is_on_the_clock = self.game.scorecard().is_some_and(Scorecard::is_on_the_clock);
            standing.breaks.extend(is_on_the_clock.then_some(after));
        } else {
            standing.time += pause.clamp(SignedDuration::ZERO, LONGEST_THOUGHT);
        }
        if event.is_help() || event.is_play() {
            standing.session = session.unwrap_or(self.session);
        }
        if event.is_play() {
            outcome.ok()?;
            self.note_position(event.step(), time);
        }
        // No two students have the same questions, and a program is meant to be quick.
        if let Some(step) = event.step().filter(|_| self.game.attempt().is_none()) {
            self.note_sequence(step, self.is_after_move && pause < TOO_QUICK);
        }
        self.last_event = time;
        self.is_after_move = matches!(event, Event::Move { .. });
        Some(())
    }

    fn note_sequence(&mut self, step: Step<'_>, is_quick: bool) {
        self.sequences.take(step, |before, text| Sequence {
            digest: FixedState::default().hash_one((before.digest, text)),
            length: before.length + 1,
            quick: before.quick + usize::from(is_quick),
        });
        self.standing.sequence = self.sequences.now();
    }

    fn note_position(&mut self, step: Option<Step<'_>>, time: Timestamp) {
        let is_move = matches!(step, Some(Step::Move(_)));
        let standing = &mut self.standing;

        let (before, progress) = (standing.latest, self.game.progress());
        let slips =
            before.slips + usize::from(is_move && progress.wrong() > before.progress.wrong());
        standing.latest = Milestone { time, progress, moves: standing.tally.moves, slips };
        self.milestones.note(standing.latest);
        standing.best = self.milestones.nearest();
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
        Some(with_milestones(game, setup, lines)?.0)
    }

    pub(in crate::course) fn with_milestones(
        game: &str,
        setup: &str,
        lines: &[&str],
    ) -> Option<(Standing, Milestones)> {
        let deal = Event::practice(game, setup);
        let events = lines.iter().map(|&line| match line {
            "restart" => Event::Restart,
            "undo" => Event::Undo { steps: 1 },
            "redo" => Event::Redo { steps: 1 },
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
        let events = events.map(|(at, event)| TimedEvent::new(minute(at), event));
        Standing::of(events, SessionId(1), drop)
    }

    #[test]
    fn the_best_progress_outlasts_an_undo_and_is_known_for_any_deadline() {
        let lines = [WIN[0], WIN[1], "undo", "restart", WIN[0]];
        let (standing, milestones) = with_milestones("peg", "1x4", &lines).unwrap();
        let best_before =
            |at| milestones.nearest_where(|it| it.time < minute(at)).map(|it| it.to_string());
        assert_eq!(best_before(10), None);
        assert_eq!(best_before(12).as_deref(), Some("3 pegs left"));
        assert_eq!(best_before(13).as_deref(), Some("2 pegs left"));
        assert_eq!(standing.latest.progress.to_string(), "3 pegs left");
        assert_eq!((standing.signs.tries.attempts, standing.time.as_mins()), (2, 5));
    }

    #[test]
    fn a_win_is_found_by_the_rules_and_nothing_after_it_counts() {
        let standing = played("peg", "1x4", &[&WIN[..], &["restart", "hint"]].concat()).unwrap();
        assert!(standing.is_won());
        assert_eq!((standing.best.time, standing.last_help), (minute(13), None));
    }

    #[test]
    fn a_sequence_leaves_out_what_was_undone_or_begun_again() {
        let digest = |lines: &[&str]| played("peg", "1x4", lines).unwrap().sequence.digest;
        let wandering = ["0 0", "restart", "0 3", "undo", WIN[0], WIN[1], "undo", "redo", WIN[2]];
        assert_eq!(digest(&wandering), digest(&WIN));
        assert_ne!(digest(&["0 2", "0 0 0 2", "0 3 0 1"]), digest(&WIN));
    }

    #[test]
    fn an_illegal_move_is_damage_and_a_wrong_hint_is_not() {
        assert!(played("peg", "1x4", &["0 1", "0 0 0 2"]).is_none());
        assert_eq!(played("peg", "1x4", &["hint"]).unwrap().tally.hints, 1);
    }

    #[test]
    fn a_sudoku_that_the_solver_cannot_settle_is_won_only_by_filling_it() {
        let standing = played("sudoku", "classic 1...............", &["1 2 2"]).unwrap();
        assert_eq!(standing.latest.progress.to_string(), "1 of 15 squares filled");
    }
}
