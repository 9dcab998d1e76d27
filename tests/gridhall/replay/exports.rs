//! Exports, read back and verified.

use std::fs;
use std::process::Command;

use proptest::prelude::*;
use serde_json::Value;

use super::{EXPORT, with_export, with_journal};
use crate::harness::{Folder, assert_has, lines, rows, seeded, words};

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_replay_shows_the_boards_that_the_player_saw_from_the_journal_and_from_an_export(lines in lines()) {
        let folder = Folder::new();
        // How a player chose to look at the board is not recorded.
        let is_recorded = |line: &&String| !["marks", "digit", "view"].iter().any(|it| line.starts_with(it));
        let seen = folder.pipe(&["play"], &itertools::join(lines.iter().filter(is_recorded), "\n"));
        let replay = folder.run(&["replay", "last"]);
        prop_assert_eq!(rows(&replay), rows(&seen));

let export = folder.run(&["export", "1"]);
let elsewhere = Folder::new();
        prop_assert_eq!(elsewhere.pipe(&["replay", "-"], &export), replay);
        prop_assert_eq!(elsewhere.pipe(&["verify", "-"], &export), folder.run(&["verify"]));
    }
}

#[test]
fn the_journal_and_the_export_of_format_1_open_whole() {
    let folder = with_journal();
    assert_eq!(folder.run(&["export", "1"]), EXPORT);
    assert_eq!(folder.run(&["replay", "s.jsonl"]), folder.run(&["replay", "1"]));
    assert_has(&folder.run(&["verify"]), "Verified 2 sessions");
    folder.pipe(&["play"], "0 0");
    assert_has(&folder.run(&["verify"]), "Verified 3 sessions");
}

#[test]
fn a_wrong_export_is_named_by_its_first_bad_line() {
    let without_last = EXPORT.trim_end().rsplit_once('\n').unwrap().0;
    let last = EXPORT.lines().last().unwrap();
    for (export, cause) in [
        (EXPORT.replace("\"1 3 3 3\"", "\"1 3 3 1\""), "event 4, on line 5, is wrong: Not allowed"),
        (
            EXPORT.replace("\"4 3 2 3\"", "\"4 3 2 3\",\"result\":\"won\""),
            "the game is won after it, but it is not over",
        ),
        (EXPORT.replace(",\"result\":\"won\"", ""), "but it is won"),
        (EXPORT.replace("\"0222\",\"reason", "\"3 1 3 3\",\"reason"), "refused, but it is legal"),
        (EXPORT.replace("\"game\":\"sudoku\"", "\"game\":\"chess\""), "no game called \"chess\""),
        (EXPORT.replace("\"undo\"", "\"redo\""), "nothing to redo"),
        (EXPORT.replace("\"undo\"", "\"cheat\""), "unknown variant `cheat`"),
        (format!("{EXPORT}{last}"), "after the session's end"),
        (without_last.into(), "it was cut or edited"),
        (EXPORT[..EXPORT.len() - 9].into(), "cut short in the middle of this line"),
        (EXPORT.replace("\"format\":1", "\"format\":2"), "line 1: this export has format 2"),
        (EXPORT.split_once('\n').unwrap().1.into(), "line 1: this is not the header"),
        (String::new(), "line 1: this is not the header"),
    ] {
        let folder = Folder::new();
        fs::write(folder.path("s.jsonl"), export).unwrap();
        for command in ["verify s.jsonl", "replay s.jsonl", "review s.jsonl"] {
            assert_has(&folder.fail(1, &words(command)), cause);
        }
    }
}

#[test]
fn an_export_saved_on_windows_is_read() {
    let folder = with_export();
    let text = format!("\u{feff}{}\r\n", EXPORT.replace('\n', "\r\n"));
    fs::write(
        folder.path("w.jsonl"),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    )
    .unwrap();
    assert_eq!(folder.run(&["replay", "w.jsonl"]), folder.run(&["replay", "s.jsonl"]));
}

#[test]
fn verify_names_the_wrong_session_of_a_journal_and_goes_on() {
    let folder = with_journal();
    folder
        .journal()
        .execute("UPDATE events SET event = replace(event, '4 3 2 3', '4 3 4 5')", [])
        .unwrap();
    let run = folder.command(&["verify"]).output().unwrap();
    assert_eq!(run.status.code(), Some(1));
    assert_has(str::from_utf8(&run.stdout).unwrap(), "session 1: event 5 is wrong");
    assert_has(str::from_utf8(&run.stderr).unwrap(), "1 of 2 sessions did not verify");
}

#[test]
fn no_export_holds_an_address_or_a_line_that_was_not_understood() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    server.connect().say("hunter2");
    for format in ["jsonl", "cast", "html"] {
        let export = folder.run(&["export", "last", "--format", format]);
        assert!(!export.contains("127.0.0.1") && !export.contains("hunter"), "{export}");
    }
}

#[test]
fn text_in_an_edited_export_cannot_command_a_terminal() {
    let folder = Folder::new();
    for export in [
        EXPORT.replace("Not allowed", "\\u001b]0;x\\u0007\\u009b"),
        EXPORT.replace("\"undo\"", "\"\\u001b[2J\""),
    ] {
        let run = assert_cmd::Command::from(folder.command(&["replay", "-"]))
            .write_stdin(export)
            .output()
            .unwrap();
        let shown = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
        assert!(
            shown.contains('?') && !shown.contains(|c: char| c.is_control() && c != '\n'),
            "{shown:?}"
        );
    }
}

#[test]
fn a_cast_is_a_header_then_output_in_time_order() {
    let cast = with_export().json(&words("export s.jsonl --format cast"));
    assert_eq!((&cast[0]["version"], &cast[0]["width"]), (&Value::from(2), &Value::from(80)));
    assert_eq!(cast.len(), EXPORT.lines().count());
    assert!(cast[1..].iter().all(|event| event[1] == "o"));
    assert!(cast[1..].iter().map(|event| event[0].as_f64().unwrap()).is_sorted());
}

#[test]
#[ignore = "needs asciinema and tmux"]
fn the_real_asciinema_plays_a_cast() {
    let folder = with_export();
    fs::write(folder.path("s.cast"), folder.run(&words("export s.jsonl --format cast"))).unwrap();
    Command::new("asciinema").arg("--version").output().expect("asciinema should be installed");
    let terminal = crate::harness::Terminal::run(&folder, "asciinema play --speed 100 s.cast");
    let screen = terminal.wait_for("The player quit.\nCLOSED");
    assert_has(&screen, "You win");
}
