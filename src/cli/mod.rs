//! The command line. Each subcommand has a file that parses, calls the library and prints.

mod backup;
mod banner;
mod batch;
mod date;
mod export;
mod input;
mod logging;
mod peg;
mod play;
mod process;
mod prune;
mod replay;
mod review;
mod serve;
mod sessions;
mod settings;
mod source;
mod sudoku;
mod verify;
mod viewer;

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use clap::error::ErrorKind;

/// A multi-user puzzle server for nc and telnet, with every move recorded.
#[derive(clap::Parser)]
#[command(name = "gridhall", version)]
pub(crate) enum Command {
    /// Host players, who connect with nc or telnet
    Serve(serve::Args),
    /// Play on this terminal; the session is recorded like any other
    Play(play::Args),
    /// List the recorded sessions, newest first
    Sessions(sessions::Args),
    /// Show a session again, board by board
    Replay(replay::Args),
    /// Mark each move of a session with the solvers' verdict
    Review(review::Args),
    /// Write a session to stdout, as data, a terminal recording or a page
    Export(export::Args),
    /// Run records through the rules again
    Verify(verify::Args),
    /// Copy the journal, even while a server is using it
    Backup(backup::Args),
    /// Delete old sessions, after asking
    Prune(prune::Args),
    /// Solve and analyze peg solitaire
    #[command(subcommand)]
    Peg(peg::Command),
    /// Solve, grade, explain, show and generate Sudoku puzzles
    #[command(subcommand)]
    Sudoku(sudoku::Command),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Serve(args) => args.run(),
            Self::Play(args) => args.run(),
            Self::Sessions(args) => print(|out| args.run(out)),
            Self::Replay(args) => args.run(),
            Self::Review(args) => print(|out| args.run(out)),
            Self::Verify(args) => print(|out| args.run(out)),
            Self::Backup(args) => print(|out| args.run(out)),
            Self::Prune(args) => args.run(),
            Self::Export(args) => print(|out| args.run(out)),
            Self::Peg(command) => command.run(),
            Self::Sudoku(command) => command.run(),
        }
    }
}

/// Exits as clap does, for flags that are wrong only together.
fn wrong_usage(reason: impl Display) -> ! {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{reason}\n")).exit()
}

/// Gives a command a buffered stdout, and reports a failure to flush it.
fn print(
    command: impl FnOnce(&mut BufWriter<StdoutLock<'static>>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    command(&mut out)?;
    Ok(out.flush()?)
}
