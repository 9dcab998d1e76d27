//! What telnet, SSH and this machine's terminal each add to a stream of bytes.

use std::future::pending;

use tokio_util::bytes::BytesMut;

use super::terminal::TerminalInfo;
use super::wire::{ByteStream, Wire};
use crate::screen::Size;
use crate::session::NoScreen;

/// One door's own part of a [`StreamConnection`](super::StreamConnection).
pub(crate) trait Link {
    /// What a byte from the client completes.
    fn decode(&mut self, byte: u8) -> Option<Unit> {
        Some(Unit::Data(byte))
    }

    /// Whether the client echoes and edits lines by itself, when it is not on the full screen.
    fn edits_lines(&self) -> bool {
        true
    }

    /// Has the client's terminal send each key as it is pressed, and echo nothing.
    async fn take_terminal(
        &mut self,
        wire: &mut Wire<impl ByteStream>,
    ) -> Result<TerminalInfo, NoScreen>;

    /// Undoes that.
    fn release_terminal(&mut self, unsent: &mut BytesMut);

    /// The terminal's next size, in a door where that comes apart from the bytes.
    async fn resized(&mut self) -> Size {
        pending().await
    }

    /// Completes once the client has gone, in a door where the stream does not show that.
    async fn gone(&self) {
        pending::<()>().await;
    }

    /// Sends the unsent bytes and hangs up, within a few seconds.
    async fn close(&mut self, wire: &mut Wire<impl ByteStream>) {
        wire.close().await;
    }
}

/// What some of a client's bytes come to.
pub(crate) enum Unit {
    /// One byte of what was typed.
    Data(u8),
    /// A question of the protocol's, with the answer that the client is waiting for.
    Answer([u8; 3]),
    /// The same, after the player has pressed Ctrl-C.
    Interrupt([u8; 3]),
    EraseCharacter,
    EraseLine,
    EndOfFile,
    Resized(Size),
}
