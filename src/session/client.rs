//! The far end of a session: a byte stream that carries frames in and replies out.
//!
//! Sessions spend nearly all their time waiting, so this keeps no buffer to wait with. That is why
//! it drives the codec itself, where `Framed` would hold one for each direction.

use std::future::poll_fn;
use std::io;
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::time::timeout;
use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec::{Decoder, Encoder};
use tracing::debug;

use crate::dialogue::Format;
use crate::telnet::{Codec, Frame};

/// The most that is read at once.
const READ: usize = 4096;

/// How long a parting client has to take its last words and hang up.
const LINGER: Duration = Duration::from_secs(2);

/// What a [`Client`] can speak over.
pub trait Stream: AsyncRead + AsyncWrite + Unpin {}

impl<T: AsyncRead + AsyncWrite + Unpin> Stream for T {}

/// A player's connection or terminal.
#[derive(Debug)]
pub struct Client<T> {
    stream: T,
    codec: Codec,
    unread: BytesMut,
    unsent: BytesMut,
    /// The far end has said that it will send no more.
    has_ended: bool,
}

impl<T: Stream> Client<T> {
    /// Speaks the line protocol over `stream`.
    pub fn new(stream: T) -> Self {
        Self {
            stream,
            codec: Codec::default(),
            unread: BytesMut::new(),
            unsent: BytesMut::new(),
            has_ended: false,
        }
    }

    /// Adds a reply, or a telnet answer, to what will be sent next.
    pub fn queue<U>(&mut self, item: U)
    where
        Codec: Encoder<U, Error = io::Error>,
    {
        if let Err(error) = self.codec.encode(item, &mut self.unsent) {
            debug!(%error, "cannot encode a reply");
        }
    }

    pub(super) fn set_format(&mut self, format: Format) {
        self.codec.format = format;
    }

    /// The next frame, or `None` once the client has gone.
    pub(super) fn poll_frame(
        &mut self,
        context: &mut Context<'_>,
    ) -> Poll<io::Result<Option<Frame>>> {
        loop {
            if self.has_ended {
                return Poll::Ready(self.codec.decode_eof(&mut self.unread));
            }
            let frame = self.codec.decode(&mut self.unread)?;
            if self.unread.is_empty() {
                self.unread = BytesMut::new();
            }
            match frame {
                Some(frame) => return Poll::Ready(Ok(Some(frame))),
                None => ready!(self.poll_read(context))?,
            }
        }
    }

    /// Completes if the connection breaks. Meanwhile it sends what is queued, and keeps a little of
    /// whatever arrives for later.
    ///
    /// The end of input is no break: a piped script still waits for its answers.
    pub(super) fn broken(&mut self) -> impl Future<Output = io::Error> {
        poll_fn(|context| {
            if let Poll::Ready(Err(error)) = self.poll_flush(context) {
                return Poll::Ready(error);
            }
            while !self.has_ended && self.unread.len() < READ {
                if let Err(error) = ready!(self.poll_read(context)) {
                    return Poll::Ready(error);
                }
            }
            Poll::Pending
        })
    }

    /// Sends what is queued.
    pub fn flush(&mut self) -> impl Future<Output = io::Result<()>> {
        poll_fn(|context| self.poll_flush(context))
    }

    /// Sends what is queued and hangs up.
    ///
    /// Closing a socket with unread input resets it, which can destroy the goodbye. So this shuts
    /// down its own side, then discards input until the client does the same.
    pub async fn close(&mut self) {
        let goodbye = async {
            self.flush().await?;
            self.stream.shutdown().await?;
            while !self.has_ended {
                self.unread.clear();
                poll_fn(|context| self.poll_read(context)).await?;
            }
            io::Result::Ok(())
        };
        if !matches!(timeout(LINGER, goodbye).await, Ok(Ok(()))) {
            debug!("the client did not hang up cleanly");
        }
    }

    pub(super) fn poll_flush(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        while !self.unsent.is_empty() {
            match ready!(Pin::new(&mut self.stream).poll_write(context, &self.unsent))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                sent => self.unsent.advance(sent),
            }
        }
        self.unsent = BytesMut::new();
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_read(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let mut space = [MaybeUninit::uninit(); READ];
        let mut bytes = ReadBuf::uninit(&mut space);
        ready!(Pin::new(&mut self.stream).poll_read(context, &mut bytes))?;
        self.has_ended = bytes.filled().is_empty();
        self.unread.extend_from_slice(bytes.filled());
        Poll::Ready(Ok(()))
    }
}
