//! A client on a real socket.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use super::{PATIENCE, PROMPTS};

pub(crate) struct Player {
    pub(crate) socket: TcpStream,
    pub(crate) greeting: String,
}

impl Player {
    /// Connects, and reads nothing.
    pub(crate) fn knock(address: SocketAddr) -> Self {
        let socket = TcpStream::connect(address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Self { socket, greeting: String::new() }
    }

    pub(crate) fn connect(address: SocketAddr) -> Self {
        let mut player = Self::knock(address);
        player.greeting = player.reply();
        player
    }

    /// The id in the greeting.
    pub(crate) fn id(&self) -> &str {
        super::session_id(&self.greeting)
    }

    /// The resume code in the greeting.
    pub(crate) fn resume_code(&self) -> String {
        super::resume_code(&self.greeting).into()
    }

    /// The reply to the last of these lines.
    pub(crate) fn say_all(&mut self, lines: &[&str]) -> String {
        lines.iter().fold(String::new(), |_, line| self.say(line))
    }

    /// Sends a line, and says whether its answer is a notice that it must wait.
    pub(crate) fn is_slowed_by(&mut self, line: &str) -> bool {
        self.send(format!("{line}\n"));
        self.read_until(&[&PROMPTS[..], &["running away?"]].concat()).unwrap().ends_with("away?")
    }

    /// The next line, which must be JSON.
    pub(crate) fn object(&mut self) -> serde_json::Value {
        serde_json::from_str(&self.until("\r\n")).unwrap()
    }

    /// Everything up to and including `text`.
    pub(crate) fn until(&mut self, text: &str) -> String {
        self.read_until(&[text]).unwrap()
    }

    pub(crate) fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.socket.write_all(bytes.as_ref()).unwrap();
    }

    pub(crate) fn say(&mut self, line: &str) -> String {
        self.try_say(line).unwrap()
    }

    pub(crate) fn try_say(&mut self, line: &str) -> io::Result<String> {
        self.socket.write_all(format!("{line}\r\n").as_bytes())?;
        self.try_reply()
    }

    /// Everything up to the next prompt.
    pub(crate) fn reply(&mut self) -> String {
        self.try_reply().unwrap()
    }

    fn try_reply(&mut self) -> io::Result<String> {
        self.read_until(&PROMPTS)
    }

    fn read_until(&mut self, ends: &[&str]) -> io::Result<String> {
        let mut reply = Vec::new();
        while !ends.iter().any(|end| reply.ends_with(end.as_bytes())) {
            let mut byte = [0];
            self.socket.read_exact(&mut byte)?;
            reply.extend(byte);
        }
        Ok(String::from_utf8(reply).unwrap())
    }

    /// Whether nothing comes for a moment.
    pub(crate) fn hears_nothing(&mut self) -> bool {
        self.socket.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
        let heard = self.socket.peek(&mut [0]);
        self.socket.set_read_timeout(Some(PATIENCE)).unwrap();
        heard.is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
    }

    /// Everything until the server hangs up.
    pub(crate) fn rest(self) -> String {
        io::read_to_string(self.socket).unwrap()
    }
}
