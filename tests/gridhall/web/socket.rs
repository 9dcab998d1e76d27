//! The dialogue over a WebSocket.

use std::time::Duration;

use rustix::process::Signal;
use serde_json::json;
use tungstenite::Message;

use crate::harness::{Folder, Socket, assert_has, assert_lacks, resume_code};

#[test]
fn each_message_is_a_line_and_each_reply_is_what_json_mode_gives() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut terminal = server.connect();
    terminal.send("json\n");
    terminal.object();
    let mut socket = Socket::open(server.web());
    for line in
        ["3 1", "1 3 3 1\r\n", "9 9 9 9", "", "hint", "boards", "\x1b[Aundo", &"x".repeat(2000)]
    {
        terminal.send(format!("{}\n", line.trim_end()));
        assert_eq!(socket.say(line), terminal.object(), "{line}");
    }
    assert_eq!(socket.say("undo\nquit")["error"], "unclear");
    assert_eq!(socket.say("json off")["type"], "reply");
    assert_eq!(socket.say("quit")["type"], "goodbye");
    assert_eq!(socket.close_code(), 1000);
    assert_eq!(folder.moves("2"), ["3 1", "1 3 3 1"]);
}

#[test]
fn a_game_goes_from_one_door_to_the_other_and_back() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut first = server.connect();
    first.say("3 1");
    let mut socket = Socket::knock(server.web(), "/play", &[]).unwrap();
    let greeting = socket.object();
    socket.say(&format!("resume {}", first.resume_code()));
    assert_eq!(socket.say("1 3 3 1")["board"]["rows"], json!(["XXXX", "XXXO", "XXOX", "XXXX"]));
    assert_has(&first.rest(), "goes on in another connection");

    let code = resume_code(greeting["text"].as_str().unwrap());
    assert_has(&server.connect().say(&format!("resume {code}")), "14 pegs left");
    assert_has(socket.object()["text"].as_str().unwrap(), "goes on in another connection");
}

#[test]
fn a_huge_or_binary_message_is_told_why_and_closed_and_a_ping_is_answered() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    for (message, words, code) in [
        (Message::text("x".repeat(100_000)), "too long", 1009),
        (Message::binary(&b"3 1"[..]), "text message", 1003),
    ] {
        let mut socket = Socket::open(server.web());
        socket.inner.send(Message::Ping("there?".into())).unwrap();
        assert_eq!(socket.inner.read().unwrap(), Message::Pong("there?".into()));
        assert_has(socket.send(message)["text"].as_str().unwrap(), words);
        assert_eq!(socket.close_code(), code);
    }
}

#[test]
fn the_limits_on_guests_and_on_lines_count_both_doors() {
    let folder = Folder::new();
    let server = folder.serve_with("max_per_address = 2\nmax_lines_per_second = 2");
    let (_terminal, mut socket) = (server.connect(), Socket::open(server.web()));
    let refusal = Socket::knock(server.web(), "/play", &[]).unwrap().object();
    assert_has(refusal["text"].as_str().unwrap(), "too many connections");
    let notice = (0..100).map(|_| socket.say("board")).find(|object| object["type"] == "notice");
    assert_has(notice.unwrap()["text"].as_str().unwrap(), "too fast");
}

#[test]
fn a_client_that_never_reads_is_let_go() {
    let folder = Folder::new();
    let server = folder.serve_with("stall_seconds = 1\nmax_lines_per_second = 0");
    let mut deaf = Socket::open(server.web());
    deaf.inner.get_ref().set_write_timeout(Some(Duration::from_millis(200))).unwrap();
    while folder.endings() == ["open"] {
        let _ = (0..10_000).try_for_each(|_| deaf.inner.send("help rules".into()));
    }
    assert_eq!(folder.endings(), ["stalled"]);
}

#[test]
fn a_shutdown_tells_its_players_and_waits_for_no_request() {
    let folder = Folder::new();
    let login = folder.enrol();
    let server = folder.serve(&[]);
    let _silent = std::net::TcpStream::connect(server.web()).unwrap();
    let mut page = Socket::page(server.web());
    page.say(&login);
    assert!(server.stop(Signal::TERM).success());
    assert_eq!(page.object()["alert"], "shutdown");
    for line in [login, page.way_back] {
        assert_lacks(&folder.log(), line.rsplit(' ').next().unwrap());
    }
}
