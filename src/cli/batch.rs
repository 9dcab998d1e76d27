//! Answers a stream of inputs on several threads, in order and in bounded memory.

use std::fmt::Display;
use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use crate::text::counted;
use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use itertools::Itertools;
use rayon::prelude::*;

/// Work that ends sooner than this never shows a progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// A batch grows while it takes less than this, so output and progress keep moving.
const BATCH_TIME: Duration = Duration::from_millis(100);

/// The most inputs that one thread takes at a time.
const LARGEST_SHARE: usize = 512;

/// How many shares a batch has for each thread, so that one slow share idles no thread for long.
const SHARES: usize = 8;

#[derive(clap::Args)]
pub(super) struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Sets up the threads that all parallel work uses.
    pub(super) fn start(&self) -> anyhow::Result<()> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        Ok(threads.use_current_thread().build_global()?)
    }
}

/// What to print for a run of inputs.
#[derive(Default)]
pub(super) struct Answers {
    pub(super) results: String,
    messages: Vec<String>,
    failures: usize,
}

impl Answers {
    /// Says why an input's result is what it is.
    pub(super) fn explain(&mut self, line: usize, cause: impl Display) {
        self.messages.push(format!("line {line}: {cause}"));
    }

    /// Says why an input has no true answer, which fails the command once the rest are done.
    pub(super) fn fail(&mut self, line: usize, cause: impl Display) {
        self.explain(line, cause);
        self.failures += 1;
    }
}

/// A bar on stderr, if that is a terminal, which appears only if the work is long.
pub(super) fn progress_bar(length: Option<u64>) -> ProgressBar {
    let (style, template) = match length {
        Some(_) => (ProgressStyle::default_bar(), "{spinner} {elapsed} {wide_bar} {percent}%"),
        None => (ProgressStyle::default_spinner(), "{spinner} {elapsed}"),
    };
    let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden())
        .with_style(style.clone().template(template).unwrap_or(style))
        .with_finish(ProgressFinish::AndClear);
    let later = bar.downgrade();
    thread::spawn(move || {
        thread::sleep(PATIENCE);
        if let Some(bar) = later.upgrade() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(100));
        }
    });
    bar
}

/// A run of work, with its progress bar.
pub(super) struct Batch {
    pub(super) progress: ProgressBar,
    /// What to call the input in messages.
    source: String,
    one_by_one: bool,
}

impl Batch {
    pub(super) fn new(source: &str, length: Option<u64>, one_by_one: bool) -> Self {
        let progress = if one_by_one { ProgressBar::hidden() } else { progress_bar(length) };
        Self { progress, source: source.into(), one_by_one }
    }

    /// Prints `answer` of each run of `inputs`. While one batch is answered, the last is printed
    /// and the next is read.
    pub(super) fn run<T: Send>(
        &self,
        inputs: impl Iterator<Item = io::Result<T>> + Send,
        answer: impl Fn(Vec<T>) -> Answers + Sync,
    ) -> anyhow::Result<()> {
        // What comes before a failure to read is still answered.
        let mut unreadable = None;
        let readable = inputs.map_while(|input| input.map_err(|it| unreadable = Some(it)).ok());
        let failures = self.answer_all(readable.fuse(), answer)?;
        if let Some(cause) = unreadable {
            return Err(cause).with_context(|| format!("cannot read {}", self.source));
        }
        ensure!(failures == 0, "{} could not be answered", counted(failures, "input"));
        Ok(())
    }

    /// Gives the number of failures.
    fn answer_all<T: Send>(
        &self,
        mut inputs: impl Iterator<Item = T> + Send,
        answer: impl Fn(Vec<T>) -> Answers + Sync,
    ) -> io::Result<usize> {
        let shares = if self.one_by_one { 1 } else { SHARES * rayon::current_num_threads() };
        let mut read = |share: usize| -> Vec<Vec<T>> {
            let runs = inputs.by_ref().take(share * shares).chunks(share);
            runs.into_iter().map(Iterator::collect).collect()
        };

        let mut share = 1;
        let mut failures = 0;
        let mut answers = Vec::new();
        let mut batch = read(share);
        while !batch.is_empty() {
            let started = Instant::now();
            let earlier = std::mem::take(&mut answers);
            let ((printed, ahead), answered) = rayon::join(
                || (self.print(&earlier), (!self.one_by_one).then(|| read(share))),
                || batch.into_par_iter().with_max_len(1).map(&answer).collect(),
            );
            answers = answered;
            failures += printed?;
            let is_quick = started.elapsed() < BATCH_TIME;
            batch = match ahead {
                Some(next) => {
                    share =
                        if is_quick { (share * 4).min(LARGEST_SHARE) } else { share.div_ceil(2) };
                    next
                }
                // What has been answered is printed before waiting for a person.
                None => {
                    failures += self.print(&std::mem::take(&mut answers))?;
                    read(share)
                }
            };
        }
        Ok(failures + self.print(&answers)?)
    }

    /// Gives the number of failures.
    fn print(&self, answers: &[Answers]) -> io::Result<usize> {
        self.progress.suspend(|| self.write(answers))
    }

    fn write(&self, answers: &[Answers]) -> io::Result<usize> {
        let mut out = io::stdout().lock();
        for Answers { results, messages, .. } in answers {
            out.write_all(results.as_bytes())?;
            for message in messages {
                writeln!(io::stderr(), "{}: {message}", self.source)?;
            }
        }
        out.flush()?;
        Ok(answers.iter().map(|answers| answers.failures).sum())
    }
}
