//! Clients of the web door that are not browsers.

use std::net::{Shutdown, SocketAddr, TcpStream};

use serde_json::{Value, json};
use tungstenite::client::{ClientRequestBuilder, client};
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use super::Player;

/// All that comes back for these bytes.
pub(crate) fn http(address: SocketAddr, request: &str) -> String {
    let mut client = Player::knock(address);
    client.send(request);
    client.socket.shutdown(Shutdown::Write).unwrap();
    let mut answer = Vec::new();
    std::io::Read::read_to_end(&mut client.socket, &mut answer).unwrap();
    String::from_utf8_lossy_owned(answer)
}

/// A WebSocket at `/play`.
pub(crate) struct Socket {
    pub(crate) inner: WebSocket<TcpStream>,
    is_page: bool,
    /// The line with which a page would come back.
    pub(crate) way_back: String,
}

impl Socket {
    /// Connects as a program, and reads the greeting.
    pub(crate) fn open(address: SocketAddr) -> Self {
        Self::knock(address, "/play", &[]).unwrap().greeted()
    }

    /// Connects as the page does, and reads the greeting.
    pub(crate) fn page(address: SocketAddr) -> Self {
        Self::knock(address, "/play?page", &[]).unwrap().greeted()
    }

    /// Connects and reads nothing, or gives the status of the refusal.
    pub(crate) fn knock(
        address: SocketAddr,
        path: &str,
        headers: &[(&str, &str)],
    ) -> Result<Self, u16> {
        let host = headers.iter().find(|(name, _)| *name == "host");
        let host = host.map_or(address.to_string(), |(_, host)| host.to_string());
        let mut request = ClientRequestBuilder::new(format!("ws://{host}{path}").parse().unwrap());
        for &(name, value) in headers.iter().filter(|(name, _)| *name != "host") {
            request = request.with_header(name, value);
        }
        match client(request, Player::knock(address).socket) {
            Ok((inner, _)) => {
                Ok(Self { inner, is_page: path.ends_with("page"), way_back: String::new() })
            }
            Err(HandshakeError::Failure(Error::Http(refusal))) => Err(refusal.status().as_u16()),
            Err(other) => panic!("{other}"),
        }
    }

    /// The next object, apart from those that say who a page's player is.
    pub(crate) fn object(&mut self) -> Value {
        let object: Value = self.inner.read().unwrap().to_text().unwrap().parse().unwrap();
        if let Some(line) = object["way_back"].as_str() {
            self.way_back = line.into();
        }
        if object["type"] == "identity" || object["type"] == "pong" {
            self.object()
        } else {
            object
        }
    }

    pub(crate) fn send(&mut self, message: impl Into<Message>) -> Value {
        self.inner.send(message.into()).unwrap();
        self.object()
    }

    pub(crate) fn say(&mut self, line: &str) -> Value {
        self.send(if self.is_page { json!({"line": line}).to_string() } else { line.into() })
    }

    /// The code that the server closes it with, after any objects.
    pub(crate) fn close_code(mut self) -> u16 {
        loop {
            if let Message::Close(frame) = self.inner.read().unwrap() {
                return frame.unwrap().code.into();
            }
        }
    }

    fn greeted(mut self) -> Self {
        assert_eq!(self.object()["type"], "reply");
        self
    }
}
