//! A terminal that sends each key as it is pressed, and shows only what it is sent.

mod info;
mod keys;

use std::fmt::{self, Write};
use std::time::Duration;
use std::{io, mem};

use futures::future::OptionFuture;
use tokio::time::{Instant, sleep, sleep_until};

pub(crate) use info::TerminalInfo;
use keys::KeyDecoder;

use super::wire::{ByteStream, Wire};
use crate::dialogue::{Input, Reply, Style};
use crate::render::render;
use crate::screen::{self, Echo, Screen, Size};
use crate::session::budget::{Meter, Rate};

/// How long after an Escape byte it is taken for that key, and not for the start of a sequence.
const ESCAPE_PATIENCE: Duration = Duration::from_millis(80);

/// Keys cost no line, so they have a pace of their own, in bytes. It is well above what a held key
/// sends, and lets a pasted puzzle through at once.
const BYTES_A_SECOND: f64 = 2_000.0;
const BYTES_AT_ONCE: f64 = 16_384.0;

/// The bytes that each input pays for, since that is charged as a line.
const BYTES_IN_A_LINE: usize = 64;

/// Each drawing that keys or a resize call for counts as this many more. Keys that come faster than
/// that allows share a drawing.
const BYTES_A_DRAWING: usize = 16;

/// What makes inputs of a terminal's keys, and keeps it up to date.
pub(crate) struct Terminal {
    keys: KeyDecoder,
    view: View,
    /// What is to be sent ahead of the next drawing.
    unsent: String,
    /// Something has been pressed since [`Self::take_activity`].
    is_active: bool,
    pace: Meter,
    /// The bytes that have yet to be charged there.
    unpaid: usize,
    last_read: Instant,
}

enum View {
    Lines(Echo),
    Screen { screen: Box<Screen>, has_unicode: bool },
}

impl Terminal {
    /// It begins with lines.
    pub(crate) fn new() -> Self {
        Self {
            keys: KeyDecoder::new(),
            view: View::Lines(Echo::new()),
            unsent: String::new(),
            is_active: false,
            pace: Meter::default(),
            unpaid: 0,
            last_read: Instant::now(),
        }
    }

    pub(crate) fn open_screen(&mut self, TerminalInfo { size, has_unicode, .. }: TerminalInfo) {
        self.unsent.push_str(screen::ENTER);
        self.view = View::Screen { screen: Box::new(Screen::new(size)), has_unicode };
    }

    pub(super) fn close_screen(&mut self) {
        self.unsent.push_str(screen::LEAVE);
        self.view = View::Lines(Echo::new());
    }

    pub(crate) fn set_style(&mut self, style: Style) {
        if let View::Screen { screen, has_unicode } = &mut self.view {
            screen.set_look(style.palette, *has_unicode && !style.is_ascii);
        }
    }

    pub(crate) fn resize(&mut self, size: Size) {
        if let View::Screen { screen, .. } = &mut self.view {
            screen.resize(size);
            self.is_active = true;
        }
    }

    /// Takes one byte. Call [`Self::next_input`] before the next.
    pub(crate) fn push(&mut self, byte: u8) {
        self.unpaid += 1;
        self.keys.push(byte);
    }

    /// Applies the keys that have been read, up to one that makes an input.
    pub(crate) fn next_input(&mut self) -> Option<Input> {
        loop {
            let key = self.keys.pop()?;
            let input = match &mut self.view {
                View::Lines(echo) => echo.press(key, &mut self.unsent),
                View::Screen { screen, .. } => screen.press(key),
            };
            self.is_active = input.is_none();
            if input.is_some() {
                self.unpaid = self.unpaid.saturating_sub(BYTES_IN_A_LINE);
                return input;
            }
        }
    }

    /// Whether keys have been pressed that made no input, since this was last asked.
    pub(super) fn take_activity(&mut self) -> bool {
        self.unpaid += if self.is_active { BYTES_A_DRAWING } else { 0 };
        mem::take(&mut self.is_active)
    }

    /// Waits for more bytes or another size, or until a lone Escape must be that key.
    pub(super) async fn wait(
        &mut self,
        wire: &mut Wire<impl ByteStream>,
        resized: impl Future<Output = Size>,
    ) -> io::Result<()> {
        let rate = Rate::new(BYTES_A_SECOND, Duration::from_secs(1), BYTES_AT_ONCE);
        let now = Instant::now();
        self.pace.charge(mem::take(&mut self.unpaid) as f64, rate, now);
        let delay = self.pace.wait(rate, now);
        if !delay.is_zero() {
            sleep(delay).await;
        }
        let escape = self.keys.is_unsure().then(|| sleep_until(self.last_read + ESCAPE_PATIENCE));
        tokio::select! {
            biased;
            read = wire.read() => {
                self.last_read = Instant::now();
                read?;
            }
            size = resized => self.resize(size),
            Some(()) = OptionFuture::from(escape) => self.keys.give_up(),
        }
        Ok(())
    }

    pub(crate) fn show(&mut self, reply: &Reply, style: Style) -> fmt::Result {
        match &mut self.view {
            View::Screen { screen, .. } => screen.show(reply),
            View::Lines(echo) => {
                write!(self.unsent, "{}", render(reply, style))?;
                echo.follow(reply);
            }
        }
        Ok(())
    }

    /// Writes all that the terminal has yet to be sent.
    pub(crate) fn draw(&mut self, out: &mut impl Write) -> fmt::Result {
        out.write_str(&mem::take(&mut self.unsent))?;
        match &mut self.view {
            View::Lines(echo) => echo.draw(out),
            View::Screen { screen, .. } => screen.draw(out),
        }
    }
}
