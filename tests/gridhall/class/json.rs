//! `json` mode.

use std::process::Command;

use serde_json::json;

use super::{Lab, ROW, WIN};
use crate::harness::{ENTER_MOVE, Folder, assert_has, fenced};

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
        ("\"}", "playing", None, Some("XOXX")),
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

#[test]
#[ignore = "needs Python"]
fn the_manuals_client_wins() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let (client, port) = (
        fenced(include_str!("../../../docs/json.md"), "python"),
        server.address.port().to_string(),
    );
    let run = assert_cmd::Command::from(Command::new("python3"))
        .args(["-c", client, "127.0.0.1", &port])
        .assert()
        .success();
    assert_has(str::from_utf8(&run.get_output().stdout).unwrap(), "You win");
    assert_has(&folder.run(&["sessions"]), "peg 3x4 (won)");
}
