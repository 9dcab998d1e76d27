//! The dialogue over a WebSocket: a text message in for each line, and one out for each reply.

use std::io::{self, Read, Write};
use std::time::Duration;

use serde::Deserialize;
use tokio::time::timeout;
use tokio_util::bytes::{Buf, BufMut, Bytes};
use tracing::debug;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message};

use crate::dialogue::{Format, Input, MAX_LINE, Reply, Style};
use crate::doors::line_editor::LineEditor;
use crate::doors::wire::{ByteStream, FILLER, Wire};
use crate::render::to_json;
use crate::rules::board::Gesture;
use crate::session::{Connection, NoScreen, Received};

/// The longest message that is read, in bytes. A shorter one that is too long for a line is refused
/// as that, and the session goes on.
const LONGEST_MESSAGE: usize = 16 * MAX_LINE;

/// Room for a usual message. Each connection keeps this much.
const READ_BUFFER: usize = 128;

/// How often a page that is waiting for a slow answer is told that the server is still there.
const HEARTBEAT: Duration = Duration::from_secs(2);

/// What the play page closes its socket with when it goes.
const PAGE_LEFT: CloseCode = CloseCode::Library(4000);

/// The answer to [`PageMessage::Ping`].
const PONG: &str = r#"{"type":"pong"}"#;

/// What the play page sends. It wraps its lines, so that nothing typed is taken for a gesture.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum PageMessage {
    Line(String),
    Gesture(Gesture),
    /// A script cannot send a WebSocket's own ping.
    Ping,
}

/// A WebSocket, once its handshake is done.
pub(crate) struct WebConnection<T> {
    wire: Wire<T>,
    protocol: WebSocketContext,
    format: Format,
    /// The bytes that have been read since anything was last received.
    undecoded: usize,
    close_code: CloseCode,
}

impl<T: ByteStream> WebConnection<T> {
    /// `early` is what came straight after the handshake.
    pub(super) fn new(stream: T, early: &[u8], format: Format) -> Self {
        let mut wire = Wire::new(stream);
        wire.unread.extend_from_slice(early);
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(0)
            .max_message_size(Some(LONGEST_MESSAGE))
            .max_frame_size(Some(LONGEST_MESSAGE));
        let protocol = WebSocketContext::new(Role::Server, Some(config));
        Self { wire, protocol, format, undecoded: 0, close_code: CloseCode::Normal }
    }

    /// The next message, or `None` after many bytes that made none.
    async fn decode(&mut self) -> Result<Option<Message>, Error> {
        while self.undecoded < FILLER as usize {
            let message = self.protocol.read(&mut Buffers(&mut self.wire));
            self.wire.tidy();
            match message {
                Err(Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
                message => return message.map(Some),
            }
            self.wire.read().await?;
            self.undecoded += self.wire.unread.len();
        }
        Ok(None)
    }

    fn read_text(&mut self, text: &str) -> Option<Received> {
        if self.format != Format::Page {
            return Some(Received::Input(LineEditor::whole_line(text)));
        }
        Some(match serde_json::from_str(text) {
            Ok(PageMessage::Line(line)) => Received::Input(LineEditor::whole_line(&line)),
            Ok(PageMessage::Gesture(gesture)) => Received::Input(Input::Gesture(gesture)),
            Ok(PageMessage::Ping) => {
                self.send_text(PONG.into());
                Received::Overhead
            }
            Err(_) => {
                return self.refuse(CloseCode::Invalid, "That is not a message of the page's.");
            }
        })
    }

    /// Says why nothing more will be read.
    fn refuse(&mut self, code: CloseCode, why: &str) -> Option<Received> {
        self.send(&Reply::Notice(why.into()));
        self.close_code = code;
        None
    }

    /// This goes past the protocol's own buffer, which would stay as large as the largest reply.
    fn send_text(&mut self, text: Bytes) {
        let frame = Frame::message(text, OpCode::Data(Data::Text), true);
        self.wire.unsent.reserve(frame.len());
        if self.protocol.can_write() && frame.format(&mut (&mut self.wire.unsent).writer()).is_err()
        {
            debug!("cannot frame a reply");
        }
    }
}

impl<T: ByteStream> Connection for WebConnection<T> {
    async fn receive(&mut self) -> Option<Received> {
        let decoded = self.decode().await;
        self.undecoded = 0;
        match decoded {
            Ok(Some(Message::Text(text))) => self.read_text(&text),
            Ok(Some(Message::Binary(_))) => {
                self.refuse(CloseCode::Unsupported, "Send each line as a text message.")
            }
            Ok(Some(Message::Close(frame))) => {
                frame.filter(|frame| frame.code == PAGE_LEFT).map(|_| Received::Left)
            }
            // This queues the answer to any ping.
            Ok(_) => {
                self.protocol.flush(&mut Buffers(&mut self.wire)).ok().map(|()| Received::Overhead)
            }
            Err(Error::Capacity(_)) => {
                let why = format!("That message is too long: a line has at most {MAX_LINE} bytes.");
                self.refuse(CloseCode::Size, &why)
            }
            Err(Error::Utf8(_)) => self.refuse(CloseCode::Invalid, "That message is not UTF-8."),
            Err(error) => {
                debug!(%error, "connection lost");
                self.close_code = CloseCode::Protocol;
                None
            }
        }
    }

    fn send(&mut self, reply: &Reply) {
        match to_json(reply, self.style()) {
            Ok(object) => self.send_text(object.into()),
            Err(error) => debug!(%error, "cannot render a reply"),
        }
    }

    fn style(&self) -> Style {
        Style { format: self.format, ..Style::default() }
    }

    async fn set_style(&mut self, wanted: Style) -> Result<(), NoScreen> {
        (wanted.format != Format::Screen)
            .ok_or(NoScreen("The full screen is for a terminal, with ssh or telnet."))
    }

    fn flush(&mut self) -> impl Future<Output = io::Result<()>> {
        self.wire.flush()
    }

    async fn broken(&mut self) {
        loop {
            let quiet = async {
                // A WebSocket has no half-closed state, so the end of input is a break.
                self.wire.flush().await?;
                self.wire.read_ahead_until(|_| false).await?;
                if !self.wire.has_ended {
                    std::future::pending::<()>().await;
                }
                io::Result::Ok(())
            };
            if timeout(HEARTBEAT, quiet).await.is_ok() {
                return;
            }
            if self.format == Format::Page && self.wire.unsent.is_empty() {
                self.send_text(PONG.into());
            }
        }
    }

    async fn close(&mut self) {
        let frame = CloseFrame { code: self.close_code, reason: "".into() };
        // It fails only if the client has closed first, and has now been answered.
        let _ = self.protocol.close(&mut Buffers(&mut self.wire), Some(frame));
        self.wire.close().await;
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
