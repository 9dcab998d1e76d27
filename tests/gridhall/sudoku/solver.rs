//! The solver, against a plain backtracker, with every set of vector instructions on this machine.

use gridhall::sudoku::{Board, Digits, Entry, Flaw, Puzzle, Size, Solver, Variant};
use gridhall::vectors::levels;
use proptest::prelude::*;
use proptest::sample::Index;

use super::{generated, kinds};
use crate::harness::seeded;

/// Adds solutions to `found` until there are two, through the rules of play alone.
fn backtrack(board: &Board, found: &mut Vec<String>) {
    let empty = board.squares().iter().filter(|square| square.state().value().is_none());
    let Some(square) = empty.min_by_key(|square| square.state().count()) else {
        return found
            .push(board.squares().iter().map(|s| s.state().value().unwrap().symbol()).collect());
    };
    for digit in square.state().possibilities().iter() {
        if found.len() < 2 {
            let mut next = board.clone();
            next.mark(Entry { place: square.place(), digit }).unwrap();
            backtrack(&next, found);
        }
    }
}

/// A proper puzzle with a few squares emptied or overwritten, so that it may have any verdict.
fn disturbed(puzzle: &Puzzle, changes: &[(Index, Index)]) -> Puzzle {
    let size = puzzle.layout().size();
    let mut text = puzzle.to_string().into_bytes();
    let symbols: Vec<_> =
        Digits::all(size).iter().map(|d| d.symbol() as u8).chain([b'.'; 12]).collect();
    for (square, symbol) in changes {
        text[square.index(size.area())] = *symbol.get(&symbols);
    }
    Puzzle::read(str::from_utf8(&text).unwrap(), Some(puzzle.layout().variant())).puzzle.unwrap()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_verdict_agrees_with_a_plain_backtracker(
        kind in prop::sample::select(kinds().filter(|&(_, size)| size != Size::Sixteen).collect::<Vec<_>>()),
        seed: u64,
        batch in prop::collection::vec(prop::collection::vec(any::<(Index, Index)>(), 0..4), 1..40),
    ) {
        let proper = generated(kind, seed);
        let puzzles: Vec<_> = batch.iter().map(|changes| disturbed(&proper, changes)).collect();
        let expected: Vec<_> = puzzles.iter().map(|puzzle| {
            let mut found = Vec::new();
            Board::new(puzzle).map(|board| backtrack(&board, &mut found)).map(|()| found)
        }).collect();
        for level in levels() {
            for (verdict, expected) in Solver::PATIENT.at_level(level).solve_all(&puzzles).iter().zip(&expected) {
                let agrees = match (verdict, expected.as_deref()) {
                    (Ok(solution), Ok([only])) => solution.line() == *only,
                    (Err(Flaw::NoSolution), Ok([])) | (Err(Flaw::Several { .. }), Ok([_, _])) => true,
                    (Err(Flaw::Clash(_)), Err(_)) => true,
                    _ => false,
                };
                prop_assert!(agrees, "{level:?}: {verdict:?}, not {expected:?}");
            }
        }
    }
}

#[test]
fn a_16x16_solution_keeps_its_givens_and_has_no_clash() {
    for variant in [Variant::Classic, Variant::Diagonal] {
        let puzzle = generated((variant, Size::Sixteen), 3);
        for level in levels() {
            let solution = Solver::PROMPT.at_level(level).solve(&puzzle).unwrap();
            assert!(puzzle.givens().all(|given| solution.has(given)));
            assert_eq!(Board::new(&solution).unwrap().empty_squares(), 0);
        }
    }
}

#[test]
fn an_empty_grid_of_any_kind_has_several_solutions() {
    for kind in kinds() {
        let empty = Puzzle::empty(generated(kind, 0).layout().clone());
        assert!(matches!(Solver::PROMPT.solve(&empty), Err(Flaw::Several { .. })), "{kind:?}");
    }
}

#[test]
fn a_budget_runs_out_at_the_same_guess_however_many_lanes_there_are() {
    for seed in 0..8 {
        let puzzle = generated((Variant::Classic, Size::Sixteen), seed);
        let needed =
            |level| (0..).find(|&n| Solver::with_guesses(n).at_level(level).solve(&puzzle).is_ok());
        let needed: Vec<_> = levels().into_iter().map(needed).collect();
        assert!(
            needed[0] > Some(0) && needed.iter().all(|&guesses| guesses == needed[0]),
            "{needed:?}"
        );
    }
}
