//! A class on a disk whose syncs are slow: how long a move waits, and how long everything waits that
//! needs no sync. It needs a C compiler, and a system that has `LD_PRELOAD`.

use std::io::{self, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use rand::RngExt;

use crate::player::{Player, percentile};
use crate::script::GAME;
use crate::servers::Contender;
use crate::ssh::Seat;

const CLASS: usize = 30;
const LENGTH: Duration = Duration::from_secs(60);

/// The longest pause between one player's moves, and between tries of anything else.
const THINKING: Duration = Duration::from_secs(2);
const BETWEEN_TRIES: Duration = Duration::from_millis(100);

/// Each disk's name, its delay in milliseconds, and how many syncs apart it stalls for a second.
const DISKS: [(&str, u32, u32); 3] = [
    ("20 ms", 20, u32::MAX),
    ("20 ms, and a second in 100", 20, 100),
    ("quick, and a second in 100", 0, 100),
];

pub(crate) fn run() -> Result<()> {
    println!("| a sync takes | what | ms: median | p99 | longest |\n|---|---|---|---|---|");
    for (disk, delay, stall_every) in DISKS {
        let server =
            Contender::Page.start_preloading("", Some(&slow_syncs(delay, stall_every)?))?;
        let (telnet, ssh) = (server.door(Contender::Gridhall)?, server.door(Contender::Ssh)?);
        let times = thread::scope(|scope| {
            let movers = (0..CLASS).map(|_| ("a move", scope.spawn(|| moves(telnet))));
            let others = [
                ("a cursor key", scope.spawn(|| cursor_keys(ssh))),
                ("help", scope.spawn(|| help(telnet))),
                ("the page", scope.spawn(|| repeat(BETWEEN_TRIES, || load_page(server.address)))),
            ];
            let all = movers.chain(others).collect_vec().into_iter();
            all.map(|(what, it)| Ok((what, it.join().map_err(|_| anyhow!("a panic"))??)))
                .collect::<Result<Vec<_>>>()
        })?;
        for (what, times) in &times.into_iter().chunk_by(|(what, _)| *what) {
            let mut times = times.map(|(_, times)| times).concat();
            let [usual, slow, slowest] = [50, 99, 100].map(|it| percentile(&mut times, it));
            println!("| {disk} | {what} | {usual:.1} | {slow:.1} | {slowest:.1} |");
        }
    }
    Ok(())
}

/// Builds the library that slows a server's syncs.
fn slow_syncs(delay: u32, stall_every: u32) -> Result<PathBuf> {
    let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join("slow-sync.so");
    let mut compile = Command::new("cc");
    compile.args([format!("-DDELAY_MS={delay}"), format!("-DSTALL_EVERY={stall_every}")]);
    compile.args(["-shared", "-fPIC", "-o"]).arg(&library);
    compile.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/load/slow-sync.c"));
    ensure!(compile.status()?.success(), "{compile:?} failed");
    Ok(library)
}

/// Times `work` again and again, with a random pause before each turn.
fn repeat(longest_pause: Duration, mut work: impl FnMut() -> Result<()>) -> Result<Vec<Duration>> {
    let start = Instant::now();
    let mut times = Vec::new();
    while start.elapsed() < LENGTH {
        thread::sleep(longest_pause.mul_f64(rand::rng().random()));
        let began = Instant::now();
        work()?;
        times.push(began.elapsed());
    }
    Ok(times)
}

fn moves(address: SocketAddr) -> Result<Vec<Duration>> {
    let mut player = Player::after(address, "")?;
    let mut lines = GAME.split(',').cycle();
    repeat(THINKING, || player.time(lines.next().unwrap_or_default(), "Pegboard").map(drop))
}

fn help(address: SocketAddr) -> Result<Vec<Duration>> {
    let mut player = Player::after(address, "")?;
    repeat(BETWEEN_TRIES, || player.time("help", "undo").map(drop))
}

fn cursor_keys(address: SocketAddr) -> Result<Vec<Duration>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let _inside = runtime.enter();
    let mut seat = runtime.block_on(Seat::take(address))?;
    let mut arrows = ["\x1b[C", "\x1b[D"].into_iter().cycle();
    repeat(BETWEEN_TRIES, || {
        runtime.block_on(seat.press(arrows.next().unwrap_or_default(), "")).map(drop)
    })
}

fn load_page(address: SocketAddr) -> Result<()> {
    let mut socket = TcpStream::connect(address)?;
    socket.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    ensure!(io::read_to_string(socket)?.starts_with("HTTP/1.1 200"), "the page did not load");
    Ok(())
}
