//! The server's memory and open files as a hundred thousand short sessions come and go.

use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::player::Player;
use crate::servers::Contender;

const STRETCH: usize = 20_000;

pub(crate) fn run() -> Result<()> {
    let server = Contender::Gridhall.start()?;
    let clients = rayon::ThreadPoolBuilder::new().num_threads(16).build()?;
    println!("| sessions so far | resident MiB | open files |\n|---|---|---|");
    for sessions in (STRETCH..=100_000).step_by(STRETCH) {
        let visit = |_| {
            ensure!(Player::pipe(server.address, "3 1\n1 3 3 1")?.contains("14 pegs left"));
            Ok(())
        };
        clients.install(|| (0..STRETCH).into_par_iter().try_for_each(visit))?;
        thread::sleep(Duration::from_millis(200));
        let resident = server.resident_kib().unwrap_or(f64::NAN) / 1024.0;
        println!("| {sessions} | {resident:.1} | {} |", server.open_files().unwrap_or_default());
    }
    Ok(())
}
