//! The solvers, through the command and on one thread, each beside a peer whose answers must agree.
//!
//! `cargo bench --bench solvers -- peg` needs nothing else. `-- sudoku --peer COMMAND FILE...`
//! takes classic puzzles, and a command that prints the solution of each line of its stdin.

mod peg;
mod sudoku;

use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Parser;

#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    game: Option<Game>,

    /// Cargo passes this.
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(clap::Subcommand)]
enum Game {
    Peg,
    Sudoku {
        #[arg(long)]
        peer: PathBuf,
        files: Vec<PathBuf>,
    },
}

fn main() -> Result<()> {
    match Args::parse().game {
        Some(Game::Sudoku { peer, files }) => sudoku::run(&peer, &files),
        Some(Game::Peg) | None => peg::run(),
    }
}

fn gridhall(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridhall"));
    command.args(args.split(' '));
    command
}

/// A command's stdout, and the seconds that it took.
fn timed(command: &mut Command, input: &str) -> Result<(String, f64)> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let start = Instant::now();
    let run = command.stdin(stdin).output()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(run.status.success(), "{command:?}: {}", String::from_utf8_lossy(&run.stderr));
    Ok((String::from_utf8(run.stdout)?, seconds))
}
