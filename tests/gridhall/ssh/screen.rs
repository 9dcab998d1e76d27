//! The full screen as a part of a session.

use rustix::process::Signal;

use crate::harness::{ENTER_MOVE, FIRST_PEG, Folder, Shell, assert_has, assert_lacks, words};

const USUAL: Option<(u32, u32)> = Some((80, 24));

#[tokio::test]
async fn the_cursor_costs_no_line_and_leaves_no_record() {
    let folder = Folder::new();
    let server = folder.serve(&words("--max-lines-per-second 1"));
    let mut shell = Shell::open(&server, USUAL).await;
    for _ in 0..20 {
        shell.press("\x1b[B", "1 │[●]").await;
        shell.press("k", "0 │[●]").await;
    }
    shell.press("\r", "15 pegs").await;
    // A lone Escape is known only by the wait after it.
    shell.press("ll\r", "Esc puts it down").await;
    shell.press("\x1b", "Choose a peg to jump").await;
    shell.send("\r\x1b[D\x03").await;
    assert_lacks(&shell.finish().await, "slowed");
    assert_eq!(folder.moves("1"), ["0 0", "0 2 0 0"]);
    assert_eq!(folder.json(&words("export 1 --format jsonl")).len(), 5);
}

#[tokio::test]
async fn the_terminal_is_given_back_however_the_session_ends() {
    for ending in ["quit", "Ctrl-C", "kick", "shutdown"] {
        let folder = Folder::new();
        let server = folder.serve(&[]);
        let mut shell = Shell::open(&server, USUAL).await;
        let untouched = shell.terminal.screen().input_mode_formatted();
        shell.press("", "Tab menu").await;
        assert!(shell.terminal.screen().alternate_screen());
        match ending {
            "quit" => shell.send("quit\r").await,
            "Ctrl-C" => shell.send("?\x03").await,
            "kick" => drop(folder.run(&words("kick 1"))),
            _ => server.signal(Signal::TERM),
        }
        shell.finish().await;
        let screen = shell.terminal.screen();
        assert_has(&screen.contents(), "Goodbye! This was session 1.");
        assert!(!screen.alternate_screen() && !screen.hide_cursor(), "{ending}");
        assert_eq!((screen.input_mode_formatted(), shell.exit_status), (untouched, Some(0)));
    }
}

#[tokio::test]
async fn it_follows_a_resize_within_bounds_and_gives_way_to_lines() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut shell = Shell::open(&server, Some((u32::MAX, u32::MAX))).await;
    shell.press("", "Welcome").await;
    shell.channel.window_change(40, 20, 0, 0).await.unwrap();
    shell.press("", &format!("pegs{:11}guest1", "")).await;
    assert!(shell.bytes.len() < 4096);

    shell.press("screen off\r", FIRST_PEG.trim()).await;
    assert_has(&shell.press("3 2\x7f1\r", ENTER_MOVE.trim()).await, "to start? 3 1\n");
    assert!(!shell.terminal.screen().alternate_screen());
    shell.press("screen ascii\r", "3 | X   O").await;
}

#[tokio::test]
async fn the_menu_leads_to_another_players_board_and_notices_reach_it() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut other = server.connect();
    let mut shell = Shell::open(&server, USUAL).await;
    shell.press("\tjj\r", "2 players here").await;
    shell.press("\r", "guest1: the board as it stands").await;
    other.say("peg triangle5");
    shell.press("", "Pegboard triangle5").await;
    folder.run(&["announce", "Ten minutes left"]);
    shell.press("", "Ten minutes left").await;
    shell.press("\r", "Pegboard 4x4").await;
}

#[test]
fn telnet_is_asked_for_the_screen_only_by_that_command_and_nc_is_told_why_not() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let heard = |typed: &[u8]| {
        let mut player = server.connect();
        player.send(typed);
        let mut bytes = Vec::new();
        std::io::Read::read_to_end(&mut player.socket, &mut bytes).unwrap();
        assert!(bytes.starts_with(b"\xff\xfb\x01\xff\xfb\x03\xff\xfd\x1f"));
        bytes.escape_ascii().to_string()
    };
    let nc = heard(b"screen\n3 1\nquit\n");
    assert_has(&nc, "as nc does");
    assert_lacks(&nc, "x1b");

    let agreement = b"\xff\xfd\x01\xff\xfd\x03\xff\xfb\x1f\xff\xfa\x1f\x00\xff\xff\x00\x1e\xff\xf0";
    let telnet = heard(&[b"screen\r\nl", &agreement[..], b"\r\0screen off\r\0quit\r\n"].concat());
    assert_has(&telnet, r"\x1b[30;1H");
    assert_has(&telnet, r"\x1b[?1049l\xff\xfc\x01\xff\xfc\x03\xff\xfe\x1f");
    assert_eq!([folder.moves("1"), folder.moves("2")], [["3 1"], ["0 1"]]);
}
