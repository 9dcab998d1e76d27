//! Marks that stay on, notes, one digit's places, a part of the board, and a hint's squares.

use serde_json::{Value, json};

use super::Talk;
use crate::testing::{PUZZLE, assert_has, assert_lacks, rows};

fn loaded() -> Talk {
    Talk::after(&[&format!("sudoku load {PUZZLE}")])
}

#[test]
fn each_way_of_looking_as_a_player_sees_it() {
    let mut talk = loaded();
    let lines = ["note 1 1 1 2", "digit 5", "view box 1", "marks on", "9 9 2"];
    insta::assert_snapshot!(lines.map(|line| format!("{line}\n{}", talk.say(line))).concat());
}

#[test]
fn marks_stay_on_from_game_to_game_and_are_not_recorded() {
    let mut talk = loaded();
    assert_has(&talk.say_all(&["marks on", "view top", "1 3 5"]), "(5)");
    assert_eq!(talk.events.len(), 3);
    assert_lacks(&talk.say("peg"), "[3] is a given");
    assert_eq!(rows(&talk.say("sudoku 4")).len(), 4);
    assert_has(&talk.say("board"), "[3] is a given");
    assert_lacks(&talk.say("marks off"), "[3] is a given");
}

#[test]
fn a_note_is_undone_like_a_move_and_hidden_while_a_digit_rules_it_out() {
    let mut talk = loaded();
    assert_has(&talk.say_all(&["note 1 1 1", "note 1 1 2 3"]), "{123}");
    assert_has(&talk.say("1 2 3"), "{12}");
    assert_has(&talk.say("erase 1 2"), "{123}");
    assert_has(&talk.say("unnote 1 1 2"), "{13}");
    assert_lacks(&talk.say("erase 1 1"), "{");
    assert_has(&talk.say("undo 5"), "{1}");
    assert_has(&talk.say("note 1 1 8"), "row 1 already has its 8");
    assert_has(&talk.say_all(&["unnote 1 1 1", "note 1 1 2", "check"]), "nothing is wrong");
}

#[test]
fn every_part_of_a_large_board_with_its_marks_fits_a_screen() {
    let mut talk = Talk::after(&["sudoku 16 diagonal hard", "marks on"]);
    assert_has(&talk.say("board"), "type view r1c1");
    for part in ["box 16", "rows 13-14", "r9c9"] {
        let reply = talk.say(&format!("view {part}"));
        assert!(
            reply.lines().count() <= 24 && reply.lines().all(|line| line.len() < 80),
            "{reply}"
        );
    }
}

#[test]
fn a_hint_marks_its_cells_for_its_own_reply_and_a_nudge_gives_no_answer_away() {
    let hint = |talk: &mut Talk, line| {
        serde_json::from_str::<Value>(&talk.say(line)).unwrap()["board"]["hint"].clone()
    };
    let mut talk = loaded();
    talk.say("json");
    let nudge = hint(&mut talk, "hint");
    assert_eq!((nudge["clues"].as_array().unwrap().len(), &nudge["targets"]), (9, &json!([])));
    assert_eq!(hint(&mut talk, "hint")["targets"], json!([[0, 2]]));
    assert_eq!(hint(&mut talk, "board"), Value::Null);

    talk.say("peg 1x4 start 0 1");
    assert_eq!(hint(&mut talk, "hint"), Value::Null);
    assert_eq!(hint(&mut talk, "hint")["targets"], json!([[0, 1], [0, 3]]));
}
