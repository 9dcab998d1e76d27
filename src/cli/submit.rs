//! `gridhall submit`

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures::Stream;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{process, question, remark};
use crate::dialogue::{ANSWER_LABEL, AttemptView, QUESTION_LABEL};
use crate::submit::{Address, CODE_VARIABLE, Submission, User};
use crate::text::{printable, wrapped};

#[derive(clap::Args)]
#[command(override_usage = "gridhall submit <NAME> --server <HOST:PORT> [OPTIONS] -- <COMMAND>...")]
#[command(after_help = "\
The program reads one question a line, and prints one answer a line:

  pegs, rules    XXXX/XXXO/XXOX/XXXX 2 0 2 2  ->  XXXX/XXXO/OOXX/XXXX, or illegal
  pegs, solve    XXOX/OOOO/OOOO/OOOO          ->  0 0 0 2, 0 3 0 1
  Sudoku, rules  1.....2..3.....4             ->  1 24 34 3 34 4 2 13 ...
  Sudoku, solve  1.....2..3.....4             ->  1243342143122134

gridhall example prints programs to start from. The login code is asked for, or
taken from GRIDHALL_CODE.")]
pub(crate) struct Args {
    /// The assignment
    name: String,

    /// The server's address for nc, or for ssh
    #[arg(long, value_name = "HOST:PORT|ssh://HOST:PORT")]
    server: Address,

    /// Your id on the roster [default: it is asked for]
    #[arg(long)]
    id: Option<String>,

    /// Try it for no points, as often as you like and with no login
    #[arg(long)]
    practice: bool,

    /// Stop a program that prints nothing for this long [default: 30, unless the series has a time
    /// limit]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    wait: Option<u32>,

    /// Your program and its arguments, such as  ./solver  or  python3 solver.py
    #[arg(trailing_var_arg = true, required = true)]
    command: Vec<OsString>,
}

struct Student {
    id: Option<String>,
    progress: ProgressBar,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> Result<()> {
        if !self.practice && self.command.iter().any(|word| word == "--practice") {
            super::wrong_usage(
                "put --practice before your program's command, or it would not be practice",
            );
        }
        let submission = Submission {
            series: self.name,
            server: self.server,
            is_practice: self.practice,
            has_id: self.id.is_some(),
            wait: self.wait.map(|seconds| Duration::from_secs(seconds.into())),
            command: self.command,
        };
        let style =
            ProgressStyle::with_template("{bar:30} {pos} of {len} answered, {msg} {elapsed}")?;
        let progress =
            ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        let student = Student { id: self.id, progress };
        process::block_on(async {
            let paragraphs = submission.run(&student).await;
            drop(student);
            // What a server or a program has said is not to be obeyed by the terminal.
            let harmless = |failure| anyhow::anyhow!(printable(&format!("{failure:#}")));
            print(&printable(&paragraphs.map_err(harmless)?.join("\n\n")), out)
        })
    }
}

/// Wraps the sentences of `text`, and leaves whole what a student may want to copy.
fn print(text: &str, out: &mut impl Write) -> Result<()> {
    for line in text.lines() {
        if [" ", QUESTION_LABEL, ANSWER_LABEL].iter().any(|start| line.starts_with(start)) {
            writeln!(out, "{line}")?;
        } else {
            write!(out, "{}", wrapped(line))?;
        }
    }
    Ok(())
}

impl User for Student {
    fn credentials(&self) -> Result<(String, String)> {
        let is_there = io::stdin().is_terminal();
        let id = match &self.id {
            Some(id) => id.clone(),
            None if is_there => question("Your id: ")?,
            None => String::new(),
        };
        ensure!(!id.trim().is_empty(), "give your id with --id, or else --practice");
        let code = match std::env::var(CODE_VARIABLE).ok().filter(|code| !code.is_empty()) {
            Some(code) => code,
            None if is_there => rpassword::prompt_password("Your login code (it is not shown): ")
                .context("cannot read your code")?,
            None => question("")?,
        };
        ensure!(
            !code.trim().is_empty(),
            "type the code from your slip, or put it in {CODE_VARIABLE}"
        );
        Ok((id, code))
    }

    /// With no one to ask, a key is trusted the first time and must then stay the same.
    fn trusts(&self, server: &Address, fingerprint: &str) -> Result<bool> {
        remark(format_args!(
            "This is your first connection to {server}. Its key is\n  {fingerprint}"
        ));
        if !io::stdin().is_terminal() {
            return Ok(true);
        }
        Ok(super::is_yes(&question("Is that the key on your slip? Type yes or no: ")?))
    }

    fn tell(&self, words: &str) {
        self.progress.suspend(|| remark(printable(words)));
    }

    fn show_progress(&self, attempt: &AttemptView, unsent: usize) {
        if self.progress.length().is_none() {
            self.progress.reset_elapsed();
            self.progress.set_length(attempt.count as u64);
            self.progress.enable_steady_tick(Duration::from_millis(250));
        }
        self.progress.set_message(format!("{} right,", attempt.right));
        self.progress.set_position((attempt.answered + unsent) as u64);
    }

    fn interruptions(&self) -> Result<impl Stream<Item = ()>> {
        Ok(process::stop_signals()?)
    }
}
