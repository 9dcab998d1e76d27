//! The door of `gridhall play`: this process's own input and output.

use std::env;
use std::future::pending;
use std::io::{self, IsTerminal};

use crossterm::terminal;
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio_util::bytes::BytesMut;

use super::StreamConnection;
use super::link::Link;
use super::terminal::TerminalInfo;
use super::wire::{ByteStream, Wire};
use crate::screen::Size;
use crate::session::{Connection, NoScreen};

const NO_TERMINAL: NoScreen =
    NoScreen("The full screen needs a terminal, and here the input or the output is not one.");

/// The dialogue on standard input and output.
pub(crate) fn connection() -> io::Result<impl Connection> {
    let link = Local { resizes: signal(SignalKind::window_change())?, raw_mode: None };
    Ok(StreamConnection::new(tokio::io::join(tokio::io::stdin(), tokio::io::stdout()), link))
}

struct Local {
    resizes: Signal,
    raw_mode: Option<RawMode>,
}

/// Dropping it gives the terminal its own line editing back, so that happens after an error too.
struct RawMode;

impl Link for Local {
    async fn take_terminal(
        &mut self,
        _: &mut Wire<impl ByteStream>,
    ) -> Result<TerminalInfo, NoScreen> {
        (io::stdin().is_terminal() && io::stdout().is_terminal()).ok_or(NO_TERMINAL)?;
        let term = env::var("TERM").unwrap_or_default();
        let info = TerminalInfo::of(&term, size(), false, |name| env::var(name).ok())?;
        terminal::enable_raw_mode().map_err(|_| NO_TERMINAL)?;
        self.raw_mode = Some(RawMode);
        Ok(info)
    }

    fn release_terminal(&mut self, _: &mut BytesMut) {
        self.raw_mode = None;
    }

    async fn resized(&mut self) -> Size {
        match self.resizes.recv().await {
            Some(()) => size(),
            None => pending().await,
        }
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to give back.
        let _ = terminal::disable_raw_mode();
    }
}

fn size() -> Size {
    terminal::size().map_or_default(|(width, height)| Size::claimed(width.into(), height.into()))
}
