//! The lines that each client sends, round and round, and the replies that it must get.

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;

use crate::player::PROMPTS;
use crate::servers::GRIDHALL;

/// A won game, and the line that starts the next.
pub(crate) const GAME: &str = "3 1,1 1 3 1,0 3 2 1,0 1 0 3,3 0 1 2,0 3 2 1,1 0 3 0,2 3 0 3,\
                    3 0 1 2,0 3 2 1,3 1 1 1,3 2 1 2,0 0 2 2,1 2 3 2,3 3 3 1,peg 4x4";

pub(crate) struct Script {
    /// What the server says first, if anything.
    pub(crate) greeting: Option<Expected>,
    pub(crate) exchanges: Vec<(String, Expected)>,
}

pub(crate) enum Expected {
    Exactly(String),
    /// For a reply that holds a number which differs from client to client.
    Between(String, String),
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
            _ => bail!("unexpected reply: {}", String::from_utf8_lossy(bytes)),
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
        let lines = GAME.split(',').map(|line| format!("{line}\r\n"));
        Ok(Self {
            greeting: Some(Expected::Between("Welcome".into(), "to start? ".into())),
            exchanges: lines.zip(replies()?.1.into_iter().map(Expected::like)).collect(),
        })
    }

    /// The same lines, appended to one list.
    pub(crate) fn redis() -> Self {
        let push = |line: &str| {
            format!("*3\r\n$5\r\nRPUSH\r\n$5\r\nmoves\r\n${}\r\n{line}\r\n", line.len())
        };
        let exchange = |line| (push(line), Expected::Between(":".into(), "\r\n".into()));
        Self { greeting: None, exchanges: GAME.split(',').map(exchange).collect() }
    }
}
