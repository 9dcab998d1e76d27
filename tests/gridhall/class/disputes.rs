//! Finding one student's game, and what the report says about how it was played.

use super::{LOSE, Lab, ROW, WIN, assignment};
use crate::harness::{PERFECT_GAME, assert_has, assert_lacks, words};

const ROSTER: &str = "id,name\n001,An Nguyễn\n002,Bo Nguyen\n3,Cy Li\n";

#[test]
fn a_student_and_an_assignment_name_one_game_and_an_id_is_never_taken_for_a_session() {
    let lab = Lab::with_roster(ROSTER, ROW);
    lab.student("002").say_all(&["3 1", "assignment row", LOSE[0]]);
    lab.student("001").say_all(&["assignment row", WIN[0], "peg", "2 2"]);
    lab.student("001").say_all(&["assignment row", WIN[1], WIN[2], "peg 5x5"]);

    for who in ["001", "nguyen an"] {
        let events = lab.folder.json(&["export", who, "ROW"]);
        assert_eq!(events.iter().filter_map(|it| it["text"].as_str()).collect::<Vec<_>>(), WIN);
        assert_has(&lab.folder.run(&["review", who, "row"]), "(won)");
        assert_has(&lab.folder.run(&["verify", who, "row"]), "Verified 1 session");
    }
    assert_has(
        &lab.folder.pipe(&words("verify -"), &lab.folder.run(&words("export 001 row"))),
        "Verified",
    );
    assert_has(&lab.folder.run(&words("replay 001")), "Session 3,");
    assert_has(&lab.folder.outputs(&words("replay 3")).1, "For a game of Cy Li (3)");
    for (line, cause) in [
        ("replay 02", "the latest of Bo"),
        ("replay 0009", "no student has the id"),
        ("replay Nguyen row", "fits 2 students"),
        ("replay Cy row", "has not begun"),
        ("replay gone.jsonl", "cannot read gone.jsonl"),
    ] {
        assert_has(
            str::from_utf8(&lab.folder.command(&words(line)).output().unwrap().stderr).unwrap(),
            cause,
        );
    }
    let count = |line: &str| lab.folder.json(&words(&format!("sessions --json {line}"))).len();
    assert_eq!(
        ["--player Nguyen", "--player bo", "--player An --assignment row", "--assignment x"]
            .map(count),
        [3, 1, 2, 0]
    );
}

#[test]
fn the_report_gives_the_time_of_a_win_and_the_facts_about_pace_and_same_moves() {
    let lab = Lab::with_roster(ROSTER, &assignment("full", "peg", "4x4"));
    let before = jiff::Timestamp::now().as_second();
    for (id, detour) in [("001", &[][..]), ("002", &["0 0", "restart"])] {
        lab.student(id).say_all(&[&["assignment full"], detour, &PERFECT_GAME].concat());
    }
    lab.student("3").say_all(&["assignment full", PERFECT_GAME[0], PERFECT_GAME[1]]);
    assert!(lab.marks("001", "won_at").parse::<jiff::Timestamp>().unwrap().as_second() >= before);

    // Whatever this machine's pace, the first student's moves come at once, and the second's slowly.
    let sql = "UPDATE events SET time = 1e12 + iif(session = 1, 1, 5000) * id";
    lab.folder.journal().execute(sql, []).unwrap();
    let observed = ["001", "002", "3"].map(|id| lab.marks(id, "observed"));
    assert_has(&observed[0], "moves came within 0.4 s");
    assert_has(&observed[1], "in the same order as An Nguyễn (001)");
    assert_lacks(&observed[1], "within");
    assert_eq!(observed[2], "");
    for format in ["table", "html"] {
        assert_has(&lab.folder.run(&["report", "--format", format]), "facts, not verdicts");
    }
    assert_eq!(lab.marks("001", "points"), "10");
}
