//! English positions from random play, beside a plain memoized depth-first search.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use foldhash::HashSet;
use gridhall::peg::{Hole, Holes, Shape};
use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::{gridhall, timed};

const STARTS: [(usize, usize); 3] = [(3, 3), (2, 3), (0, 2)];
const POSITIONS: usize = 200;

pub(crate) fn run() -> Result<()> {
    let english = Shape::named("english")?;
    println!("| start | lost, of {POSITIONS} | gridhall, s | plain search, s | ratio |");
    println!("|---|---|---|---|---|");
    for (row, col) in STARTS {
        let opening = english.holes() - Hole::new(row, col).context("no such hole")?;
        let positions = (0..POSITIONS).map(|_| random_play(english, opening)).collect_vec();
        let lines = positions.iter().map(|&pegs| english.write_position(pegs)).join("\n");
        let (answers, ours) =
            timed(&mut gridhall("peg solve --board english --threads 1"), &lines)?;

        let start = Instant::now();
        let mut plain = Plain::new(english);
        let wins = lines.lines().map(|line| plain.wins(bits(line))).collect_vec();
        let theirs = start.elapsed().as_secs_f64();
        ensure!(
            answers.lines().map(|line| line != "unsolvable").eq(wins.iter().copied()),
            "the answers differ"
        );
        let lost = wins.iter().filter(|&&wins| !wins).count();
        println!("| {row} {col} | {lost} | {ours:.2} | {theirs:.2} | {:.1} |", theirs / ours);
    }
    Ok(())
}

/// The position after up to 20 random jumps. It is new on each run, so nothing is tuned to it.
fn random_play(shape: Shape, opening: Holes) -> Holes {
    let random = &mut rand::rng();
    let jumps = random.random_range(1..=20);
    let jump = |pegs, _| shape.jumps(pegs).choose(random).map_or(pegs, |jump| pegs ^ jump.holes());
    (0..jumps).fold(opening, jump)
}

fn bits(position: &str) -> u64 {
    position.bytes().fold(0, |bits, hole| bits << 1 | u64::from(hole == b'X'))
}

/// It remembers every lost position, from one search to the next.
struct Plain {
    /// The two holes that each jump empties, and the one that it fills.
    jumps: Vec<(u64, u64)>,
    lost: HashSet<u64>,
}

impl Plain {
    fn new(shape: Shape) -> Self {
        let to_bits = |holes| bits(&shape.write_position(holes));
        let into_each_hole =
            shape.holes().iter().flat_map(|hole| shape.jumps(shape.holes() - hole));
        let jumps = into_each_hole
            .map(|jump| (to_bits(jump.holes() - jump.end()), to_bits(jump.end().into())));
        Self { jumps: jumps.collect(), lost: HashSet::default() }
    }

    fn wins(&mut self, pegs: u64) -> bool {
        if pegs.is_power_of_two() || self.lost.contains(&pegs) {
            return pegs.is_power_of_two();
        }
        let wins = (0..self.jumps.len()).any(|index| {
            let (emptied, filled) = self.jumps[index];
            pegs & (emptied | filled) == emptied && self.wins(pegs ^ emptied ^ filled)
        });
        if !wins {
            self.lost.insert(pegs);
        }
        wins
    }
}
