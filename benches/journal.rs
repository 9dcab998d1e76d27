//! Finding, opening and verifying sessions in a small journal and in one a thousand times its size,
//! and the report on a very large class.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use futures::future::try_join_all;
use gridhall::dialogue::Dialogue;
use gridhall::event::{Ending, Event};
use gridhall::journal::{DataFolder, Journal, Recording};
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

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    println!(
        "| events | {} | `verify`, events/s | its peak MiB | `prune`, s |",
        COMMANDS.map(|c| format!("`{c}`, ms")).join(" | ")
    );
    println!("{}|", "|---".repeat(COMMANDS.len() + 4));
    for size in SIZES {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        let (journal, _writer) = Journal::open(&DataFolder::new(folder.path())?)?;
        let _idle = begin(&journal).await?;
        play(&journal).await?;
        thread::sleep(Duration::from_millis(2));
        let prune = format!("prune --yes --before {:.3}", Timestamp::now());
        for _ in 0..size / SESSION / AT_ONCE {
            try_join_all((0..AT_ONCE).map(|_| play(&journal))).await?;
        }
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
        std::io::stdout().flush()?;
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

async fn begin(journal: &Journal) -> Result<Recording> {
    Ok(journal.clone().begin("local".into(), Timestamp::now(), &Dialogue::first_event()).await?)
}

async fn play(journal: &Journal) -> Result<()> {
    let jump = |text: &str| Event::Move { text: text.into(), result: None };
    let round = [
        jump("3 1"),
        jump("1 3 3 1"),
        jump("2 0 2 2"),
        jump("1 1 1 3"),
        Event::Undo { steps: 1 },
        jump("3 3 1 3"),
        Event::Restart,
    ];
    let mut recording = begin(journal).await?;
    for _ in 0..(SESSION - 2) / round.len() {
        recording.append(Timestamp::now(), &round, Vec::new()).await?;
    }
    Ok(recording
        .append(Timestamp::now(), &[Event::End { ending: Ending::Quit }], Vec::new())
        .await?)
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
    let (start, mut child, mut peak) = (Instant::now(), gridhall(line, data).spawn()?, f64::NAN);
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
