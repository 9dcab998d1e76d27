//! The door for `telnet`, `nc` and their relatives, and for the terminal of `gridhall play`.
//!
//! The server never sends a telnet command first, because `nc` would print it as garbage. It
//! refuses every option that a client offers, so all clients stay in their own line-at-a-time mode.

mod decoder;
mod protocol;
mod socket;
#[cfg(test)]
mod tests;

use std::fmt::{self, Write};
use std::io;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;
use tracing::debug;

pub(crate) use decoder::{Decoded, TelnetDecoder};
pub(crate) use socket::TelnetSocket;

use super::wire::Wire;
use crate::dialogue::{Reply, Style};
use crate::render::render;
use crate::session::{Connection, Received};

/// Room for a usual board, so that a reply takes one allocation.
const USUAL_REPLY: usize = 512;

/// The line dialogue over a byte stream.
pub(crate) struct TelnetConnection<T> {
    wire: Wire<T>,
    decoder: TelnetDecoder,
    style: Style,
}

impl<T: AsyncRead + AsyncWrite + Unpin> TelnetConnection<T> {
    pub(crate) fn new(stream: T) -> Self {
        Self { wire: Wire::new(stream), decoder: TelnetDecoder::default(), style: Style::default() }
    }

    async fn decode(&mut self) -> io::Result<Option<Decoded>> {
        while !self.wire.has_ended {
            let decoded = self.decoder.decode(&mut self.wire.unread)?;
            self.wire.tidy();
            if decoded.is_some() {
                return Ok(decoded);
            }
            self.wire.read().await?;
        }
        self.decoder.decode_eof(&mut self.wire.unread)
    }
}

impl<T: AsyncRead + AsyncWrite + Unpin> Connection for TelnetConnection<T> {
    async fn receive(&mut self) -> Option<Received> {
        let decoded = self.decode().await.inspect_err(|error| debug!(%error, "connection lost"));
        Some(match decoded.ok()?? {
            Decoded::Input(input) => Received::Input(input),
            Decoded::Negotiation(answer) => {
                self.wire.unsent.extend_from_slice(&answer.bytes());
                Received::Overhead
            }
            Decoded::Filler => Received::Overhead,
        })
    }

    fn send(&mut self, reply: &Reply) {
        self.wire.unsent.reserve(USUAL_REPLY);
        if write!(CrLf(&mut self.wire.unsent), "{}", render(reply, self.style)).is_err() {
            debug!("cannot render a reply");
        }
    }

    fn style(&self) -> Style {
        self.style
    }

    fn set_style(&mut self, wanted: Style) {
        self.style = wanted;
    }

    fn flush(&mut self) -> impl Future<Output = io::Result<()>> {
        self.wire.flush()
    }

    async fn broken(&mut self) {
        if self.wire.flush_and_read_ahead().await.is_ok() {
            std::future::pending::<()>().await;
        }
    }

    async fn close(&mut self) {
        self.wire.close().await;
    }
}

/// Writes text with each LF as CR LF. UTF-8 never holds the byte that begins a telnet command.
struct CrLf<'a>(&'a mut BytesMut);

impl Write for CrLf<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
            self.0.extend_from_slice(&text.as_bytes()[start..end]);
            self.0.extend_from_slice(b"\r\n");
            start = end + 1;
        }
        self.0.extend_from_slice(&text.as_bytes()[start..]);
        Ok(())
    }
}
