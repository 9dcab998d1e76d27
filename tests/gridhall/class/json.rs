//! `json` mode.

use std::process::Command;

use serde_json::{Value, json};

use super::{LOSE, Lab, ROW, WIN};
use crate::harness::{ENTER_MOVE, Folder, Player, assert_has, fenced};

#[test]
fn each_reply_is_one_object_with_the_board_the_status_the_prompt_and_any_error() {
    let lab = Lab::new(&format!("require_login = true\n{ROW}"));
    let mut player = lab.server.connect();
    let login = lab.login_line("001");
    for (line, status, error, rows) in [
        ("json", "login", None, None),
        ("who", "login", Some("login_required"), None),
        (&*login, "opening", None, Some("XXXX")),
        ("assignment none", "opening", Some("unavailable"), Some("XXXX")),
        ("assignment row", "opening", None, Some("XXXX")),
        (WIN[0], "playing", None, Some("XOXX")),
        ("0 0 0 2", "playing", Some("refused"), Some("XOXX")),
        ("\"}", "playing", Some("unclear"), Some("XOXX")),
        ("jump", "playing", Some("unclear"), Some("XOXX")),
        (&"x".repeat(2000), "playing", Some("too_long"), Some("XOXX")),
        ("hint", "playing", Some("withheld"), Some("XOXX")),
        ("0 3 0 1 0 -1", "playing", Some("refused"), Some("XOXX")),
        (WIN[1], "playing", None, Some("XXOO")),
        (WIN[2], "won", None, Some("OOXO")),
        ("sudoku load 1.34341221434321", "playing", None, Some("1.34")),
    ] {
        player.send(format!("{line}\n"));
        let reply = player.object();
        let seen =
            json!([reply["type"], reply["status"], reply["error"], reply["board"]["rows"][0]]);
        assert_eq!(seen, json!(["reply", status, error, rows]), "{line}");
        assert!(reply["prompt"].as_str().unwrap().ends_with(' '));
    }
    lab.folder.run(&["announce", "hello"]);
    assert_eq!(player.object(), json!({"type": "notice", "text": "From the instructor: hello"}));
    assert!(player.say("json off").ends_with(ENTER_MOVE));
}

/// The reply to the last of these lines.
fn ask(player: &mut Player, lines: &[&str]) -> Value {
    lines.iter().fold(Value::Null, |_, line| {
        player.send(format!("{line}\n"));
        player.object()
    })
}

#[test]
fn a_pegboard_lists_its_legal_moves_at_every_stage_and_a_sudoku_none() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    let mut moves = |lines: &[&str]| ask(&mut player, lines)["board"]["moves"].take();
    assert_eq!(moves(&["json", "peg 1x4"]), json!(["0 0", "0 1", "0 2", "0 3"]));
    assert_eq!(moves(&LOSE[..1]), json!([LOSE[1]]));
    assert_eq!(moves(&LOSE[1..]), json!([]));
    assert_eq!(moves(&["sudoku 4"]), Value::Null);
}

#[test]
fn each_list_comes_as_data_too_and_other_replies_have_none() {
    let lab = Lab::new(&format!("{ROW}due = 2999-01-01T12:00:00Z"));
    let mut ada = lab.student("001");
    let mut data = |lines: &[&str]| ask(&mut ada, lines)["data"].take();
    for line in ["json", "help", "moves"] {
        assert_eq!(data(&[line]), Value::Null, "{line}");
    }
    for line in ["history", "scores", "who nobody"] {
        assert_eq!(data(&[line]), json!([]), "{line}");
    }

    let mut score = data(&[&["peg 1x4"], &WIN[..], &["scores"]].concat())[0].take();
    assert!(score["seconds"].take().is_number());
    assert_eq!(
        score,
        json!({"name": "Ada B.", "board": "peg 1x4", "rank": 1, "seconds": null, "moves": 3, "right": null, "out_of": null})
    );
    assert_eq!(
        data(&["history"]),
        json!([{"name": "peg 1x4", "number": 1, "assignment": null, "status": "won", "moves": 3, "hints": 0}])
    );
    assert_eq!(
        data(&["assignment row", WIN[0], "assignments"]),
        json!([{
            "name": "row", "status": "unfinished", "points": 0.0, "out_of": 10.0, "moves": 1,
            "why": null, "set_by_hand": false, "series": null, "window": "open", "opens": null, "due": "2999-01-01T12:00:00Z",
        }])
    );
    assert_eq!(
        data(&["who"]),
        json!([{"name": "Ada B.", "game": "assignment row", "private": false, "you": true}])
    );
}

#[test]
#[ignore = "needs Python"]
fn the_manuals_client_wins() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let client = fenced(include_str!("../../../docs/json.md"), "python");
    let port = server.address.port().to_string();
    let run = assert_cmd::Command::from(Command::new("python3"))
        .args(["-c", client, "127.0.0.1", &port])
        .assert()
        .success();
    assert_has(str::from_utf8(&run.get_output().stdout).unwrap(), "You win");
    assert_has(&folder.run(&["sessions"]), "peg 3x4 (won)");
}
