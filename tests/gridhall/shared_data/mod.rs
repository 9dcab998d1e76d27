//! Tests against published puzzles and answers, in the folder that `PUZZLE_DATA` names.

mod peg;
mod sudoku;

use std::path::PathBuf;

fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("PUZZLE_DATA").expect("PUZZLE_DATA should be set")).join(name)
}
