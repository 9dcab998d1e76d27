//! Solving and proving unique, beside another solver.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use gridhall::sudoku::Reader;

use crate::{gridhall, timed};

/// A collection is repeated until it takes about this many seconds, so that start-up is lost in it.
const SECONDS: f64 = 0.5;

/// The solvers take turns this many times, and the quickest turn of each is reported.
const ROUNDS: usize = 3;

pub(crate) fn run(peer: &Path, files: &[PathBuf]) -> Result<()> {
    println!(
        "| collection | gridhall, puzzles/s | peer | ratio | gridhall on two threads / on one |"
    );
    println!("|---|---|---|---|---|");
    for file in files {
        let readings = Reader::new(BufReader::new(File::open(file)?), None);
        let once: String =
            readings.map(|read| Ok(read?.puzzle?.line() + "\n")).collect::<Result<_>>()?;
        let [one, two] = ["sudoku solve --threads 1", "sudoku solve --threads 2"].map(gridhall);
        let mut solvers = [one, Command::new(peer), two];
        let input = once.repeat((SECONDS / timed(&mut solvers[0], &once)?.1).ceil() as usize);

        let (mut quickest, mut agreed) = ([f64::MAX; 3], None);
        for turn in 0..ROUNDS * 3 {
            let (answers, seconds) = timed(&mut solvers[turn % 3], &input)?;
            ensure!(
                *agreed.get_or_insert_with(|| answers.clone()) == answers,
                "the answers differ"
            );
            quickest[turn % 3] = quickest[turn % 3].min(seconds);
        }
        let [ours, theirs, both] = quickest.map(|seconds| input.lines().count() as f64 / seconds);
        let name = file.file_stem().unwrap_or_default().display();
        println!(
            "| {name} | {ours:.0} | {theirs:.0} | {:.2} | {:.2} |",
            ours / theirs,
            both / ours
        );
    }
    Ok(())
}
