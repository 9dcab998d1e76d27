//! The server, over real sockets.

use std::io::Read;
use std::net::{Ipv4Addr, Shutdown, TcpListener};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::Value;

use crate::harness::{
    ENTER_MOVE, FIRST_PEG, Folder, PERFECT_GAME, Server, assert_has, count_prompts, rows,
};

#[test]
fn the_example_game_is_played_over_a_socket() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    assert_has(&player.greeting, "Session 1.");
    let board = "\r\n    0 1 2 3\r\n  +---------+\r\n0 | X X X X |\r\n1 | X X X X |\r\n\
                 2 | X X X X |\r\n3 | X X X X |\r\n  +---------+\r\n";
    assert!(player.greeting.ends_with(&format!("{board}{FIRST_PEG}")));

    player.say("3 1");
    player.say("1 3 3 1");
    assert_eq!(rows(&player.say("2 0 2 2")), ["X X X X", "X X X O", "O O X X", "X X X X"]);
    for (jump, after) in [
        ("1 1 1 3", ["X X X X", "X O O X", "O O X X", "X X X X"]),
        ("3 3 1 3", ["X X X X", "X X X X", "O O X O", "X X X O"]),
        ("0 3 2 1", ["X X X O", "X X O O", "O X X X", "X X X X"]),
    ] {
        assert_eq!(rows(&player.say(jump)), after);
        player.say("undo");
    }
    player.send("quit\r\n");
    let last_words = format!("resume {}\r\nGoodbye! This was session 1.\r\n", player.resume_code());
    assert!(player.rest().ends_with(&last_words));
}

#[test]
fn many_players_at_once_each_have_a_board_and_a_record_of_their_own() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut players: Vec<_> = (0..16).map(|_| server.connect()).collect();
    let hole = |index: usize| format!("{} {}", index / 4, index % 4);
    for (index, player) in players.iter_mut().enumerate() {
        player.send(hole(index) + "\n");
    }
    for (index, player) in players.iter_mut().enumerate() {
        let pegs = rows(&player.reply()).concat().replace(' ', "");
        assert_eq!(pegs, format!("{}O{}", "X".repeat(index), "X".repeat(15 - index)));
        assert_eq!(folder.moves(player.id()), [hole(index)]);
    }
}

#[test]
fn after_a_fin_every_line_is_answered_with_the_unterminated_last_one() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    player.send(PERFECT_GAME.join("\n"));
    player.socket.shutdown(Shutdown::Write).unwrap();
    let replies = player.rest();
    assert_eq!(count_prompts(&replies), PERFECT_GAME.len());
    assert_has(&replies, "You win");
    assert_eq!(folder.endings(), ["disconnected"]);
}

#[test]
fn the_goodbye_survives_unread_input() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    player.send(format!("quit\n{}", "board\n".repeat(50_000)));
    assert_has(&player.rest(), "Goodbye");
}

#[test]
fn a_line_that_is_too_long_is_refused_and_play_goes_on() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    assert_has(&player.say(&format!("{:1025}", "3 1")), "too long: the limit is 1024 bytes");
    assert!(player.say(&format!("{:1024}", "3 1")).ends_with(ENTER_MOVE));
}

#[test]
fn telnets_ctrl_c_gets_its_mark_then_advice_and_a_prompt() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    player.send(b"\xff\xf4\xff\xfd\x06");
    let mut mark = [0; 3];
    player.socket.read_exact(&mut mark).unwrap();
    assert_eq!(&mark, b"\xff\xfb\x06");
    assert_has(&player.reply(), "type quit");
}

#[test]
fn a_signal_tells_the_players_and_closes_their_records() {
    for signal in [Signal::INT, Signal::TERM] {
        let folder = Folder::new();
        let server = folder.serve(&[]);
        let player = server.connect();
        let listener = thread::spawn(|| player.rest());
        assert!(server.stop(signal).success());
        assert!(listener.join().unwrap().starts_with("\r\n* gridhall is shutting down."));
        assert_eq!(folder.endings(), ["shutdown"]);
    }
}

#[test]
fn a_stalled_stderr_stalls_neither_play_nor_shutdown() {
    let folder = Folder::new();
    let mut command = folder.command(&["serve", "--listen", "0", "--max-lines-per-second", "0"]);
    let server = Server::start(command.stderr(Stdio::piped()));
    let mut player = server.connect();
    player.say("3 1");
    // Each refusal logs its whole line, so these fill the pipe several times over.
    for _ in 0..400 {
        assert_has(&player.say(&"9 9 ".repeat(250)), "off the board");
    }
    drop(player);
    assert!(server.stop(Signal::TERM).success());
}

#[test]
fn the_log_has_each_step_in_its_sessions_span_and_no_unclear_text() {
    let folder = Folder::new();
    let server = folder.serve(&["--log-format", "json"]);
    let mut player = server.connect();
    player.send("3 1\n0 0 0 2\nhunter2\nundo\nquit\n");
    player.rest();
    server.stop(Signal::TERM);

    let log = folder.log();
    let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let ours = lines.filter(|line| line["span"]["id"] == 1);
    let messages: Vec<_> = ours.map(|line| line["fields"]["message"].clone()).collect();
    let expected = ["connect", "game", "move", "refused", "not understood", "undo", "disconnect"];
    assert_eq!(messages, expected);
    assert!(!log.contains("hunter"));
}

#[test]
fn rust_log_filters_the_log() {
    for (filter, logs_moves) in [("info", true), ("warn", false)] {
        let folder = Folder::new();
        let log = std::fs::File::create(folder.path("log")).unwrap();
        let mut command = folder.command(&["serve", "--listen", "0"]);
        let server = Server::start(command.env("RUST_LOG", filter).stderr(log));
        server.connect().say("3 1");
        server.stop(Signal::TERM);
        assert_eq!(folder.log().contains(r#"session{id=1}: move text="3 1""#), logs_moves);
    }
}

#[test]
fn ipv6_is_served() {
    let folder = Folder::new();
    if TcpListener::bind("[::1]:0").is_err() {
        let error = folder.fail(1, &["serve", "--listen", "[::1]:0"]);
        return assert_has(&error, "cannot listen on [::1]:0");
    }
    let server =
        Server::start(folder.command(&["serve", "--listen", "[::1]:0"]).stderr(Stdio::null()));
    assert!(server.connect().say("3 1").ends_with(ENTER_MOVE));
    assert_has(&folder.run(&["sessions"]), " ::1 ");
}

#[test]
fn a_port_in_use_is_a_clear_error() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let error = Folder::new().fail(1, &["serve", "--listen", &address]);
    assert_has(&error, &format!("cannot listen on {address}: the port is already in use"));
}

#[test]
fn a_second_server_on_the_same_folder_is_a_clear_error() {
    let folder = Folder::new();
    let _first = folder.serve(&[]);
    assert_has(&folder.fail(1, &["serve", "--listen", "0"]), "another gridhall server");
}

#[test]
fn a_reset_stops_a_search_and_the_end_of_input_does_not() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let [mut gone, mut piped] = [server.connect(), server.connect()];
    for player in [&mut gone, &mut piped] {
        player.say("peg wiegleb finish start");
        player.say("0 4");
        player.send("hint\n");
    }
    socket2::SockRef::from(&gone.socket).set_linger(Some(Duration::ZERO)).unwrap();
    drop(gone);
    piped.send("board");
    piped.socket.shutdown(Shutdown::Write).unwrap();
    let rest = piped.rest();
    assert_has(&rest, "I don't know whether this can be won");
    assert_has(&rest, "44 pegs left");
    let hints = |id| folder.json(&["export", id]).iter().filter(|e| e["kind"] == "hint").count();
    assert_eq!([hints("1"), hints("2")], [0, 1]);
    assert_eq!(folder.endings(), ["disconnected"; 2]);
}

#[test]
fn a_synch_spoils_no_line_whichever_of_its_bytes_is_urgent() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    for (before, urgent, after) in
        [(&b"3 1\r\n"[..], b"\xff", &b"\xf2"[..]), (b"3 1\r\n\xff", b"\xf2", b"")]
    {
        let mut player = server.connect();
        // The server is held still, so that it finds all of this waiting at once.
        server.signal(Signal::STOP);
        player.send(before);
        socket2::SockRef::from(&player.socket).send_out_of_band(urgent).unwrap();
        player.send([after, b"1 3 3 1\r\n"].concat());
        server.signal(Signal::CONT);
        assert_has(&[player.reply(), player.reply()][1], "14 pegs left");
    }
}

#[test]
fn a_script_may_begin_with_a_byte_order_mark() {
    assert_has(&Folder::new().pipe(&["play"], "\u{feff}3 1\r\n"), "15 pegs left");
}
