//! Finding, opening and verifying sessions in a small journal and in one a thousand times its size,
//! and the report on a very large class.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use jiff::Timestamp;
use tempfile::TempDir;

const SIZES: [usize; 3] = [10_000, 1_000_000, 10_000_000];

/// A session's events, and how many sessions are interleaved.
const SESSION: usize = 100;
const AT_ONCE: usize = 50;

/// Session 1 is left open and idle, which is the hardest kind to find the end of.
const COMMANDS: [&str; 5] =
    ["sessions --limit 20", "replay last", "replay 2", "replay 1", "review last"];

/// Each quick command is run this many times, and the median is reported.
const RUNS: usize = 21;

fn main() -> Result<()> {
    println!(
        "| events | {} | `verify`, events/s | its peak MiB | `prune`, s |",
        COMMANDS.map(|c| format!("`{c}`, ms")).join(" | ")
    );
    println!("{}|", "|---".repeat(COMMANDS.len() + 4));
    for size in SIZES {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        let server = Server::start(folder.path())?;
        let _idle = server.connect()?;
        server.play()?;
        thread::sleep(Duration::from_millis(2));
        let prune = format!("prune --yes --before {:.3}", Timestamp::now());
        server.fill(size / SESSION)?;
        print!("| {size} |");
        for command in COMMANDS {
            let mut times =
                (0..RUNS).map(|_| time(command, folder.path())).collect::<Result<Vec<_>>>()?;
            times.sort_unstable();
            print!(" {:.1} |", times[RUNS / 2].as_secs_f64() * 1e3);
        }
        let (seconds, peak) = measure("verify", folder.path())?;
        // It deletes one session, so nearly all of its time is rewriting the rest.
        let pruning = time(&prune, folder.path())?.as_secs_f64();
        println!(" {:.0} | {peak:.0} | {pruning:.2} |", size as f64 / seconds);
        io::stdout().flush()?;
    }
    large_report()
}

fn large_report() -> Result<()> {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
    let roster: String = (0..10_000).map(|id| format!("s{id},Student {id}\n")).collect();
    let table = |name| format!("[[assignment]]\nname = 'a{name}'\ngame = 'peg'\npoints = 1\n");
    fs::write(folder.path().join("roster.csv"), format!("id,name\n{roster}"))?;
    fs::write(folder.path().join("class.toml"), (0..200).map(table).collect::<String>())?;
    time("roster import roster.csv", folder.path())?;
    println!("\n| 10,000 students and 200 assignments | seconds | peak MiB |\n|---|---|---|");
    for format in ["table", "csv", "csv --wide", "html"] {
        let line = format!("report --config class.toml --format {format}");
        let (seconds, peak) = measure(&line, folder.path())?;
        println!("| `--format {format}` | {seconds:.1} | {peak:.0} |");
    }
    Ok(())
}

/// A server that fills the journal. It is killed when it is dropped.
struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(data: &Path) -> Result<Self> {
        let mut command = gridhall("serve --listen 127.0.0.1:0 --max-lines-per-second 0", data);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut first = String::new();
        BufReader::new(child.stdout.take().context("no stdout")?).read_line(&mut first)?;
        Ok(Self { child, address: first.trim().trim_start_matches("listening on ").into() })
    }

    /// A session that has begun.
    fn connect(&self) -> Result<TcpStream> {
        let mut socket = TcpStream::connect(&self.address)?;
        socket.read_exact(&mut [0])?;
        Ok(socket)
    }

    /// Plays a session of [`SESSION`] events, counting its first and its last.
    fn play(&self) -> Result<()> {
        let round = ["3 1", "1 3 3 1", "2 0 2 2", "1 1 1 3", "undo", "3 3 1 3", "restart"];
        let lines: Vec<_> = round.into_iter().cycle().take(SESSION - 2).collect();
        let mut socket = self.connect()?;
        socket.write_all(format!("{}\nquit\n", lines.join("\n")).as_bytes())?;
        ensure!(io::read_to_string(socket)?.contains("Goodbye"), "a session was cut short");
        Ok(())
    }

    /// Plays this many sessions, [`AT_ONCE`] at a time.
    fn fill(&self, sessions: usize) -> Result<()> {
        thread::scope(|scope| {
            let play = || (0..sessions / AT_ONCE).try_for_each(|_| self.play());
            let players: Vec<_> = (0..AT_ONCE).map(|_| scope.spawn(play)).collect();
            players.into_iter().try_for_each(|it| it.join().map_err(|_| anyhow!("a panic"))?)
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn gridhall(line: &str, data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridhall"));
    command.args(line.split(' ')).arg("--data").arg(data).current_dir(data).stdout(Stdio::null());
    command
}

fn time(line: &str, data: &Path) -> Result<Duration> {
    let start = Instant::now();
    ensure!(gridhall(line, data).status()?.success(), "{line} failed");
    Ok(start.elapsed())
}

/// Its seconds, and its peak resident MiB where there is a `/proc`.
fn measure(line: &str, data: &Path) -> Result<(f64, f64)> {
    let start = Instant::now();
    let mut child = gridhall(line, data).spawn()?;
    let mut peak = f64::NAN;
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        if let Some((_, rest)) = status.split_once("VmHWM:") {
            peak = rest.split_whitespace().next().context("no figure")?.parse::<f64>()? / 1024.0;
        }
        thread::sleep(Duration::from_millis(1));
    }
    ensure!(child.wait()?.success(), "{line} failed");
    Ok((start.elapsed().as_secs_f64(), peak))
}
