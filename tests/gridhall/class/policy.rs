//! Partial credit, late penalties, and grades that are set by hand.

use super::{Lab, ROW, assignment, in_hours, unwrapped};
use crate::harness::{assert_has, assert_lacks, words};

#[test]
fn points_for_progress_tell_a_student_nothing_until_no_one_can_use_it() {
    let sudoku = assignment("s", "sudoku", "..3..4.22.4..3.1") + "partial = true\n";
    let lab = Lab::new(&format!("{sudoku}due = {}", in_hours(1)));
    let [mut right, mut wrong] = [("001", "1 2 2"), ("002", "2 1 1")].map(|(id, line)| {
        let mut student = lab.student(id);
        student.say_all(&["assignment s", line]);
        student
    });
    let marks =
        |id| lab.folder.json_document(&["roster", "export", id])["this_term"]["marks"].clone();
    lab.folder.journal().execute("UPDATE events SET time = time - 2 * 3600 * 1000", []).unwrap();
    let due = format!("due = {}\n", in_hours(-1));
    let upload = || lab.folder.pipe(&words("report --into -"), "id,s\n001,\n002,\n");
    for settings in [
        String::new(),
        format!("{sudoku}{due}extensions = {{ 003 = {} }}", in_hours(1)),
        format!("{sudoku}{due}late_penalty = 10"),
    ] {
        if !settings.is_empty() {
            lab.reload(&settings);
        }
        let shown = right.say("assignments");
        assert_has(&unwrapped(&shown), "points for progress are shown once");
        assert_eq!(shown, wrong.say("assignments"));
        assert_eq!(marks("001"), marks("002"));
        assert_eq!(upload(), "id,s\n001,\n002,\n");
    }
    assert_eq!(["001", "002"].map(|id| lab.marks(id, "points")), ["1.12", "0"]);
    lab.reload(&format!("{sudoku}{due}"));
    assert_eq!(upload(), "id,s\n001,1.12\n002,0\n");
    assert_has(
        &unwrapped(&right.say("assignments")),
        "1.12 of 10 points (best in time: 1 of 9 squares right)",
    );
}

#[test]
fn a_late_win_is_promised_and_given_what_the_penalty_leaves() {
    let lab = Lab::new(&format!("{ROW}due = {}\nlate_penalty = 12.5", in_hours(-25)));
    let mut ada = lab.server.connect();
    assert_has(&unwrapped(&ada.say(&lab.login_line("001"))), "a win now earns 7.5");
    assert_has(&unwrapped(&lab.win("001", "row")), "it earns 7.5 points (25% off for 2 days late)");
    assert_eq!(lab.marks("001", "status points why"), "late|7.5|25% off for 2 days late");
    assert_has(&lab.folder.run(&["report"]), "1 day 1 hour");
    lab.folder.write("bad.toml", format!("{ROW}late_penalty = 0.1"));
    assert_has(&lab.folder.fail(1, &words("report --config bad.toml")), "such as 10 for 10%");
}

#[test]
fn a_grade_that_is_set_by_hand_is_shown_with_its_reason_and_every_change_is_kept() {
    let lab = Lab::new(ROW);
    let mut ada = lab.student("001");
    lab.folder.run(&words("grade set byron ROW 7,5 --why =appeal"));
    assert_eq!(lab.marks("001", "status points why"), "not started|7.5|'=appeal");
    assert!(lab.marks("001", "set_by set_at").split('|').all(|cell| !cell.is_empty()));
    assert_has(&ada.say("assignments"), "7.5 of 10 points, set by your instructor (=appeal)");
    assert_lacks(&lab.student("002").say("assignments"), "appeal");

    lab.folder.run(&words("grade set 001 row excused --why ill"));
    assert_has(&lab.win("001", "row"), "You are excused");
    assert_eq!(lab.marks("001", "status points"), "excused|");
    lab.folder.run(&words("grade clear 001 row --why well"));
    assert_eq!(lab.marks("001", "status points why"), "won|10|");
    assert_eq!(lab.folder.run(&words("grade list Ada")).lines().count(), 4);
}

#[test]
fn a_grade_that_may_be_a_slip_is_refused() {
    let lab = Lab::new(ROW);
    for (line, code, cause) in [
        ("001 row 75 --why x", 1, "--extra-credit"),
        ("001 row -1 --why x", 2, "cannot be negative"),
        ("001 rows 1 --why x", 1, "there are: row"),
        ("009 row 1 --why x", 1, "no student"),
        ("001 row 1", 2, "--why"),
    ] {
        assert_has(&lab.folder.fail(code, &words(&format!("grade set {line}"))), cause);
    }
    assert_eq!(lab.marks("001", "points"), "0");
}

#[test]
fn a_total_is_exact() {
    let [first, second] =
        [("a", "0.1"), ("b", "0.2")].map(|(name, it)| ROW.replace("row", name).replace("10", it));
    let lab = Lab::new(&(first + &second));
    lab.win("001", "a");
    lab.win("001", "b");
    assert_has(&lab.folder.run(&words("report --format html")), "<b>0.3</b>");
}
