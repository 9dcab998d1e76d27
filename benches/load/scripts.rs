//! A student's login and moves beside each kind of script, at the same address. The server has its
//! default limits and a roster of a thousand.

use std::io::Write;
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;

use crate::player::{Player, percentile};
use crate::servers::Server;

const STUDENTS: usize = 1_000;
const VISITS: usize = 20;

/// No script outlasts this, whatever becomes of the student.
const LONGEST: Duration = Duration::from_secs(20);

/// What a script does once, how many copies of it then run, and what each does again and again.
struct Script {
    name: &'static str,
    held: usize,
    closed: usize,
    copies: usize,
    lines: &'static [&'static str],
    reconnects: bool,
}

const QUIET: Script =
    Script { name: "nothing", held: 0, closed: 0, copies: 0, lines: &[], reconnects: false };

const SCRIPTS: [Script; 6] = [
    QUIET,
    Script {
        name: "20 guests change names",
        copies: 20,
        lines: &["name zebra", "name yak"],
        ..QUIET
    },
    Script {
        name: "20 search a hall of 1,900",
        held: 1_900,
        copies: 20,
        lines: &["who", "who g", "watch g"],
        ..QUIET
    },
    Script { name: "7,000 connections are held", held: 7_000, ..QUIET },
    Script {
        name: "one reconnects",
        closed: 3_100,
        copies: 1,
        lines: &["3 1"],
        reconnects: true,
        ..QUIET
    },
    Script {
        name: "one reconnects to guess that student's code",
        copies: 1,
        lines: &["login s0 bbbb-bbbb-bbbb"],
        reconnects: true,
        ..QUIET
    },
];

pub(crate) fn run() -> Result<()> {
    println!(
        "| beside | logins of {VISITS} | login: median ms | longest | move: median ms | p99 |"
    );
    println!("|---|---|---|---|---|---|");
    for script in &SCRIPTS {
        let server = Server::gridhall("")?;
        let address = server.address;
        let logins = server.enrol(STUDENTS)?;
        let _held: Vec<_> = (0..script.held).map(|_| Player::after(address, "")).try_collect()?;
        (0..script.closed).try_for_each(|_| Player::pipe(address, "3 1").map(drop))?;
        let is_done = AtomicBool::new(false);
        let (mut waits, mut moves) = thread::scope(|scope| {
            for _ in 0..script.copies {
                scope.spawn(|| script.run(address, &is_done));
            }
            thread::sleep(Duration::from_millis(200));
            let visits = (0..VISITS).filter_map(|_| visit(address, &logins[0]).ok());
            let (waits, moves): (Vec<_>, Vec<_>) = visits.unzip();
            is_done.store(true, Ordering::Relaxed);
            (waits, moves.concat())
        });
        let [login, longest] = [50, 100].map(|percent| percentile(&mut waits, percent));
        let [usual, slow] = [50, 99].map(|percent| percentile(&mut moves, percent));
        let name = script.name;
        let count = waits.len();
        println!("| {name} | {count} | {login:.1} | {longest:.1} | {usual:.2} | {slow:.2} |");
    }
    Ok(())
}

/// How long it takes to connect and log in, and then to make each of some moves.
fn visit(address: SocketAddr, login: &str) -> Result<(Duration, Vec<Duration>)> {
    let start = Instant::now();
    let mut student = Player::after(address, "")?;
    student.time(login, "logged in")?;
    let wait = start.elapsed();
    let moves = ["restart", "3 1"].iter().cycle().take(20).map(|line| {
        thread::sleep(Duration::from_millis(5));
        student.time(line, "Pegboard")
    });
    Ok((wait, moves.try_collect()?))
}

impl Script {
    fn run(&self, address: SocketAddr, is_done: &AtomicBool) -> Result<()> {
        let start = Instant::now();
        let goes_on = |_: &_| !is_done.load(Ordering::Relaxed) && start.elapsed() < LONGEST;
        let mut lines = self.lines.iter().cycle().take_while(goes_on);
        if self.reconnects {
            return lines
                .try_for_each(|line| Ok(writeln!(TcpStream::connect(address)?, "{line}")?));
        }
        let mut guest = Player::after(address, "")?;
        lines.try_for_each(|line| guest.time(line, "").map(drop))
    }
}
