//! How each kind of thing looks, with color and without it.

use anstyle::{AnsiColor, Style};

use crate::rules::board::Palette;

/// How a character is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Ink {
    #[default]
    Plain,
    Strong,
    Faint,
    /// The cursor, a chosen row and the title.
    Inverse,
    /// A peg, the player's own digit, and the name of a key.
    Accent,
    Note,
    Notice,
    Error,
    LastMove,
    /// What a hint reasons from, or a place of the digit that is sought.
    Clue,
    /// What a hint changes, or where a peg can land.
    Target,
    /// What stands in the way of a move.
    Obstacle,
}

impl Ink {
    /// The colors are those of the line dialogue, which show on dark and light backgrounds alike.
    pub(super) fn style(self, palette: Palette) -> Style {
        let plain = Style::new();
        let (colored, without_color) = match self {
            Self::Plain => return plain,
            Self::Strong => return plain.bold(),
            Self::Faint => return plain.dimmed(),
            Self::Inverse => return plain.invert(),
            Self::Accent => (AnsiColor::Cyan.on_default().bold(), plain),
            Self::Note => (AnsiColor::Magenta.on_default(), plain),
            Self::Notice => (AnsiColor::Black.on(AnsiColor::Yellow), plain.invert()),
            Self::Error => (AnsiColor::Red.on_default().bold(), plain.bold()),
            Self::LastMove => (AnsiColor::Black.on(AnsiColor::Yellow), plain.underline()),
            Self::Clue => (AnsiColor::Black.on(AnsiColor::Cyan), plain.bold()),
            Self::Target => (AnsiColor::Black.on(AnsiColor::Green), plain.bold()),
            Self::Obstacle => (AnsiColor::White.on(AnsiColor::Red).bold(), plain.bold()),
        };
        if palette == Palette::Color { colored } else { without_color }
    }
}
