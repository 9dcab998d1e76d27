//! Games that outlive their connections.

use std::thread;

use rustix::process::Signal;

use super::{Lab, ROW, WIN};
use crate::harness::{Folder, Player, assert_has, assert_lacks, resume_code, rows, words};

#[test]
fn a_guest_resumes_across_crashes_with_undo_and_redo_and_one_whole_record() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut first = server.connect();
    let boards = ["3 1", "1 3 3 1", "2 0 2 2"].map(|line| first.say(line));
    first.say("undo");
    let resume = format!("resume {}", first.resume_code());
    assert_has(&first.say(&resume), "this very connection");
    server.stop(Signal::KILL);

    let server = folder.serve(&[]);
    let mut second = server.connect();
    assert_eq!(rows(&second.say(&resume)), rows(&boards[1]));
    assert_eq!(rows(&second.say("redo")), rows(&boards[2]));
    let mut third = server.connect();
    assert_eq!(rows(&third.say(&resume)), rows(&boards[2]));
    assert_has(&second.rest(), "goes on in another connection");
    assert_eq!(rows(&third.say("undo 2")), rows(&boards[0]));

    assert_eq!(folder.moves("3"), ["3 1", "1 3 3 1", "2 0 2 2"]);
    assert_has(&third.say("history"), "3 1; 1 3 3 1; 2 0 2 2; undo; redo; undo 2");
    folder.write("3.jsonl", folder.run(&words("export 3")));
    assert_eq!(folder.run(&words("replay 3.jsonl")), folder.run(&words("replay 3")));
    assert_has(&folder.run(&["verify"]), "Verified 3 sessions");
    assert_eq!(folder.endings(), ["open", "superseded", "interrupted"]);
}

#[test]
fn a_code_goes_on_working_after_an_older_connection_has_used_it() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let [mut older, mut newer, mut last] = [(); 3].map(|()| server.connect());
    newer.say("3 1");
    let resume = format!("resume {}", newer.resume_code());
    let board = older.say_all(&[&resume, "1 3 3 1"]);
    assert_eq!(rows(&last.say(&resume)), rows(&board));
}

#[test]
fn a_game_that_cannot_be_read_keeps_no_one_from_logging_in() {
    let lab = Lab::new("");
    lab.student("001").say("3 1");
    lab.folder.journal().execute("DELETE FROM events WHERE id = 1", []).unwrap();
    assert_has(&lab.student("001").say("board"), "16 pegs");
}

#[test]
fn a_practice_game_that_is_left_for_another_can_be_had_back() {
    let lab = Lab::new(ROW);
    let mut ada = lab.student("001");
    let board = ada.say_all(&["3 1", "1 3 3 1"]);
    assert_has(&ada.say("sudoku 4"), "To go back to the game that you left, type resume.");
    assert_has(&ada.say("Row"), "[assignment row]");
    ada.say(WIN[0]);
    assert_eq!(rows(&ada.say("resume")), rows(&board));
    assert_has(&ada.say("undo"), "15 pegs left [practice]");
    assert_eq!(lab.marks("001", "moves"), "1");
}

#[test]
fn a_game_longer_than_a_page_is_resumed_whole() {
    let folder = Folder::new();
    let played =
        folder.pipe(&["play"], &format!("3 1\n{}1 1 3 1\n", "1 3 3 1\nundo\n".repeat(520)));
    let code = resume_code(&played);
    let resumed = folder.pipe(&["play"], &format!("resume {code}\n"));
    assert_eq!(rows(&resumed).last_chunk::<4>(), rows(&played).last_chunk());
    assert_eq!(folder.moves("2").len(), 522);
}

#[test]
fn a_login_takes_over_from_a_stale_connection_and_a_resume_code_cannot() {
    let lab = Lab::new(ROW);
    let mut stale = lab.student("001");
    let board = stale.say_all(&["assignment row", WIN[0], WIN[1]]);
    assert_has(&lab.server.connect().say(&format!("resume {}", stale.resume_code())), "Type login");

    let mut fresh = lab.server.connect();
    let welcome = fresh.say(&lab.login_line("001"));
    assert!(rows(&welcome) == rows(&board) && welcome.contains("[assignment row]"), "{welcome}");
    assert_has(&stale.rest(), "another connection");
    assert_has(&fresh.say(WIN[2]), "for 10 points");
    assert_eq!(lab.marks("001", "points moves session"), format!("10|3|{}", fresh.id()));
}

#[test]
fn of_many_logins_at_once_only_one_is_left_with_the_game() {
    let lab = Lab::new(ROW);
    lab.student("001").say_all(&["assignment row", WIN[0]]);
    let log_in = |mut player: Player| player.try_say(&lab.login_line("001")).map(|_| player).ok();
    let players = thread::scope(|scope| {
        [(); 8]
            .map(|()| lab.server.connect())
            .map(|player| scope.spawn(|| log_in(player)))
            .map(|it| it.join().unwrap())
    });
    let has_game = |mut player: Player| {
        player.try_say(WIN[1]).is_ok_and(|reply| reply.contains("[assignment row]"))
    };
    assert_eq!(players.into_iter().flatten().map(has_game).filter(|&has| has).count(), 1);
    assert_eq!(lab.marks("001", "moves"), "2");
}

#[test]
fn a_game_that_is_open_in_another_process_is_left_to_it() {
    let lab = Lab::new(ROW);
    let mut student = lab.student("001");
    student.say_all(&["assignment row", WIN[0]]);
    let play =
        |lines: &str| lab.folder.pipe(&["play"], &format!("{}\n{lines}", lab.login_line("001")));
    assert_has(&play(""), "open in another gridhall");
    student.send("quit\n");
    student.rest();
    assert_has(&play(&format!("hint\n{}\n{}\n", WIN[1], WIN[2])), "allows no hints");
    assert_eq!(lab.marks("001", "points"), "10");
}

#[test]
fn prune_keeps_graded_work_and_whatever_a_kept_game_draws_on() {
    let lab = Lab::new(ROW);
    for line in ["assignment row", WIN[0], WIN[1], WIN[2]] {
        let mut student = lab.student("001");
        student.send(format!("{line}\nquit\n"));
        student.rest();
    }
    lab.folder.pipe(&["play"], "3 1\n");
    let prune = words("prune --before 2999-01-01 --yes");
    assert_has(&lab.folder.run(&prune), "Keeping 4 old sessions");
    assert_eq!((lab.marks("001", "points moves"), lab.folder.endings().len()), ("10|3".into(), 4));

    lab.folder.run(&words("roster remove 001"));
    assert_lacks(&lab.folder.run(&prune), "Keeping");
    assert!(lab.folder.endings().is_empty());
}
