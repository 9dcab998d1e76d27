//! Codes, extensions, grades and assistants, by a command and by the dashboard alike.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::SECTIONS;
use crate::class::{Lab, ROW, in_hours, unwrapped};
use crate::harness::{CANVAS, assert_has, assert_lacks, words};

fn overdue() -> String {
    format!("time_zone = 'Asia/Tokyo'\n{ROW}due = {}\n", in_hours(-1))
}

#[test]
fn an_extension_counts_at_once_for_its_student_alone_and_can_be_taken_back() {
    let lab = Lab::with_roster(SECTIONS, &overdue());
    let mut dashboard = lab.dashboard();
    let mut ada = lab.student("001");
    assert_eq!(
        lab.folder.run(&words("extend ada row 2 Jan 2099 5 pm")),
        "row is now due Fri 2 Jan 2099 17:00 JST for Ada Byron (001).\n"
    );
    assert_has(
        &unwrapped(&ada.say("assignment row")),
        "10 points for a win by Fri 2 Jan 2099 17:00",
    );
    for id in ["001", "002"] {
        lab.win(id, "row");
    }
    let marks = || ["001", "002"].map(|id| lab.marks(id, "status points"));
    assert_eq!(marks(), ["won|10", "late|0"]);
    assert_has(
        &lab.folder.run(&words("roster export 001")),
        "\"extended_to\": \"2099-01-02T08:00:00Z",
    );

    let extend = |student, due| json!({"student": student, "assignment": "row", "due": due});
    dashboard.ask("extend", extend("002", Some("2099-01-01T09:00"))).unwrap();
    lab.folder.run(&words("extend 001 row --clear"));
    assert_eq!(marks(), ["late|0", "won|10"]);
    assert_has(&lab.folder.fail(1, &words("extend 001 row --clear")), "been given no extension");
    for (due, cause) in [("2020-01-01", "so give a later time"), ("1/2/99", "one real day")] {
        assert_has(&dashboard.ask("extend", extend("001", Some(due))).unwrap_err(), cause);
        assert_has(&lab.folder.fail(1, &["extend", "001", "row", due]), cause);
    }
    lab.reload(ROW);
    assert_has(&lab.folder.fail(1, &words("extend 001 row 2099-01-01")), "has no due time");
}

#[test]
fn an_extension_that_comes_after_help_says_that_it_earns_nothing() {
    let lab = Lab::new(&format!("{}help_from = {}", overdue(), in_hours(-1)));
    assert_has(&lab.folder.run(&words("extend 001 row 2099-01-01")), "no later play earns points");
}

#[test]
fn a_new_code_and_a_grade_are_recorded_with_who_gave_them_and_erased_with_their_student() {
    let lab = Lab::with_roster(SECTIONS, ROW);
    let (ada, mut kim) = (lab.student("001"), lab.assistant().connect().unwrap());
    let code = kim.ask("reset-code", json!("001")).unwrap();
    let code = code.as_str().unwrap();
    assert_has(&ada.rest(), "Log in with your new code");
    assert_has(&lab.server.connect().say(&lab.login_line("001")), "do not match");
    assert_has(&lab.server.connect().say(&format!("login 001 {code}")), "logged in as Ada");

    let mut instructor = lab.dashboard();
    let grade = |mark, why| json!({"student": "002", "assignment": "row", "mark": mark, "why": why, "is_extra_credit": false});
    for (mark, why, cause) in
        [("11", "x", "is worth 10"), ("-1", "x", "cannot be negative"), ("1", " ", "a reason has")]
    {
        assert_has(&instructor.ask("set-grade", grade(mark, why)).unwrap_err(), cause);
    }
    instructor.ask("set-grade", grade("7,5", "Worked with Ada Byron")).unwrap();
    let me = whoami::username().unwrap();
    assert_has(&lab.marks("002", "points set_by"), "7.5|");
    assert_has(&lab.staff_log(), "assistant kim 001 issued a new code");
    assert_has(
        &lab.staff_log(),
        &format!("{me} 002 set the grade for row to 7.5: Worked with Ada"),
    );
    assert_lacks(&(lab.staff_log() + &lab.folder.log()), code);

    lab.folder.run(&words("roster erase 001 --yes"));
    assert_has(&lab.staff_log(), "erased a student");
    for trace in ["Ada", " 001 "] {
        assert_lacks(&lab.staff_log(), trace);
    }
}

#[test]
fn no_one_is_both_an_assistant_and_a_student() {
    let lab = Lab::with_roster(SECTIONS, ROW);
    lab.folder.run(&["staff", "add", "kim", "Kim", "--section", "lab a"]);
    assert_has(&lab.folder.fail(1, &words("staff add 001")), "assistants are never graded");
    assert_has(
        &lab.folder.fail(1, &words("staff add lee --section C")),
        "no student is in a section",
    );
    assert_has(&lab.folder.fail(1, &words("roster add KIM Kim")), "is an assistant");
    lab.folder.write("roster.csv", format!("{SECTIONS}kim,Kim Lee,Lab A\n"));
    assert_has(&lab.folder.outputs(&words("roster import roster.csv")).1, "Left out Kim Lee (kim)");
    assert_lacks(&lab.folder.run(&["report"]), "Kim");
    assert_eq!(unwrapped(&lab.folder.run(&words("staff list"))), "ID NAME SECTIONS kim Kim Lab A");
}

#[test]
fn the_downloads_are_what_the_report_prints() {
    let lab = Lab::with_roster(CANVAS, &format!("{ROW}column = 'Quiz 1'"));
    lab.win(lab.codes.keys().min().unwrap(), "row");
    lab.folder.write("export.csv", CANVAS);
    let mut dashboard = lab.dashboard();
    let export = json!({"export": BASE64_STANDARD.encode(CANVAS)});
    for (operation, flags) in [(export, "--into export.csv"), (json!({}), "--format csv --wide")] {
        let file = dashboard.ask("upload-file", operation).unwrap();
        let printed = lab.folder.outputs(&words(&format!("report {flags}"))).0;
        assert_eq!(BASE64_STANDARD.decode(file["bytes"].as_str().unwrap()).unwrap(), printed);
        assert_has(&String::from_utf8(printed).unwrap(), ",10");
    }
    assert_lacks(&lab.folder.log(), &BASE64_STANDARD.encode(CANVAS)[..40]);
}
