//! Each kind of runaway script, on each door, beside a neighbor who must lose nothing by it.

use std::iter;

use itertools::{Itertools, iproduct};
use rustix::process::Signal;

use crate::harness::{DOORS, Door, Folder, Program, Server, assert_has};

/// Runs a test on each door, with a server of its own and a student's login.
fn on_each_door(settings: &str, test: impl Fn(&Server, Door, &str)) {
    for door in DOORS {
        println!("{door:?}");
        let folder = Folder::new();
        let login = folder.enrol();
        let server = folder.serve_with(settings);
        test(&server, door, &login);
        assert!(server.stop(Signal::TERM).success());
        assert_has(&folder.run(&["verify"]), "Verified");
    }
}

/// Has a student connect, log in and move, with no notice on the way.
fn a_student_plays(server: &Server, door: Door, login: &str) {
    let mut student = Program::connect(server, door);
    assert_has(&student.text(login), "You are logged in");
    assert_eq!(student.say("3 1")["status"], "playing");
}

#[test]
fn a_flood_is_told_once_and_slowed_and_loses_no_line() {
    on_each_door("max_lines_per_second = 40", |server, door, login| {
        let mut flooder = Program::connect(server, door);
        flooder.send(&["restart"; 230]).unwrap();
        a_student_plays(server, door, login);
        let objects = iter::repeat_with(|| flooder.object().unwrap()).take(231);
        let notices = objects.filter(|object| object["type"] == "notice").collect_vec();
        assert_has(notices.iter().exactly_one().unwrap()["text"].as_str().unwrap(), "too fast");
    });
}

#[test]
fn an_endless_line_is_refused_as_too_long() {
    on_each_door("", |server, door, login| {
        let mut runaway = Program::connect(server, door);
        // A WebSocket is closed part of the way through.
        let _ = runaway.send(&[&"9".repeat(300_000)]);
        assert_has(runaway.object().unwrap()["text"].as_str().unwrap(), "too long");
        a_student_plays(server, door, login);
    });
}

#[test]
fn a_script_that_fills_the_journal_is_slowed_at_its_days_budget() {
    on_each_door("max_stored_mib_per_day = 1", |server, door, login| {
        let mut runaway = Program::connect(server, door);
        let refused = "9 ".repeat(500);
        runaway.send(&["3 1"]).unwrap();
        let notice = (0..450).map(|_| runaway.say(&refused)).find(|it| it["type"] == "notice");
        assert_has(notice.unwrap()["text"].as_str().unwrap(), "a day's worth of lines");
        a_student_plays(server, door, login);
    });
}

#[test]
fn a_script_that_reconnects_or_holds_every_place_keeps_no_student_out() {
    let limits = [
        ("max_per_address = 3\nmax_new_sessions_per_minute = 1", "too often", 0),
        ("max_per_address = 3", "too many connections", 3),
        ("max_sessions = 3", "is full", 3),
    ];
    for (settings, refusal, held) in limits {
        on_each_door(settings, |server, door, login| {
            let _held = (0..held).map(|_| Program::connect(server, door)).collect_vec();
            let visit = |_| {
                let mut script = Program::connect(server, door);
                script.say("quit");
                script.greeting
            };
            assert!((0..20).map(visit).any(|greeting| greeting.contains(refusal)));
            a_student_plays(server, door, login);
        });
    }
}

#[test]
fn scripts_that_ask_for_slow_hints_hold_up_no_move_and_no_shutdown() {
    on_each_door("", |server, door, login| {
        let seek = |(row, col)| {
            let mut seeker = Program::connect(server, door);
            seeker.say(&format!("peg wiegleb start {row} 4 finish 4 {col}"));
            seeker.send(&["hint"; 20]).unwrap();
            seeker
        };
        let _seekers = iproduct!(0..2, 0..3).map(seek).collect_vec();
        a_student_plays(server, door, login);
    });
}

#[test]
fn a_script_that_guesses_a_students_code_does_not_lock_them_out() {
    on_each_door("", |server, door, login| {
        let mut guesser = Program::connect(server, door);
        guesser.send(&["login ada bbbb-bbbb-bbbb"; 100]).unwrap();
        assert!(guesser.object().unwrap()["error"].is_string());
        a_student_plays(server, door, login);
    });
}

#[test]
fn a_script_that_watches_again_and_again_is_announced_only_a_few_times() {
    on_each_door("", |server, door, _| {
        let [mut player, mut script] = [(); 2].map(|()| Program::connect(server, door));
        script.send(&["watch guest1"; 100]).unwrap();
        let objects = iter::repeat_with(|| script.object().unwrap());
        objects.filter(|object| object["type"] == "reply").nth(99);
        player.send(&["board"]).unwrap();
        let objects = iter::repeat_with(|| player.object().unwrap());
        assert!((1..=6).contains(&objects.take_while(|it| it["type"] == "notice").count()));
    });
}

#[test]
fn a_script_that_sends_nothing_is_warned_and_let_go() {
    on_each_door("idle_seconds = 1", |server, door, _| {
        let mut idler = Program::connect(server, door);
        assert_has(&idler.line().unwrap(), "Still there?");
        assert_has(&idler.line().unwrap(), "resume");
        assert!(idler.line().is_err());
    });
}
