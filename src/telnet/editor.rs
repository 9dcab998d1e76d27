//! Gathers typed bytes into lines, applying backspaces and dropping escape sequences.

use std::mem;

use crate::dialogue::{Input, MAX_LINE};

const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;

/// The line being typed.
#[derive(Debug, Default)]
pub(super) struct Editor {
    line: Vec<u8>,
    too_long: bool,
    after: After,
}

/// What the last byte means for the next one.
#[derive(Clone, Copy, Debug, Default)]
enum After {
    #[default]
    Text,
    /// The line has been delivered, and an LF would be part of the same Enter.
    Return,
    Escape,
    /// Inside `ESC [` or `ESC O`, which run up to a letter or a `~`.
    Sequence,
}

impl Editor {
    /// Takes one byte, and gives the line if that ended it.
    pub(super) fn push(&mut self, byte: u8) -> Option<Input> {
        match (mem::take(&mut self.after), byte) {
            (After::Return, b'\n') => {}
            (_, b'\n') => return Some(self.take_line()),
            (_, b'\r') => {
                self.after = After::Return;
                return Some(self.take_line());
            }
            (_, ESCAPE) => self.after = After::Escape,
            (After::Escape, b'[' | b'O') | (After::Sequence, b' '..=b'?') => {
                self.after = After::Sequence;
            }
            (After::Sequence, b'@'..=b'~') => {}
            (_, BACKSPACE | DELETE) => self.erase_character(),
            (_, CTRL_U) => self.erase_line(),
            (_, b'\t') => self.append(b' '),
            (_, ..b' ') => {}
            (_, text) => self.append(text),
        }
        None
    }

    /// The unterminated line, if anything has been typed.
    pub(super) fn finish(&mut self) -> Option<Input> {
        (!self.line.is_empty() || self.too_long).then(|| self.take_line())
    }

    /// Erases one whole UTF-8 character.
    pub(super) fn erase_character(&mut self) {
        let is_continuation = |byte: u8| byte & 0b1100_0000 == 0b1000_0000;
        while self.line.pop().is_some_and(is_continuation) {}
    }

    pub(super) fn erase_line(&mut self) {
        *self = Self::default();
    }

    fn append(&mut self, byte: u8) {
        if self.line.len() < MAX_LINE {
            self.line.push(byte);
        } else {
            self.too_long = true;
        }
    }

    fn take_line(&mut self) -> Input {
        let line = mem::take(&mut self.line);
        if mem::take(&mut self.too_long) {
            Input::TooLong
        } else {
            Input::Line(String::from_utf8_lossy(&line).into_owned())
        }
    }
}
