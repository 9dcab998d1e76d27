//! One client that blocks, and times its own lines.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

/// What a reply ends with.
pub(crate) const PROMPTS: [&str; 5] =
    ["Enter move: ", "to start? ", "What next? ", "Press Enter: ", "Login: "];

pub(crate) struct Player {
    pub(crate) socket: TcpStream,
    /// The latest reply.
    pub(crate) reply: String,
}

impl Player {
    /// Connects, and sends these lines, which have commas between them.
    pub(crate) fn after(address: SocketAddr, lines: &str) -> Result<Self> {
        let mut player = Self { socket: TcpStream::connect(address)?, reply: String::new() };
        player.read_reply()?;
        lines.split_terminator(',').try_for_each(|line| player.time(line, "").map(drop))?;
        Ok(player)
    }

    /// How long a line's reply takes. It must hold `expected`.
    pub(crate) fn time(&mut self, line: &str, expected: &str) -> Result<Duration> {
        let sent = Instant::now();
        self.socket.write_all(format!("{line}\r\n").as_bytes())?;
        self.read_reply()?;
        ensure!(self.reply.contains(expected), "unexpected reply to {line}: {}", self.reply);
        Ok(sent.elapsed())
    }

    /// Sends a script and `quit` at once, and gives all of the replies.
    pub(crate) fn pipe(address: SocketAddr, script: &str) -> Result<String> {
        let socket = TcpStream::connect(address)?;
        std::thread::scope(|scope| {
            scope.spawn(|| (&socket).write_all(format!("{script}\nquit\n").as_bytes()));
            Ok(std::io::read_to_string(&socket)?)
        })
    }

    fn read_reply(&mut self) -> Result<()> {
        let mut bytes = [0; 4096];
        self.reply.clear();
        while !PROMPTS.iter().any(|prompt| self.reply.ends_with(prompt)) {
            let count = self.socket.read(&mut bytes)?;
            ensure!(count > 0, "the server hung up");
            self.reply += &String::from_utf8_lossy(&bytes[..count]);
        }
        Ok(())
    }
}

/// In milliseconds.
pub(crate) fn percentile(times: &mut [Duration], percent: usize) -> f64 {
    times.sort_unstable();
    times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3
}

/// The median of several tries, in milliseconds.
pub(crate) fn median(tries: usize, time: impl FnMut(usize) -> Result<Duration>) -> Result<f64> {
    Ok(percentile(&mut (0..tries).map(time).collect::<Result<Vec<_>>>()?, 50))
}
