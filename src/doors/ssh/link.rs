//! SSH's part of a connection, once it has a shell.

use std::future::pending;

use russh::ChannelId;
use russh::server::Handle;
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_util::bytes::BytesMut;
use tracing::debug;

use crate::doors::link::Link;
use crate::doors::terminal::TerminalInfo;
use crate::doors::wire::{ByteStream, LINGER, Wire};
use crate::screen::Size;
use crate::session::NoScreen;

const NO_TERMINAL: NoScreen =
    NoScreen("The full screen needs a terminal. Connect with ssh -t, and with nothing piped in.");

pub(crate) struct Ssh {
    pub(super) handle: Handle,
    pub(super) channel: ChannelId,
    /// What the client's terminal can do, if it has one.
    pub(super) terminal: Option<Result<TerminalInfo, NoScreen>>,
    pub(super) sizes: watch::Receiver<Size>,
}

impl Ssh {
    /// The exit status goes first, or `ssh` would exit as if it had failed.
    async fn hang_up(&self, wire: &mut Wire<impl ByteStream>) -> Result<(), ()> {
        wire.flush().await.map_err(drop)?;
        self.handle.exit_status_request(self.channel, 0).await?;
        self.handle.eof(self.channel).await?;
        self.handle.close(self.channel).await?;
        self.gone().await;
        Ok(())
    }
}

impl Link for Ssh {
    /// A client that has asked for a terminal sends each key for as long as it is connected.
    fn edits_lines(&self) -> bool {
        self.terminal.is_none()
    }

    async fn take_terminal(
        &mut self,
        _: &mut Wire<impl ByteStream>,
    ) -> Result<TerminalInfo, NoScreen> {
        let info = self.terminal.ok_or(NO_TERMINAL)??;
        Ok(TerminalInfo { size: *self.sizes.borrow_and_update(), ..info })
    }

    fn release_terminal(&mut self, _: &mut BytesMut) {}

    async fn resized(&mut self) -> Size {
        match self.sizes.changed().await {
            Ok(()) => *self.sizes.borrow(),
            Err(_) => pending().await,
        }
    }

    async fn gone(&self) {
        let mut sizes = self.sizes.clone();
        while sizes.changed().await.is_ok() {}
    }

    async fn close(&mut self, wire: &mut Wire<impl ByteStream>) {
        if timeout(LINGER, self.hang_up(wire)).await != Ok(Ok(())) {
            debug!("the client did not hang up cleanly");
        }
    }
}
