//! The commands that play locally and read the journal.

use std::fs;
use std::io::{self, Read};
use std::process::Stdio;

use serde_json::json;

use crate::harness::{Folder, PERFECT_GAME, assert_has, resume_code, rows, words};

const SCRIPT: &str = "3 1\n1 3 3 1\n3 1 1 3\nhunter2\nundo\nredo\nrestart\npeg 1x3\n00\n0200\nq\n";

#[test]
fn play_holds_the_same_dialogue_as_the_server() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    player.send(SCRIPT);
    let played = Folder::new().pipe(&["play"], SCRIPT);
    let code = player.resume_code();
    let served = player.greeting.clone() + &player.rest();
    assert_eq!(played.replace(resume_code(&played), &code), served);
}

#[test]
fn replay_shows_what_the_player_saw() {
    let folder = Folder::new();
    let played = folder.pipe(&["play"], SCRIPT);
    let replay = folder.run(&["replay", "1"]);
    assert_eq!(rows(&replay), rows(&played));
    assert_has(&replay, "] 3 1 1 3 (refused)\nNot allowed: there is no peg at 2 2 to jump over.");
    assert_has(&replay, "The player quit.");
}

#[test]
fn export_is_a_header_then_each_event_with_its_time() {
    let folder = Folder::new();
    folder.pipe(&["play"], SCRIPT);
    let mut lines = folder.json(&["export", "1", "--format", "jsonl"]);
    let times = lines.iter_mut().map(|line| {
        let line = line.as_object_mut().unwrap();
        let time = line.remove("time").or_else(|| line.remove("started")).unwrap();
        time.as_str().unwrap().parse::<jiff::Timestamp>().unwrap()
    });
    assert!(times.collect::<Vec<_>>().is_sorted());
    let reason = "Not allowed: there is no peg at 2 2 to jump over.";
    assert_eq!(
        lines,
        [
            json!({"format": 1, "session": 1, "events": 12}),
            json!({"kind": "game", "game": "peg", "setup": "4x4"}),
            json!({"kind": "move", "text": "3 1"}),
            json!({"kind": "move", "text": "1 3 3 1"}),
            json!({"kind": "refused", "text": "3 1 1 3", "reason": reason}),
            json!({"kind": "unclear"}),
            json!({"kind": "undo", "steps": 1}),
            json!({"kind": "redo", "steps": 1}),
            json!({"kind": "restart"}),
            json!({"kind": "game", "game": "peg", "setup": "1x3"}),
            json!({"kind": "move", "text": "0 0"}),
            json!({"kind": "move", "text": "0 2 0 0", "result": "won"}),
            json!({"kind": "end", "ending": "quit"}),
        ]
    );
}

#[test]
fn sessions_lists_the_newest_first_and_the_first_win_counts() {
    let folder = Folder::new();
    folder.pipe(&["play"], &format!("{}\nrestart\n0 0\nquit\n", PERFECT_GAME.join("\n")));
    folder.run(&["play"]);
    let sessions = folder.json(&["sessions", "--json"]);
    assert_eq!([&sessions[0]["id"], &sessions[1]["id"]], [2, 1]);
    let game = json!({"game": "peg", "setup": "4x4", "moves": 16, "hints": 0, "result": "won"});
    assert_eq!(sessions[1]["games"], json!([game]));

    let table = folder.run(&["sessions"]);
    let row: Vec<_> = table.lines().nth(2).unwrap().split_whitespace().collect();
    assert_eq!([&row[..2], &row[5..]].concat(), ["1", "local", "16", "peg", "4x4", "(won)"]);
}

#[test]
fn a_reading_command_says_where_it_looked_and_creates_nothing() {
    let folder = Folder::new();
    for line in [
        "sessions",
        "replay last",
        "export 1",
        "review 1",
        "verify",
        "backup b",
        "prune --before today",
    ] {
        let args = &words(line);
        assert_has(&folder.fail(1, args), "gridhall-data/journal.sqlite");
    }
    assert!(!folder.path("gridhall-data").exists());
}

#[test]
fn an_unknown_session_is_a_failure_and_wrong_usage_is_not() {
    let folder = Folder::new();
    folder.run(&["play"]);
    assert_has(&folder.fail(1, &["replay", "2"]), "there is no session 2");
    assert_has(&folder.fail(2, &["export", "1", "--format", "pdf"]), "jsonl");
}

#[test]
fn the_file_names_the_data_folder_unless_a_flag_does() {
    let folder = Folder::new();
    fs::write(folder.path("c.toml"), "data = 'from-file'").unwrap();
    folder.run(&["play", "--config", "c.toml", "--data", "from-flag"]);
    assert!(folder.path("from-flag").exists() && !folder.path("from-file").exists());
    folder.run(&["play", "--config", "c.toml"]);
    assert!(folder.path("from-file").exists());
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::new();
    folder.pipe(&["play"], SCRIPT);
    for line in
        ["sessions", "replay 1", "export 1", "export 1 --format html", "sudoku generate --count 99"]
    {
        let args = &words(line);
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let run = folder.command(args).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(run.status.success() && run.stderr.is_empty(), "{run:?}");
    }
}

#[test]
fn an_endless_line_is_refused_after_what_came_before_it_is_answered() {
    let folder = Folder::new();
    folder.run(&["play"]);
    let header = folder.run(&words("export 1")).lines().next().unwrap().to_owned();
    for (command, start, answer) in [
        ("verify -", &*header, ""),
        ("sudoku solve", "1.....2..3.....4", "1243342143122134\n"),
        ("peg solve --board 1x3", "XXO", "0 0 0 2\n"),
    ] {
        let (reader, mut writer) = io::pipe().unwrap();
        let start = io::Cursor::new(format!("{start}\n"));
        std::thread::spawn(move || io::copy(&mut start.chain(io::repeat(b'x')), &mut writer));
        let run = folder.command(&words(command)).stdin(reader).output().unwrap();
        assert_eq!((run.status.code(), str::from_utf8(&run.stdout)), (Some(1), Ok(answer)));
        assert_has(str::from_utf8(&run.stderr).unwrap(), "line 2 is far longer than the limit");
    }
}
