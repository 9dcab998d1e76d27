//! Where playback stands, and what each key does to that.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::Verdicts;
use crate::records::replay::Timeline;

/// The least that an event stays on the screen at normal speed. A pasted game has no pauses.
const SHORTEST_PAUSE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cli) enum Pace {
    Paused,
    Playing,
    /// Always at the latest event.
    Live,
}

pub(in crate::cli) struct Controls {
    /// The index of the event on the screen.
    pub(super) at: usize,
    pub(super) pace: Pace,
    pub(super) speed: f64,
    /// The number of a move, as far as it has been typed.
    pub(super) typed: Option<usize>,
    /// The answer to the last key, if it did not move playback.
    pub(super) notice: Option<&'static str>,
    /// When the event on the screen came up.
    since: Option<Instant>,
    wants_mistake: bool,
}

impl Controls {
    pub(in crate::cli) fn new(pace: Pace, speed: f64) -> Self {
        Self { at: 0, pace, speed, typed: None, notice: None, since: None, wants_mistake: false }
    }

    /// Moves on if it is time to, and says how long until it is time again.
    pub(super) fn advance(
        &mut self,
        timeline: &Timeline,
        verdicts: &Verdicts,
        now: Instant,
    ) -> Option<Duration> {
        if self.wants_mistake && !verdicts.are_pending() {
            let next = verdicts.next_mistake(self.at);
            self.at = next.unwrap_or(self.at);
            self.notice = next.is_none().then_some("No move is proved to be a mistake.");
            self.wants_mistake = false;
        }
        match self.pace {
            Pace::Paused => None,
            Pace::Live => {
                self.at = timeline.slides().len() - 1;
                None
            }
            Pace::Playing => {
                let pause = timeline
                    .slides()
                    .get(self.at + 1)?
                    .pause
                    .max(SHORTEST_PAUSE)
                    .div_f64(self.speed);
                let left = pause.saturating_sub(now - *self.since.get_or_insert(now));
                if left.is_zero() {
                    self.at += 1;
                    self.since = Some(now);
                }
                Some(left)
            }
        }
    }

    pub(super) fn press(&mut self, key: KeyEvent, timeline: &Timeline) -> ControlFlow<()> {
        let last = timeline.slides().len() - 1;
        let typed = self.typed.take();
        self.notice = None;
        self.since = None;
        self.wants_mistake = false;
        match key.code {
            KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => {
                return ControlFlow::Break(());
            }
            KeyCode::Esc | KeyCode::Backspace if typed.is_some() => {}
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return ControlFlow::Break(()),
            KeyCode::Char(digit) if let Some(digit) = digit.to_digit(10) => {
                self.pace = Pace::Paused;
                self.typed = Some((typed.unwrap_or(0) * 10 + digit as usize) % 1_000_000);
            }
            KeyCode::Enter | KeyCode::Char('g') if let Some(number) = typed => {
                self.go_to_move(number, timeline);
            }
            KeyCode::Char(' ') if self.pace == Pace::Paused => self.pace = Pace::Playing,
            KeyCode::Char(' ') => self.pace = Pace::Paused,
            KeyCode::Right | KeyCode::Enter | KeyCode::Char('l' | 'n') => {
                self.go_to((self.at + 1).min(last));
            }
            KeyCode::Left | KeyCode::Backspace | KeyCode::Char('h' | 'b') => {
                self.go_to(self.at.saturating_sub(1));
            }
            KeyCode::Home | KeyCode::Char('g') => self.go_to(0),
            KeyCode::End | KeyCode::Char('G') => self.pace = Pace::Live,
            KeyCode::Char('m' | 'M') => {
                self.pace = Pace::Paused;
                self.wants_mistake = true;
                self.notice = Some("Reviewing...");
            }
            KeyCode::Char('+' | '=') | KeyCode::Up => self.speed = (self.speed * 2.0).min(1e6),
            KeyCode::Char('-') | KeyCode::Down => self.speed = (self.speed / 2.0).max(0.01),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn go_to(&mut self, at: usize) {
        self.at = at;
        self.pace = Pace::Paused;
    }

    /// The move of this number in the game on the screen, or else in the next game that has one.
    fn go_to_move(&mut self, number: usize, timeline: &Timeline) {
        let game = timeline.slides()[self.at].game;
        match timeline.slides().iter().position(|slide| slide.game >= game && slide.moves == number)
        {
            Some(at) => self.go_to(at),
            None => self.notice = Some("This game has no such move."),
        }
    }
}
