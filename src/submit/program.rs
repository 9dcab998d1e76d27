//! A student's program, as it runs.
//!
//! It is given every question at once, so that it may read them all before it prints anything. Its
//! stdout is a terminal, on which C, C++ and Python send each line as it is printed. So what it has
//! answered is not lost in a buffer when it crashes or hangs.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process_group};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStdin, Command};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{Instant, timeout, timeout_at};

use super::command;
use super::stop::Stop;
use crate::text::{Lines, abridged};

/// The environment variable that may hold a login code. The program does not inherit it.
pub(crate) const CODE_VARIABLE: &str = "GRIDHALL_CODE";

/// The most that a program may print.
const MOST_LINES: usize = 20_000;
const MOST_BYTES: u64 = 8 << 20;

/// How much is kept of the end of its stderr, and how much of that is shown.
const ERROR_BYTES: usize = 4096;
const ERROR_LINES: usize = 20;

/// A program that cannot even begin, as with a syntax error, has ended by then.
const START_UP: Duration = Duration::from_secs(1);

/// It is killed when it is dropped, with any processes that it has started.
pub(super) struct Program {
    child: Child,
    /// It is kept apart, because waiting for the child would close it.
    input: Option<ChildStdin>,
    started: Instant,
    /// Its process group, until that has been killed.
    group: Option<Pid>,
    /// `None` stands for a flood.
    lines: mpsc::Receiver<Option<String>>,
    errors: JoinHandle<Vec<u8>>,
}

impl Program {
    /// Starts a command, which then waits for its questions.
    pub(super) fn start(command: &[OsString]) -> Result<Self> {
        let (name, arguments) = command.split_first().context("no program was given")?;
        command::check_script(arguments)?;
        let terminal = rustix_openpty::openpty(None, None).context("cannot open a terminal")?;
        let child = Command::new(name)
            .args(arguments)
            .env_remove(CODE_VARIABLE)
            .envs([("NO_COLOR", "1"), ("TERM", "dumb")])
            .stdin(Stdio::piped())
            .stdout(terminal.user)
            .stderr(Stdio::piped())
            .process_group(0)
            .spawn();
        let mut child = child.map_err(|cause| {
            let advice = command::advice(name).map_or_default(|advice| format!("; {advice}"));
            anyhow!("cannot run {}: {cause}{advice}", name.display())
        })?;

        let (sender, lines) = mpsc::channel(64);
        thread::spawn(move || read_lines(Terminal(terminal.controller.into()), &sender));
        let errors = tokio::spawn(last_bytes(child.stderr.take().context("it has no stderr")?));
        let group = child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        Ok(Self { input: child.stdin.take(), child, started: Instant::now(), group, lines, errors })
    }

    /// How it ended, if it does so as it starts up, before it has been asked anything.
    pub(super) async fn false_start(&mut self) -> Option<Stop> {
        let status = timeout_at(self.started + START_UP, self.child.wait()).await.ok()?;
        Some(Stop::Ended(status.ok()))
    }

    /// Writes its whole input, as fast as it reads.
    pub(super) fn give(&mut self, questions: &[&str]) {
        let text: String = questions.iter().flat_map(|question| [question, "\n"]).collect();
        if let Some(mut input) = self.input.take() {
            tokio::spawn(async move { input.write_all(text.as_bytes()).await });
        }
    }

    /// The next line that it prints. Nothing is lost if this is dropped half way.
    pub(super) async fn next_line(&mut self) -> Result<String, Stop> {
        let line = loop {
            tokio::select! {
                line = self.lines.recv() => break line,
                // What it has started must not keep its output open.
                _ = self.child.wait(), if self.group.is_some() => self.kill(),
            }
        };
        match line {
            Some(line) => line.ok_or(Stop::Flood),
            None => Err(Stop::Ended(self.child.wait().await.ok())),
        }
    }

    pub(super) fn kill(&mut self) {
        if let Some(group) = self.group.take() {
            // They may all have ended already.
            let _ = kill_process_group(group, Signal::KILL);
        }
    }

    /// Kills it, and shows the end of what it wrote to stderr, if it wrote anything.
    pub(super) async fn errors(&mut self) -> Option<String> {
        self.kill();
        let bytes = timeout(Duration::from_secs(1), &mut self.errors).await.ok()?.ok()?;
        let text = String::from_utf8_lossy(&bytes).replace('\t', "    ");
        let lines = text.trim_end().lines().tail(ERROR_LINES).map(abridged).join("\n  ");
        (!lines.is_empty())
            .then(|| format!("The last that your program wrote to stderr:\n  {lines}"))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The end of a terminal that reads what is printed to it.
struct Terminal(File);

impl Read for Terminal {
    /// Linux gives an error where a pipe would give its end.
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        match self.0.read(bytes) {
            Err(failure) if Errno::from_io_error(&failure) == Some(Errno::IO) => Ok(0),
            outcome => outcome,
        }
    }
}

fn read_lines(terminal: Terminal, sender: &mpsc::Sender<Option<String>>) {
    let mut text = BufReader::new(terminal).take(MOST_BYTES);
    let mut lines = Lines::new(&mut text);
    let mut count = 0;
    while count < MOST_LINES
        && let Ok(Some((_, line))) = lines.next_line()
        && sender.blocking_send(line.map(String::from)).is_ok()
    {
        count += 1;
    }
    if count == MOST_LINES || text.limit() == 0 {
        let _ = sender.blocking_send(None);
    }
}

async fn last_bytes(mut stream: impl AsyncRead + Unpin) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(4 * ERROR_BYTES);
    while stream.read_buf(&mut bytes).await.is_ok_and(|count| count > 0) {
        bytes.drain(..bytes.len().saturating_sub(ERROR_BYTES));
    }
    bytes
}
