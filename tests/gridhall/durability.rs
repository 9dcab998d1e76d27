//! What the journal keeps when things go wrong.

use std::fs;
use std::io::{ErrorKind, Read};
use std::os::unix::fs::PermissionsExt;
use std::thread;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;

use crate::harness::{ENTER_MOVE, Folder, PERFECT_GAME, Player, assert_has, rows};

#[test]
fn kill_9_under_load_a_hundred_times_over_loses_no_answered_move() {
    const PLAYERS: usize = 4;
    let folder = Folder::new();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let play = |mut player: Player| {
        let script = PERFECT_GAME.into_iter().chain(["peg"]).cycle().take(100_000);
        let made = script.take_while(|line| player.try_say(line).is_ok());
        let moves: Vec<String> = made.filter(|&line| line != "peg").map(String::from).collect();
        (player.id().to_owned(), moves)
    };
    let mut seen = Vec::new();
    for _ in 0..100 {
        let server = folder.serve(&["--max-lines-per-second", "0"]);
        thread::scope(|scope| {
            let players = [(); PLAYERS].map(|()| server.connect()).map(|p| scope.spawn(|| play(p)));
            thread::sleep(Duration::from_micros(random.random_range(0..30_000)));
            server.stop(Signal::KILL);
            seen.extend(players.map(|player| player.join().unwrap()));
        });
    }

    let check = || {
        for (id, moves) in &seen {
            let stored = folder.moves(id);
            // One more may have been stored whose answer never left.
            assert!(stored.starts_with(moves) && stored.len() <= moves.len() + 1);
        }
        assert_eq!(folder.endings(), ["interrupted"; 100 * PLAYERS]);
        assert_has(&folder.run(&["verify"]), "Verified 400 sessions");
        folder.run(&["export", "last"])
    };
    let before_restart = check();
    let server = folder.serve(&[]);
    assert_eq!(check(), before_restart);
    assert_eq!(server.connect().id(), "401");
    assert!(seen.iter().any(|(_, moves)| !moves.is_empty()));
}

#[test]
fn no_answer_is_sent_before_its_commit() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    let journal = folder.journal();
    journal.execute_batch("BEGIN IMMEDIATE").unwrap();

    player.send("3 1\n");
    let mut socket = player.socket.try_clone().unwrap();
    let patience = socket.read_timeout().unwrap();
    socket.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    assert_eq!(socket.read(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);

    socket.set_read_timeout(patience).unwrap();
    journal.execute_batch("COMMIT").unwrap();
    assert!(player.reply().ends_with(ENTER_MOVE));
}

#[test]
fn a_move_whose_commit_fails_is_not_made_and_the_player_is_told() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    let before = player.say("3 1");
    let journal = folder.journal();
    let fault =
        "CREATE TRIGGER fault BEFORE INSERT ON events BEGIN SELECT raise(FAIL, 'full'); END";
    journal.execute_batch(fault).unwrap();

    assert_has(&player.say("1 3 3 1"), "could not be saved");
    assert_eq!(player.say("board"), before);
    assert_has(&Player::knock(server.address).rest(), "cannot record");

    journal.execute_batch("DROP TRIGGER fault").unwrap();
    assert_eq!(rows(&player.say("1 1 3 1"))[1], "X O X X");
    assert_eq!(folder.moves("1"), ["3 1", "1 1 3 1"]);
}

#[test]
fn a_recorder_that_starts_leaves_a_live_ones_sessions_open() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    folder.pipe(&["play"], "0 0\nquit\n");
    player.say("3 1");
    assert_eq!(folder.endings(), ["quit", "open"]);
    assert_eq!([folder.moves("1"), folder.moves("2")], [["3 1"], ["0 0"]]);
}

#[test]
fn recorders_can_create_one_journal_at_the_same_moment() {
    let folder = Folder::new();
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| folder.pipe(&["play"], "0 0\nquit\n"));
        }
    });
    assert_eq!(folder.endings(), ["quit"; 6]);
}

#[test]
fn the_data_folder_is_private_and_holds_no_unclear_text() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    server.connect().say("hunter2");
    let data = folder.path("gridhall-data");
    let entries = fs::read_dir(&data).unwrap().map(|entry| entry.unwrap().path());
    for path in entries.chain([data]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
        if path.is_file() {
            assert!(!String::from_utf8_lossy(&fs::read(&path).unwrap()).contains("hunter"));
        }
    }
}
