//! The SSH door and the full screen: lines beside asyncssh, a class that connects at once, memory,
//! and the bytes for a cursor key.

use std::net::SocketAddr;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use futures::future::try_join_all;
use russh::ChannelStream;
use russh::client::Msg;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::player::percentile;
use crate::servers::{Contender, Server};
use crate::ssh_client::Client;

const CLASS: usize = 300;
const HALL: usize = 2_000;

/// The pause between the moves of a player beside the class.
const PAUSE: Duration = Duration::from_millis(2);

/// Each game, with the keys that set it up and what the screen then has.
const GAMES: [(&str, &str, &str); 3] = [
    ("4x4 pegs", "\r", "Choose a peg to jump"),
    ("9x9 Sudoku, with marks", "sudoku\r#", "└───────────────┴"),
    ("16x16 Sudoku", "sudoku 16\r", "└────────────┴"),
];

pub(crate) fn run() -> Result<()> {
    crate::crowds(&Contender::available_over_ssh(), &[1, 30, 300])?;
    println!(
        "\n| {CLASS} students at once | median ms | longest | another's move: median | p99 | longest |"
    );
    println!("|---|---|---|---|---|---|");
    for _ in 0..crate::ROUNDS {
        rush()?;
    }
    println!(
        "\n| {HALL} full screens | KiB each | bytes for a cursor key: median | most |\n|---|---|---|---|"
    );
    GAMES.into_iter().try_for_each(hall)
}

/// A player on an 80x24 terminal.
struct Seat {
    channel: ChannelStream<Msg>,
    terminal: vt100::Parser,
}

impl Seat {
    async fn take(address: SocketAddr) -> Result<Self> {
        let channel = Client::connect(address).await?.shell(Some((80, 24))).await?.into_stream();
        let mut seat = Self { channel, terminal: vt100::Parser::default() };
        seat.press("", "Choose a peg to remove").await?;
        Ok(seat)
    }

    /// Reads at least once after any keys, and until the screen has `text`. Gives the bytes read.
    async fn press(&mut self, keys: &str, text: &str) -> Result<usize> {
        self.channel.write_all(keys.as_bytes()).await?;
        let mut bytes = Vec::with_capacity(4096);
        let mut total = 0;
        while total == 0 || !self.terminal.screen().contents().contains(text) {
            bytes.clear();
            ensure!(self.channel.read_buf(&mut bytes).await? > 0, "the server hung up");
            self.terminal.process(&bytes);
            total += bytes.len();
        }
        Ok(total)
    }
}

/// Under the default limits, a class connects and logs in while one player keeps moving.
fn rush() -> Result<()> {
    let server = Contender::Ssh.start_with("")?;
    let logins = server.enrol(CLASS)?;
    let beside = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut mover = beside.block_on(Seat::take(server.address))?;
    let class = thread::spawn(move || arrive(&server, &logins).map(|waits| (waits, server)));
    let mut moves = Vec::new();
    while !class.is_finished() {
        let sent = Instant::now();
        let (keys, text) = [("\r", "15 pegs"), ("\x1a", "16 pegs")][moves.len() % 2];
        beside.block_on(mover.press(keys, text))?;
        moves.push(sent.elapsed());
        thread::sleep(PAUSE);
    }
    let (mut waits, _server) = class.join().map_err(|_| anyhow!("a panic"))??;
    for (name, waits) in ["see a board", "have logged in"].into_iter().zip(&mut waits) {
        let [wait, longest] = [50, 100].map(|percent| percentile(waits, percent));
        let [usual, slow, slowest] = [50, 99, 100].map(|percent| percentile(&mut moves, percent));
        println!("| {name} | {wait:.0} | {longest:.0} | {usual:.2} | {slow:.2} | {slowest:.2} |");
    }
    Ok(())
}

/// How long each student takes to see a board, and to be logged in.
#[tokio::main(flavor = "current_thread")]
async fn arrive(server: &Server, logins: &[String]) -> Result<[Vec<Duration>; 2]> {
    let began = Instant::now();
    let student = async |login| {
        let mut seat = Seat::take(server.address).await?;
        let board = began.elapsed();
        seat.press(&format!("{login}\r"), "You are logged in").await?;
        anyhow::Ok(((board, began.elapsed()), seat))
    };
    let seats = try_join_all(logins.iter().map(student)).await?;
    let (boards, logins) = seats.iter().map(|&(times, _)| times).unzip();
    Ok([boards, logins])
}

#[tokio::main(flavor = "current_thread")]
async fn hall((name, keys, text): (&str, &str, &str)) -> Result<()> {
    let server = Contender::Ssh.start()?;
    let idle = server.resident_kib();
    let mut seats = Vec::new();
    let mut sizes = Vec::new();
    for _ in 0..HALL {
        let mut seat = Seat::take(server.address).await?;
        seat.press(keys, text).await?;
        for arrow in ["\x1b[B", "\x1b[C", "\x1b[C", "\x1b[A"] {
            sizes.push(seat.press(arrow, "").await?);
        }
        seats.push(seat);
    }
    let each = server.resident_kib().zip(idle).map(|(busy, idle)| (busy - idle) / HALL as f64);
    sizes.sort_unstable();
    let (each, median) = (each.map_or_default(|kib| format!("{kib:.1}")), sizes[sizes.len() / 2]);
    println!("| {name} | {each} | {median} | {} |", sizes[sizes.len() - 1]);
    Ok(())
}
