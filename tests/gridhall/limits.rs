//! Each limit, as whoever meets it and their neighbors find it.

use std::io::{ErrorKind, Write};
use std::process::Command;
use std::time::Duration;

use rustix::process::Signal;

use crate::harness::{ENTER_MOVE, Folder, Player, Server, assert_has, resume_code, rows};

#[test]
fn a_newcomer_over_a_limit_is_told_which_and_a_flag_beats_the_file() {
    for (flag, refusal) in [("--max-sessions", "is full"), ("--max-per-address", "your address")] {
        let folder = Folder::new();
        std::fs::write(folder.path("c.toml"), "max_sessions = 9\nmax_per_address = 9").unwrap();
        let server = folder.serve(&["--config", "c.toml", flag, "1"]);
        let mut first = server.connect();
        assert_has(&Player::knock(server.address).rest(), refusal);

        first.send("quit\n");
        first.rest();
        assert_eq!(server.connect().id(), "2");
    }
}

#[test]
fn a_client_that_never_reads_holds_up_neither_others_nor_shutdown() {
    let folder = Folder::new();
    let server = folder.serve(&["--max-lines-per-second", "0"]);
    let mut deaf = server.connect();
    deaf.socket.set_write_timeout(Some(Duration::from_millis(200))).unwrap();
    let flood = "help rules\n".repeat(10_000);
    let stall = (0..1000).find_map(|_| deaf.socket.write_all(flood.as_bytes()).err());
    assert_eq!(stall.map(|error| error.kind()), Some(ErrorKind::WouldBlock));

    assert!(server.connect().say("3 1").ends_with(ENTER_MOVE));
    assert!(server.stop(Signal::TERM).success());
}

#[test]
fn a_server_with_few_files_says_so_and_tells_newcomers_that_it_is_full() {
    let folder = Folder::new();
    let mut command = Command::new("sh");
    command.args([
        "-c",
        "ulimit -n 80; exec \"$0\" serve --listen 0 2>log",
        env!("CARGO_BIN_EXE_gridhall"),
    ]);
    let server = Server::start(command.current_dir(folder.path(".")));
    let mut players = [(); 40].map(|()| server.connect());
    for newcomer in [(); 200].map(|()| Player::knock(server.address)) {
        assert_has(&newcomer.rest(), "is full");
    }
    assert_has(&players[0].say("scores"), "No win ranks");
    drop(players);
    server.stop(Signal::TERM);
    assert_has(&folder.log(), "room for only 40 sessions");
    assert!(folder.log().matches("turned away").count() < 100);
}

#[test]
#[cfg(target_os = "linux")]
fn the_server_outlives_accept_errors() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    server.limit(rustix::process::Resource::Nofile, Some(3));
    let mut newcomer = Player::knock(server.address);
    while !folder.log().contains("cannot accept") {
        assert!(player.say_all(&["restart", "3 1"]).ends_with(ENTER_MOVE));
    }
    server.limit(rustix::process::Resource::Nofile, None);
    assert_has(&newcomer.reply(), "Session 2.");
}

#[test]
fn a_runaways_bytes_cost_a_neighbor_nothing_until_it_reconnects_and_never_cost_a_student() {
    let folder = Folder::new();
    let login = folder.enrol();
    let server = folder.serve_with("max_stored_mib_per_day = 1");
    let run_away = || {
        let mut runaway = server.connect();
        let refused = "9 ".repeat(500);
        ["3 1"]
            .into_iter()
            .chain([&*refused; 450])
            .position(|line| runaway.is_slowed_by(line))
            .unwrap()
    };
    let mut neighbor = server.connect();
    assert!(run_away() > 200);
    assert!(!neighbor.is_slowed_by("3 1"));

    assert!((0..10).any(|_| run_away() == 0));
    assert!(neighbor.is_slowed_by("1 3 3 1"));
    let mut student = server.connect();
    for line in ["help", "logn ada", "assignments", "login ada mistyped"] {
        assert!(!student.is_slowed_by(line), "{line}");
    }
    assert!(!student.is_slowed_by(&login) && !student.is_slowed_by("3 1"));
    let stored: i64 = folder
        .journal()
        .query_one("SELECT sum(length(event)) FROM events", [], |row| row.get(0))
        .unwrap();
    assert!(stored as usize + folder.log().len() < 1 << 20);
}

#[test]
fn a_reconnecting_runaway_is_turned_away_unless_the_line_rate_is_lifted() {
    for (rate, greetings) in [(100, 4), (0, 10)] {
        let folder = Folder::new();
        let server = folder.serve_with(&format!(
            "max_per_address = 2\nmax_new_sessions_per_minute = 1\nmax_lines_per_second = {rate}"
        ));
        let visits = [(); 10].map(|()| {
            let mut player = Player::knock(server.address);
            player.send("quit\n");
            player.rest()
        });
        assert!(visits[..greetings].iter().all(|said| said.contains("Welcome")));
        assert!(visits[greetings..].iter().all(|said| said.contains("connecting too often")));
    }
}

#[test]
fn the_last_of_the_disk_is_kept_for_students() {
    let folder = Folder::new();
    let login = folder.enrol();
    let server = folder.serve_with("reserved_disk_mib = 4000000000");
    let mut player = server.connect();
    let resume = format!("resume {}", server.connect().resume_code());
    for line in ["3 1", &resume] {
        assert_has(&player.say(line), "disk is nearly full");
    }
    assert!(player.say_all(&[&login, "3 1"]).ends_with(ENTER_MOVE));
}

#[test]
fn an_idle_player_is_warned_then_let_go_with_the_game_kept() {
    let folder = Folder::new();
    let server = folder.serve_with("idle_seconds = 2");
    let mut player = server.connect();
    let board = player.say("3 1");
    let last_words = player.rest();
    assert!(last_words.starts_with("\r\n* Still there?"), "{last_words}");
    assert_eq!(
        rows(&server.connect().say(&format!("resume {}", resume_code(&last_words)))),
        rows(&board)
    );
    assert_eq!(folder.endings()[1], "idle");
}

#[test]
fn a_client_that_never_reads_is_let_go() {
    let folder = Folder::new();
    let server = folder.serve_with("stall_seconds = 1\nmax_lines_per_second = 0");
    let mut deaf = server.connect();
    let flood = "help rules\n".repeat(10_000);
    while folder.endings() == ["open"] && deaf.socket.write_all(flood.as_bytes()).is_ok() {}
    assert_eq!(folder.endings(), ["stalled"]);
}
