//! The many ways to ask for another game.

use super::Talk;
use crate::testing::{PUZZLE, assert_has};

#[test]
fn the_obvious_words_do_the_obvious() {
    for (lines, shown) in [
        (&["play sudoku"][..], "Sudoku classic 9x9, easy"),
        (&["play 5x5"], "Pegboard 5x5"),
        (&["english"], "Pegboard english, no diagonal jumps: 33 pegs"),
        (&["diagonal hard"], "Sudoku diagonal 9x9, hard"),
        (&["Cross"], "Pegboard english cross"),
        (&["peg english diamond"], "24 pegs left"),
        (&["diamond"], "41 pegs"),
        (&["sudoku jigsaw 6 medium", "new"], "Sudoku jigsaw 6x6, medium"),
        (&["triangle6", "0 0", "new game"], "Pegboard triangle6: 21 pegs"),
        (&["sudoku", "new peg"], "Pegboard 4x4"),
        (&[&format!("sudoku {PUZZLE}")], "easy: 51 squares left"),
        (&["play"], "peg english"),
        (&["menu"], "sudoku windoku"),
        (&["rules"], "The jumped peg is removed"),
        (&["rules sudoku"], "each cluster has every digit"),
        (&["sudoku", "rules triangle"], "The jumped peg is removed"),
        (&["sudoku", "peg solitaire english"], "33 pegs"),
        (&["sudoku", "solitaire"], "Pegboard 4x4"),
        (&["sudoku x"], "Sudoku diagonal 9x9"),
        (&["englsh"], "Did you mean english?"),
        (&["digit 4"], "Type sudoku to start it"),
        (&["help w-wing"], "W-wing: r1c1 and r3c8"),
        (&["play chess"], "no such game or board"),
        (&["peg english start 3 3", "1 3 3 3", "history"], "peg english start 3 3 (unfinished)"),
    ] {
        assert_has(&Talk::new().say_all(lines), shown);
    }
}

#[test]
fn a_long_history_breaks_only_between_moves() {
    let mut talk = Talk::after(&["peg english", "3 3"]);
    talk.say_all(&["hint apply"; 30]);
    let history = talk.say("history");
    let steps = history.lines().filter(|line| line.contains(';')).collect::<Vec<_>>();
    let (_, wrapped) = steps.split_last().unwrap();
    assert!(wrapped.len() > 1 && wrapped.iter().all(|line| line.ends_with(';')), "{history}");
}
