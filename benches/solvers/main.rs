//! The solvers, through the command and on one thread, each beside a peer whose answers must agree.
//!
//! `cargo bench --bench solvers -- peg` and `-- variants` need nothing else.
//! `-- sudoku --peer COMMAND FILE...`
//! takes classic puzzles, and commands that print the solution of each line of its stdin.

mod peg;
mod sudoku;
mod variants;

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
    Variants,
    Sudoku {
        #[arg(long, required = true)]
        peer: Vec<PathBuf>,
        files: Vec<PathBuf>,
    },
}

fn main() -> Result<()> {
    match Args::parse().game {
        Some(Game::Sudoku { peer, files }) => sudoku::run(&peer, &files),
        Some(Game::Peg) => peg::run(),
        Some(Game::Variants) => variants::run(),
        None => peg::run().and_then(|()| variants::run()),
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
