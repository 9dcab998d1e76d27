//! Lines that arrive together: they share a commit, and are answered as if they had come one by one.

use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::harness::{DOORS, Folder, PERFECT_GAME, Program, Server, assert_has};

const SETTINGS: &str = "max_lines_per_second = 0
    [[assignment]]
    name = 'row'
    game = 'peg'
    puzzle = '1x4'
    hints = true
    points = 10";

/// Lines that go together, with commas between them. `LOGIN` stands for a student's login.
const PASSAGES: &[&str] = &[
    "3 1,1 3 3 1,undo,redo",
    "9 9 9 9,hunter2,,# a comment,restart",
    "peg 1x4,0 1,0 3 0 1,0 0 0 2,undo 2",
    "LOGIN,assignment row,0 1,0 3 0 1,peg 4x4,assignment row,0 0 0 2,assignments",
    "hint,hint apply,moves,board,help",
    "color on,0 0,color off",
    "sudoku load,1...,..2.,.3..,...4,,1 2 2,marks,1 3 3,erase 1 3",
    "peg 4x4,3 1,replay,,q",
    "name Someone,private on",
];

fn script(seed: u64) -> Vec<&'static str> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let lines = (0..30).flat_map(|_| {
        let passage = PASSAGES.choose(&mut random).unwrap().split(',').collect_vec();
        let length = random.random_range(1..=2 * passage.len());
        passage.into_iter().take(length)
    });
    lines.chain(["peg 4x4"]).chain(PERFECT_GAME).collect()
}

/// What a player is told and what is stored, without the times, on a server of their own.
fn outcome(lines: &[&str], play: impl Fn(&Server, &[&str]) -> String) -> (String, Vec<Value>) {
    let folder = Folder::new();
    let login = folder.enrol();
    let lines = lines.iter().map(|&line| if line == "LOGIN" { &login } else { line });
    let server = folder.serve_with(SETTINGS);
    let replies = play(&server, &lines.collect_vec());
    let sql = "SELECT event FROM events WHERE event NOT LIKE '%\"end\"%' ORDER BY id";
    let journal = folder.journal();
    let mut events = journal.prepare(sql).unwrap();
    let events = events.query_map([], |row| row.get::<_, String>(0)).unwrap();
    (without_times(&replies), events.map(|event| event.unwrap().parse().unwrap()).collect())
}

/// The same text, with the digits on either side of each colon taken out.
fn without_times(text: &str) -> String {
    text.split(':').map(|piece| piece.trim_matches(|c: char| c.is_ascii_digit())).join(":")
}

#[test]
fn a_script_gets_the_same_bytes_and_the_same_record_as_its_lines_do_one_at_a_time() {
    for lines in (0..4).map(script) {
        let singly = outcome(&lines, |server, lines| {
            let mut player = server.connect();
            lines.iter().map(|line| player.say(line)).collect()
        });
        let at_once = outcome(&lines, |server, lines| {
            let mut player = server.connect();
            player.send(lines.join("\r\n") + "\r\n");
            lines.iter().map(|_| player.reply()).collect()
        });
        assert_eq!(at_once, singly);
        assert_has(&at_once.0, "You win");
    }
}

#[test]
fn so_does_a_program_on_every_door() {
    for (seed, door) in (10..).zip(DOORS) {
        let [singly, at_once] = [1, usize::MAX].map(|in_flight| {
            outcome(&script(seed), |server, lines| {
                let mut program = Program::connect(server, door);
                let replies = lines.chunks(in_flight).map(|lines| {
                    program.send(lines).unwrap();
                    lines.iter().map(|_| program.line().unwrap()).join("")
                });
                replies.collect()
            })
        });
        assert_eq!(at_once, singly, "{door:?}");
    }
}

#[test]
fn lines_that_arrive_together_share_a_commit_on_every_door() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let journal = folder.journal();
    // Each commit adds at least one page to the log.
    let pages = || -> i64 {
        journal.query_one("PRAGMA wal_checkpoint(NOOP)", [], |row| row.get(1)).unwrap()
    };
    for door in DOORS {
        let mut program = Program::connect(&server, door);
        let lines = [&PERFECT_GAME[..], &["peg 4x4"]].concat().repeat(10);
        let before = pages();
        program.send(&lines).unwrap();
        assert!(lines.iter().all(|_| program.object().unwrap()["error"].is_null()));
        assert!((1..40).contains(&(pages() - before)), "{door:?}");
        assert_eq!(folder.moves(program.id()), PERFECT_GAME.repeat(10));
    }
}

#[test]
fn a_telnet_question_among_piped_lines_is_answered_in_its_turn() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    player.send(b"3 1\r\nboard\r\n\xff\xfd\x01undo\r\nquit\r\n");
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(&mut player.socket, &mut bytes).unwrap();
    assert_has(&String::from_utf8_lossy(&bytes), "Enter move: \u{fffd}\u{fffd}\x01Undid");
}

#[test]
fn a_failed_commit_takes_back_the_whole_batch_and_each_line_is_then_answered_truly() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let fault = "CREATE TRIGGER fault BEFORE INSERT ON events WHEN new.event LIKE '%0 3 2 1%'
                 BEGIN SELECT raise(FAIL, 'full'); END";
    folder.journal().execute_batch(fault).unwrap();
    let lines = [&PERFECT_GAME[..4], &["undo", "board"]].concat();

    let mut singly = server.connect();
    let expected = lines.iter().map(|line| singly.say(line)).collect_vec();
    assert_has(&expected[2], "could not be saved");
    let mut at_once = server.connect();
    at_once.send(lines.join("\n") + "\n");
    assert_eq!(lines.iter().map(|_| at_once.reply()).collect_vec(), expected);
    assert_eq!(folder.moves("2"), folder.moves("1"));
    assert_has(&folder.run(&["verify"]), "Verified 2 sessions");
}

#[test]
fn a_watcher_is_shown_each_of_the_moves_that_arrive_together() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let [mut player, mut watcher] = [(); 2].map(|()| server.connect());
    watcher.say("watch guest1");
    player.until("is watching");
    player.send(PERFECT_GAME[..3].join("\n") + "\n");
    let shown = watcher.until("13 pegs left");
    assert_eq!(shown.matches(" pegs left").count(), 3, "{shown}");
}

#[test]
fn a_comment_in_a_file_of_moves_is_passed_over_and_not_stored() {
    let folder = Folder::new();
    let replies = folder.pipe(&["play"], "# my solution\n3 1\n  # 1 3 3 1\n#\n");
    assert_has(&replies, "Enter move: Enter move: Enter move: ");
    let events = folder.run(&["export", "1"]);
    let kinds =
        ["move", "unclear", "refused"].map(|kind| events.matches(&format!(":\"{kind}\"")).count());
    assert_eq!(kinds, [1, 0, 0], "{events}");
}
