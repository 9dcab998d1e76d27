//! The dialogue over a WebSocket: a text message in for each line, and one out for each reply.

use std::io;
use std::time::Duration;

use serde::Deserialize;
use tokio::time::timeout;
use tokio_util::bytes::Bytes;
use tracing::debug;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::{Error, Message};

use super::socket::{WebSocket, frame_text};
use crate::dialogue::{Format, Input, MAX_LINE, Reply, Style};
use crate::doors::line_editor::LineEditor;
use crate::doors::wire::ByteStream;
use crate::render::to_json;
use crate::rules::board::Gesture;
use crate::session::{Connection, HeldReplies, NoScreen, Received};

/// The longest message that is read, in bytes. A shorter one that is too long for a line is refused
/// as that, and the session goes on.
const LONGEST_MESSAGE: usize = 16 * MAX_LINE;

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

/// A player's WebSocket.
pub(crate) struct WebConnection<T> {
    socket: WebSocket<T>,
    format: Format,
    close_code: CloseCode,
}

impl<T: ByteStream> WebConnection<T> {
    /// `early` is what came straight after the handshake.
    pub(super) fn new(stream: T, early: &[u8], format: Format) -> Self {
        let socket = WebSocket::new(stream, early, LONGEST_MESSAGE);
        Self { socket, format, close_code: CloseCode::Normal }
    }

    fn read_text(&mut self, text: &str) -> Option<Received> {
        if self.format != Format::Page {
            return Some(Received::Input(LineEditor::whole_line(text)));
        }
        Some(match serde_json::from_str(text) {
            Ok(PageMessage::Line(line)) => Received::Input(LineEditor::whole_line(&line)),
            Ok(PageMessage::Gesture(gesture)) => Received::Input(Input::Gesture(gesture)),
            Ok(PageMessage::Ping) => {
                self.socket.send_text(PONG.into());
                Received::Overhead
            }
            Err(_) => {
                return self.refuse(CloseCode::Invalid, "That is not a message of the page's.");
            }
        })
    }

    fn render(&self, reply: &Reply) -> Option<Bytes> {
        let object = to_json(reply, self.style());
        object.inspect_err(|error| debug!(%error, "cannot render a reply")).ok().map(Bytes::from)
    }

    /// Says why nothing more will be read.
    fn refuse(&mut self, code: CloseCode, why: &str) -> Option<Received> {
        self.send(&Reply::Notice(why.into()));
        self.close_code = code;
        None
    }
}

impl<T: ByteStream> Connection for WebConnection<T> {
    async fn receive(&mut self) -> Option<Received> {
        match self.socket.decode().await {
            Ok(Some(Message::Text(text))) => self.read_text(&text),
            Ok(Some(Message::Binary(_))) => {
                self.refuse(CloseCode::Unsupported, "Send each line as a text message.")
            }
            Ok(Some(Message::Close(frame))) => {
                frame.filter(|frame| frame.code == PAGE_LEFT).map(|_| Received::Left)
            }
            Ok(_) => self.socket.answer_pings().ok().map(|()| Received::Overhead),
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
        if let Some(object) = self.render(reply) {
            self.socket.send_text(object);
        }
    }

    /// The page sends one line at a time, and its pings call for an answer.
    fn has_input_waiting(&mut self) -> bool {
        self.format != Format::Page && self.socket.has_text_waiting()
    }

    fn hold(&self, reply: &Reply, HeldReplies(bytes): &mut HeldReplies) {
        if let Some(object) = self.render(reply) {
            frame_text(object, bytes);
        }
    }

    fn release(&mut self, HeldReplies(bytes): HeldReplies) {
        self.socket.wire.unsent.unsplit(bytes);
    }

    fn style(&self) -> Style {
        Style { format: self.format, ..Style::default() }
    }

    async fn set_style(&mut self, wanted: Style) -> Result<(), NoScreen> {
        (wanted.format != Format::Screen)
            .ok_or(NoScreen("The full screen is for a terminal, with ssh or telnet."))
    }

    fn flush(&mut self) -> impl Future<Output = io::Result<()>> {
        self.socket.wire.flush()
    }

    async fn broken(&mut self) {
        loop {
            let quiet = async {
                // A WebSocket has no half-closed state, so the end of input is a break.
                self.socket.wire.flush().await?;
                self.socket.wire.read_ahead_until(|_| false).await?;
                if !self.socket.wire.has_ended {
                    std::future::pending::<()>().await;
                }
                io::Result::Ok(())
            };
            if timeout(HEARTBEAT, quiet).await.is_ok() {
                return;
            }
            if self.format == Format::Page && self.socket.wire.unsent.is_empty() {
                self.socket.send_text(PONG.into());
            }
        }
    }

    async fn close(&mut self) {
        self.socket.close(self.close_code).await;
    }
}
