//! `history`, `replay` and `review`, as a player meets them.

use crate::state::Event;

use super::Talk;
use crate::testing::{ENTER_MOVE, PRESS_ENTER, WHAT_NEXT, assert_has, rows};

/// A game that could be won until its second move.
const LOST: [&str; 3] = ["peg 1x4", "0 1", "0 3 0 1"];

#[test]
fn a_lost_games_last_screen_leads_to_a_review_which_counts_as_help() {
    let mut talk = Talk::new();
    assert_has(&talk.say_all(&["peg 1x4", "0 0", "0 2 0 0"]), "Type review");
    let review = talk.say("review");
    assert_has(&review, "Game 1: peg 1x4 (stuck)\nMove 1 (0 0) was a mistake");
    assert!(review.ends_with(WHAT_NEXT) && matches!(talk.events[..], [.., Event::Review { .. }]));
    talk.say_all(&["restart", "0 1", "0 3 0 1", "0 0 0 2"]);
    assert_has(&talk.say("history"), "1. peg 1x4 (won with help), 5 moves");
}

#[test]
fn history_lists_the_games_and_one_games_moves() {
    let mut talk = Talk::new();
    assert_has(&talk.say("history"), "not made a move yet");
    talk.say_all(&["3 1", "1331", "undo"]);
    talk.say_all(&LOST);
    assert_has(
        &talk.say("history"),
        "  1. peg 4x4 (unfinished), 2 moves\n  2. peg 1x4 (unfinished), 2 moves\nGame 2: 0 1; 0 3 0 1\n",
    );
    assert_has(&talk.say("history 1"), "Game 1: 3 1; 1 3 3 1; undo\n");
    assert_has(&talk.say_all(&["peg", "review", "review"]), "Game 2: peg 1x4");
    assert_has(&talk.say("replay 4"), "You have played 3 games");
}

#[test]
fn enter_steps_through_the_boards_and_leaves_the_game_as_it_was() {
    let mut talk = Talk::new();
    let seen = LOST.map(|line| talk.say(line));
    let recorded = talk.events.len();
    for (line, seen) in ["replay", "", ""].into_iter().zip(&seen) {
        let step = talk.say(line);
        assert!(step.ends_with(PRESS_ENTER) && rows(&step) == rows(seen), "{step}");
    }
    assert!(talk.say("").ends_with(ENTER_MOVE));
    assert_eq!(talk.events.len(), recorded);
}

#[test]
fn a_replay_ends_at_any_other_line_and_only_quit_quits() {
    for line in ["stop", "q", "0 0 0 2"] {
        let mut talk = Talk::after(&LOST);
        let reply = talk.say_all(&["replay", line]);
        assert!(reply.ends_with(ENTER_MOVE) && rows(&reply) == ["X X O O"], "{reply}");
    }
    assert_eq!(Talk::after(&["0 0", "replay"]).try_say("quit"), None);
}
