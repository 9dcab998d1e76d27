//! What a player can press on a terminal.

use super::area::Spot;

/// A key, or something done with the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// A character that prints.
    Char(char),
    /// A character of pasted text, or `\n`. It is never taken for a key that plays.
    Pasted(char),
    /// A letter in lower case, with Ctrl.
    Control(char),
    Arrow(Direction),
    Enter,
    Tab,
    Escape,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    Press(Button, Spot),
    Release(Spot),
    Wheel(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Left,
    Right,
}

impl Key {
    /// The way that it points, if it is an arrow or one of vi's.
    pub(super) fn direction(self) -> Option<Direction> {
        match self {
            Self::Arrow(direction) => Some(direction),
            Self::Char('h') => Some(Direction::Left),
            Self::Char('j') => Some(Direction::Down),
            Self::Char('k') => Some(Direction::Up),
            Self::Char('l') => Some(Direction::Right),
            _ => None,
        }
    }
}
