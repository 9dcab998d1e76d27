//! Ways to drive gridhall, shared by the tests.

mod browser;
mod hall;
mod player;
mod talk;
mod terminal;

use proptest::test_runner::{Config, RngSeed};

pub(crate) use browser::Browser;
pub(crate) use hall::{Folder, Server};
pub(crate) use player::Player;
pub(crate) use talk::{Events, Talk};
pub(crate) use terminal::Terminal;

pub(crate) const FIRST_PEG: &str = "Which peg should be removed to start? ";
pub(crate) const ENTER_MOVE: &str = "Enter move: ";
pub(crate) const WHAT_NEXT: &str = "What next? ";
pub(crate) const MORE_ROWS: &str = "More rows: ";
pub(crate) const PRESS_ENTER: &str = "Press Enter: ";
pub(crate) const LOGIN: &str = "Login: ";
pub(crate) const PROMPTS: [&str; 6] =
    [FIRST_PEG, ENTER_MOVE, WHAT_NEXT, MORE_ROWS, PRESS_ENTER, LOGIN];

pub(crate) const JOURNAL: &str = "gridhall-data/journal.sqlite";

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

/// The first block of a page that is fenced as `language`.
pub(crate) fn fenced<'a>(page: &'a str, language: &str) -> &'a str {
    page.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0
}

/// A command line's arguments.
pub(crate) fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}
