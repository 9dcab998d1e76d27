//! The server over loopback, beside its peers in the same run.
//!
//! `cargo bench --bench load` runs everything. Words after `--` choose parts, and numbers choose
//! crowd sizes.

mod canned;
mod churn;
mod crowd;
mod dashboard;
mod piped;
mod player;
mod rush;
mod script;
mod scripts;
mod servers;
mod slow_disk;
mod ssh;
#[path = "../../tests/common/ssh_client.rs"]
mod ssh_client;
mod storm;
mod stripped;
mod submit;
mod term;

use anyhow::Result;

use crowd::Figures;
use servers::{Contender, CpuTime};

const CROWDS: [usize; 4] = [1, 30, 1_000, 10_000];

type Part = fn() -> Result<()>;

const PARTS: [(&str, Part); 10] = [
    ("piped", piped::run),
    ("slow-disk", slow_disk::run),
    ("ssh", ssh::run),
    ("storm", storm::run),
    ("scripts", scripts::run),
    ("churn", churn::run),
    ("rush", rush::run),
    ("submit", submit::run),
    ("dashboard", dashboard::run),
    ("term", term::run),
];

/// Contenders take turns this many times at each size, and the median turn is reported.
const ROUNDS: usize = 3;

fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    match std::env::args().nth(1).as_deref() {
        Some(canned::FLAG) => return canned::serve(false),
        Some(stripped::FLAG) => return canned::serve(true),
        _ => {}
    }
    let asked: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let sizes: Vec<usize> = asked.iter().filter_map(|arg| arg.parse().ok()).collect();
    if asked.is_empty() || !sizes.is_empty() {
        crowds(&Contender::available(), if asked.is_empty() { &CROWDS } else { &sizes })?;
    }
    for (name, run) in PARTS {
        if asked.is_empty() || asked.iter().any(|arg| arg == name) {
            println!();
            run()?;
        }
    }
    Ok(())
}

/// Each ratio is that of the first contender to another.
fn crowds(contenders: &[Contender], sizes: &[usize]) -> Result<()> {
    println!(
        "| clients | server | lines/s | gridhall / this | median ms | p99 ms | user µs | kernel µs | KiB a session |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for &clients in sizes {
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
    let Figures { lines_per_second, median, p99, cpu_per_line, kib_per_session } = figures;
    let [median, p99] = [median, p99].map(|time| time.as_secs_f64() * 1e3);
    // In a small crowd the fixed costs of warming up would swamp the figure.
    let memory = kib_per_session.filter(|_| clients >= 10_000);
    println!(
        "| {clients} | {contender:?} | {lines_per_second:.0} | {:.2} | {median:.3} | {p99:.3} | {} | {} |",
        ours / lines_per_second,
        cpu_per_line
            .map_or("|".into(), |CpuTime { user, kernel }| format!("{user:.1} | {kernel:.1}")),
        memory.map_or(String::new(), |kib| format!("{kib:.1}")),
    );
}
