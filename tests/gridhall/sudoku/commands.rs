//! `gridhall sudoku`

use std::fs;

use super::{PUZZLE, SOLUTION};
use crate::harness::{Folder, assert_has};

#[test]
fn solve_answers_every_puzzle_in_order_and_names_each_flaw() {
    let folder = Folder::new();
    let lines = [PUZZLE, &PUZZLE.replacen('.', "7", 1), &PUZZLE[1..], &"0".repeat(81), PUZZLE];
    fs::write(folder.path("p.txt"), lines.join("\n")).unwrap();
    let run = folder.command(&["sudoku", "solve", "p.txt"]).output().unwrap();
    assert_eq!(run.status.code(), Some(1));
    assert_eq!(run.stdout, format!("{SOLUTION}\nnone\ninvalid\nmultiple\n{SOLUTION}\n").as_bytes());
    let messages = String::from_utf8(run.stderr).unwrap();
    assert_has(&messages, "p.txt: line 2: the givens clash");
    assert_has(&messages, "p.txt: line 3: a puzzle has 81 squares");
    assert_has(&messages, "p.txt: line 4: the puzzle has several solutions");
}

#[test]
fn a_puzzle_with_no_solution_is_an_answer_and_a_missing_file_is_not() {
    let folder = Folder::new();
    assert_eq!(folder.pipe(&["sudoku", "grade", "-"], "11.............."), "none\n");
    assert_has(&folder.fail(1, &["sudoku", "solve", "nowhere"]), "cannot read nowhere");
    assert_has(&folder.fail(2, &["sudoku", "generate", "--size", "5"]), "4, 6, 9 and 16");
    assert_has(&folder.fail(2, &["sudoku", "generate", "--size", "4", "--grade", "hard"]), "easy");
}

#[test]
fn generate_and_grade_agree_whatever_the_threads() {
    let folder = Folder::new();
    let generate = |threads| {
        let flags = "sudoku generate --variant jigsaw --grade medium --count 70 --seed 4 --threads";
        folder.run(&flags.split(' ').chain([threads]).collect::<Vec<_>>())
    };
    let puzzles = generate("1");
    assert_eq!(generate("3"), puzzles);
    let grades = folder.pipe(&["sudoku", "grade", "--variant", "jigsaw"], &puzzles);
    assert_eq!(grades.lines().filter(|grade| grade.starts_with("medium")).count(), 70);
}

#[test]
fn explain_numbers_a_step_for_each_empty_square_of_an_easy_puzzle() {
    let steps = Folder::new().pipe(&["sudoku", "explain"], PUZZLE);
    assert_has(&steps, &format!("\n{}. Last square: ", PUZZLE.matches('.').count()));
    assert_has(&steps, SOLUTION);
}

#[test]
fn show_draws_what_solve_can_read_and_lists_the_clusters() {
    let folder = Folder::new();
    let drawn = folder.pipe(&["sudoku", "show"], PUZZLE);
    assert_eq!(folder.pipe(&["sudoku", "solve"], &drawn).trim_end(), SOLUTION);
    let listed =
        folder.pipe(&["sudoku", "show", "--clusters", "--variant", "sixy"], &".".repeat(36));
    assert_eq!(listed.matches("Square [").count(), 24 * 6);
    assert_has(&listed, "\n\ntall box 6\nSquare [4, 5] Value: - Possibilities = 6: 123456\n");
}

#[test]
fn a_puzzle_and_its_hints_are_recorded_and_replayed() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    let seen = ["sudoku hard", "hint", "hint apply"].map(|line| player.say(line).replace('\r', ""));
    let replay = folder.run(&["replay", "1"]);
    let (board, words) = seen[1].split_once("squares with >\n").unwrap();
    assert_has(&replay, board);
    assert_has(&replay, words.trim_end_matches("Enter move: "));
    assert_has(&replay, seen[2].split_once("\n\n").unwrap().1.trim_end_matches("Enter move: "));
    assert_eq!(folder.moves("1").len(), 1);
}

#[test]
fn an_argument_that_names_no_file_may_be_the_puzzle_itself() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["sudoku", "solve", PUZZLE]).trim_end(), SOLUTION);
    assert_eq!(folder.run(&["sudoku", "rate", PUZZLE]), "1.2\n");
    assert_has(&folder.fail(1, &["sudoku", "solve", &PUZZLE[1..]]), "this has 80");
    assert_has(&folder.fail(1, &["sudoku", "solve", "2027.txt"]), "cannot read 2027.txt");
}
