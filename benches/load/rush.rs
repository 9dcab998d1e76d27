//! Sixty players ask for slow work in the same instant, while one more keeps moving.

use std::sync::Barrier;
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::player::{Player, percentile};
use crate::servers::Contender;

const CLASS: usize = 60;

/// The mover's pause between lines: far quicker than a person, and far from a flood.
const PAUSE: Duration = Duration::from_millis(2);

/// A name, the lines that lead up to the request, the request, and what its reply must hold.
const REQUESTS: &[(&str, &str, &str, &str)] = &[
    ("nothing slow", "", "board", "Pegboard"),
    ("an easy 9x9", "", "sudoku", "easy"),
    ("a diabolical 9x9", "", "sudoku diabolical", "diabolical"),
    ("a hard diagonal 16x16", "", "sudoku diagonal 16 hard", "hard"),
    ("a diabolical sixy", "", "sudoku sixy diabolical", "diabolical"),
    ("a diabolical diagonal 16x16", "", "sudoku diagonal 16 diabolical", "diabolical"),
    ("a hard peg puzzle", "", "peg puzzle hard", "13 pegs"),
    ("an English hint, winnable", "peg english,3 3", "hint", "still be won"),
    ("an English hint, lost early", "peg english,3 3,1333,4323,3133,2343", "hint", "cannot be won"),
];

pub(crate) fn run() -> Result<()> {
    println!(
        "| sixty ask for | median wait ms | longest ms | another's move: median ms | p99 ms |"
    );
    println!("|---|---|---|---|---|");
    for &(name, before, request, expected) in REQUESTS {
        let server = Contender::Gridhall.start()?;
        let address = server.address;
        let ready = &Barrier::new(CLASS + 1);
        let ask = move || {
            let player = Player::after(address, before);
            ready.wait();
            player?.time(request, expected)
        };
        let (mut waits, mut moves) = thread::scope(|scope| {
            let class: Vec<_> = (0..CLASS).map(|_| scope.spawn(ask)).collect();
            let mover = Player::after(address, "3 1");
            let mut moves = Vec::new();
            ready.wait();
            let mut mover = mover?;
            while moves.len() < 100 || !class.iter().all(|player| player.is_finished()) {
                moves.push(mover.time(["1 3 3 1", "undo"][moves.len() % 2], "Pegboard")?);
                thread::sleep(PAUSE);
            }
            let waits =
                class.into_iter().map(|player| player.join().map_err(|_| anyhow!("a panic"))?);
            anyhow::Ok((waits.collect::<Result<Vec<_>>>()?, moves))
        })?;
        let [wait, longest] = [50, 100].map(|percent| percentile(&mut waits, percent));
        let [usual, slow] = [50, 99].map(|percent| percentile(&mut moves, percent));
        println!("| {name} | {wait:.0} | {longest:.0} | {usual:.2} | {slow:.2} |");
    }
    Ok(())
}
