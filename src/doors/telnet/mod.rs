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
use std::future::poll_fn;
use std::io;
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::time::timeout;
use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;
use tracing::debug;

pub(crate) use decoder::{Decoded, TelnetDecoder};
pub(crate) use socket::TelnetSocket;

use crate::dialogue::{Reply, Style};
use crate::render::render;
use crate::session::{Connection, Received};

/// The most bytes that are read at once.
const READ_SIZE: usize = 4096;

/// Room for a usual board, so that a reply takes one allocation.
const USUAL_REPLY: usize = 512;

/// How long a parting client has to take its last words and hang up.
const LINGER: Duration = Duration::from_secs(2);

/// The line dialogue over a byte stream.
///
/// A connection spends nearly all its time waiting, so its buffers are freed whenever they are
/// empty. That is why it does not use `Framed`, which would keep one for each direction.
pub(crate) struct TelnetConnection<T> {
    stream: T,
    decoder: TelnetDecoder,
    style: Style,
    unread: BytesMut,
    unsent: BytesMut,
    /// The far end has said that it will send no more.
    has_ended: bool,
}

impl<T: AsyncRead + AsyncWrite + Unpin> TelnetConnection<T> {
    pub(crate) fn new(stream: T) -> Self {
        Self {
            stream,
            decoder: TelnetDecoder::default(),
            style: Style::default(),
            unread: BytesMut::new(),
            unsent: BytesMut::new(),
            has_ended: false,
        }
    }

    async fn decode(&mut self) -> io::Result<Option<Decoded>> {
        while !self.has_ended {
            let decoded = self.decoder.decode(&mut self.unread)?;
            if self.unread.is_empty() {
                self.unread = BytesMut::new();
            }
            if decoded.is_some() {
                return Ok(decoded);
            }
            self.read().await?;
        }
        self.decoder.decode_eof(&mut self.unread)
    }

    /// Adds what arrives next to the unread bytes.
    fn read(&mut self) -> impl Future<Output = io::Result<()>> {
        poll_fn(|context| self.poll_read(context))
    }

    /// Reads into the stack, so that no buffer is held while there is nothing to read.
    fn poll_read(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let mut space = [MaybeUninit::uninit(); READ_SIZE];
        let mut bytes = ReadBuf::uninit(&mut space);
        ready!(Pin::new(&mut self.stream).poll_read(context, &mut bytes))?;
        self.has_ended = bytes.filled().is_empty();
        self.unread.extend_from_slice(bytes.filled());
        Poll::Ready(Ok(()))
    }

    /// Only a read shows that a connection has broken, so this keeps a little of what arrives for
    /// later.
    async fn flush_and_read_ahead(&mut self) -> io::Result<()> {
        self.flush().await?;
        while !self.has_ended && self.unread.len() < READ_SIZE {
            self.read().await?;
        }
        Ok(())
    }

    /// Closing a socket with unread input resets it, which can destroy the goodbye. So this shuts
    /// down its own side, and then discards input until the client does the same.
    async fn hang_up(&mut self) -> io::Result<()> {
        self.flush().await?;
        self.stream.shutdown().await?;
        while !self.has_ended {
            self.unread.clear();
            self.read().await?;
        }
        Ok(())
    }
}

impl<T: AsyncRead + AsyncWrite + Unpin> Connection for TelnetConnection<T> {
    async fn receive(&mut self) -> Option<Received> {
        let decoded = self.decode().await.inspect_err(|error| debug!(%error, "connection lost"));
        Some(match decoded.ok()?? {
            Decoded::Input(input) => Received::Input(input),
            Decoded::Negotiation(answer) => {
                self.unsent.extend_from_slice(&answer.bytes());
                Received::Overhead
            }
            Decoded::Filler => Received::Overhead,
        })
    }

    fn send(&mut self, reply: &Reply) {
        self.unsent.reserve(USUAL_REPLY);
        if write!(CrLf(&mut self.unsent), "{}", render(reply, self.style)).is_err() {
            debug!("cannot render a reply");
        }
    }

    fn style(&self) -> Style {
        self.style
    }

    fn set_style(&mut self, wanted: Style) {
        self.style = wanted;
    }

    async fn flush(&mut self) -> io::Result<()> {
        // `write_all` would lose its place if it were dropped, and `write_all_buf` makes a slower
        // call.
        while !self.unsent.is_empty() {
            match self.stream.write(&self.unsent).await? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                sent => self.unsent.advance(sent),
            }
        }
        self.unsent = BytesMut::new();
        self.stream.flush().await
    }

    async fn broken(&mut self) {
        if self.flush_and_read_ahead().await.is_ok() {
            std::future::pending::<()>().await;
        }
    }

    async fn close(&mut self) {
        if !matches!(timeout(LINGER, self.hang_up()).await, Ok(Ok(()))) {
            debug!("the client did not hang up cleanly");
        }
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
