//! Each variant and size through the library: in a batch, one at a time, and on lesser vectors.

use std::time::Instant;

use anyhow::{Result, ensure};
use gridhall::sudoku::{Generator, Size, Solver, Variant};
use gridhall::vectors::levels;
use itertools::Itertools;
use strum::VariantArray;

pub(crate) fn run() -> Result<()> {
    let levels = levels();
    let names = levels.iter().map(|level| format!("{level:?}").split('(').take(1).join(""));
    println!("| µs a puzzle | making | solving alone | in a batch: {} |", names.format(" | "));
    println!("{}|", "|---".repeat(3 + levels.len()));
    for &variant in Variant::VARIANTS {
        for &size in variant.sizes() {
            let seeds = (0..if size == Size::Sixteen { 128 } else { 512 })
                .map(|_| rand::random())
                .collect_vec();
            let generator = Generator::new(variant, size, None)?;
            let (puzzles, making) = each(seeds.len(), || generator.generate_all(&seeds));
            let (solutions, alone) = each(seeds.len(), || {
                puzzles.iter().map(|puzzle| Solver::PATIENT.solve(puzzle)).collect_vec()
            });
            print!("| {variant} {size} | {making:.0} | {alone:.1} |");
            for &level in &levels {
                let (answers, together) =
                    each(seeds.len(), || Solver::PATIENT.at_level(level).solve_all(&puzzles));
                ensure!(
                    answers == solutions && answers.iter().all(Result::is_ok),
                    "the answers differ"
                );
                print!(" {together:.1} |");
            }
            println!();
        }
    }
    Ok(())
}

/// What `work` gives, and its microseconds for each of `count` items in the quickest of three runs.
fn each<T>(count: usize, work: impl Fn() -> T) -> (T, f64) {
    let [(result, first), (_, second), (_, third)] = [(); 3].map(|()| {
        let start = Instant::now();
        (work(), start.elapsed())
    });
    (result, first.min(second).min(third).as_secs_f64() * 1e6 / count as f64)
}
