//! What the crate's own tests share with those that drive it from outside.

#![allow(dead_code, reason = "each kind of test uses only some of this")]

use gridhall::peg::Pegboard;
use gridhall::sudoku::{Size, Variant};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use strum::VariantArray;

pub(crate) const FIRST_PEG: &str = "Which peg should be removed to start? ";
pub(crate) const ENTER_MOVE: &str = "Enter move: ";
pub(crate) const WHAT_NEXT: &str = "What next? ";
pub(crate) const MORE_ROWS: &str = "More rows: ";
pub(crate) const PRESS_ENTER: &str = "Press Enter: ";
pub(crate) const LOGIN: &str = "Login: ";
pub(crate) const PROMPTS: [&str; 6] =
    [FIRST_PEG, ENTER_MOVE, WHAT_NEXT, MORE_ROWS, PRESS_ENTER, LOGIN];

/// An easy puzzle from the generator, and its solution.
pub(crate) const PUZZLE: &str =
    ".....7..8.48.3...5....5..31.5...18..4.93.52.7..76...4.52..1....9...6.37.6..9.....";
pub(crate) const SOLUTION: &str =
    "135297468748136925296854731352471896469385217817629543524713689981562374673948152";

/// Every variant at every size that it comes in.
pub(crate) fn kinds() -> impl Iterator<Item = (Variant, Size)> {
    Variant::VARIANTS.iter().flat_map(|&variant| variant.sizes().iter().map(move |&s| (variant, s)))
}

/// A 4x4 game that ends in its starting hole.
pub(crate) const PERFECT_GAME: [&str; 15] = [
    "3 1", "1 1 3 1", "0 3 2 1", "0 1 0 3", "3 0 1 2", "0 3 2 1", "1 0 3 0", "2 3 0 3", "3 0 1 2",
    "0 3 2 1", "3 1 1 1", "3 2 1 2", "0 0 2 2", "1 2 3 2", "3 3 3 1",
];

/// Settings for a property test that tries the same `cases` on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The rows of every board in `text`, without their labels and borders.
pub(crate) fn rows(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| line.split_once(" | ")?.1.strip_suffix(" |")).collect()
}

pub(crate) fn resume_code(greeting: &str) -> &str {
    greeting.split_once("resume ").unwrap().1.lines().next().unwrap()
}

pub(crate) fn count_prompts(text: &str) -> usize {
    PROMPTS.iter().map(|prompt| text.matches(prompt).count()).sum()
}

#[track_caller]
pub(crate) fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

#[track_caller]
pub(crate) fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "did not expect {part:?} in:\n{text}");
}

/// Replays a line that `peg solve` printed through `apply_move`, and checks that it wins.
pub(crate) fn assert_wins(mut board: Pegboard, line: &str) {
    let numbers: Vec<i64> =
        line.split([',', ' ', '\n']).filter_map(|word| word.parse().ok()).collect();
    for &[a, b, c, d] in numbers.as_chunks().0 {
        board.apply_move(a, b, c, d).unwrap();
    }
    assert!(board.problem().is_won_by(board.peg_holes()), "{line}\n{board}");
}

/// A gradebook as Canvas exports it.
pub(crate) const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (4411),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
\"Byron, Ada\",5501,00123,abyron,CS 101,9.00,90
\"Núñez, José\",5502,00456,jnunez,CS 101,,
\"Student, Test\",5999,,b7f0c1,CS 101,,
";

/// So many minutes into 1970.
pub(crate) fn minute(count: i64) -> jiff::Timestamp {
    jiff::Timestamp::from_second(60 * count).unwrap()
}

/// A word that no command or move holds.
pub(crate) const SECRET: &str = "zqxj";

/// The lines of a session, sensible and not.
pub(crate) fn lines() -> impl Strategy<Value = Vec<String>> {
    let line = prop_oneof![
        1 => "[0-3] [0-3]",
        6 => "[02] [02] [02] [02]|[13] [13] [13] [13]|[02] [13] [02] [13]",
        2 => "(undo|redo)( [0-3])?|restart|moves|help( rules| peg| undo)?",
        1 => "sudoku( 4| 6| sixy| jigsaw| diagonal hard| load)?",
        3 => "(|off |on )[0-4] [1-4] [0-5]|erase [1-4] [1-4]|square [1-4][1-4]|cluster (row|box) [0-4]",
        1 => "(note|unnote) [1-4] [1-4]( [1-4]){0,2}|r[1-4]c[1-4](=|<>|-)[1-4]{1,2}|[a-d][1-4]-[a-d][1-4]",
        1 => "marks (on|off)|digit ([0-5]|off)|view (box [0-4]|top|rows 2-3|all)|new|menu|cross",
        2 => "hint|hint apply|check|help sudoku|(review|history)( [0-2])?",
        1 => "peg( [0-4]x[0-4]| 11x1| triangle4| puzzle)?( orthogonal| finish start| finish 1 1)?|boards",
        1 => "(-?[0-9]{1,25}[ ,]){1,5}",
        1 => "(|peg |sudoku |sudoku load |hint |off |cluster |color |help |undo |moves |1 1 |1 1 1 )".prop_map(|start| start + SECRET),
        1 => "\\PC{0,40}",
    ];
    prop::collection::vec(line, 0..60)
}
