//! The full screen, as a state machine with no I/O and no clock.
//!
//! [`Screen::show`] takes a typed reply, and [`Screen::press`] a key, which may come to an input.
//! [`Screen::draw`] then lays out the whole screen, and writes only what differs from the last
//! time. [`Echo`] does the same for a terminal that is kept to lines.

mod area;
mod board;
mod canvas;
mod echo;
mod ink;
mod input;
mod key;
mod layout;
mod line;
mod menus;
mod panel;
mod plan;
mod replies;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod words;

use std::fmt::{self, Write};

pub(crate) use area::{Size, Spot};
pub(crate) use echo::Echo;
pub(crate) use key::{Button, Direction, Key};

use area::Area;
use canvas::Canvas;
use input::{Sent, Typing};
use line::Line;
use replies::Notice;
use sheet::Sheet;
use table::Table;
use words::Paragraph;

use crate::dialogue::{Identity, Prompt};
use crate::rules::board::{CellId, Palette};
use crate::rules::game::Offer;

/// Takes a terminal over: the alternate screen, no wrapping, the mouse's buttons, and marks around
/// pasted text.
pub(crate) const ENTER: &str = "\x1b[?1049h\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h";

/// Undoes all of that, and shows the cursor. It clears first, for a terminal with only one screen.
pub(crate) const LEAVE: &str =
    "\x1b[0m\x1b[H\x1b[J\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l";

/// Makes a terminal show an empty [`Canvas`].
const CLEAR: &str = "\x1b[0m\x1b[H\x1b[J\x1b[?25l";

/// One player's full screen.
pub(crate) struct Screen {
    size: Size,
    palette: Palette,
    has_unicode: bool,

    prompt: Prompt,
    identity: Option<Identity>,
    /// There is none before a required login.
    table: Option<Table>,
    /// The opening position of the game on the table.
    setup: String,
    /// What the latest answer said.
    words: Vec<Paragraph>,
    notices: Vec<Notice>,
    /// How many times those have been turned, if they do not fit. The first page follows the last.
    page: isize,
    /// The line that the latest answer suggests.
    offer: Option<Offer>,
    /// The game in hand is an attempt at a series that has not ended.
    has_question: bool,
    /// Each was opened from the one before it, and the last is on show.
    sheets: Vec<Sheet>,
    line: Line,
    typing: Typing,
    /// The input that has yet to be answered.
    waiting: Option<Sent>,
    /// The board is another player's.
    is_watching: bool,

    /// What the terminal shows, if that is known.
    shown: Option<Canvas>,
    /// Something may have changed since then.
    is_stale: bool,
    /// What a click would hit there, apart from the board.
    targets: Vec<(Area, Target)>,
    /// What the mouse's button went down on.
    pressed: Option<Target>,
}

/// Something that can be clicked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Cell(CellId),
    /// A row of the sheet.
    Row(usize),
    /// A key's name, which stands for that key.
    Key(Key),
}

impl Screen {
    pub(crate) fn new(size: Size) -> Self {
        Self {
            size,
            palette: Palette::Plain,
            has_unicode: false,
            prompt: Prompt::Login,
            identity: None,
            table: None,
            setup: String::new(),
            words: Vec::new(),
            notices: Vec::new(),
            page: 0,
            offer: None,
            has_question: false,
            sheets: Vec::new(),
            line: Line::default(),
            typing: Typing::default(),
            waiting: Some(Sent::Other),
            is_watching: false,
            shown: None,
            is_stale: true,
            targets: Vec::new(),
            pressed: None,
        }
    }

    /// Sets what it is drawn with.
    pub(crate) fn set_look(&mut self, palette: Palette, has_unicode: bool) {
        (self.palette, self.has_unicode, self.shown) = (palette, has_unicode, None);
    }

    pub(crate) fn resize(&mut self, size: Size) {
        (self.size, self.shown) = (size, None);
    }

    /// Writes what brings the terminal up to date, which may be nothing.
    pub(crate) fn draw(&mut self, out: &mut impl Write) -> fmt::Result {
        if !self.is_stale && self.shown.is_some() {
            return Ok(());
        }
        let before = match self.shown.take() {
            Some(shown) => shown,
            None => {
                out.write_str(CLEAR)?;
                Canvas::new(self.size, self.has_unicode)
            }
        };
        self.is_stale = false;
        let canvas = self.compose();
        self.shown.insert(canvas).paint_over(&before, self.palette, out)
    }
}
