//! The command line. Each subcommand has a file that parses, calls the library and prints.

mod backup;
mod banner;
mod batch;
mod control;
mod dashboard;
mod example;
mod export;
mod grade;
mod input;
mod logging;
mod office;
mod peg;
mod play;
mod process;
mod prune;
mod race;
mod replay;
mod report;
mod restore;
mod review;
mod roster;
mod serve;
mod sessions;
mod settings;
mod source;
mod staff;
mod submit;
mod sudoku;
mod term;
mod verify;
mod viewer;
mod who;

use std::fmt::Display;
use std::io::{self, BufRead, BufWriter, Read, StdoutLock, Write};
use std::process::ExitCode;
use std::sync::Arc;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

/// A multi-user puzzle server for nc, telnet, ssh and browsers, with every move recorded.
#[derive(clap::Parser)]
#[command(name = "gridhall", version)]
enum Command {
    /// Host players, who connect with nc, telnet, ssh or a browser
    Serve(serve::Args),
    /// Play on this terminal; the session is recorded like any other
    Play(play::Args),
    /// Have your program answer a series of questions, which a server marks
    Submit(submit::Args),
    /// List the recorded sessions, newest first
    Sessions(sessions::Args),
    /// Show a session again, board by board
    Replay(replay::Args),
    /// Mark each move of a session with the solvers' verdict
    Review(review::Args),
    /// Write a session to stdout, as data, a terminal recording or a page
    Export(export::Args),
    /// Run a record through the rules again, or by default every session
    Verify(verify::Args),
    /// Copy the journal, even while a server is using it
    Backup(backup::Args),
    /// Put a backup in the journal's place, while no server is running
    Restore(restore::Args),
    /// Delete old sessions, after asking
    Prune(prune::Args),
    /// Import the class list, reset codes, and add, remove, export or erase students
    #[command(subcommand)]
    Roster(roster::Command),
    /// Print the gradebook, or fill in the one that a course system has exported
    Report(report::Args),
    /// Set a grade by hand, or excuse a student, with a reason
    #[command(subcommand)]
    Grade(grade::Command),
    /// Give one student a later due time
    Extend(grade::ExtendArgs),
    /// Add and remove assistants, and list what staff have done
    #[command(subcommand)]
    Staff(staff::Command),
    /// End a term, which keeps it readable and starts a clean one
    #[command(subcommand)]
    Term(term::Command),
    /// Print a link to the running server's dashboard: the room, the gradebook and the projector
    Dashboard(dashboard::Args),
    /// Show who is on the running server, who is stuck, and who has not connected
    Who(who::Args),
    /// Show a line to every player on the running server
    Announce(control::AnnounceArgs),
    /// Show a line to one player on the running server
    Message(control::MessageArgs),
    /// Lower a player's raised hand
    Lower(control::LowerArgs),
    /// Give everyone who joins the same fresh puzzle at the same moment
    #[command(subcommand)]
    Race(race::Command),
    /// End a session on the running server; its game is kept
    Kick(control::KickArgs),
    /// Make the running server read its settings again
    Reload(settings::Settings),
    /// Solve and analyze peg solitaire
    #[command(subcommand)]
    Peg(peg::Command),
    /// Solve, grade, explain, show and generate Sudoku puzzles
    #[command(subcommand)]
    Sudoku(sudoku::Command),
    /// Print a file to start from
    Example {
        /// Which one
        file: example::Example,
    },
    /// Print a script that completes gridhall's commands in a shell
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
}

/// Runs the `gridhall` command with this process's arguments, and gives its exit code.
pub fn run_command_line() -> ExitCode {
    match Command::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            remark(format_args!("gridhall: {}", format!("{error:#}").trim_end()));
            ExitCode::FAILURE
        }
    }
}

/// Whether the reader of our output stopped early, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        // A file that is past the system's size limit should fail a write, and not end the process.
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        match self {
            Self::Serve(args) => args.run(),
            Self::Play(args) => args.run(),
            Self::Submit(args) => print(|out| args.run(out)),
            Self::Sessions(args) => print(|out| args.run(out)),
            Self::Replay(args) => args.run(),
            Self::Review(args) => print(|out| args.run(out)),
            Self::Verify(args) => print(|out| args.run(out)),
            Self::Backup(args) => print(|out| args.run(out)),
            Self::Restore(args) => print(|out| args.run(out)),
            Self::Prune(args) => args.run(),
            Self::Export(args) => print(|out| args.run(out)),
            Self::Roster(command) => print(|out| command.run(out)),
            Self::Report(args) => print(|out| args.run(out)),
            Self::Grade(command) => print(|out| command.run(out)),
            Self::Term(command) => print(|out| command.run(out)),
            Self::Who(args) => print(|out| args.run(out)),
            Self::Announce(args) => print(|out| args.run(out)),
            Self::Extend(args) => print(|out| args.run(out)),
            Self::Staff(command) => print(|out| command.run(out)),
            Self::Dashboard(args) => print(|out| args.run(out)),
            Self::Message(args) => print(|out| args.run(out)),
            Self::Lower(args) => print(|out| args.run(out)),
            Self::Race(command) => print(|out| command.run(out)),
            Self::Kick(args) => print(|out| args.run(out)),
            Self::Reload(settings) => print(|out| control::reload(settings, out)),
            Self::Example { file } => print(|out| Ok(out.write_all(file.text().as_bytes())?)),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "gridhall", &mut script);
                print(|out| Ok(out.write_all(&script)?))
            }
            Self::Peg(command) => command.run(),
            Self::Sudoku(command) => command.run(),
        }
    }
}

/// Exits as clap does, for flags that are wrong only together.
fn wrong_usage(reason: impl Display) -> ! {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{reason}\n")).exit()
}

/// Writes a line to stderr. If that is gone, there is no one to tell.
fn remark(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Asks before something is deleted for good, unless the answer `is_given`.
fn confirm_deletion(is_given: bool) -> anyhow::Result<()> {
    let is_confirmed = is_given || is_yes(&question("Type yes to delete them: ")?);
    anyhow::ensure!(is_confirmed, "nothing was deleted; answer yes, or pass --yes");
    Ok(())
}

/// Asks on stderr, and reads the answer from stdin.
fn question(words: &str) -> io::Result<String> {
    write!(io::stderr(), "{words}")?;
    let mut answer = String::new();
    io::stdin().lock().take(1024).read_line(&mut answer)?;
    Ok(answer.trim().into())
}

fn is_yes(answer: &str) -> bool {
    ["yes", "y"].iter().any(|yes| yes.eq_ignore_ascii_case(answer))
}

/// Writes each warning to stderr.
fn warn(warnings: &[String]) {
    for warning in warnings {
        remark(format_args!("Warning: {warning}."));
    }
}

/// Gives a command a buffered stdout, and reports a failure to flush it.
fn print(
    command: impl FnOnce(&mut BufWriter<StdoutLock<'static>>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    command(&mut out)?;
    Ok(out.flush()?)
}
