//! How each kind of thing looks, with color and without it.

use anstyle::{Ansi256Color, AnsiColor, Style};

use crate::rules::board::Palette;

/// None of the sixteen usual colors is clear on both black and white.
const MID_BLUE: Ansi256Color = Ansi256Color(32);
const MID_PURPLE: Ansi256Color = Ansi256Color(133);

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
    /// The highlights have the colors of the line dialogue.
    pub(super) fn style(self, palette: Palette) -> Style {
        let plain = Style::new();
        let (colored, without_color) = match self {
            Self::Plain => return plain,
            Self::Strong => return plain.bold(),
            Self::Faint => return plain.dimmed(),
            Self::Inverse => return plain.invert(),
            Self::Accent => (MID_BLUE.on_default().bold(), plain),
            Self::Note => (MID_PURPLE.on_default(), plain),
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
