//! What the journal keeps when things go wrong.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::thread;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;

use crate::harness::{
    DOORS, ENTER_MOVE, Folder, JOURNAL, PERFECT_GAME, Player, Program, assert_has, eventually, rows,
};

/// Plays until the server goes, with this many lines in flight. It gives the session's id, the
/// moves that were answered, and how many more may have been stored whose answer never left.
fn play_on(mut player: Program, in_flight: usize) -> (String, Vec<String>, usize) {
    let game = [&PERFECT_GAME[..5], &["hint", "help"], &PERFECT_GAME[5..], &["peg"]].concat();
    let script = game.repeat(5_000);
    let mut answered = Vec::new();
    for lines in script.chunks(in_flight) {
        let is_sent = player.send(lines).is_ok();
        let replies = lines.iter().take_while(|_| is_sent && player.object().is_ok());
        let before = answered.len();
        answered.extend(replies);
        if answered.len() - before < lines.len() {
            break;
        }
    }
    let moves = answered.into_iter().filter(|line| PERFECT_GAME.contains(line));
    (player.id().into(), moves.map(String::from).collect(), in_flight)
}

#[test]
fn kill_9_under_load_on_every_door_a_hundred_times_over_loses_no_answered_move() {
    let folder = Folder::new();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut seen = Vec::new();
    for _ in 0..100 {
        let server = folder.serve(&["--max-lines-per-second", "0"]);
        let players = iproduct!(DOORS, [1, 40]);
        let players = players.map(|(door, lines)| (Program::connect(&server, door), lines));
        let players = players.collect_vec().into_iter();
        thread::scope(|scope| {
            let players =
                players.map(|(it, lines)| scope.spawn(move || play_on(it, lines))).collect_vec();
            thread::sleep(Duration::from_micros(random.random_range(0..30_000)));
            server.stop(Signal::KILL);
            seen.extend(players.into_iter().map(|player| player.join().unwrap()));
        });
    }

    let check = || {
        for (id, moves, in_flight) in &seen {
            let stored = folder.moves(id);
            assert!(stored.starts_with(moves) && stored.len() <= moves.len() + in_flight, "{id}");
        }
        assert_eq!(folder.endings(), ["interrupted"; 600]);
        assert_has(&folder.run(&["verify"]), "Verified 600 sessions");
        folder.run(&["export", "last"])
    };
    let before_restart = check();
    let server = folder.serve(&[]);
    assert_eq!(check(), before_restart);
    assert_eq!(server.connect().id(), "601");
    for kind in 0..6 {
        assert!(seen[kind..].iter().step_by(6).any(|(_, moves, _)| !moves.is_empty()));
    }
}

#[test]
fn no_answer_is_sent_before_its_commit_whether_its_line_came_alone_or_with_others() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let journal = folder.journal();
    for lines in ["3 1\n", "3 1\nboard\n1 3 3 1\n"] {
        let mut player = server.connect();
        journal.execute_batch("BEGIN IMMEDIATE").unwrap();
        player.send(lines);
        assert!(player.hears_nothing());
        journal.execute_batch("COMMIT").unwrap();
        assert!(lines.lines().all(|_| player.reply().ends_with(ENTER_MOVE)));
    }
}

#[tokio::test]
#[cfg(target_os = "linux")]
async fn a_sync_that_hangs_holds_up_its_moves_and_nothing_else() {
    use crate::harness::{Server, Shell, http, words};

    let folder = Folder::new();
    let server = Server::start(&mut folder.with_faulty_syncs(&words("serve --listen 0")));
    let [mut mover, mut reader] = [(); 2].map(|()| server.connect());
    let mut shell = Shell::open(&server, Some((80, 24))).await;
    shell.press("sudoku\r", "Row 1, column 1").await;
    mover.say("3 1");

    folder.write("hold-sync", "");
    mover.send("1 3 3 1\n");
    assert!(mover.hears_nothing());
    assert_has(&reader.say("help"), "undo");
    shell.press("\x1b[C", "Row 1, column 2").await;
    assert_has(&http(server.web(), "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"), "200 OK");
    assert!(mover.hears_nothing());

    fs::remove_file(folder.path("hold-sync")).unwrap();
    assert_has(&mover.reply(), "14 pegs left");
}

#[test]
fn a_server_that_pauses_copies_its_log_and_starts_that_over() {
    let folder = Folder::new();
    let server = folder.serve(&["--max-lines-per-second", "0"]);
    let mut player = server.connect();
    let length = |name: &str| folder.path(&format!("{JOURNAL}{name}")).metadata().unwrap().len();
    let before = length("");
    player.say_all(&["restart"; 600]);
    eventually(|| length("") > before);
    let log = length("-wal");
    eventually(|| {
        let was = length("-wal");
        player.say("restart");
        length("-wal") == was
    });
    assert!(length("-wal") < 2 * log);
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
