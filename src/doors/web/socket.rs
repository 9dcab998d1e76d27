//! A WebSocket, once its handshake is done.

use std::io::{self, Read, Write};

use tokio_util::bytes::{Buf, BufMut, Bytes, BytesMut};
use tracing::debug;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message};

use crate::doors::wire::{ByteStream, FILLER, Wire};

/// Room for a usual message. Each connection keeps this much.
const READ_BUFFER: usize = 128;

/// Each method is safe to drop half way.
pub(crate) struct WebSocket<T> {
    pub(super) wire: Wire<T>,
    protocol: WebSocketContext,
    /// The bytes that have been read since anything was last received.
    undecoded: usize,
    /// What [`Self::has_text_waiting`] has decoded ahead of its turn.
    ahead: Option<Box<Result<Message, Error>>>,
}

impl<T: ByteStream> WebSocket<T> {
    /// `early` is what came straight after the handshake. A message may have `longest` bytes.
    pub(super) fn new(stream: T, early: &[u8], longest: usize) -> Self {
        let mut wire = Wire::new(stream);
        wire.unread.extend_from_slice(early);
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(0)
            .max_message_size(Some(longest))
            .max_frame_size(Some(longest));
        Self {
            wire,
            protocol: WebSocketContext::new(Role::Server, Some(config)),
            undecoded: 0,
            ahead: None,
        }
    }

    /// The next message, or `None` after many bytes that made none.
    pub(super) async fn decode(&mut self) -> Result<Option<Message>, Error> {
        while self.undecoded < FILLER as usize {
            if let Some(message) = self.decode_arrived() {
                self.undecoded = 0;
                return message.map(Some);
            }
            self.wire.read().await?;
            self.undecoded += self.wire.unread.len();
        }
        self.undecoded = 0;
        Ok(None)
    }

    /// Whether the next message is text, and has arrived already.
    pub(super) fn has_text_waiting(&mut self) -> bool {
        self.ahead = self.decode_arrived().map(Box::new);
        matches!(self.ahead.as_deref(), Some(Ok(Message::Text(_))))
    }

    fn decode_arrived(&mut self) -> Option<Result<Message, Error>> {
        if let Some(message) = self.ahead.take() {
            return Some(*message);
        }
        let message = self.protocol.read(&mut Buffers(&mut self.wire));
        self.wire.tidy();
        match message {
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => None,
            message => Some(message),
        }
    }

    /// Queues the answer to any ping.
    pub(super) fn answer_pings(&mut self) -> Result<(), Error> {
        self.protocol.flush(&mut Buffers(&mut self.wire))
    }

    /// This goes past the protocol's own buffer, which would stay as large as the largest reply.
    pub(super) fn send_text(&mut self, text: Bytes) {
        if self.protocol.can_write() {
            frame_text(text, &mut self.wire.unsent);
        }
    }

    /// Sends what is queued and hangs up, within a few seconds.
    pub(super) async fn close(&mut self, code: CloseCode) {
        let frame = CloseFrame { code, reason: "".into() };
        // It fails only if the client has closed first, and has now been answered.
        let _ = self.protocol.close(&mut Buffers(&mut self.wire), Some(frame));
        self.wire.close().await;
    }
}

/// Adds a text message to `out`, as it goes over the wire.
pub(super) fn frame_text(text: Bytes, out: &mut BytesMut) {
    let frame = Frame::message(text, OpCode::Data(Data::Text), true);
    out.reserve(frame.len());
    if frame.format(&mut out.writer()).is_err() {
        debug!("cannot frame a reply");
    }
}

/// A wire's buffers, as a stream that never waits.
struct Buffers<'a, T>(&'a mut Wire<T>);

impl<T> Read for Buffers<'_, T> {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        if self.0.unread.is_empty() && !self.0.has_ended {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        (&mut self.0.unread).reader().read(space)
    }
}

impl<T> Write for Buffers<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.unsent.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
