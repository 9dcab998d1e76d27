//! What version 0.1 stored. Never change these files: every later version must open them whole.

use std::fs;

use crate::harness::{Folder, JOURNAL, assert_has, words};

const REPORT: &str = include_str!("../fixtures/released/report.csv");

fn released() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("gridhall-data")).unwrap();
    folder.write(JOURNAL, include_bytes!("../fixtures/released/journal.sqlite"));
    folder.write("class.toml", include_str!("../fixtures/released/class.toml"));
    folder.write("2.jsonl", include_str!("../fixtures/released/session-2.jsonl"));
    folder.write("6.jsonl", include_str!("../fixtures/released/session-6.jsonl"));
    folder
}

#[test]
fn the_journal_gives_the_same_report_before_and_after_it_is_brought_up_to_date() {
    let folder = released();
    let check = || {
        let report = folder.run(&words("report --format csv"));
        assert_eq!(report.lines().count(), REPORT.lines().count());
        for (row, released) in report.lines().zip(REPORT.lines()) {
            assert!(row.starts_with(&format!("{released},")), "{row}");
        }
        assert_has(&folder.run(&["roster", "list", "--section", "Lab A"]), "One, Zoë");
        assert_has(&folder.run(&["verify"]), "Verified 7 sessions");
        assert_eq!(
            folder.run(&words("export 6")),
            fs::read_to_string(folder.path("6.jsonl")).unwrap()
        );
    };
    check();
    let _server = folder.serve(&words("--config class.toml"));
    check();
}

#[test]
fn its_login_and_resume_codes_work() {
    let folder = released();
    let server = folder.serve(&words("--config class.toml"));
    assert_has(&server.connect().say("resume gzjcrjmx7"), "Welcome back");
    for row in include_str!("../fixtures/released/codes.csv").lines().skip(1) {
        let id = row.split(',').next().unwrap();
        let code = row.rsplit(',').next().unwrap();
        assert_has(&server.connect().say(&format!("login {id} {code}")), "You are logged in");
    }
}

#[test]
fn its_exports_verify_and_a_game_that_one_repeats_is_reviewed_once() {
    let folder = released();
    assert_has(&folder.run(&words("verify 2.jsonl")), "with 90 events");
    assert_has(&folder.run(&words("verify 6.jsonl")), "with 47 events");
    let review = folder.run(&words("review 2.jsonl"));
    assert_eq!(review.matches("sudoku: sudoku classic").count(), 1);
    assert_eq!(review, folder.run(&words("review 2")));
}
