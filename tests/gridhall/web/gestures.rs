//! What the page sends and is sent, beyond lines and their JSON.

use serde_json::{Value, json};

use crate::harness::{Folder, PUZZLE, Socket, assert_lacks};

fn gesture(page: &mut Socket, gesture: Value) -> Value {
    page.send(json!({"gesture": gesture}).to_string())
}

#[test]
fn a_gesture_is_the_line_that_it_stands_for_and_one_that_means_nothing_changes_nothing() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut page = Socket::page(server.web());
    let write =
        |cell: [u8; 2], symbol, pen| json!({"write": {"cell": cell, "symbol": symbol, "pen": pen}});
    for (done, line) in [
        (json!({"tap": [255, 0]}), None),
        (json!({"tap": [3, 1]}), Some("3 1")),
        (json!({"tap": [0, 0]}), None),
        (json!({"drag": {"from": [1, 3], "to": [3, 1]}}), Some("1 3 3 1")),
        (write([0, 0], '1', "fill"), None),
    ] {
        assert_eq!(gesture(&mut page, done)["gesture"]["line"].as_str(), line);
    }
    page.say(&format!("sudoku load {PUZZLE}"));
    let blank = [0, PUZZLE.find('.').unwrap() as u8];
    let square = page.say("board")["game"]["picture"]["cells"][usize::from(blank[1])].take();
    let digit = square["marks"].as_str().unwrap().chars().next().unwrap();
    for (done, verb) in [
        (write(blank, digit, "note"), Some("note")),
        (write(blank, digit, "note"), Some("unnote")),
        (write(blank, digit, "rule_out"), Some("off")),
        (write(blank, digit, "rule_out"), Some("on")),
        (write(blank, digit, "fill"), Some("1")),
        (write(blank, digit, "fill"), Some("erase")),
        (json!({"clear": blank}), None),
        (write(blank, 'G', "fill"), None),
        (write([9, 200], digit, "fill"), None),
    ] {
        let reply = gesture(&mut page, done);
        assert_eq!(reply["gesture"]["line"].as_str().and_then(|it| it.split(' ').next()), verb);
        assert_eq!(reply["error"], Value::Null);
    }
    assert_eq!(folder.moves("1").len(), 8);
}

#[test]
fn every_offer_on_the_menu_starts_a_game_or_a_paste() {
    let folder = Folder::new();
    folder.write("heart.txt", "XOX\nXXX\nXXX\n");
    let server = folder.serve_with("[boards]\nheart = 'heart.txt'");
    let mut page = Socket::page(server.web());
    let menus = page.say("boards")["menus"].take();
    let each = |list: &Value| list.as_array().unwrap().clone();
    let rows =
        each(&menus).into_iter().flat_map(|it| [each(&it["rows"]), each(&it["more"])].concat());
    let lines: Vec<_> =
        rows.flat_map(|row| each(&row["offers"])).map(|it| it["line"].clone()).collect();
    assert!(lines.contains(&json!("peg heart")) && lines.contains(&json!("sudoku jigsaw 6 hard")));
    for line in lines.iter().filter_map(Value::as_str) {
        let reply = page.say(line);
        assert!(
            reply["drawing"].is_string() || reply["prompt"] == "More rows: ",
            "{line}: {reply}"
        );
        assert_lacks(&reply["words"].to_string().to_lowercase(), "type ");
        page.say("board");
    }
}

#[test]
fn a_game_can_be_won_by_its_hints_offers_with_no_word_of_what_to_type() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut page = Socket::page(server.web());
    for request in ["peg cross", "sudoku 4"] {
        let mut reply = page.say(request);
        while reply["status"] != "won" {
            reply = page.say(reply["offers"][0]["line"].as_str().unwrap_or("hint"));
            assert_eq!(reply["error"], Value::Null);
            assert_lacks(&reply["words"].to_string().to_lowercase(), "type ");
            // A nudge draws no more of the move than it says.
            if reply["offers"][0]["line"] == "hint again" {
                assert_eq!(reply["game"]["picture"]["sketches"], json!([]));
            }
        }
    }
}
