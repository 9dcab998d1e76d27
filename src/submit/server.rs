//! The connection to a server, in `json` mode.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures::StreamExt;
use itertools::Itertools;
use serde::Deserialize;
use tokio::io::{self, AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_util::codec::{FramedRead, LinesCodec};

use super::{Address, User, ssh};
use crate::dialogue::{AttemptView, ErrorCode, SeriesRow};
use crate::render::without_commands;

/// How long connecting may take, and then a greeting. A server may queue newcomers for ten seconds.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);

/// It has room for the most questions on the largest board.
const LONGEST_REPLY: usize = 1 << 20;

pub(super) struct Server {
    /// A task of its own sends these, so that answers never wait for marks.
    outbox: mpsc::UnboundedSender<String>,
    lines: FramedRead<Box<dyn AsyncRead + Unpin>, LinesCodec>,
    /// The latest thing that it said unasked, which may be why it hangs up.
    last_words: String,
}

/// As much of an object as is used here.
#[derive(Deserialize)]
pub(super) struct Reply {
    r#type: String,
    pub text: String,
    status: Option<String>,
    pub error: Option<ErrorCode>,
    board: Option<Board>,
    data: Option<Vec<Item>>,
}

#[derive(Deserialize)]
struct Board {
    game: String,
    attempt: Option<AttemptView>,
}

#[derive(Deserialize)]
struct Item {
    name: String,
    series: Option<SeriesRow>,
}

impl Server {
    /// Connects, and gives the reply to `json`.
    pub(super) async fn connect(address: &Address, user: &impl User) -> Result<(Self, Reply)> {
        let socket = timeout(PATIENCE, TcpStream::connect((address.host.as_str(), address.port)));
        let socket = socket.await.map_err(io::Error::from).flatten();
        let socket = socket.with_context(|| format!("cannot connect to {address}"))?;
        socket.set_nodelay(true)?;
        let mut server = if address.is_ssh {
            Self::over(ssh::shell(socket, address, user).await?)
        } else {
            Self::over(socket)
        };
        let greeting = timeout(PATIENCE, server.ask("json", user)).await;
        let greeting = greeting.context("it does not answer").flatten();
        Ok((server, greeting.with_context(|| format!("cannot talk to gridhall at {address}"))?))
    }

    fn over(stream: impl AsyncRead + AsyncWrite + Send + 'static) -> Self {
        let (reader, mut writer) = io::split(stream);
        let (outbox, mut queue) = mpsc::unbounded_channel::<String>();
        tokio::spawn(async move {
            while let Some(line) = queue.recv().await {
                writer.write_all(line.as_bytes()).await?;
            }
            io::Result::Ok(())
        });
        let codec = LinesCodec::new_with_max_length(LONGEST_REPLY);
        Self { outbox, lines: FramedRead::new(Box::new(reader), codec), last_words: String::new() }
    }

    /// Queues one line. If the connection has broken, reading from it says so.
    pub(super) fn send(&self, line: &str) {
        let _ = self.outbox.send(line.split_whitespace().join(" ") + "\n");
    }

    pub(super) async fn ask(&mut self, line: &str, user: &impl User) -> Result<Reply> {
        self.send(line);
        self.reply(user).await
    }

    /// The next reply. The user is told any notices before it.
    pub(super) async fn reply(&mut self, user: &impl User) -> Result<Reply> {
        while let Some(Ok(line)) = self.lines.next().await {
            ensure!(!line.starts_with("SSH-"), "that is an SSH port, so put ssh:// before it");
            ensure!(!line.starts_with("HTTP/"), "that is a web port; give the one for nc or ssh");
            // The first object comes on the same line as the greeting's prompt.
            let Some(start) = line.find('{') else {
                self.last_words = line;
                continue;
            };
            let reply: Reply = serde_json::from_str(&line[start..])
                .context("its reply is not understood; is it another version of gridhall?")?;
            if reply.r#type == "reply" {
                self.last_words.clear();
                return Ok(reply);
            }
            user.tell(&format!("* {}", reply.text));
        }
        bail!(
            "{}",
            format!("the connection has ended. {}", self.last_words).trim_end_matches(['.', ' '])
        )
    }

    /// Leaves, and waits a moment for the server to hang up, so that the session ends as it should.
    pub(super) async fn quit(self) {
        self.send("quit");
        let _ = timeout(
            Duration::from_secs(2),
            self.lines.take_while(|it| std::future::ready(it.is_ok())).count(),
        )
        .await;
    }
}

impl Reply {
    /// Itself, unless it says that its line was not carried out.
    pub(super) fn accepted(self) -> Result<Self> {
        ensure!(self.error.is_none(), "{}", without_commands(&self.text).trim_end());
        Ok(self)
    }

    pub(super) fn is_at_login(&self) -> bool {
        self.status.as_deref() == Some("login")
    }

    /// The name of the game in hand, and the attempt that it is.
    pub(super) fn attempt(&self) -> Result<(&str, &AttemptView)> {
        let attempt = self.board.as_ref().and_then(|it| Some((&*it.game, it.attempt.as_ref()?)));
        attempt.with_context(|| format!("no attempt has begun: {}", self.text))
    }

    /// Whether it lists a series of this name, with no limit on attempts that is worth a mention.
    pub(super) fn has_plenty_of_attempts(&self, name: &str) -> bool {
        let mut own = self.data.iter().flatten().filter(|it| it.name.eq_ignore_ascii_case(name));
        own.any(|it| it.series.as_ref().is_some_and(|series| series.attempts_left.is_none()))
    }

    /// The questions that are left, in a reply that begins an attempt or goes on with one.
    pub(super) fn questions(&self) -> Vec<&str> {
        self.data.iter().flatten().map(|item| item.name.as_str()).collect()
    }
}
