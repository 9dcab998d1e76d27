//! A class in several sections.

use std::fs;

use super::{Lab, ROW, WIN, codes, import, in_hours};
use crate::harness::{assert_has, assert_lacks, words};

const ROSTER: &str =
    "id,name,section\n001,Ada Byron,A\n002,José Núñez,Lecture and B\n003,Cy Li,C\n";

/// The section A was due an hour ago, B is due in an hour, and C opens then.
fn in_turn() -> String {
    let [past, soon, later] = [-1, 1, 2].map(in_hours);
    format!(
        "{ROW}due = {past}\nsections.b = {{ due = {soon} }}\nsections.C = {{ opens = {soon}, due = {later} }}\n"
    )
}

#[test]
fn each_section_has_its_own_times_and_help_waits_for_the_last() {
    let lab = Lab::with_roster(ROSTER, &format!("{}help_from = {}", in_turn(), in_hours(-1)));
    assert_has(&lab.server.connect().say_all(&["peg 1x4", "hint"]), "no help on this board");
    assert_has(&lab.win("001", "row"), "but late");
    assert_has(&lab.win("002", "row"), "for 10 points");
    assert_has(&lab.student("003").say("assignment row"), "not open yet");
    assert_eq!(lab.marks("002", "section points"), "Lecture and B|10");
}

#[test]
fn a_student_who_moves_keeps_what_they_earned_and_has_the_new_times_at_once() {
    let lab = Lab::with_roster(ROSTER, &in_turn());
    lab.win("002", "row");
    let mut ada = lab.student("001");
    import(&lab.folder, "id,section\n001,B\n002,C\n");
    ada.say("assignment row");
    assert_has(&ada.say_all(&WIN), "for 10 points");
    assert_eq!(lab.marks("002", "name section points"), "José Núñez|C|10");
}

#[test]
fn a_move_that_is_taken_back_leaves_nothing_and_none_loses_a_grade_that_was_set_by_hand() {
    let lab = Lab::with_roster(ROSTER, &format!("{}only = ['A', 'B']", in_turn()));
    let mut ada = lab.student("001");
    ada.say_all(&[&["assignment row"][..], &WIN, &["peg"]].concat());
    lab.folder.run(&words("grade set 002 row 9 --why paper"));
    let moved = lab.folder.outputs(&words("roster add 001 --section B")).1;
    assert_has(&moved, "from \"A\" to \"B\"");
    import(&lab.folder, "id,section\n001,A\n002,C\n");
    assert_eq!(
        ["001", "002"].map(|id| lab.marks(id, "status points")),
        ["late|0", "not started|9"]
    );
}

#[test]
fn a_win_keeps_the_times_of_the_section_that_it_was_made_in_and_a_lost_section_is_named() {
    let lab = Lab::with_roster(ROSTER, &in_turn());
    lab.student("001").say_all(&["assignment row", WIN[0], "peg"]);
    import(&lab.folder, "id,section\n001,B\n");
    lab.student("001").say_all(&["assignment row", WIN[1], WIN[2], "peg"]);
    import(&lab.folder, "id,section\n001,A\n002,Monday\n");
    assert_eq!(lab.marks("001", "points"), "10");
    assert_lacks(&lab.reload(&in_turn()), "Warning");
    assert_has(
        &lab.reload(&in_turn().replace("sections.b", "sections.Monday")),
        "worked on \"row\" in \"B\"",
    );
}

#[test]
fn an_import_of_one_section_moves_a_student_who_has_left_it_and_drops_no_one_else() {
    let lab = Lab::with_roster(ROSTER, ROW);
    lab.folder.write("a.csv", "id,name,section\n001,Ada Byron,C\n004,Di Xu,A\n005,Ed Li,B\n");
    lab.folder.run(&words("roster import a.csv --section A --drop-missing"));
    assert_eq!(
        ["001", "002", "004"].map(|id| lab.marks(id, "section")),
        ["C", "Lecture and B", "A"]
    );
    assert_lacks(&lab.folder.run(&words("roster list")), "Ed Li");
}

#[test]
fn an_assignment_for_some_sections_is_nothing_to_the_others() {
    let lab = Lab::with_roster(ROSTER, &format!("{ROW}only = ['B']\ndue = {}", in_hours(-1)));
    let mut ada = lab.student("001");
    assert_lacks(&ada.say("assignments"), "row");
    assert_has(&ada.say("assignment row"), "not set for your section");
    assert_lacks(&lab.folder.run(&["report"]), "Ada");
    assert_has(
        &lab.folder.run(&words("report --format csv --wide")),
        "Byron,A,\n002,José Núñez,Lecture and B,0\n",
    );
    assert_has(
        &lab.reload(&format!("{ROW}only = ['D']")),
        "no student is in a section called \"D\"",
    );
}

#[test]
fn who_announce_the_report_and_slips_take_a_section() {
    let lab = Lab::with_roster(ROSTER, ROW);
    let [mut ada, mut jose] = ["001", "002"].map(|id| lab.student(id));
    assert_eq!(lab.folder.run(&words("announce hello --section b")), "Told 1 player.\n");
    assert_has(&jose.say("board"), "hello");
    assert_lacks(&ada.say("board"), "hello");

    let reset = lab.folder.run(&words("roster reset --section B --slips b.html"));
    assert_eq!(codes(&reset).len(), 1);
    let outputs = ["who", "report", "report --format html", "roster list"]
        .map(|command| lab.folder.run(&words(&format!("{command} --section B"))));
    for output in outputs.into_iter().chain(fs::read_to_string(lab.folder.path("b.html"))) {
        assert_has(&output, "José");
        assert_lacks(&output, "Ada Byron");
    }
    assert_has(&lab.folder.fail(1, &words("announce hello --section Z")), "there are \"A\", \"C\"");
}

#[test]
fn an_extension_by_name_outlasts_a_change_of_name() {
    let settings =
        format!("{ROW}due = {}\nextensions = {{ 'Ada Byron' = {} }}", in_hours(-1), in_hours(1));
    let lab = Lab::with_roster(ROSTER, &settings);
    import(&lab.folder, "id,name\n001,Augusta King\n");
    assert_has(&lab.win("001", "row"), "for 10 points");
    assert_lacks(&lab.reload(&settings), "Warning");
    assert_eq!(lab.marks("001", "name section points"), "Augusta King|A|10");
}
