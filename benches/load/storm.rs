//! A class's reply times when all is quiet, and beside a flooder, a client that never reads and
//! thirty hint seekers. All share one address, and the server has its default limits.

use std::io::{self, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use rand::RngExt;

use crate::player::{Player, percentile};
use crate::script::GAME;
use crate::servers::Server;

const CLASS: usize = 30;
const SEEKERS: usize = 30;
const LENGTH: Duration = Duration::from_secs(8);
const ROUNDS: usize = 3;

pub(crate) fn run() -> Result<()> {
    let mut quiet = Vec::new();
    let mut stormy = Vec::new();
    let mut hints = 0;
    for _ in 0..ROUNDS {
        quiet.extend(class(Server::gridhall("")?.address)?);
        let server = Server::gridhall("")?;
        let address = server.address;
        let [flooder, deaf] = [TcpStream::connect(address)?, TcpStream::connect(address)?];
        thread::scope(|scope| {
            for (mut socket, lines) in [(&flooder, "3 1\nrestart\n"), (&deaf, "help rules\n")] {
                scope.spawn(move || socket.write_all(lines.repeat(100_000).as_bytes()));
            }
            scope.spawn(|| io::copy(&mut &flooder, &mut io::sink()));
            let seekers: Vec<_> =
                (0..SEEKERS).map(|index| scope.spawn(move || seek(address, index))).collect();
            let times = class(address);
            drop(server);
            let _ = [&flooder, &deaf].map(|socket| socket.shutdown(Shutdown::Both));
            hints += seekers.into_iter().flat_map(|seeker| seeker.join()).sum::<usize>();
            times.map(|times| stormy.extend(times))
        })?;
    }
    println!("| a class of {CLASS} | median ms | p99 ms |\n|---|---|---|");
    for (name, times) in [
        ("quiet".into(), &mut quiet),
        (format!("in the storm, with {hints} hints given"), &mut stormy),
    ] {
        println!("| {name} | {:.2} | {:.2} |", percentile(times, 50), percentile(times, 99));
    }
    Ok(())
}

/// The time of each reply, to players who pause for up to a fifth of a second between moves.
fn class(address: SocketAddr) -> Result<Vec<Duration>> {
    let play = || {
        let mut player = Player::after(address, "")?;
        let start = Instant::now();
        let lines = GAME.split(',').cycle().take_while(|_| start.elapsed() < LENGTH);
        let times = lines.map(|line| {
            thread::sleep(Duration::from_micros(rand::rng().random_range(0..200_000)));
            player.time(line, "Pegboard")
        });
        times.collect::<Result<Vec<_>>>()
    };
    thread::scope(|scope| {
        let players: Vec<_> = (0..CLASS).map(|_| scope.spawn(play)).collect();
        let times =
            players.into_iter().map(|player| player.join().map_err(|_| anyhow!("a panic"))?);
        Ok(times.collect::<Result<Vec<_>>>()?.concat())
    })
}

/// Asks for hints on one game after another until the server goes, and counts those that it got.
/// Half of the seekers choose positions that take the solver's whole budget.
fn seek(address: SocketAddr, index: usize) -> usize {
    let Ok(mut player) = Player::after(address, "") else { return 0 };
    let games = (index..).step_by(SEEKERS).map(|turn| match index % 2 {
        0 => format!("peg wiegleb start {} 4 finish {} {}", turn % 9, turn / 9 % 9, 3 + turn % 3),
        _ => "sudoku diabolical".into(),
    });
    games
        .take_while(|game| player.time(game, " left").and_then(|_| player.time("hint", "")).is_ok())
        .count()
}
