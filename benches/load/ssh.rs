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
use crate::servers::Contender;
use crate::ssh_client::Client;

const CLASS: usize = 300;
const HALL: usize = 2_000;

/// How long a crowd that does not finish is timed for.
const LENGTH: Duration = Duration::from_secs(3);

/// The pause between the moves of a player beside the class.
const PAUSE: Duration = Duration::from_millis(2);

/// Each game, with the keys that set it up and what the screen then has.
const GAMES: [(&str, &str, &str); 3] = [
    ("4x4 pegs", "\r", "Choose a peg to jump"),
    ("9x9 Sudoku", "sudoku\r", "Row 1, column 1"),
    ("16x16 Sudoku", "sudoku 16\r", "Row 1, column 1"),
];

pub(crate) fn run() -> Result<()> {
    crate::crowds(&Contender::available_over_ssh(), &[1, 30, 300])?;
    println!("\n| beside | its waits, ms: median | longest | a move: median | p99 | longest |");
    println!("|---|---|---|---|---|---|");
    for _ in 0..crate::ROUNDS {
        beside("nothing", |_, _| {
            thread::sleep(LENGTH);
            Ok(vec![Duration::ZERO])
        })?;
        beside("handshakes without end", |address, _| shake_hands(address))?;
        beside("a class that comes to see a board", |address, _| arrive(address, &[None; CLASS]))?;
        beside("a class that also logs in", arrive)?;
    }
    println!("\n| {HALL} full screens | KiB each | bytes for a cursor key: median | most |");
    println!("|---|---|---|---|");
    GAMES.into_iter().try_for_each(hall)
}

/// A player on an 80x24 terminal.
pub(crate) struct Seat {
    channel: ChannelStream<Msg>,
    terminal: vt100::Parser,
}

impl Seat {
    pub(crate) async fn take(address: SocketAddr) -> Result<Self> {
        let channel = Client::connect(address).await?.shell(Some((80, 24))).await?.into_stream();
        let mut seat = Self { channel, terminal: vt100::Parser::default() };
        seat.press("", "Choose a peg to remove").await?;
        Ok(seat)
    }

    /// Reads at least once after any keys, and until the screen has `text`. Gives the bytes read.
    pub(crate) async fn press(&mut self, keys: &str, text: &str) -> Result<usize> {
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

/// What a crowd does on a thread of its own, given the server and its logins. It gives its waits.
type Crowd = fn(SocketAddr, &[Option<&str>]) -> Result<Vec<Duration>>;

/// Times one player's moves on the full screen for as long as a crowd is at work.
#[tokio::main(flavor = "current_thread")]
async fn beside(name: &str, crowd: Crowd) -> Result<()> {
    // The mover is far quicker than a person, and the other limits are as usual.
    let server = Contender::Ssh.start_with("max_lines_per_second = 1000")?;
    let (address, logins) = (server.address, server.enrol(CLASS)?);
    let mut mover = Seat::take(address).await?;
    let crowd = thread::spawn(move || {
        crowd(address, &logins.iter().map(|login| Some(login.as_str())).collect::<Vec<_>>())
    });
    let mut moves = Vec::new();
    while !crowd.is_finished() {
        let sent = Instant::now();
        let (keys, text) = [("\r", "15 pegs"), ("\x1a", "16 pegs")][moves.len() % 2];
        mover.press(keys, text).await?;
        moves.push(sent.elapsed());
        thread::sleep(PAUSE);
    }
    let mut waits = crowd.join().map_err(|_| anyhow!("a panic"))??;
    let [wait, longest] = [50, 100].map(|percent| percentile(&mut waits, percent));
    let [usual, slow, slowest] = [50, 99, 100].map(|percent| percentile(&mut moves, percent));
    println!("| {name} | {wait:.0} | {longest:.0} | {usual:.2} | {slow:.2} | {slowest:.2} |");
    Ok(())
}

/// A class of clients that each connect again as soon as they are let in.
#[tokio::main(flavor = "current_thread")]
async fn shake_hands(address: SocketAddr) -> Result<Vec<Duration>> {
    let began = Instant::now();
    let client = async |_| {
        let mut waits = Vec::new();
        while began.elapsed() < LENGTH {
            let asked = Instant::now();
            Client::connect(address).await?;
            waits.push(asked.elapsed());
        }
        anyhow::Ok(waits)
    };
    Ok(try_join_all((0..CLASS).map(client)).await?.concat())
}

/// How long each of a class that connects at once takes to see a board, and to give any login.
#[tokio::main(flavor = "current_thread")]
async fn arrive(address: SocketAddr, logins: &[Option<&str>]) -> Result<Vec<Duration>> {
    let began = Instant::now();
    let student = async |login: &Option<&str>| {
        let mut seat = Seat::take(address).await?;
        if let Some(login) = login {
            seat.press(&format!("{login}\r"), "You are logged in").await?;
        }
        anyhow::Ok((began.elapsed(), seat))
    };
    let seats = try_join_all(logins.iter().map(student)).await?;
    Ok(seats.iter().map(|&(wait, _)| wait).collect())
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
