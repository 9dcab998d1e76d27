//! Assignments: their settings and their times.

use super::{Lab, ROW, WIN};
use crate::harness::{Folder, assert_has, rows, words};

#[test]
fn a_bad_assignment_is_refused_at_the_start_with_its_cause() {
    let sudoku = |puzzle| ROW.replace("'peg'", "'sudoku'").replace("1x4", puzzle);
    let in_new_york = |due| format!("{ROW}time_zone = 'America/New_York'\ndue = {due}");
    for (settings, cause) in [
        (ROW.replace("1x4", "1x5"), "cannot be won"),
        (ROW.replace("1x4", "european start 3 3"), "cannot be won"),
        (ROW.replace("1x4", "hexagon"), "no such board"),
        (sudoku("1..............."), "several solutions"),
        (ROW.replace("'peg'", "'chess'"), "game must be peg or sudoku"),
        (ROW.replace("10", "-1"), "negative"),
        (ROW.repeat(2), "same name"),
        (format!("{ROW}due = '2027-02-01 17:00'"), "no time zone"),
        (format!("{ROW}due = '01/02/2027'\ntime_zone = 'UTC'"), "day and month"),
        (format!("{ROW}due = 2027-02-01\ntime_zone = 'Mars'"), "no time zone \"Mars\""),
        (
            format!("{ROW}due = 2027-02-01\nopens = 2027-03-01\ntime_zone = 'UTC'"),
            "due before it opens",
        ),
        (in_new_york("'2027-02-01 09:00-11:00'"), "could be a range"),
        (in_new_york("2027-02-01 11:00-01:00"), "could be a range"),
        (in_new_york("'2027-02-01 22:00-02:00'"), "could be a range"),
        (in_new_york("'2027-02-01 9-11'"), "2027-01-31 14:00"),
        (in_new_york("'2027-03-14 02:30'"), "skip that time"),
        (in_new_york("'2027-03-28 02:30[Europe/Paris]'"), "skip that time"),
        (in_new_york("'2027-11-07 01:30'"), "comes twice"),
        (format!("{ROW}file = 'missing.txt'"), "missing.txt"),
        (format!("{ROW}hint = true"), "line 6"),
        (ROW.replace("1x4", "4x4") + "versions = 4", "has only 3"),
    ] {
        let folder = Folder::new();
        folder.write("class.toml", settings);
        assert_has(&folder.fail(1, &words("serve --listen 0 --config class.toml")), cause);
    }
}

#[test]
fn a_puzzle_may_come_from_a_file() {
    let lab = Lab::new("");
    lab.folder.write("grid.txt", "My puzzle\r\n1 . 3 4\r\n3 4 1 2\r\n2 1 4 3\r\n4 3 2 1\r\n");
    lab.folder.write("board.txt", "X X O X\n");
    let set = |name, game| {
        format!(
            "[[assignment]]\nname = '{name}'\ngame = '{game}'\nfile = '{name}.txt'\npoints = 1.5\n"
        )
    };
    lab.reload(&(set("grid", "sudoku") + &set("board", "peg")));
    let mut student = lab.student("001");
    assert_has(&student.say_all(&["assignment grid", "1 2 2"]), "for 1.5 points");
    assert_has(&student.say_all(&["assignment board", "0 0 0 2", "0 3 0 1"]), "for 1.5 points");
}

#[test]
fn times_and_extensions_decide_what_is_open_and_what_is_late() {
    let past = format!(
        "time_zone = 'UTC'\n{ROW}due = 2020-01-01\nextensions = {{ 'jose nunez' = 2999-01-01 }}\n"
    );
    let lab = Lab::new(&(past.clone() + &ROW.replace("row", "next") + "opens = 2999-01-01"));
    let (mut ada, mut jose) = (lab.student("001"), lab.student("002"));
    assert_has(
        &ada.say("assignments"),
        "row   10 points, was due Wed 1 Jan 2020 23:59 UTC\r\n  next  10 points, opens",
    );
    assert_has(&ada.say("assignment next"), "not open yet");
    assert_has(&ada.say("assignment row"), "earns no points");
    assert_has(&ada.say("hint"), "allows no hints");
    assert_has(&ada.say_all(&WIN), "late, so it earns no points");
    jose.say("assignment row");
    assert_has(&jose.say_all(&WIN), "for 10 points");
    assert_eq!(
        [
            lab.marks("001", "status points progress_in_time"),
            lab.marks("002", "status points late_seconds")
        ],
        ["late|0|", "won|10|"]
    );

    assert_has(&lab.reload(&past.replace("jose nunez", "001")), "Reloaded");
    assert_eq!(lab.marks("001", "status points"), "won|10");
    lab.reload(&past.replace("2020-01-01", "2998-01-01").replace("2999", "2021"));
    assert_eq!(lab.marks("002", "status"), "won");
    assert_has(
        &lab.reload(&past.replace("jose nunez", "009").replace("2999", "2021")),
        "fits 0 students",
    );
}

#[test]
fn trying_a_draft_on_a_terminal_leaves_the_report_as_it_was() {
    let lab = Lab::new(ROW);
    lab.folder.write("draft.toml", ROW.replace("10", "99"));
    lab.folder.run(&words("play --config draft.toml"));
    assert_eq!(lab.marks("001", "out_of"), "10");
}

#[test]
fn unfinished_work_waits_through_other_games_and_edits() {
    let lab = Lab::new(&(ROW.to_owned() + &ROW.replace("row", "other").replace("1x4", "1x6")));
    let mut ada = lab.student("001");
    let board = ada.say_all(&["assignment row", WIN[0], WIN[1]]);
    ada.say_all(&["assignment other", "0 1", "peg", "3 1"]);
    assert_has(&ada.say("assignments"), "begun, 2 moves");

    lab.reload(&ROW.replace("1x4", "1x3"));
    let mut ada = lab.student("001");
    assert_eq!(rows(&ada.say("assignment row")), rows(&board));
    assert_has(&ada.say_all(&["undo", WIN[1], WIN[2]]), "for 10 points");
    assert_eq!(rows(&lab.student("002").say("assignment row")), ["X X X"]);
    assert_eq!(lab.marks("001", "points moves"), "10|4");
    assert_has(&lab.folder.run(&["verify"]), "Verified");
}
