//! Sudoku, through the library and the command.

mod commands;
mod generator;
mod logic;
mod model;
mod reader;
mod saved;
mod solver;

use std::collections::HashSet;

use gridhall::sudoku::{
    Conclusion, Digit, Entry, Generator, Pencil, Place, Puzzle, Size, Solver, Technique, Variant,
};

use crate::harness::{PUZZLE, SOLUTION, kinds};

fn generated((variant, size): (Variant, Size), seed: u64) -> Puzzle {
    Generator::new(variant, size, None).unwrap().generate(seed)
}

/// A digit in a square, counting from 1 as players do.
fn entry(row: usize, col: usize, digit: u8) -> Entry {
    Entry { place: Place::new(row - 1, col - 1), digit: Digit::new(digit).unwrap() }
}

/// Follows the hints to the end, checks each against the solution, and gives their techniques.
pub(crate) fn follow_hints(puzzle: &Puzzle) -> HashSet<Technique> {
    let solution = Solver::PATIENT.solve(puzzle).unwrap();
    let mut filled = puzzle.givens().count();
    let techniques = Pencil::new(puzzle).deductions(&solution).map(|deduction| {
        let is_true = match &deduction.conclusion {
            Conclusion::Mark(entry) => solution.has(*entry),
            Conclusion::TurnOff(entries) => !entries.iter().any(|&entry| solution.has(entry)),
        };
        assert!(is_true, "{} {puzzle}: {deduction}", puzzle.layout());
        filled += usize::from(matches!(deduction.conclusion, Conclusion::Mark(_)));
        deduction.technique
    });
    let techniques = techniques.collect();
    assert_eq!(filled, puzzle.layout().size().area(), "{puzzle}");
    techniques
}
