//! Hints and dealt puzzles, as a player meets them.

use crate::rules::game::HintKind;
use crate::rules::peg::{Pegboard, Shape};
use crate::state::Event;

use super::Talk;
use crate::testing::assert_wins;
use crate::testing::{WHAT_NEXT, assert_has, rows};

/// The fewest jumps that lose the English central game.
const FOOLS_OPENING: [&str; 6] = ["peg english", "3 3", "1 3 3 3", "4 3 2 3", "3 1 3 3", "2 3 4 3"];

#[test]
fn a_hint_says_winnable_then_names_a_jump_that_keeps_it_so() {
    let mut talk = Talk::after(&["3 1"]);
    assert_has(&talk.say("hint"), "can still be won. Type hint again");
    let reply = talk.say("hint");
    let (_, jump) = reply.split_once("Type ").unwrap();
    assert!(!rows(&talk.say(&jump[..7])).is_empty());
    assert_has(&talk.say("hint"), "can still be won. Type hint again");
}

#[test]
fn following_hints_wins_on_every_kind_of_board_and_goal() {
    for board in
        ["4x4", "english finish start", "european", "triangle8 finish 0 0", "10x10", "puzzle hard"]
    {
        let mut talk = Talk::after(&[&format!("peg {board}")]);
        let last =
            (0..100).map(|_| talk.say("hint apply")).find(|reply| reply.ends_with(WHAT_NEXT));
        assert_has(&last.unwrap(), "You win");
    }
}

#[test]
fn the_winning_line_is_kept_through_moves_and_undos() {
    let mut talk =
        Talk::after(&["peg 8x8", "0 0", "hint", "hint apply", "hint apply", "undo", "check"]);
    talk.say("solve");
    let plans: Vec<_> = talk
        .events
        .iter()
        .filter_map(|event| match event {
            Event::Hint { plan, .. } => Some(plan),
            _ => None,
        })
        .collect();
    assert!(plans.iter().all(|plan| plans[0].ends_with(plan)));
    assert_eq!(plans.iter().map(|plan| plan.len()).collect::<Vec<_>>(), [62, 62, 61, 61, 61]);
}

#[test]
fn solve_shows_a_whole_line_and_is_recorded() {
    let mut talk = Talk::after(&["peg triangle5", "0 0"]);
    let mut board = Pegboard::new(Shape::triangle(5).unwrap());
    board.remove_first_peg(0, 0).unwrap();
    assert_wins(board, &talk.say("solve"));
    assert!(matches!(talk.events[..], [.., Event::Hint { ask: HintKind::Solve, .. }]));
}

#[test]
fn a_lost_position_says_exactly_how_far_to_undo() {
    let mut talk = Talk::after(&FOOLS_OPENING);
    talk.say_all(&["2 1 2 3", "0 2 2 2"]);
    let reply = talk.say("hint").replace('\n', " ");
    assert_has(&reply, "This position cannot be won. Type undo 3 to go back 3 moves");
    assert_has(&talk.say_all(&["undo 2", "check"]), "cannot be won");
    assert_has(&talk.say_all(&["undo", "check"]), "can still be won");
}

#[test]
fn a_lost_start_or_a_lost_board_is_said_to_be_one() {
    assert_has(
        &Talk::new().say_all(&["peg european", "3 3", "hint"]),
        "cannot be won. Type undo to",
    );
    assert_has(&Talk::new().say_all(&["peg 3x3", "hint"]), "whichever peg is removed");
    assert_has(&Talk::new().say_all(&["peg 1x2", "hint apply"]), "whichever peg is removed");
    assert_has(
        &Talk::new().say_all(&["peg 1x5 XXOOX", "0 0 0 2", "hint"]),
        "Nor could any before it",
    );
}

#[test]
fn a_puzzles_code_deals_the_same_one_to_a_friend() {
    for (difficulty, pegs) in [("", 7), ("medium", 10), ("HARD", 13)] {
        let mut talk = Talk::new();
        let dealt = talk.say(&format!("peg puzzle {difficulty}"));
        assert_has(&dealt, &format!("{pegs} pegs left"));
        let again = dealt.split_once("type ").unwrap().1.lines().next().unwrap();
        assert_eq!(Talk::new().say(&again.to_uppercase()), dealt);
        assert_has(&talk.say("check"), "can still be won");
    }
    assert_has(&Talk::new().say("peg puzzle m4217"), "a code such as");
}

#[test]
fn a_position_of_the_players_own_passes_for_neither_a_puzzle_nor_a_whole_board() {
    let request = format!("peg english XX{} puzzle h00001", "O".repeat(31));
    assert_has(
        &Talk::after(&[&request, "0 2 0 4"]).say("history"),
        "1. peg english position (won)",
    );
}
