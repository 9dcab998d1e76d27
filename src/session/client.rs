//! The far end of a session: a byte stream that carries inputs in and replies out.

use std::io;
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite};
use tokio::time::timeout;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Framed;
use tracing::debug;

use super::Pace;
use crate::dialogue::{Format, Input, MAX_LINE, Reply};
use crate::telnet::{Codec, Frame};

/// Enough for a typed line. The codec keeps nothing here, so a longer one just takes more reads.
const READ_BUFFER: usize = 64;

/// How long a parting client has to take its last words and hang up.
const LINGER: Duration = Duration::from_secs(2);

/// What a [`Client`] can speak over.
pub trait Stream: AsyncRead + AsyncWrite + Unpin {}

impl<T: AsyncRead + AsyncWrite + Unpin> Stream for T {}

/// A player's connection or terminal.
#[derive(Debug)]
pub struct Client<T> {
    framed: Framed<T, Codec>,
    pace: Pace,
}

impl<T: Stream> Client<T> {
    /// Speaks the line protocol over `stream`.
    pub fn new(stream: T, pace: Pace) -> Self {
        Self { framed: Framed::with_capacity(stream, Codec::default(), READ_BUFFER), pace }
    }

    /// Adds a reply to what will be sent next.
    pub fn queue(&mut self, reply: &Reply) {
        if let Err(error) = self.framed.start_send_unpin(reply) {
            debug!(%error, "cannot encode a reply");
        }
    }

    pub(super) fn set_format(&mut self, format: Format) {
        self.framed.codec_mut().format = format;
    }

    /// Waits for the player. `None` means that they have gone. Dropping this loses nothing.
    pub(super) async fn next_input(&mut self) -> Option<Input> {
        let exchange = async {
            loop {
                self.pace.ready().await;
                let frame = self.framed.next().await.transpose()?;
                self.pace.count();
                match frame {
                    Some(Frame::Input(input)) => return Ok(Some(input)),
                    Some(Frame::Negotiation(answer)) => {
                        self.framed.start_send_unpin(answer)?;
                        self.flush().await?;
                    }
                    None => return Ok(None),
                }
            }
        };
        exchange.await.unwrap_or_else(|error: io::Error| {
            debug!(%error, "connection lost");
            None
        })
    }

    /// Completes if the connection breaks, and keeps whatever arrives meanwhile for later.
    ///
    /// The end of input is no break: a piped script still waits for its answers.
    pub(super) async fn broken(&mut self) {
        let mut bytes = [0; READ_BUFFER];
        while self.framed.read_buffer().len() < MAX_LINE {
            match self.framed.get_mut().read(&mut bytes).await {
                Ok(0) => break,
                Ok(count) => self.framed.read_buffer_mut().extend(&bytes[..count]),
                Err(_) => return,
            }
        }
        std::future::pending().await
    }

    /// Sends what is queued.
    pub async fn flush(&mut self) -> io::Result<()> {
        SinkExt::<&Reply>::flush(&mut self.framed).await?;
        // Sessions spend nearly all their time waiting, so none keeps a buffer to wait with.
        *self.framed.write_buffer_mut() = BytesMut::new();
        Ok(())
    }

    /// Sends what is queued and hangs up.
    ///
    /// Closing a socket with unread input resets it, which can destroy the goodbye. So this shuts
    /// down its own side, then discards input until the client does the same.
    pub async fn close(&mut self) {
        let goodbye = async {
            SinkExt::<&Reply>::close(&mut self.framed).await?;
            tokio::io::copy(self.framed.get_mut(), &mut tokio::io::sink()).await
        };
        if !matches!(Box::pin(timeout(LINGER, goodbye)).await, Ok(Ok(_))) {
            debug!("the client did not hang up cleanly");
        }
    }
}
