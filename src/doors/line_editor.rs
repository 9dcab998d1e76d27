//! Gathers typed bytes into inputs. It applies backspaces, drops escape sequences, and knows Ctrl-C
//! and Ctrl-D. It knows no protocol.

use std::mem;

use crate::dialogue::{Input, MAX_LINE};

pub(super) const CTRL_C: u8 = 0x03;
pub(super) const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
pub(super) const CTRL_U: u8 = 0x15;
pub(super) const ESCAPE: u8 = 0x1b;
pub(super) const DELETE: u8 = 0x7f;

/// The line being typed.
#[derive(Debug, Default)]
pub(super) struct LineEditor {
    line: Vec<u8>,
    too_long: bool,
    after: After,
    /// The second of two inputs that one key made.
    queued: Option<Input>,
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

impl LineEditor {
    /// The input that text makes when it is all one line, whatever keys or line ends are in it.
    pub(super) fn whole_line(text: &str) -> Input {
        let mut editor = Self::default();
        for byte in text.trim_end_matches(['\r', '\n']).bytes() {
            let ends_a_line = matches!(byte, b'\r' | b'\n' | CTRL_C | CTRL_D);
            editor.push(if ends_a_line { b' ' } else { byte });
        }
        editor.take_line()
    }

    /// Takes one byte, and gives any input that it completes. Call [`Self::take_queued`] before the
    /// next.
    pub(super) fn push(&mut self, byte: u8) -> Option<Input> {
        match (mem::take(&mut self.after), byte) {
            (_, CTRL_C) => {
                self.erase_line();
                return Some(Input::Interrupt);
            }
            (_, CTRL_D) => return Some(self.end_of_file()),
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
            (_, b'\t') => self.append(byte),
            (_, ..b' ') => {}
            (_, text) => self.append(text),
        }
        None
    }

    /// Quits, but only after any unterminated line. `plink` sends this straight after a piped
    /// script.
    pub(super) fn end_of_file(&mut self) -> Input {
        let Some(line) = self.finish() else { return Input::Quit };
        self.queue(Input::Quit);
        line
    }

    /// Keeps an input, to follow the one that is being given.
    pub(super) fn queue(&mut self, input: Input) {
        self.queued = Some(input);
    }

    pub(super) fn take_queued(&mut self) -> Option<Input> {
        self.queued.take()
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
            let line = String::from_utf8_lossy_owned(line);
            // A script that was saved on Windows may begin with a byte order mark.
            Input::Line(line.strip_prefix('\u{feff}').map(String::from).unwrap_or(line))
        }
    }
}
