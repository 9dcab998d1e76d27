//! A byte stream, with what has arrived on it and what is waiting to go.

use std::future::poll_fn;
use std::io;
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::time::timeout;
use tokio_util::bytes::{Buf, BytesMut};
use tracing::debug;

/// How many bytes that come to nothing are charged as a line, so that an endless one is slowed like
/// any flood.
pub(super) const FILLER: u32 = 64 * 1024;

/// The most bytes that are read at once.
const READ_SIZE: usize = 16 * 1024;

/// How long a parting client has to take its last words and hang up.
pub(super) const LINGER: Duration = Duration::from_secs(2);

/// Anything that bytes can be read from and written to.
pub(crate) trait ByteStream: AsyncRead + AsyncWrite + Unpin {}

impl<T: AsyncRead + AsyncWrite + Unpin> ByteStream for T {}

/// A door's end of a stream. Each method is safe to drop half way.
///
/// A connection spends nearly all its time waiting, so its buffers are freed whenever they are
/// empty. That is why it does not use `Framed`, which would keep one for each direction.
pub(crate) struct Wire<T> {
    stream: T,
    pub unread: BytesMut,
    pub unsent: BytesMut,
    /// The far end has said that it will send no more.
    pub has_ended: bool,
}

impl<T: AsyncRead + Unpin> Wire<T> {
    pub(super) fn new(stream: T) -> Self {
        Self { stream, unread: BytesMut::new(), unsent: BytesMut::new(), has_ended: false }
    }

    /// Frees the buffer of unread bytes, if there are none.
    pub(super) fn tidy(&mut self) {
        if self.unread.is_empty() {
            self.unread = BytesMut::new();
        }
    }

    /// Adds what arrives next to the unread bytes.
    pub(super) fn read(&mut self) -> impl Future<Output = io::Result<()>> {
        poll_fn(|context| self.poll_read(context))
    }

    /// Reads into the stack, so that no buffer is held while there is nothing to read.
    pub(super) fn poll_read(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let mut space = [MaybeUninit::uninit(); READ_SIZE];
        let mut bytes = ReadBuf::uninit(&mut space);
        ready!(Pin::new(&mut self.stream).poll_read(context, &mut bytes))?;
        self.has_ended = bytes.filled().is_empty();
        self.unread.extend_from_slice(bytes.filled());
        Poll::Ready(Ok(()))
    }
}

impl<T: ByteStream> Wire<T> {
    /// Sends all of the unsent bytes.
    pub(super) async fn flush(&mut self) -> io::Result<()> {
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

    /// Reads until the unread bytes are `enough`, and says whether they are. It stops short once
    /// there are many, or no more will come. Only a read shows that a connection has broken.
    pub(super) async fn read_ahead_until(
        &mut self,
        enough: impl Fn(&[u8]) -> bool,
    ) -> io::Result<bool> {
        while !enough(&self.unread) {
            if self.has_ended || self.unread.len() >= READ_SIZE {
                return Ok(false);
            }
            self.read().await?;
        }
        Ok(true)
    }

    /// Sends the unsent bytes and hangs up, within a few seconds.
    pub(super) async fn close(&mut self) {
        if !matches!(timeout(LINGER, self.hang_up()).await, Ok(Ok(()))) {
            debug!("the client did not hang up cleanly");
        }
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
