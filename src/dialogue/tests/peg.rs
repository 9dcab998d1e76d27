//! The pegboard as a player meets it, driven with strings.

use crate::rules::game::Outcome;
use crate::state::Event;

use super::Talk;
use crate::testing::{ENTER_MOVE, FIRST_PEG, PERFECT_GAME, WHAT_NEXT, assert_has, rows};

/// A 4x4 game that ends away from its starting hole.
const PLAIN_WIN: [&str; 15] = [
    "3 1", "1 1 3 1", "0 3 2 1", "0 1 0 3", "3 0 1 2", "0 3 2 1", "1 0 3 0", "2 3 0 3", "3 0 1 2",
    "0 3 2 1", "3 1 1 1", "3 2 1 2", "0 0 2 2", "3 3 1 1", "1 1 1 3",
];

const EXAMPLE: [&str; 3] = ["3 1", "1 3 3 1", "2 0 2 2"];

#[test]
fn the_greeting_fits_a_screen_below_telnets_own_three_lines() {
    let greeting = Talk::new().greeting;
    insta::assert_snapshot!(greeting);
    assert!(greeting.lines().count() <= 24 - 3);
}

#[test]
fn help_lists_what_can_be_typed() {
    insta::assert_snapshot!(Talk::new().say("help"));
}

#[test]
fn help_has_a_page_for_each_command_and_for_the_rules() {
    let mut talk = Talk::new();
    assert_has(&talk.say("help undo"), "undo 3 takes back three");
    assert_has(&talk.say("? Q"), "Ends your session");
    assert_has(&talk.say("help rules"), "The jumped peg is removed");
    assert_has(&talk.say("help xyzzy"), "no help on that");
}

#[test]
fn an_illegal_move_names_the_condition_and_shows_no_board() {
    for (line, reason) in [
        ("4 0 2 0", "4 0 is off the board"),
        ("0 3 -1 3", "-1 3 is off the board"),
        ("99999999999 1 2 1", "99999999999 1 is off the board"),
        ("258 2 2 0", "258 2 is off the board"),
        ("99999999999999999999999 1 2 1", "off the board"),
        ("1 1 2 1", "2 1 is not two holes from 1 1"),
        ("0 0 2 1", "2 1 is not two holes from 0 0"),
        ("2 0 0 0", "there is no peg at 2 0 to move"),
        ("2 2 2 0", "there is no peg at 2 1 to jump over"),
        ("0 0 0 2", "there is already a peg at 0 2"),
        ("1 1", "A jump is four numbers"),
        ("1 1 1 3 1", "A jump is four numbers"),
    ] {
        let mut talk = Talk::after(&EXAMPLE);
        let before = talk.say("board");
        let reply = talk.say(line);
        assert_has(&reply, reason);
        assert!(rows(&reply).is_empty() && reply.ends_with(ENTER_MOVE), "{reply}");
        assert_eq!(talk.say("board"), before);
    }
}

#[test]
fn every_spelling_of_a_move_is_recorded_plainly() {
    for line in ["1,3 3,1", "(1,3) -> (3,1)", "1331", "  1 3  3 1 ", "Move 1 3 to 3 1", "r1c3 r3c1"]
    {
        let talk = Talk::after(&["31", line]);
        assert_eq!(talk.events[2], Event::Move { text: "1 3 3 1".into(), result: None }, "{line}");
    }
}

#[test]
fn every_word_for_quit_works_at_every_stage() {
    for lines in [&[][..], &EXAMPLE, &PERFECT_GAME] {
        for word in ["quit", "QUIT", "q", " exit "] {
            assert_eq!(Talk::after(lines).try_say(word), None);
        }
    }
}

#[test]
fn an_empty_line_asks_again_and_records_nothing() {
    let mut talk = Talk::new();
    assert_eq!(talk.say("  "), FIRST_PEG);
    assert_eq!(talk.events.len(), 1);
}

#[test]
fn a_mistyped_command_gets_a_suggestion() {
    for (typo, meant) in [("udno", "undo"), ("hlep", "help"), ("qiut", "quit"), ("rest", "restart")]
    {
        assert_has(&Talk::new().say(typo), &format!("Did you mean {meant}?"));
    }
    assert_has(&Talk::new().say("xyzzy"), "Type help");
}

#[test]
fn a_win_says_whether_it_ended_in_the_starting_hole() {
    for (game, verdict) in [
        (PERFECT_GAME, "You win, and your last peg is in the starting hole"),
        (PLAIN_WIN, "You win!\nYour time: 0:00\n"),
    ] {
        let mut talk = Talk::new();
        let reply = talk.say_all(&game);
        assert_has(&reply, verdict);
        assert!(reply.ends_with(WHAT_NEXT));
        assert!(matches!(talk.events[15], Event::Move { result: Some(Outcome::Won), .. }));
    }
}

#[test]
fn a_dead_end_says_what_can_be_done_and_undo_leaves_it() {
    let mut talk = Talk::new();
    let reply = talk.say_all(&["peg 1x4", "0 0", "0 2 0 0"]);
    assert_has(&reply, "Dead end: 2 pegs are left");
    assert!(reply.ends_with(
        "Type review to see why, undo, restart, peg for a new game, or quit.\nWhat next? "
    ));
    assert!(talk.say("undo").ends_with(ENTER_MOVE));
}

#[test]
fn a_start_that_leaves_no_jump_is_pointed_out_and_is_no_win() {
    for lines in [["peg 3x3", "1 1"], ["peg 1x2", "0 0"], ["peg 1x1", "0 0"]] {
        let mut talk = Talk::new();
        assert_has(&talk.say_all(&lines), "this start is a dead end");
        assert!(talk.say("undo").ends_with(FIRST_PEG));
    }
}

#[test]
fn moves_lists_the_legal_jumps() {
    let reply = Talk::after(&["3 1"]).say("moves");
    assert_eq!(reply, "3 legal jumps:\n  1 1 3 1,   1 3 3 1,   3 3 3 1\nEnter move: ");
}

#[test]
fn several_jumps_on_a_line_are_all_made_or_none() {
    let mut talk = Talk::after(&EXAMPLE);
    let before = talk.say("board");
    assert_has(&talk.say("0 3 2 1 0 1"), "already a peg at 0 1");
    assert_eq!(talk.say("board"), before);

    talk.say("1 1 1 3");
    assert_eq!(rows(&talk.say("3 2 1 2")), ["X X X X", "X O X X", "O O O X", "X X O X"]);
    assert_eq!(rows(&talk.say("1 3 1 1")), ["X X X X", "X X O O", "O O O X", "X X O X"]);
    assert_eq!(rows(&talk.say("3 0 3 2")), ["X X X X", "X X O O", "O O O X", "O O X X"]);
    assert_eq!(rows(&talk.say("0 0 2 0")), ["O X X X", "O X O O", "X O O X", "O O X X"]);
    assert_eq!(rows(&talk.say("0 2 0 0 2 2")), ["O O O X", "O O O O", "X O X X", "O O X X"]);
}

#[test]
fn undo_redo_and_restart_move_through_the_same_boards() {
    let mut talk = Talk::new();
    let full = talk.greeting.clone();
    let boards = EXAMPLE.map(|line| talk.say(line));

    assert_eq!(rows(&talk.say("undo")), rows(&boards[1]));
    assert_eq!(rows(&talk.say("undo 2")), rows(&full));
    assert_has(&talk.say("undo"), "nothing to undo");
    assert_has(&talk.say("redo 4"), "only 3 moves");
    assert_eq!(rows(&talk.say("redo 3")), rows(&boards[2]));
    assert_eq!(rows(&talk.say("restart")), rows(&full));
    assert_eq!(rows(&talk.say("undo")), rows(&boards[2]));
}

#[test]
fn peg_gives_any_rectangle_up_to_ten_by_ten() {
    let mut talk = Talk::new();
    assert_eq!(rows(&talk.say("PEG 2 X 5")), ["X X X X X"; 2]);
    assert_eq!(rows(&talk.say("peg 10x10")).len(), 10);
    for line in ["peg 11x4", "peg 0x4", "peg 4x99999999999999999999999", "peg -4x4"] {
        assert_has(&talk.say(line), "1 to 10 rows");
    }
}

#[test]
fn the_boards_as_a_player_sees_them() {
    let mut talk = Talk::new();
    let lines =
        ["boards", "peg english finish 3 3", "3 3", "peg triangle", "2 1", "peg puzzle m04217"];
    insta::assert_snapshot!(lines.map(|line| format!("{line}\n{}", talk.say(line))).concat());
}

#[test]
fn each_board_refuses_the_jumps_that_it_lacks() {
    for (lines, reason) in [
        (["peg english", "3 3", "1 1 3 3"], "1 1 is off the board, which has no hole there"),
        (["peg european", "3 3", "1 1 3 3"], "not two holes from 1 1 along a row or a column"),
        (["peg 4x4 orthogonal", "3 1", "1 3 3 1"], "along a row or a column"),
        (["peg triangle 5", "4 0", "2 2 4 0"], "along a row or a slanting line"),
        (["peg", "0 0", "peg triangle5 diagonal"], "cannot be changed"),
        (["peg", "0 0", "peg english finish 0 0"], "no hole there"),
        (["peg", "0 0", "peg ../../etc/passwd"], "There is no such board"),
    ] {
        let reply = Talk::new().say_all(&lines);
        assert_has(&reply, reason);
        assert!(reply.ends_with(ENTER_MOVE));
    }
    assert_has(&Talk::new().say_all(&["peg european diagonal", "3 3", "1 1 3 3"]), "35 pegs left");
}

#[test]
fn a_last_peg_wins_only_in_its_goal() {
    let verdict = |goal| Talk::new().say_all(&[&format!("peg 1x3 {goal}"), "0 0", "0 2 0 0"]);
    assert_has(&verdict("finish start"), "You win");
    assert_has(&verdict("finish 0,0"), "You win");
    assert_has(&verdict("finish 0 2"), "it had to end at 0 2");
}
