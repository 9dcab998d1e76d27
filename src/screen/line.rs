//! A line that is being typed on a terminal that does no editing of its own.

use std::collections::VecDeque;
use std::mem;

use super::key::{Direction, Key};
use crate::dialogue::{Input, MAX_LINE, Prompt, start_of_code};

/// How many earlier lines are kept. Their length is bounded too, so that they take little memory.
const REMEMBERED: usize = 50;
const LONGEST_REMEMBERED: usize = 300;

/// The line, with its caret and the lines before it.
#[derive(Default)]
pub(super) struct Line {
    /// The text on each side of the caret.
    before: String,
    after: String,
    /// Some of what was typed had no room.
    too_long: bool,
    /// The newest first. None holds a login code.
    history: VecDeque<String>,
    /// Which of those is being shown.
    recalled: Option<usize>,
}

impl Line {
    /// Applies a key, and gives the line if the key enters it.
    pub(super) fn press(&mut self, key: Key, prompt: Prompt) -> Option<Input> {
        match key {
            Key::Enter | Key::Pasted('\n') => return Some(self.enter(prompt)),
            Key::Char(symbol) | Key::Pasted(symbol) => self.insert(symbol),
            Key::Tab => self.insert(' '),
            Key::Backspace => drop(self.before.pop()),
            Key::Delete | Key::Control('d') => drop(self.take_next()),
            Key::Arrow(Direction::Left) | Key::Control('b') => {
                self.after.insert(0, self.before.pop()?);
            }
            Key::Arrow(Direction::Right) | Key::Control('f') => {
                let next = self.take_next()?;
                self.before.push(next);
            }
            Key::Home | Key::Control('a') => self.after.insert_str(0, &mem::take(&mut self.before)),
            Key::End | Key::Control('e') => self.before.push_str(&mem::take(&mut self.after)),
            Key::Control('u') => self.set(""),
            Key::Control('k') => self.after.clear(),
            Key::Control('w') => {
                let kept = self.before.trim_end().trim_end_matches(|it: char| !it.is_whitespace());
                self.before.truncate(kept.len());
            }
            Key::Arrow(Direction::Up) | Key::Control('p') => {
                let earlier = self.recalled.map_or(0, |index| index + 1);
                self.recall((earlier < self.history.len()).then_some(Some(earlier))?);
            }
            Key::Arrow(Direction::Down) | Key::Control('n') => {
                self.recall(self.recalled?.checked_sub(1));
            }
            _ => {}
        }
        None
    }

    /// Replaces it, with the caret at the end.
    pub(super) fn set(&mut self, text: &str) {
        let history = mem::take(&mut self.history);
        *self = Self { before: text.into(), history, ..Self::default() };
    }

    pub(super) fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    /// What to show before and after the caret, with stars in place of any login code.
    pub(super) fn shown(&self, prompt: Prompt) -> [String; 2] {
        let secret = start_of_code(&self.text(), prompt).unwrap_or(usize::MAX);
        let hide = |text: &str, offset: usize| {
            let show = |(at, symbol)| if offset + at < secret { symbol } else { '*' };
            text.char_indices().map(show).collect()
        };
        [hide(&self.before, 0), hide(&self.after, self.before.len())]
    }

    fn enter(&mut self, prompt: Prompt) -> Input {
        let (line, too_long) = (self.text(), self.too_long);
        self.set("");
        if too_long {
            return Input::TooLong;
        }
        let is_worth_keeping = (1..=LONGEST_REMEMBERED).contains(&line.trim().len())
            && self.history.front() != Some(&line);
        if is_worth_keeping && start_of_code(&line, prompt).is_none() {
            self.history.truncate(REMEMBERED - 1);
            self.history.push_front(line.trim().into());
        }
        Input::Line(line)
    }

    fn insert(&mut self, symbol: char) {
        if self.before.len() + self.after.len() + symbol.len_utf8() <= MAX_LINE {
            self.before.push(symbol);
        } else {
            self.too_long = true;
        }
    }

    fn take_next(&mut self) -> Option<char> {
        (!self.after.is_empty()).then(|| self.after.remove(0))
    }

    fn recall(&mut self, index: Option<usize>) {
        self.set(&index.and_then(|index| self.history.get(index).cloned()).unwrap_or_default());
        self.recalled = index;
    }
}
