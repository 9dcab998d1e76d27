//! The instructor's commands to a running server.

use std::os::unix::fs::PermissionsExt;

use rustix::process::Signal;

use super::{LOSE, Lab, ROW};
use crate::harness::{Folder, assert_has, words};

#[test]
fn who_shows_who_is_stuck_and_who_has_not_connected() {
    let lab = Lab::new(ROW);
    let mut ada = lab.student("001");
    let mut guest = lab.server.connect();
    ada.say_all(&["assignment row", LOSE[0], LOSE[1]]);
    guest.say_all(&["9 9", "what", "8 8"]);
    let who = lab.folder.run(&["who"]);
    let lines: Vec<_> = who
        .lines()
        .map(|line| {
            itertools::join(line.split_whitespace().filter(|word| !word.starts_with("0:")), " ")
        })
        .collect();
    assert_eq!(
        lines[1..],
        [
            "1 Ada Byron 001 assignment row 2 pegs left 0 of last 8 dead end",
            "2 guest2 - peg 4x4 16 pegs left 3 of last 8 refusals",
            "",
            "2 students never connected:",
            "002 José Núñez",
            "003 =1+1"
        ]
    );
}

#[test]
fn an_announcement_is_one_harmless_line_and_a_kick_keeps_the_game() {
    let lab = Lab::new("");
    let mut ada = lab.student("001");
    let mut guest = lab.server.connect();
    ada.say("3 1");
    assert_eq!(lab.folder.run(&["announce", "Ten\nminutes", "\u{1b}[2J"]), "Told 2 players.\n");
    for player in [&mut ada, &mut guest] {
        assert_eq!(player.until("J\r\n"), "\r\n* From the instructor: Ten minutes ?[2J\r\n");
    }
    for command in ["announce hello", "kick 1", "reload"] {
        assert_has(&guest.say(command), "not a command");
    }
    assert_has(&lab.folder.fail(1, &words("kick 99")), "no one here");
    for (player, id) in [(ada, "001"), (guest, "2")] {
        lab.folder.run(&["kick", id]);
        assert_has(&player.rest(), "instructor has ended");
    }
    assert_has(&lab.student("001").say("board"), "15 pegs left");
}

#[test]
fn a_reload_drops_no_one_and_a_bad_file_changes_nothing() {
    let lab = Lab::new("");
    let mut ada = lab.student("001");
    lab.folder.write("class.toml", ROW);
    lab.server.signal(Signal::HUP);
    assert!((0..10_000).any(|_| ada.say("assignments").contains("row")));

    for bad in ["[[assignment]", &ROW.replace("1x4", "1x5").replace("10", "99")] {
        lab.folder.write("class.toml", bad);
        assert_has(&lab.folder.fail(1, &["reload"]), "the old settings stay in force");
        assert_has(&ada.say("assignments"), "row  10 points");
        assert_eq!(lab.marks("001", "out_of"), "10");
    }
    let _guest = lab.server.connect();
    assert_has(&lab.reload("require_login = true"), "1 guest can play on");
    assert_has(&lab.reload("max_sessions = 1\nlog_format = 'json'"), "only at a restart");
    assert_has(&lab.server.connect().greeting, "is full");
}

#[test]
fn the_socket_is_the_owners_alone_under_any_path_and_goes_with_its_server() {
    let folder = Folder::new();
    let data = "d".repeat(if cfg!(target_os = "linux") { 200 } else { 9 });
    assert_has(&folder.fail(1, &["who", "--data", &data]), "no server is running");
    folder.serve(&["--data", &data]).stop(Signal::KILL);
    assert_has(&folder.fail(1, &["who", "--data", &data]), "no server is running");

    let server = folder.serve(&["--data", &data]);
    let socket = folder.path(&data).join("control.sock");
    assert_has(&folder.run(&["who", "--data", &data]), "No one is connected");
    assert_eq!(socket.metadata().unwrap().permissions().mode() & 0o077, 0);
    server.stop(Signal::TERM);
    assert!(!socket.exists());
}
