//! `gridhall replay` on a real terminal, and `--follow`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use super::{EXPORT, with_export};
use crate::harness::{Folder, Terminal, assert_has, words};

const GRIDHALL: &str = env!("CARGO_BIN_EXE_gridhall");

#[test]
#[ignore = "needs tmux"]
fn keys_step_both_ways_and_jump_to_a_move_or_a_mistake() {
    let folder = with_export();
    let terminal = Terminal::run(&folder, &format!("{GRIDHALL} replay s.jsonl --step"));
    assert_has(&terminal.wait_to_see("paused  1/"), "Pegboard 4x4");
    for (keys, seen) in [
        ("Right Enter Right", "move 2: 1 3 3 3 (ok)"),
        ("Left", "3 | X X X O X X X |"),
        ("4 Enter", "move 4: 3 1 3 3"),
        ("Left", "already a peg at 2 2"),
        ("m", "1 2 3 2 would have"),
        ("m", "The 2 at r1c1 is wrong"),
        ("9 9 Enter", "no such move"),
        ("Home + + + + + + Space", "end  "),
    ] {
        terminal.press(&words(keys));
        terminal.wait_to_see(seen);
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_terminal_is_restored_however_the_replay_ends() {
    for ending in ["q", "C-c", "SIGTERM"] {
        let folder = with_export();
        fs::write(folder.path("s.jsonl"), &EXPORT[..EXPORT.len() / 2]).unwrap();
        let replay = format!("sh -c 'echo $$ > pid; exec {GRIDHALL} replay s.jsonl --speed 1000'");
        let terminal =
            Terminal::run(&folder, &format!("echo before; stty -g > a; {replay}; stty -g > b"));
        terminal.wait_to_see("The record stops here");
        match fs::read_to_string(folder.path("pid")).unwrap().trim().parse() {
            Ok(pid) if ending == "SIGTERM" => {
                kill_process(Pid::from_raw(pid).unwrap(), Signal::TERM).unwrap();
            }
            _ => terminal.press(&[ending]),
        }
        assert!(terminal.wait_for("CLOSED").starts_with("before\ngridhall: s.jsonl: line "));
        assert_eq!(fs::read(folder.path("a")).unwrap(), fs::read(folder.path("b")).unwrap());
        assert_eq!(
            terminal.tmux(&["display", "-p", "#{cursor_flag}#{wrap_flag}#{alternate_on}"]),
            "110\n"
        );
    }
}

#[test]
#[ignore = "needs tmux"]
fn closing_the_terminal_ends_the_replay() {
    let folder = with_export();
    // The replay inherits the lock, and so holds it for as long as it lives.
    let replay = format!("flock alive {GRIDHALL} replay s.jsonl --step");
    Terminal::run(&folder, &replay).wait_to_see("paused");
    let alive = fs::File::open(folder.path("alive")).unwrap();
    let has_ended = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        alive.try_lock().is_ok()
    };
    assert!((0..600).any(has_ended));
}

#[test]
#[ignore = "needs tmux"]
fn follow_shows_a_live_session_on_a_terminal() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    player.say("3 1");
    let terminal = Terminal::run(&folder, &format!("{GRIDHALL} replay last --follow"));
    terminal.wait_to_see("latest  2/2");
    player.say("1 3 3 1");
    terminal.wait_to_see("move 2: 1 3 3 1 (ok)");
    player.send("quit\n");
    terminal.wait_to_see("The player quit.");
}

#[test]
fn follow_into_a_pipe_prints_each_move_as_it_comes_and_ends_with_the_session() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    let mut follower =
        folder.command(&words("replay 1 --follow")).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(follower.stdout.take().unwrap()).lines().map(Result::unwrap);
    for line in ["3 1", "1 3 3 1"] {
        player.say(line);
        assert!(lines.any(|shown| shown.ends_with(&format!("] {line}"))));
    }
    server.stop(Signal::KILL);
    assert_has(&lines.last().unwrap(), "was interrupted");
    assert!(follower.wait().unwrap().success());
}
