//! Every character of a move is understood, or else named in a refusal.

use super::Talk;
use crate::state::Event;
use crate::testing::{PUZZLE, assert_has};

/// The move that a line records after `opening`, or else the reply to it.
fn read(opening: &str, line: &str) -> Result<String, String> {
    let mut talk = Talk::after(&[opening]);
    let reply = talk.say(line);
    match talk.events.pop() {
        Some(Event::Move { text, .. }) if talk.events.len() > 1 => Ok(text),
        _ => Err(reply.replace('\n', " ")),
    }
}

fn sudoku(line: &str) -> Result<String, String> {
    read(&format!("sudoku load {PUZZLE}"), line)
}

#[test]
fn each_spelling_of_a_sudoku_move_means_what_it_says() {
    for (plain, lines) in [
        (
            "1 2 3",
            &[
                "c2r1=3",
                "(3)r1c2",
                "+3r1c2",
                "put 3 in r1c2",
                "1r 2c 3",
                "2c 1r 3",
                "3 (1,2)",
                "[1][2] = 3",
                "1-2-3",
                "12=3",
                "1 2 +3",
                "row=1, col=2, value=3.",
            ][..],
        ),
        (
            "off 1 2 3",
            &[
                "r1c2<>3",
                "r1c2 != 3",
                "r1c2-3",
                "r1c2 -3",
                "-3r1c2",
                "r1c2\u{2013}3",
                "r1c2\u{2260}3",
                "1 2 <> 3",
                "r1c2 is not 3",
                "off r1c2=3",
                "off 123",
            ],
        ),
        ("off 1 2 3, 1 2 6", &["off r1c2 3 6", "r1c2<>36", "off 1 2 3 1 2 6", "r1c2<>3, r1c2<>6"]),
        ("off 1 2 3, 1 3 3", &["r1c23<>3", "r1c2,r1c3<>3"]),
        ("note 1 2 3 6", &["mark 1 2 3 6", "note r1c2 63", "note 1 2 {36}"]),
    ] {
        for line in lines {
            assert_eq!(sudoku(line).as_deref(), Ok(plain), "{line}");
        }
    }
}

#[test]
fn what_a_sudoku_move_has_no_use_for_is_named() {
    for (line, named) in [
        ("r1c2>3", "the \">\""),
        ("r1c2=3?", "the \"?\""),
        ("1 2 -3", "the \"-\""),
        ("1 2-3", "the \"-\""),
        ("(1,2)-3", "the \"-\""),
        ("3=1 2", "the \"=\""),
        ("(3) 1 2", "the number in brackets"),
        (". . 1 2 . . 3 . .", "the \".\""),
        ("3 at 1 2", "the word that begins with \"a\""),
        ("r1c2=\u{200b}3", "U+200B"),
        ("r1c2=3 6", "one digit at a time"),
        ("r1c2=3, r1c3=6", "one digit at a time"),
        ("put r1c2<>3", "Leave one out"),
        ("off r123456789c123456789 123456789 1", "more possibilities than the board has"),
        ("off 1 2 3 6", "For several digits: off r1c3 4 5"),
    ] {
        assert_has(&sudoku(line).unwrap_err(), named);
    }
}

#[test]
fn each_spelling_of_a_jump_means_what_it_says() {
    let english = |line| read("peg english start 3 3", line);
    for line in [
        "\t1  3 3 3 ",
        "1,3-3,3",
        "(1,3) -> (3,3)",
        "[1, 3] TO [3, 3].",
        "13 33",
        "13-33",
        "1.3 3.3",
        "c3r1 c3r3",
        "from r1c3 to r3c3",
        "d2-d4",
        "D2 D4",
        "d2d4",
    ] {
        assert_eq!(english(line).as_deref(), Ok("1 3 3 3"), "{line}");
    }
    for (line, said) in [
        ("3 3 <- 1 3", "the \"<\""),
        ("to 3 3 from 1 3", "the word that begins with \"t\""),
        ("1 to 3 3 3", "the word that begins with \"t\""),
        ("d2-d4-", "the \"-\""),
        ("d2-d4, f3-d3", "one peg's jumps"),
        ("d2-d5", "With a1 at the top left, your move is 1 3 4 3."),
    ] {
        assert_has(&english(line).unwrap_err(), said);
    }
}

#[test]
fn a_hole_in_column_h_is_no_cry_for_help() {
    assert_eq!(read("peg 8x8", "h4").as_deref(), Ok("3 7"));
}

#[test]
fn a_refusal_keeps_the_signs_of_its_line() {
    let talk = Talk::after(&[&format!("sudoku load {PUZZLE}"), "r1c1  <> 8"]);
    assert!(matches!(&talk.events[2], Event::Refused { text, .. } if text == "r1c1 <> 8"));
}

#[test]
fn a_paste_goes_on_past_a_row_that_is_too_long_or_looks_like_a_command() {
    let mut talk = Talk::after(&["3 1", "sudoku load", "? ? 3 4"]);
    talk.send(&super::Input::TooLong);
    talk.say("1 3 3 1");
    assert_has(&talk.say(""), "line 2 is longer than 1024 bytes");
    assert_has(&talk.say("board"), "15 pegs left");
}
