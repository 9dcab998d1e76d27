//! A dashboard's WebSocket, which carries JSON each way.

use std::io;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tracing::error;
use tungstenite::Message;
use tungstenite::protocol::frame::coding::CloseCode;

use super::Stream;
use super::socket::WebSocket;

/// Room for a gradebook of 8 MiB, in base 64.
const LONGEST_MESSAGE: usize = 12 << 20;

/// Each method is safe to drop half way.
pub(crate) struct StaffConnection(WebSocket<Stream>);

impl StaffConnection {
    pub(super) fn new(stream: Stream, early: &[u8]) -> Self {
        Self(WebSocket::new(stream, early, LONGEST_MESSAGE))
    }

    /// The next message, or `None` once the page has gone or has sent something that is not one.
    pub(crate) async fn receive<T: DeserializeOwned>(&mut self) -> Option<T> {
        loop {
            match self.0.decode().await.ok()? {
                Some(Message::Text(text)) => return serde_json::from_str(&text).ok(),
                Some(Message::Close(_) | Message::Binary(_)) => return None,
                _ => self.0.answer_pings().ok()?,
            }
            self.flush().await.ok()?;
        }
    }

    /// Queues a message.
    pub(crate) fn send(&mut self, message: &impl Serialize) {
        match serde_json::to_vec(message) {
            Ok(json) => self.0.send_text(json.into()),
            Err(failure) => error!(%failure, "cannot render a message to a dashboard"),
        }
    }

    pub(crate) async fn flush(&mut self) -> io::Result<()> {
        self.0.wire.flush().await
    }

    pub(crate) async fn close(&mut self) {
        self.0.close(CloseCode::Normal).await;
    }
}
