//! The line dialogue on a terminal that shows nothing of what is typed unless it is told to.
//!
//! It moves only by backspaces, which every terminal and screen reader knows.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::key::Key;
use super::line::Line;
use crate::dialogue::{Input, Prompt, Reply};

/// The line being typed, and how much of it the terminal has been shown.
pub(crate) struct Echo {
    line: Line,
    prompt: Prompt,
    /// What the terminal shows before its cursor, and after it.
    shown: [String; 2],
}

impl Echo {
    pub(crate) fn new() -> Self {
        Self { line: Line::default(), prompt: Prompt::Move, shown: Default::default() }
    }

    /// Notes a reply that has been written. Anything half typed is shown again after it.
    pub(crate) fn follow(&mut self, reply: &Reply) {
        self.shown = Default::default();
        if let Reply::Answer(answer) = reply {
            self.prompt = answer.prompt;
        }
    }

    /// Applies a key, and gives any input that it completes, once `out` has its line's echo.
    pub(crate) fn press(&mut self, key: Key, out: &mut impl Write) -> Option<Input> {
        let end = match key {
            Key::Enter | Key::Pasted('\n') => "\n",
            Key::Control('c') => "^C",
            Key::Control('d') if self.line.is_empty() => "\n",
            _ => return self.line.press(key, self.prompt),
        };
        self.line.press(Key::End, self.prompt);
        self.draw(out).and_then(|()| out.write_str(end)).ok()?;
        self.shown = Default::default();
        match key {
            Key::Control('c') => {
                self.line.set("");
                Some(Input::Interrupt)
            }
            Key::Control(_) => Some(Input::Quit),
            _ => self.line.press(key, self.prompt),
        }
    }

    /// Brings the terminal up to date with the line.
    pub(crate) fn draw(&mut self, out: &mut impl Write) -> fmt::Result {
        let wanted = self.line.shown(self.prompt);
        if wanted == self.shown {
            return Ok(());
        }
        let ([old_before, old_after], [before, after]) = (&self.shown, &wanted);
        let same = old_before.chars().zip(before.chars()).take_while(|(old, new)| old == new);
        let same: usize = same.map(|(symbol, _)| symbol.len_utf8()).sum();
        let back = |width: usize| "\x08".repeat(width);
        let spare =
            (old_before.width() + old_after.width()).saturating_sub(before.width() + after.width());
        write!(out, "{}{}", back(old_before[same..].width()), &before[same..])?;
        write!(out, "{after}{:spare$}{}", "", back(after.width() + spare))?;
        self.shown = wanted;
        Ok(())
    }
}
