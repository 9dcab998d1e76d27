//! Whole 4x4 games over loopback, against gridhall and its peers in one run.
//!
//! `cargo bench --bench load` runs every crowd size; numbers after `--` choose others, and `rush`
//! times a class that all ask for slow work at once.

mod canned;
mod crowd;
mod rush;
mod script;
mod servers;

use anyhow::Result;

use crowd::Figures;
use servers::Contender;

const CROWDS: [usize; 4] = [1, 30, 1_000, 10_000];

/// Contenders take turns this many times at each size, and the median turn is reported.
const ROUNDS: usize = 3;

fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    if std::env::args().any(|arg| arg == canned::FLAG) {
        return canned::serve();
    }
    if std::env::args().any(|arg| arg == "rush") {
        return rush::run();
    }
    let asked: Vec<usize> = std::env::args().filter_map(|arg| arg.parse().ok()).collect();
    let contenders = Contender::available();

    println!(
        "| clients | server | lines/s | gridhall / this | median ms | p99 ms | KiB a session |"
    );
    println!("|---|---|---|---|---|---|---|");
    for &clients in if asked.is_empty() { &CROWDS[..] } else { &asked } {
        let mut turns: Vec<Vec<Figures>> = vec![Vec::new(); contenders.len()];
        for _ in 0..ROUNDS {
            for (contender, turns) in contenders.iter().zip(&mut turns) {
                turns.push(crowd::measure(&contender.start()?, contender.script()?, clients)?);
            }
        }
        let medians: Vec<Figures> = turns.into_iter().map(median).collect();
        for (contender, figures) in contenders.iter().zip(&medians) {
            print_row(clients, *contender, figures, medians[0].lines_per_second);
        }
    }
    Ok(())
}

fn median(mut turns: Vec<Figures>) -> Figures {
    turns.sort_by(|a, b| a.lines_per_second.total_cmp(&b.lines_per_second));
    turns.swap_remove(turns.len() / 2)
}

fn print_row(clients: usize, contender: Contender, figures: &Figures, ours: f64) {
    let Figures { lines_per_second, median, p99, kib_per_session } = figures;
    let [median, p99] = [median, p99].map(|time| time.as_secs_f64() * 1e3);
    // In a small crowd the fixed costs of warming up would swamp the figure.
    let memory = kib_per_session.filter(|_| clients >= 10_000);
    println!(
        "| {clients} | {contender:?} | {lines_per_second:.0} | {:.2} | {median:.2} | {p99:.2} | {} |",
        ours / lines_per_second,
        memory.map_or(String::new(), |kib| format!("{kib:.1}")),
    );
}
