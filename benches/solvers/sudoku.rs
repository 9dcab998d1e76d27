//! Solving and proving unique, beside other solvers.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use gridhall::sudoku::Reader;

use crate::{gridhall, timed};

/// A collection is repeated until it takes about this many seconds, so that start-up is lost in it.
const SECONDS: f64 = 0.5;

/// The solvers take turns this many times, and the quickest turn of each is reported.
const ROUNDS: usize = 3;

pub(crate) fn run(peers: &[PathBuf], files: &[PathBuf]) -> Result<()> {
    let names = peers
        .iter()
        .map(|peer| format!(" gridhall / {} |", peer.file_name().unwrap_or_default().display()));
    println!(
        "| collection | gridhall, puzzles/s | two threads / one |{}",
        names.collect::<String>()
    );
    println!("{}|", "|---".repeat(3 + peers.len()));
    for file in files {
        let readings = Reader::new(BufReader::new(File::open(file)?), None);
        let once: String =
            readings.map(|read| Ok(read?.puzzle?.line() + "\n")).collect::<Result<_>>()?;
        let ours = ["sudoku solve --threads 1", "sudoku solve --threads 2"].map(gridhall);
        let mut solvers: Vec<_> = ours.into_iter().chain(peers.iter().map(Command::new)).collect();
        let input = once.repeat((SECONDS / timed(&mut solvers[0], &once)?.1).ceil() as usize);

        let mut quickest = vec![f64::MAX; solvers.len()];
        let mut agreed = None;
        for _ in 0..ROUNDS {
            for (solver, quickest) in solvers.iter_mut().zip(&mut quickest) {
                let (answers, seconds) = timed(solver, &input)?;
                ensure!(
                    *agreed.get_or_insert_with(|| answers.clone()) == answers,
                    "the answers differ"
                );
                *quickest = quickest.min(seconds);
            }
        }
        let name = file.file_stem().unwrap_or_default().display();
        let one = quickest[0];
        let ratios: String =
            quickest[2..].iter().map(|theirs| format!(" {:.2} |", theirs / one)).collect();
        println!(
            "| {name} | {:.0} | {:.2} |{ratios}",
            input.lines().count() as f64 / one,
            one / quickest[1]
        );
    }
    Ok(())
}
