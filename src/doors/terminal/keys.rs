//! Turns a terminal's bytes into keys.
//!
//! termina reads each sequence. This bounds how long one may be, lets a control key cut one short,
//! and tells pasted text from typed, which termina would gather without limit.

use std::collections::VecDeque;
use std::mem;

use termina::event::{KeyCode, KeyEvent, Modifiers, MouseButton, MouseEvent, MouseEventKind};
use termina::{Event, Parser};

use crate::doors::line_editor::ESCAPE;
use crate::screen::{Button, Direction, Key, Spot};

/// No key or click takes more bytes.
const LONGEST_SEQUENCE: usize = 32;

/// What a terminal puts before pasted text. It puts another sequence after it.
const PASTE: &[u8] = b"\x1b[200~";

/// The keys that have been read, and the sequence that is half read.
pub(crate) struct KeyDecoder {
    parser: Parser,
    /// The bytes that the parser has been given since it last gave a key.
    pending: Vec<u8>,
    keys: VecDeque<Key>,
    is_pasting: bool,
    /// An LF or a NUL would be part of the last Enter.
    is_after_return: bool,
}

impl KeyDecoder {
    /// It may take over in the middle of the Enter that asked for it.
    pub(crate) fn new() -> Self {
        Self {
            parser: Parser::default(),
            pending: Vec::new(),
            keys: VecDeque::new(),
            is_pasting: false,
            is_after_return: true,
        }
    }

    pub(crate) fn push(&mut self, byte: u8) {
        if mem::replace(&mut self.is_after_return, byte == b'\r') && matches!(byte, b'\n' | 0) {
            return;
        }
        // Only these two begin a key's sequence. Anything else was pressed after Escape, or with Alt.
        let follows_escape = self.pending == [ESCAPE] && !matches!(byte, b'[' | b'O');
        if byte < b' ' || follows_escape || self.pending.len() == LONGEST_SEQUENCE {
            self.give_up();
        }
        self.pending.push(byte);
        if self.pending[0] == ESCAPE {
            self.is_pasting = self.pending == PASTE;
            if self.is_pasting {
                return self.give_up();
            }
        }
        self.parser.parse(&[byte], true);
        if let Some(event) = self.parser.pop() {
            self.pending.clear();
            let key = key_of(event);
            self.keys.extend(if self.is_pasting { key.and_then(pasted) } else { key });
        }
    }

    pub(crate) fn pop(&mut self) -> Option<Key> {
        self.keys.pop_front()
    }

    /// Whether the last byte was the Escape key, or else the start of a sequence. Only time tells.
    pub(crate) fn is_unsure(&self) -> bool {
        self.pending == [ESCAPE]
    }

    /// Waits no longer for the rest of a sequence.
    pub(crate) fn give_up(&mut self) {
        if self.is_unsure() {
            self.keys.push_back(Key::Escape);
        }
        if !self.pending.is_empty() {
            self.pending.clear();
            self.parser = Parser::default();
        }
    }
}

fn key_of(event: Event) -> Option<Key> {
    match event {
        Event::Key(key) => pressed(key),
        Event::Mouse(mouse) => clicked(mouse),
        _ => None,
    }
}

fn pressed(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Key> {
    Some(match (code, modifiers.contains(Modifiers::CONTROL)) {
        (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Key::Enter,
        (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => Key::Backspace,
        (KeyCode::Char(letter), true) => Key::Control(letter),
        (KeyCode::Char(symbol), false) if !symbol.is_control() => Key::Char(symbol),
        (KeyCode::Function(1), _) => Key::Char('?'),
        (KeyCode::Up, _) => Key::Arrow(Direction::Up),
        (KeyCode::Down, _) => Key::Arrow(Direction::Down),
        (KeyCode::Left, _) => Key::Arrow(Direction::Left),
        (KeyCode::Right, _) => Key::Arrow(Direction::Right),
        (KeyCode::Tab, _) => Key::Tab,
        (KeyCode::Escape, _) => Key::Escape,
        (KeyCode::Delete, _) => Key::Delete,
        (KeyCode::Home, _) => Key::Home,
        (KeyCode::End, _) => Key::End,
        (KeyCode::PageUp, _) => Key::PageUp,
        (KeyCode::PageDown, _) => Key::PageDown,
        _ => return None,
    })
}

fn clicked(MouseEvent { kind, column, row, .. }: MouseEvent) -> Option<Key> {
    let spot = Spot { x: column.into(), y: row.into() };
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Key::Press(Button::Left, spot),
        MouseEventKind::Down(MouseButton::Right) => Key::Press(Button::Right, spot),
        MouseEventKind::Up(_) => Key::Release(spot),
        MouseEventKind::ScrollUp => Key::Wheel(Direction::Up),
        MouseEventKind::ScrollDown => Key::Wheel(Direction::Down),
        _ => return None,
    })
}

/// Ctrl-C still works, in case the end of the paste never comes.
fn pasted(key: Key) -> Option<Key> {
    match key {
        Key::Char(symbol) => Some(Key::Pasted(symbol)),
        Key::Enter => Some(Key::Pasted('\n')),
        Key::Tab => Some(Key::Pasted(' ')),
        Key::Control('c') => Some(key),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(bytes: &[u8]) -> Vec<Key> {
        let mut decoder = KeyDecoder::new();
        for &byte in bytes {
            decoder.push(byte);
            assert!(decoder.pending.len() <= LONGEST_SEQUENCE);
        }
        decoder.give_up();
        decoder.keys.into()
    }

    #[test]
    fn each_clients_spelling_of_a_key_is_that_key() {
        let (up, x) = (Key::Arrow(Direction::Up), Key::Char('x'));
        let corner = Spot::default();
        for (bytes, expected) in [
            (&b"x\r\n\r\0\r"[..], &[x, Key::Enter, Key::Enter, Key::Enter][..]),
            (b"\nx\n", &[x, Key::Enter]),
            (b"\x1b[A\x1bOA\x1b[1;5A", &[up, up, up]),
            (b"\x1b\x1b[A\x1bx\x1b", &[Key::Escape, up, Key::Escape, x, Key::Escape]),
            (b"\x1b]x", &[Key::Escape, Key::Char(']'), x]),
            (b"\x7f\x08\xc3\xa9", &[Key::Backspace, Key::Backspace, Key::Char('é')]),
            (b"\x1b[<0;0;0M\x1b[M#!!", &[Key::Press(Button::Left, corner), Key::Release(corner)]),
            (b"\x1b[200~x\r\x1b[201~x", &[Key::Pasted('x'), Key::Pasted('\n'), x]),
            (b"\xff\x1b[A\xc2\x9b", &[up]),
        ] {
            assert_eq!(keys(bytes), expected, "{}", bytes.escape_ascii());
        }
    }

    #[test]
    fn an_endless_sequence_or_paste_does_not_swallow_ctrl_c() {
        for start in [&b"\x1b["[..], b"\x1b[<", b"\x1b[?", PASTE] {
            let keys = keys(&[start, &[b';'; 1000], b"\x03"].concat());
            assert_eq!(keys.last(), Some(&Key::Control('c')));
        }
    }
}
