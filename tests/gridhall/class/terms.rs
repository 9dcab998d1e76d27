//! The end of a term.

use rustix::process::Signal;

use super::{Lab, ROSTER, ROW, import};
use crate::harness::{assert_has, resume_code, words};

#[test]
fn an_ended_term_stays_readable_and_the_next_has_only_the_same_host_key() {
    let lab = Lab::new(ROW);
    lab.win("001", "row");
    let guest = format!("resume {}", resume_code(&lab.server.connect().greeting));
    let (old_login, report) =
        (lab.login_line("001"), lab.folder.run(&words("report --format csv")));
    let key = |banner: &str| banner.split_once("SHA256:").unwrap().1[..43].to_owned();
    let old_key = key(&lab.server.banner);
    assert_has(&lab.folder.fail(1, &words("term end autumn")), "stop it");
    let Lab { server, folder, .. } = lab;
    server.stop(Signal::TERM);

    assert_has(&folder.fail(1, &words("term end ../x")), "a term's name has");
    folder.run(&words("term end autumn"));
    assert_has(&folder.fail(1, &words("term end spring")), "no students and no sessions");
    assert_has(&folder.run(&words("term list")), "autumn  3");
    folder.write("next.toml", format!("{ROW}opens = 2999-01-01T00:00:00Z"));
    assert_eq!(folder.run(&words("report --format csv --term autumn --config next.toml")), report);
    let (replay, grade) = folder.outputs(&words("replay 001 row --term autumn"));
    for part in ["A game that started", "last played in session 1", "You win"] {
        assert_has(str::from_utf8(&replay).unwrap(), part);
    }
    assert_has(&grade, "In the report: won; 10 of 10 points; won 20");

    let codes = import(&folder, ROSTER);
    let lab = Lab { server: folder.serve(&words("--config class.toml")), folder, codes };
    assert_eq!(key(&lab.server.banner), old_key);
    let mut player = lab.server.connect();
    assert_has(&player.greeting, "Session 3.");
    assert_has(&player.say(&old_login), "do not match");
    assert!(!lab.server.connect().say(&guest).contains("Welcome back"));
    assert_eq!(lab.marks("001", "status"), "not started");
    assert_has(&lab.win("001", "row"), "for 10 points");
}

#[test]
fn an_ended_term_posts_the_points_that_were_not_yet_final() {
    let sudoku = super::assignment("grid", "sudoku", "..3..4.22.4..3.1");
    let lab =
        Lab::new(&format!("{ROW}{sudoku}partial = true\ndue = 2999-01-01\ntime_zone = 'UTC'"));
    lab.student("001").say_all(&["assignment grid", "1 1 1"]);
    assert_has(&lab.folder.run(&words("extend 002 grid 2999-02-02")), "kept from the whole class");
    lab.student("003").say("assignment row");
    assert_has(&lab.folder.run(&words("sessions --assignment row")), "003");
    let Lab { server, folder, .. } = lab;
    server.stop(Signal::TERM);
    folder.write("grades.csv", "id,row,grid\n001,,\n");
    assert_eq!(folder.run(&words("report --into grades.csv")), "id,row,grid\n001,,\n");
    folder.run(&words("term end autumn"));
    let upload = folder.run(&words("report --into grades.csv --term autumn"));
    assert_eq!(upload, "id,row,grid\n001,0,1.12\n");
}
