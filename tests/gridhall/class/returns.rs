//! The record of a game that is put aside and taken up again.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use itertools::Itertools;

use super::{Lab, ROW, WIN};
use crate::harness::{assert_has, rows, words};

fn two_assignments() -> Lab {
    Lab::new(&format!("max_lines_per_second = 0\n{ROW}{}", ROW.replace("row", "other")))
}

#[test]
fn a_game_is_in_a_record_once_however_often_it_is_returned_to() {
    let lab = two_assignments();
    let mut ada = lab.student("001");
    ada.say_all(&["assignment row", WIN[0], "assignment other", "0 0"]);
    ada.say_all(&["assignment row", "assignment other"].repeat(100));
    ada.say_all(&["assignment row", WIN[1], WIN[2]]);

    let stored: usize = 2 + 4 + 200 + 3;
    assert_eq!(lab.folder.json(&words("export 1")).len(), 1 + stored);
    assert_eq!(lab.folder.moves("1"), ["0 0", WIN[0], WIN[1], WIN[2]]);
    assert_has(&lab.folder.run(&["verify"]), &format!("with {stored} events"));
    assert_eq!(lab.folder.run(&words("review 1")).matches("\nGame ").count(), 2);
    assert_has(&ada.say("history"), "1. row: peg 1x4 (won), 3 moves\r\n  2. other: peg");
}

#[test]
fn a_game_that_spans_many_sessions_is_verified_once_and_listed_whole_in_each() {
    const VISITS: usize = 50;
    let lab = two_assignments();
    for _ in 0..VISITS {
        let mut ada = lab.student("001");
        ada.send("assignment row\n0 0\nundo\nquit\n");
        ada.rest();
    }
    let verified = lab.folder.run(&["verify"]);
    let events: usize = verified.split(' ').nth(4).unwrap().parse().unwrap();
    assert!((4 * VISITS..=6 * VISITS).contains(&events), "{verified}");
    let listed = lab.folder.json(&words("sessions --json"));
    assert!(
        listed
            .iter()
            .map(|session| &session["games"][0]["moves"])
            .eq(&(1..=VISITS).rev().collect_vec())
    );

    let spoil = "UPDATE events SET event = replace(event, '0 0', '0 9') WHERE session = 1";
    lab.folder.journal().execute(spoil, []).unwrap();
    assert_has(&lab.folder.fail(1, &["verify"]), "did not verify");
}

#[test]
fn a_practice_game_that_a_login_put_aside_is_in_the_record_once() {
    let lab = two_assignments();
    lab.student("001").say_all(&["assignment row", WIN[0]]);
    lab.server.connect().say_all(&["3 1", &lab.login_line("001"), "resume", "1 3 3 1"]);
    assert_eq!(lab.folder.moves("2"), [WIN[0], "3 1", "1 3 3 1"]);
}

#[test]
fn moves_from_an_earlier_session_keep_their_true_times() {
    let lab = two_assignments();
    lab.student("001").say_all(&["assignment row", WIN[0], WIN[1]]);
    lab.student("001").say(WIN[2]);
    let backdate =
        "UPDATE events SET time = (SELECT started FROM sessions WHERE id = 2) - 600000 + id * 60000
                    WHERE session = 1";
    lab.folder.journal().execute(backdate, []).unwrap();
    assert_has(
        &lab.folder.run(&words("review 2")),
        "1   -6:00  ok           0 1\n    2   -5:00  ok",
    );
    assert_has(&lab.folder.run(&words("replay 2")), "[-5:00] 0 3 0 1");
}

#[test]
fn a_follower_sees_each_move_once_on_the_board_that_it_was_made_on() {
    let lab = two_assignments();
    lab.student("001").say_all(&["assignment other", "0 0", "peg"]);
    let mut ada = lab.student("001");
    ada.say_all(&["assignment row", WIN[0], "peg"]);
    let mut follower =
        lab.folder.command(&words("replay 2 --follow")).stdout(Stdio::piped()).spawn().unwrap();
    let mut shown = BufReader::new(follower.stdout.take().unwrap()).lines().map(Result::unwrap);
    shown.find(|line| line.ends_with("] 0 1")).unwrap();
    let boards = ["assignment other", "assignment row", WIN[1], "assignment other", "0 2 0 0"]
        .map(|line| ada.say(line))
        .concat();
    ada.send("quit\n");
    let shown = shown.join("\n");
    assert!(
        follower.wait().unwrap().success() && rows(&shown).ends_with(&rows(&boards)),
        "{shown}"
    );
    assert_eq!([shown.matches("] 0 1\n").count(), shown.matches("] 0 0\n").count()], [0, 1]);
}
