//! Assignments: their settings, their times, and the help that they withhold.

use gridhall::config::Config;
use gridhall::sudoku::Puzzle;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{LOSE, Lab, ROW, WIN};
use crate::harness::{Folder, assert_has, assert_lacks, rows, words};

const WITHHELD: &str = "part of assignment";

#[test]
fn a_due_time_is_read_however_it_is_written() {
    for (due, deadline) in [
        ("2027-02-01", "2027-02-02T05:00:00Z"),
        ("'1 Feb 2027 11:59 pm'", "2027-02-02T05:00:00Z"),
        ("2027-07-01T17:00:00", "2027-07-01T21:00:01Z"),
        ("2027-07-01 17:00:00+02:00", "2027-07-01T15:00:01Z"),
        ("'2027-07-01 17:00'\ntime_zone = 'asia/tokyo'", "2027-07-01T08:00:01Z"),
    ] {
        let config: Config =
            toml::from_str(&format!("time_zone = 'America/New_York'\n{ROW}due = {due}")).unwrap();
        assert_eq!(config.read_assignments().unwrap()[0].deadline.unwrap().to_string(), deadline);
    }
}

#[test]
fn a_bad_assignment_is_refused_at_the_start_with_its_cause() {
    let sudoku = |puzzle| ROW.replace("'peg'", "'sudoku'").replace("1x4", puzzle);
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
    assert_has(&ada.say("hint"), WITHHELD);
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
    assert_lacks(&ada.say_all(&["peg 1x4", "hint"]), WITHHELD);
}

#[test]
fn help_is_withheld_on_an_assigned_board_in_every_session_and_on_no_other() {
    let lab = Lab::new(ROW);
    let (mut student, mut guest) = (lab.student("001"), lab.server.connect());
    for (player, start) in [(&mut student, "assignment row"), (&mut guest, "peg 1x4")] {
        player.say_all(&[start, LOSE[0]]);
        for command in ["hint", "hint apply", "check", "solve", "review"] {
            assert_has(&player.say(command), WITHHELD);
        }
        assert_has(&player.say_all(&["peg 4x4", "review"]), WITHHELD);
        assert_has(&player.say("hint"), "can be won");
    }
    for disguise in ["peg 4x1", "peg 1x4 xxoo", "peg 1x4 finish 0 2", "peg z xoxx-o/"] {
        assert_has(&guest.say_all(&[disguise, "solve"]), WITHHELD);
    }
    lab.reload(&format!("{ROW}hints = true"));
    assert_has(&student.say_all(&["assignment row", "hint"]), "cannot be won");
    assert_eq!(lab.marks("001", "hints"), "1");
}

#[test]
fn no_disguise_gets_help_with_a_students_own_version() {
    let set = |game: &str, puzzle| {
        ROW.replace("row", game)
            .replace("game = 'peg'", &format!("game = '{game}'"))
            .replace("1x4", puzzle)
            + "versions = 'each'\n"
    };
    let lab = Lab::new(&(set("sudoku", "easy") + &set("peg", "puzzle easy")));
    lab.student("001").say_all(&["assignment sudoku", "assignment peg"]);
    let events = lab.folder.json(&words("export 1"));
    let setup = |game| {
        events.iter().find(|event| event["assignment"] == game).unwrap()["setup"]
            .as_str()
            .unwrap()
            .to_owned()
    };

    let puzzle: Puzzle = setup("sudoku").split(' ').next_back().unwrap().parse().unwrap();
    let shuffled = puzzle.shuffled(&mut Xoshiro256PlusPlus::seed_from_u64(1)).unwrap();
    let solution = lab.folder.pipe(&words("sudoku solve"), &puzzle.line());
    let mut guest = lab.server.connect();
    for game in [
        format!("sudoku load {shuffled}"),
        format!("sudoku load .{}", &solution.trim()[1..]),
        format!("peg {}", setup("peg")),
        format!("peg english {}", setup("peg").chars().rev().take(33).collect::<String>()),
    ] {
        assert!(!rows(&guest.say(&game)).is_empty(), "{game}");
        assert_has(&guest.say("solve"), WITHHELD);
    }
    for game in ["sudoku easy", "peg english", "peg puzzle medium"] {
        assert_lacks(&guest.say_all(&[game, "check"]), WITHHELD);
    }
}

#[test]
fn an_assignment_with_hints_keeps_them_beside_one_without() {
    let dealt = ROW.replace("1x4", "puzzle easy") + "versions = 'each'\n";
    let lab = Lab::new(&(dealt.replace("row", "warmup") + "hints = true\n" + &dealt));
    let mut ada = lab.student("001");
    assert_has(&ada.say_all(&["assignment warmup", "check"]), "can still be won");
    assert_has(&ada.say_all(&["assignment row", "check"]), WITHHELD);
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
    assert_has(&ada.say("assignments"), "begun, 2 pegs left");

    lab.reload(&ROW.replace("1x4", "1x3"));
    let mut ada = lab.student("001");
    assert_eq!(rows(&ada.say("assignment row")), rows(&board));
    assert_has(&ada.say_all(&["undo", WIN[1], WIN[2]]), "for 10 points");
    assert_eq!(rows(&lab.student("002").say("assignment row")), ["X X X"]);
    assert_eq!(lab.marks("001", "points moves"), "10|4");
    assert_has(&lab.folder.run(&["verify"]), "Verified");
}
