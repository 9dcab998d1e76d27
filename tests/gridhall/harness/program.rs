//! A client that speaks JSON, through whichever door.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use russh::ChannelStream;
use russh::client::Msg;
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::runtime::{self, Runtime};
use tokio::time::timeout;
use tungstenite::WebSocket;

use super::{Client, PATIENCE, Player, Server, Socket};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Door {
    Telnet,
    Ssh,
    Web,
}

pub(crate) const DOORS: [Door; 3] = [Door::Telnet, Door::Ssh, Door::Web];

pub(crate) struct Program {
    link: Link,
    /// All that came before it could send a line: a greeting, or a refusal.
    pub(crate) greeting: String,
}

enum Link {
    Lines(BufReader<Box<dyn Stream>>),
    Messages(Box<WebSocket<TcpStream>>),
}

trait Stream: Read + Write + Send {}

impl<T: Read + Write + Send> Stream for T {}

impl Program {
    pub(crate) fn connect(server: &Server, door: Door) -> Self {
        let lines = |stream: Box<dyn Stream>| Link::Lines(BufReader::new(stream));
        let link = match door {
            Door::Telnet => lines(Box::new(Player::knock(server.address).socket)),
            Door::Ssh => lines(Box::new(SshStream::open(server))),
            Door::Web => {
                Link::Messages(Socket::knock(server.web(), "/play", &[]).unwrap().inner.into())
            }
        };
        let mut program = Self { link, greeting: String::new() };
        if door != Door::Web {
            // It fails if the server has turned it away already.
            let _ = program.send(&["json"]);
        }
        while let Ok(line) = program.line() {
            program.greeting += &line;
            if line.contains(r#"{"type":"#) {
                break;
            }
        }
        program
    }

    /// The id in the greeting.
    pub(crate) fn id(&self) -> &str {
        super::session_id(&self.greeting)
    }

    /// Sends these lines in one write.
    pub(crate) fn send(&mut self, lines: &[&str]) -> io::Result<()> {
        match &mut self.link {
            Link::Lines(stream) => stream.get_mut().write_all((lines.join("\n") + "\n").as_bytes()),
            Link::Messages(socket) => {
                let queued = lines.iter().try_for_each(|&line| socket.write(line.into()));
                queued.and_then(|()| socket.flush()).map_err(io::Error::other)
            }
        }
    }

    /// The next object, whether it is a reply or a notice.
    pub(crate) fn object(&mut self) -> io::Result<Value> {
        Ok(serde_json::from_str(&self.line()?)?)
    }

    /// The first object that comes after this line.
    pub(crate) fn say(&mut self, line: &str) -> Value {
        self.send(&[line]).and_then(|()| self.object()).unwrap()
    }

    /// The text of that object.
    pub(crate) fn text(&mut self, line: &str) -> String {
        self.say(line)["text"].as_str().unwrap().into()
    }

    /// The next line or message, as it came.
    pub(crate) fn line(&mut self) -> io::Result<String> {
        let mut line = String::new();
        match &mut self.link {
            Link::Lines(stream) => drop(stream.read_line(&mut line)?),
            Link::Messages(socket) => {
                line = socket.read().map_err(io::Error::other)?.to_string();
            }
        }
        if line.is_empty() { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(line) }
    }
}

/// An SSH channel with no terminal, for a test that blocks.
struct SshStream {
    /// It is there until this is dropped, which must be inside the runtime.
    channel: Option<ChannelStream<Msg>>,
    _client: Client,
    runtime: Runtime,
}

impl SshStream {
    fn open(server: &Server) -> Self {
        let runtime =
            runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let client = runtime.block_on(Client::connect(server.ssh.unwrap())).unwrap();
        let channel = runtime.block_on(client.shell(None)).unwrap().into_stream();
        Self { channel: Some(channel), _client: client, runtime }
    }

    fn run<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut ChannelStream<Msg>) -> io::Result<T>,
    ) -> io::Result<T> {
        let channel = self.channel.as_mut().unwrap();
        self.runtime.block_on(async { timeout(PATIENCE, work(channel)).await? })
    }
}

impl Drop for SshStream {
    fn drop(&mut self) {
        let _inside = self.runtime.enter();
        self.channel = None;
    }
}

impl Read for SshStream {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        self.run(async |channel| channel.read(space).await)
    }
}

impl Write for SshStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.run(async |channel| channel.write(bytes).await)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.run(async |channel| channel.flush().await)
    }
}
