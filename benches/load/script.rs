//! The lines that each client sends, round and round, and the replies that it must get.

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;

use crate::player::PROMPTS;
use crate::servers::GRIDHALL;

/// A won game, and the line that starts the next.
pub(crate) const GAME: &str = "3 1,1 1 3 1,0 3 2 1,0 1 0 3,3 0 1 2,0 3 2 1,1 0 3 0,2 3 0 3,\
                    3 0 1 2,0 3 2 1,3 1 1 1,3 2 1 2,0 0 2 2,1 2 3 2,3 3 3 1,peg 4x4";

pub(crate) struct Script {
    /// It is sent through an SSH channel.
    pub(crate) is_ssh: bool,
    /// What the client says first, which may be nothing.
    pub(crate) opening: String,
    /// What the server says first, if anything.
    pub(crate) greeting: Option<Expected>,
    pub(crate) exchanges: Vec<(Vec<u8>, Expected)>,
}

pub(crate) enum Expected {
    Exactly(String),
    /// For a reply that holds a number which differs from client to client.
    Between(String, String),
    /// One WebSocket message, whose object has no error.
    Message,
}

impl Expected {
    /// The same reply, but for the time of a win.
    fn like(reply: String) -> Self {
        match reply.split_once("0:00") {
            Some((start, end)) => Self::Between(start.into(), end.into()),
            None => Self::Exactly(reply),
        }
    }

    /// Whether `bytes` is the whole reply. It is an error if they cannot be the start of it.
    pub(crate) fn is_met_by(&self, bytes: &[u8]) -> Result<bool> {
        match self {
            Self::Exactly(text) if text.as_bytes().starts_with(bytes) => {
                Ok(text.len() == bytes.len())
            }
            Self::Between(start, end)
                if bytes.iter().zip(start.as_bytes()).all(|(a, b)| a == b) =>
            {
                Ok(bytes.ends_with(end.as_bytes()))
            }
            Self::Message if !is_whole_message(bytes) => Ok(false),
            Self::Message if memchr::memmem::find(bytes, br#""error":null"#).is_some() => Ok(true),
            _ => bail!("unexpected reply: {}", String::from_utf8_lossy(bytes)),
        }
    }
}

/// Every reply is long enough to have its length in two bytes.
fn is_whole_message(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, high, low, rest @ ..] if rest.len() >= u16::from_be_bytes([*high, *low]).into())
}

/// A short text message from a client, with a mask that changes nothing.
fn message(text: &str) -> Vec<u8> {
    [&[0x81, 0x80 | text.len() as u8, 0, 0, 0, 0], text.as_bytes()].concat()
}

/// What the page sends for a line of the game.
fn as_gesture(line: &str) -> String {
    match line.split(' ').collect::<Vec<_>>()[..] {
        ["peg", _] => format!(r#"{{"line":"{line}"}}"#),
        [row, col] => format!(r#"{{"gesture":{{"tap":[{row},{col}]}}}}"#),
        ref holes => {
            let [from, to] = [&holes[..2], &holes[2..]].map(|hole| hole.join(","));
            format!(r#"{{"gesture":{{"drag":{{"from":[{from}],"to":[{to}]}}}}}}"#)
        }
    }
}

/// The greeting, then the reply to each line of the game, as they go over the wire.
pub(crate) fn replies() -> Result<(String, Vec<String>)> {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
    let mut play = assert_cmd::Command::new(GRIDHALL);
    let run = play.arg("play").current_dir(&folder).write_stdin(GAME.replace(',', "\n")).ok()?;
    let transcript = String::from_utf8(run.stdout)?;

    let mut replies = Vec::new();
    let mut rest = transcript.as_str();
    while let Some(end) = PROMPTS.iter().filter_map(|it| Some(rest.find(it)? + it.len())).min() {
        replies.push(rest[..end].to_owned());
        rest = &rest[end..];
    }
    ensure!(replies.len() == 1 + GAME.split(',').count(), "a reply is missing: {transcript}");
    Ok((replies.remove(0), replies))
}

impl Script {
    pub(crate) fn pegs() -> Result<Self> {
        let lines = GAME.split(',').map(|line| format!("{line}\r\n").into_bytes());
        Ok(Self {
            is_ssh: false,
            opening: String::new(),
            greeting: Some(Expected::Between("Welcome".into(), "to start? ".into())),
            exchanges: lines.zip(replies()?.1.into_iter().map(Expected::like)).collect(),
        })
    }

    /// The same game over a WebSocket, as a program plays it or as the page does.
    pub(crate) fn websocket(is_page: bool) -> Self {
        let (path, last) = if is_page { ("/play?page", "[]}") } else { ("/play", "null}") };
        let text = |line: &str| if is_page { as_gesture(line) } else { line.into() };
        Self {
            is_ssh: false,
            opening: format!(
                "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: upgrade\r\n\
                 Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                 Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
            ),
            greeting: Some(Expected::Between("HTTP/1.1 101".into(), last.into())),
            exchanges: GAME.split(',').map(|it| (message(&text(it)), Expected::Message)).collect(),
        }
    }

    /// The same lines, appended to one list.
    pub(crate) fn redis() -> Self {
        let push = |line: &str| {
            format!("*3\r\n$5\r\nRPUSH\r\n$5\r\nmoves\r\n${}\r\n{line}\r\n", line.len())
        };
        let exchange = |line| (push(line).into(), Expected::Between(":".into(), "\r\n".into()));
        Self {
            is_ssh: false,
            opening: String::new(),
            greeting: None,
            exchanges: GAME.split(',').map(exchange).collect(),
        }
    }
}
