//! A class hands in its Sudoku solvers at once, while one more person keeps moving. Each student
//! runs the real `gridhall submit`, and the server has its default limits.

use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};

use crate::player::{Player, percentile};
use crate::servers::{GRIDHALL, Server};

/// How many students there are, and how many puzzles each has.
const CLASSES: [(usize, usize); 3] = [(1, 200), (100, 10), (100, 200)];
const ROUNDS: usize = 3;

/// The mover's pause between lines: far quicker than a person, and within the limit on lines.
const PAUSE: Duration = Duration::from_millis(20);
const QUIET: Duration = Duration::from_secs(3);

pub(crate) fn run() -> Result<()> {
    println!(
        "| students | puzzles each | generate ms | all marked ms | ratio | a move: quiet median ms \
         | busy median ms | ratio | busy p99 ms | report ms |"
    );
    println!("{}|", "|---".repeat(10));
    for (students, count) in CLASSES {
        let mut times: [Vec<Duration>; 5] = Default::default();
        let [generating, marking, quiet, busy, reporting] = &mut times;
        let settings = format!(
            "[[assignment]]\nname = 's'\ngame = 'sudoku'\npuzzle = 'hard'\ncount = {count}\npoints = 1"
        );
        for _ in 0..ROUNDS {
            let server = Server::gridhall(&settings)?;
            let logins = server.enrol(students)?;
            let generate = format!("sudoku generate --grade hard --count {}", students * count);
            generating.push(timed(|| server.command(&generate).map(drop))?);
            beside_a_mover(server.address, quiet, || {
                thread::sleep(QUIET);
                Ok(QUIET)
            })?;
            let class = || timed(|| submit_all(server.address, &logins, count));
            marking.push(beside_a_mover(server.address, busy, class)?);
            reporting.push(timed(|| server.command("report").map(drop))?);
        }
        let slowest = percentile(busy, 99);
        let [generating, marking, quiet, busy, reporting] =
            times.map(|mut times| percentile(&mut times, 50));
        println!(
            "| {students} | {count} | {generating:.0} | {marking:.0} | {:.2} | {quiet:.2} | {busy:.2} \
             | {:.2} | {slowest:.2} | {reporting:.0} |",
            marking / generating,
            busy / quiet,
        );
    }
    Ok(())
}

fn timed(work: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let start = Instant::now();
    work().map(|()| start.elapsed())
}

/// Adds to `moves` the time of each that is made while `work` runs.
fn beside_a_mover(
    address: SocketAddr,
    moves: &mut Vec<Duration>,
    work: impl FnOnce() -> Result<Duration> + Send,
) -> Result<Duration> {
    let mut mover = Player::after(address, "3 1")?;
    thread::scope(|scope| {
        let work = scope.spawn(work);
        for line in ["1 3 3 1", "undo"].iter().cycle().take_while(|_| !work.is_finished()) {
            moves.push(mover.time(line, "Pegboard")?);
            thread::sleep(PAUSE);
        }
        work.join().map_err(|_| anyhow!("a panic"))?
    })
}

fn submit_all(address: SocketAddr, logins: &[String], count: usize) -> Result<()> {
    let start = |login: &String| -> Result<Child> {
        let (id, code) = login.trim_prefix("login ").split_once(' ').context("no code")?;
        let mut submit = Command::new(GRIDHALL);
        submit.args(["submit", "s", "--server", &address.to_string(), "--id", id, "--"]);
        submit.args([GRIDHALL, "sudoku", "solve"]).env("GRIDHALL_CODE", code);
        Ok(submit.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?)
    };
    for student in logins.iter().map(start).collect::<Result<Vec<_>>>()? {
        let printed = String::from_utf8(student.wait_with_output()?.stdout)?;
        ensure!(printed.contains(&format!("{count} of {count} right")), "not marked: {printed}");
    }
    Ok(())
}
