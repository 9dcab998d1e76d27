//! `gridhall sessions`, and sessions that are long or long idle.

use super::with_journal;
use crate::harness::{Folder, assert_has, eventually, words};

#[test]
fn sessions_is_a_table_in_local_time() {
    let table = with_journal().command(&["sessions"]).env("TZ", "EST5").output().unwrap();
    insta::assert_snapshot!(str::from_utf8(&table.stdout).unwrap());
}

#[test]
fn sessions_are_filtered_by_player_game_result_and_date() {
    let folder = with_journal();
    for (flags, ids) in [
        ("--limit 1", &[2][..]),
        ("--player local", &[2]),
        ("--player 127.0.0.1", &[1]),
        ("--player 127.0.0", &[]),
        ("--game peg", &[2, 1]),
        ("--game Sudoku", &[1]),
        ("--game sudoku --result won", &[]),
        ("--result won", &[1]),
        ("--result lost", &[2]),
        ("--since 2026-09-17", &[2]),
        ("--until 2026-09-17", &[1]),
        ("--date 2026-09-17", &[]),
    ] {
        let listed = folder.json(&words(&format!("sessions --json {flags}")));
        assert!(listed.iter().map(|session| &session["id"]).eq(ids), "{flags}: {listed:?}");
    }
    assert_has(&folder.fail(2, &words("sessions --since 01/02/2027")), "cannot be mixed up");
}

#[test]
fn an_idle_session_and_a_long_one_are_whole_after_thousands_of_later_events() {
    let folder = Folder::new();
    let server = folder.serve(&["--max-lines-per-second", "0"]);
    let mut idle = server.connect();
    idle.say("3 1");
    std::thread::scope(|scope| {
        for mut busy in [(); 8].map(|()| server.connect()) {
            scope.spawn(move || {
                ["0 0", "undo"].repeat(1100).iter().for_each(|line| drop(busy.say(line)));
            });
        }
    });
    assert_eq!(folder.moves("1"), ["3 1"]);
    assert_eq!(folder.moves("last").len(), 1100);

    idle.say("1 3 3 1");
    server.stop(rustix::process::Signal::KILL);
    folder.run(&["play"]);
    assert_eq!(folder.moves("1"), ["3 1", "1 3 3 1"]);
    assert_has(&folder.run(&["verify"]), &format!("10 sessions, with {} events", 4 + 8 * 2202 + 2));
}

#[test]
fn a_player_can_look_back_only_at_their_own_games() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let [mut first, mut second] = [server.connect(), server.connect()];
    first.say("3 1");
    for line in ["history", "replay 1", "review 1"] {
        assert_has(&second.say(line), "not made a move yet");
    }
    assert_has(&first.say("history"), "Game 1: 3 1");
}

#[test]
fn a_server_stores_each_ended_sessions_summary_and_the_listing_stays_the_same() {
    let folder = with_journal();
    let list = || {
        ["--json", "--game sudoku", "--result won"]
            .map(|flags| folder.run(&words(&format!("sessions --until 2026-12-31 {flags}"))))
    };
    let stored = || -> i64 {
        folder.journal().query_one("SELECT count(*) FROM summaries", [], |row| row.get(0)).unwrap()
    };
    let before = list();
    let server = folder.serve(&[]);
    let [mut stays, mut leaves] = [(); 2].map(|()| server.connect());
    stays.say("3 1");
    leaves.send("0 0\nquit\n");
    eventually(|| stored() == 3);
    assert_eq!(list(), before);
    stays.send("1 3 3 1\nquit\n");
    eventually(|| stored() == 4);

    // Only a stored summary can be listed without its session's events.
    let whole = folder.run(&words("sessions --json"));
    folder.journal().execute_batch("UPDATE events SET event = ''").unwrap();
    assert_eq!(folder.run(&words("sessions --json")), whole);
}
