//! Runs a record's events through the rules, one at a time.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::io;

use jiff::{SignedDuration, Timestamp};

use super::timeline::MOST_EVENTS;
use crate::rules::board::{BoardView, HintCells, Palette};
use crate::rules::game::{Fault, HintKind, Step};
use crate::state::{BadEvent, BoxError, Event, EventId, GameState, Record, TimedEvent};
use crate::text::{offset, printable, wrapped};

/// Why a record could not be followed to its end.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The rules do not accept an event.
    #[error("event {number}{} is wrong: {}", on_line(*line), printable(&cause.to_string()))]
    Event {
        /// The event's place in the record, from 1.
        number: usize,
        /// Its line, if it is from a file.
        line: Option<usize>,
        /// What is wrong with it.
        cause: BadEvent,
    },
    /// The journal or the file cannot be read.
    #[error("{}", printable(&.0.to_string()))]
    Source(BoxError),
    /// The whole record had to be held, and it is past the limit.
    #[error(
        "the session has over {MOST_EVENTS} events; a printed replay, jsonl and cast have no limit"
    )]
    TooLong,
    /// The page's template failed.
    #[error("cannot make the page")]
    Page(#[from] minijinja::Error),
    /// The output failed.
    #[error("cannot write the result")]
    Io(#[from] io::Error),
}

fn on_line(line: Option<usize>) -> String {
    line.map_or_default(|line| format!(", on line {line},"))
}

/// A record as far as it has been followed.
pub(crate) struct Playback {
    started: Timestamp,
    in_hand: Option<NumberedGame>,
    /// How many games have begun.
    games: usize,
    /// The [`TimedEvent::bookmark`] of the latest event.
    bookmark: Option<EventId>,
    /// The games that a later event may resume, by the bookmark at which each was left.
    put_aside: HashMap<EventId, NumberedGame>,
    events: usize,
    has_ended: bool,
}

struct NumberedGame {
    /// Its place among the record's games, from 1.
    number: usize,
    state: GameState,
}

/// One event, and what the player was shown for it.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// When it happened, since the session began. It is negative for an earlier session's event.
    pub elapsed: SignedDuration,
    /// What the player did, in a line.
    pub caption: String,
    /// What the player was told.
    pub remark: Option<String>,
    /// The board, if the event changed it or a hint pointed at it.
    pub board: Option<BoardView>,
    /// The cells that a hint was about.
    pub hint: Option<HintCells>,
    /// What is wrong with it, if it is a wrong answer.
    pub fault: Option<Box<Fault>>,
}

impl Playback {
    /// Before the first event of a session that began at `started`.
    pub(crate) fn new(started: Timestamp) -> Self {
        Self {
            started,
            in_hand: None,
            games: 0,
            bookmark: None,
            put_aside: HashMap::new(),
            events: 0,
            has_ended: false,
        }
    }

    /// Which game is in hand, from 1.
    pub(crate) fn game_number(&self) -> usize {
        self.in_hand.as_ref().map_or(0, |game| game.number)
    }

    /// The game in hand, once there is one.
    pub(crate) fn game(&self) -> Option<&GameState> {
        self.in_hand.as_ref().map(|game| &game.state)
    }

    /// The game in hand, to go on with.
    pub(crate) fn into_game(self) -> Option<GameState> {
        self.in_hand.map(|game| game.state)
    }

    /// Whether the session's last event has been followed.
    pub(crate) fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Follows the next event, and gives what the player was shown. The record may have been
    /// edited, so its text is made harmless.
    pub(crate) fn show(&mut self, timed: &TimedEvent) -> Result<Frame, Error> {
        let remark = self.follow(timed)?;
        Ok(Frame {
            elapsed: timed.time.duration_since(self.started),
            caption: printable(&timed.event.caption()).replace('\n', " "),
            remark: remark.as_deref().map(printable),
            board: match timed.event.hint_cells() {
                Some(cells) if cells.show.is_some() => {
                    self.game().map(|game| game.view().with_hint(cells))
                }
                _ if timed.event.changes_board() => self.game().map(GameState::view),
                _ => None,
            },
            hint: timed.event.hint_cells().cloned().or_else(|| self.move_given_by(&timed.event)),
            fault: match timed.event {
                Event::Answer { .. } => {
                    self.game().and_then(|game| game.attempt()?.latest_fault.clone().map(Box::new))
                }
                _ => None,
            },
        })
    }

    /// The cells of the move that a hint gave. Version 0.1 recorded only its line.
    fn move_given_by(&self, event: &Event) -> Option<HintCells> {
        let Event::Hint { ask: HintKind::Step | HintKind::Apply, plan, .. } = event else {
            return None;
        };
        let mut play = self.game()?.play().snapshot();
        play.take(Step::Move(plan.first()?)).ok()?;
        Some(HintCells { targets: play.view().path, ..HintCells::default() })
    }

    /// Follows the next event without drawing anything, and gives the words that went with it.
    pub(crate) fn follow(&mut self, timed: &TimedEvent) -> Result<Option<String>, Error> {
        self.events += 1;
        let outcome = self.apply(&timed.event, timed.time);
        self.bookmark = timed.bookmark;
        self.has_ended |= matches!(timed.event, Event::End { .. });
        outcome.map_err(|cause| Error::Event { number: self.events, line: timed.line, cause })
    }

    fn apply(&mut self, event: &Event, time: Timestamp) -> Result<Option<String>, BadEvent> {
        if self.has_ended {
            return Err(BadEvent::AfterEnd);
        }
        if let Event::Game { .. } = event {
            let state = GameState::begin(event, time)?;
            self.games += 1;
            self.switch_to(NumberedGame { number: self.games, state });
            return Ok(None);
        }
        if let Event::Resume { after, .. } = event
            && let Some(game) = self.put_aside.remove(after)
        {
            self.switch_to(game);
        }
        self.in_hand.as_mut().ok_or(BadEvent::NoGame)?.state.apply_checked(event, time)
    }

    fn switch_to(&mut self, game: NumberedGame) {
        if let Some(left) = self.in_hand.replace(game)
            && let Some(bookmark) = self.bookmark
        {
            self.put_aside.insert(bookmark, left);
        }
    }
}

/// Runs a record through the rules again, in flat memory, and gives the number of its events.
pub(crate) fn verify(record: Record<'_>) -> Result<usize, Error> {
    let mut playback = Playback::new(record.header.started);
    for timed in record.events {
        playback.follow(&timed.map_err(Error::Source)?)?;
    }
    Ok(playback.events)
}

impl Frame {
    /// The frame as a part of a transcript.
    pub(crate) fn text(&self, palette: Palette) -> impl Display {
        fmt::from_fn(move |out| {
            writeln!(out, "[{}] {}", offset(self.elapsed), self.caption)?;
            if let Some(remark) = &self.remark {
                wrapped(remark).fmt(out)?;
            }
            if let Some(board) = &self.board {
                board.text(palette).fmt(out)?;
            }
            Ok(())
        })
    }
}
