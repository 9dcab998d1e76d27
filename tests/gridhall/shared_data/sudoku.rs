//! Sudoku collections, and files as people really saved them.

use std::fs::{File, read_to_string};
use std::io::BufReader;

use gridhall::sudoku::{Board, Grade, Puzzle, Rating, Reader, Solver, Variant};
use itertools::Itertools;
use strum::VariantArray;

use super::path;
use crate::harness::Folder;
use crate::sudoku::follow_hints;

fn collection(name: &str) -> Vec<Puzzle> {
    let file = BufReader::new(File::open(path(&format!("sudoku/{name}.txt"))).unwrap());
    let reader = Reader::new(file, name.parse::<Variant>().ok());
    reader.map(|reading| reading.unwrap().puzzle.unwrap()).collect()
}

/// Each collection, its size, and how many of its puzzles are followed hint by hint.
const COLLECTIONS: [(&str, usize, usize); 11] = [
    ("17-clue", 9832, 9832),
    ("top1465", 1465, 1465),
    ("hardest-1106", 375, 25),
    ("rated-easy", 100, 100),
    ("rated-medium", 100, 100),
    ("rated-hard", 100, 100),
    ("rated-diabolical", 5000, 5000),
    ("diagonal", 200, 200),
    ("6x6", 200, 200),
    ("16x16", 20, 20),
    ("jigsaw", 50, 50),
];

#[test]
#[ignore = "needs PUZZLE_DATA"]
fn every_puzzle_is_solved_and_no_hint_removes_a_true_digit() {
    for (name, size, hinted) in COLLECTIONS {
        let puzzles = collection(name);
        assert_eq!(puzzles.len(), size, "{name}");
        for (puzzle, solution) in
            puzzles.iter().zip(Solver::with_guesses(2_000).solve_all(&puzzles))
        {
            let solution = solution.unwrap();
            assert!(puzzle.givens().all(|given| solution.has(given)), "{puzzle}");
            assert_eq!(Board::new(&solution).unwrap().empty_squares(), 0);
        }
        puzzles[..hinted].iter().for_each(|puzzle| drop(follow_hints(puzzle)));
    }
}

#[test]
#[ignore = "needs PUZZLE_DATA"]
fn grades_agree_with_the_bank_for_95_percent_of_each_bucket() {
    for &grade in Grade::VARIANTS {
        let puzzles = collection(&format!("rated-{grade}"));
        let agreeing = puzzles.iter().filter(|puzzle| Rating::of(puzzle).grade == grade).count();
        assert!(agreeing * 100 >= puzzles.len() * 95, "{grade}: {agreeing}");
    }
}

#[test]
#[ignore = "needs PUZZLE_DATA"]
fn every_saved_file_gives_its_known_answers() {
    for (name, count, first) in [
        ("course-d2.txt", 1, "157684293"),
        ("course-t.txt", 1, "none"),
        ("course-d.txt", 1, "none"),
        ("course-s.txt", 1, "none"),
        ("advanced001.ss", 1, "341297685"),
        ("easy.opensudoku", 100, "379526814"),
        ("sudocue_snow2005.sdm", 100, "164538297"),
        ("p096_sudoku.txt", 50, "483921657"),
        ("qqwing.csv", 3, "954623718"),
        ("qqwing_readable.txt", 2, "759432816"),
        ("qqwing_compact.txt", 2, "759432816"),
    ] {
        let file = path("sudoku/formats").join(name);
        let answers = Folder::new().run(&["sudoku", "solve", file.to_str().unwrap()]);
        assert!(
            answers.starts_with(first) && answers.lines().count() == count,
            "{name}: {answers}"
        );
    }
}

#[test]
#[ignore = "needs PUZZLE_DATA"]
fn ratings_are_near_the_banks_below_5_and_in_its_order_above() {
    let mut pairs = Vec::new();
    for grade in Grade::VARIANTS {
        let file = path(&format!("sudoku/rated-{grade}.txt"));
        let ours = Folder::new().run(&["sudoku", "rate", file.to_str().unwrap()]);
        let rating =
            |line: &str| line.rsplit(' ').next().unwrap().replace('.', "").parse::<i32>().unwrap();
        pairs.extend(
            read_to_string(file).unwrap().lines().map(rating).zip_eq(ours.lines().map(rating)),
        );
    }
    let (low, high): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|&(bank, _)| bank < 50);
    let near = low.iter().filter(|(bank, ours)| bank.abs_diff(*ours) <= 2).count();
    assert!(near * 10 >= low.len() * 9, "{near} of {}", low.len());

    let (bank, ours): (Vec<_>, Vec<_>) = high.into_iter().unzip();
    let [bank, ours] = [bank, ours].map(|values| centered_ranks(&values));
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    let correlation = dot(&bank, &ours) / (dot(&bank, &bank) * dot(&ours, &ours)).sqrt();
    assert!(correlation >= 0.8, "{correlation}");
}

/// Each value's rank, less the mean rank. Equal values share theirs.
fn centered_ranks(values: &[i32]) -> Vec<f64> {
    let rank = |value: &i32| values.iter().map(|other| f64::from((value - other).signum())).sum();
    values.iter().map(rank).collect()
}
