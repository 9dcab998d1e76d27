//! A script that is sent all at once, through `nc` and through `gridhall play`, beside Redis.

use std::fs::{self, File};
use std::io::{self, Write};
use std::net::TcpStream;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::player::{Player, percentile};
use crate::script::{GAME, Script};
use crate::servers::{Contender, GRIDHALL, Server};

const SIZES: [usize; 3] = [320, 32_000, 320_000];
const ROUNDS: usize = 7;

#[derive(Clone, Copy, Debug)]
enum Route {
    RedisThroughNc,
    ServeThroughNc,
    Play,
}

pub(crate) fn run() -> Result<()> {
    const ROUTES: [Route; 3] = [Route::RedisThroughNc, Route::ServeThroughNc, Route::Play];
    println!("| lines | route | ms | lines/s | / Redis |\n|---|---|---|---|---|");
    for lines in SIZES {
        let mut turns = ROUTES.map(|_| Vec::new());
        for _ in 0..ROUNDS {
            for (route, turns) in ROUTES.iter().zip(&mut turns) {
                turns.push(route.time(lines)?);
            }
        }
        let medians = turns.map(|mut turns| percentile(&mut turns, 50));
        for (route, millis) in ROUTES.iter().zip(medians) {
            let (rate, ratio) = (lines as f64 / millis * 1e3, medians[0] / millis);
            println!("| {lines} | {route:?} | {millis:.1} | {rate:.0} | {ratio:.2} |");
        }
    }
    println!(
        "\n| clients that pipe without end | a neighbor's move, ms: median | p99 |\n|---|---|---|"
    );
    for clients in [0, 1, 30] {
        let mut times = beside_floods(clients)?;
        let [usual, slow] = [50, 99].map(|percent| percentile(&mut times, percent));
        println!("| {clients} | {usual:.1} | {slow:.1} |");
    }
    Ok(())
}

/// The time of each of one player's moves, while others send lines as fast as they are taken.
fn beside_floods(clients: usize) -> Result<Vec<Duration>> {
    const MOVES: usize = 200;
    const MOST_GAMES: usize = 100_000;
    let server = Contender::Gridhall.start()?;
    let mut neighbor = Player::after(server.address, "")?;
    let floods: Vec<_> = (0..clients).map(|_| TcpStream::connect(server.address)).try_collect()?;
    let script = (GAME.replace(',', "\n") + "\n").repeat(MOST_GAMES);
    thread::scope(|scope| {
        for mut socket in &floods {
            let script = script.as_bytes();
            scope.spawn(move || socket.write_all(script));
            scope.spawn(move || io::copy(&mut socket, &mut io::sink()));
        }
        let lines = GAME.split(',').cycle().take(MOVES);
        let times = lines.map(|line| {
            thread::sleep(Duration::from_millis(10));
            neighbor.time(line, "Pegboard")
        });
        let times = times.collect();
        drop(server);
        times
    })
}

impl Route {
    /// How long the whole client process takes. Its output is checked afterwards.
    fn time(self, lines: usize) -> Result<Duration> {
        let games = lines / GAME.split(',').count();
        let (contender, script, (sign, count)) = match self {
            Self::RedisThroughNc => (Contender::Redis, Script::redis(), (":", lines)),
            _ => (Contender::Gridhall, Script::pegs()?, ("You win", games)),
        };
        let server = contender.start()?;
        let game = script.exchanges.into_iter().map(|(line, _)| line).concat();
        fs::write(server.path("script"), [game.repeat(games), b"quit\r\n".into()].concat())?;

        let mut client = self.client(&server);
        client.stdin(File::open(server.path("script"))?);
        client.stdout(File::create(server.path("replies"))?);
        let start = Instant::now();
        let status = client.status().with_context(|| format!("cannot run {client:?}"))?;
        let took = start.elapsed();
        let found = fs::read_to_string(server.path("replies"))?.matches(sign).count();
        ensure!(status.success() && found == count, "{self:?} gave {found} of {count} replies");
        Ok(took)
    }

    fn client(self, server: &Server) -> Command {
        let (program, arguments) = match self {
            Self::Play => (GRIDHALL, "play".into()),
            _ => ("nc", format!("{} {}", server.address.ip(), server.address.port())),
        };
        let mut client = Command::new(program);
        client.args(arguments.split(' ')).current_dir(server.path("."));
        client
    }
}
