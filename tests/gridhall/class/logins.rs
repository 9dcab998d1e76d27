//! Logging in, and what becomes of codes.

use std::fs;

use rustix::process::Signal;

use super::{Lab, ROW, WIN};
use crate::harness::{FIRST_PEG, LOGIN, assert_has, assert_lacks, rows, words};

#[test]
fn no_one_wins_without_being_told_whether_it_counts() {
    let lab = Lab::new(ROW);
    let mut player = lab.server.connect();
    assert_has(&player.greeting, "no credit");
    assert!(player.greeting.lines().count() <= 21);
    assert_has(&player.say("assignment row"), "First log in");
    assert_has(&player.say("peg 1x4"), "4 pegs [practice]");
    assert_has(&player.say_all(&WIN), "counts toward no assignment");

    assert_has(&player.say(&lab.login_line("001").to_uppercase()), "row  10 points, open");
    assert_has(&player.say("assignment ROW"), "4 pegs [assignment row]");
    assert_has(
        &player.say("peg 1x4"),
        "This is practice. To go back to your work, type assignment row",
    );
    player.say("assignment row");
    assert_has(&player.say_all(&WIN), "Recorded: assignment row is won, for 10 points.");
    assert_has(&player.say_all(&["undo", WIN[2]]), "already won");
    assert_has(&player.say(&lab.login_line("002")), "already logged in as Ada Byron");
}

#[test]
fn a_required_login_shows_no_board_and_takes_no_command_before_it() {
    let lab = Lab::new("require_login = true");
    let mut player = lab.server.connect();
    for reply in [
        player.greeting.clone(),
        player.say("board"),
        player.say("who"),
        player.say(""),
        player.say("3 1"),
    ] {
        assert!(reply.ends_with(LOGIN) && rows(&reply).is_empty(), "{reply}");
    }
    assert_has(&lab.student("002").say("who"), "1 player here");
    let reply = player.say(&format!("001 {}", lab.codes["001"].replace('-', " ")));
    assert!(reply.ends_with(FIRST_PEG) && rows(&reply).len() == 4, "{reply}");
}

#[test]
fn wrong_guesses_hold_up_neither_their_target_nor_their_address() {
    let lab = Lab::new("");
    let mut guessers = [(); 4].map(|()| lab.server.connect());
    for guesser in &mut guessers {
        guesser.send("login 001 bbbb-bbbb-bbbb\n".repeat(100));
    }
    let wrong = guessers[0].reply();
    lab.student("001");
    assert_eq!(lab.server.connect().say("login nobody bbbb-bbbb-bbbb"), wrong);
    let Lab { server, folder, .. } = lab;
    drop(guessers);
    server.stop(Signal::TERM);
    let guesses = folder.log().matches("wrong code").count();
    assert!((5..100).contains(&guesses), "{guesses}");
}

#[test]
fn a_code_typed_in_any_place_is_kept_nowhere_and_shown_to_no_one() {
    let lab = Lab::new(ROW);
    let mut player = lab.server.connect();
    let mut watcher = lab.server.connect();
    watcher.say("watch guest1");
    let code = lab.codes["001"].clone();
    let resume = player.resume_code();
    for command in [
        "",
        "001",
        "logn 001",
        "name",
        "peg",
        "sudoku load",
        "watch",
        "assignment",
        "undo",
        "3 1",
        "scores",
    ] {
        for secret in [&code, &code.replace('-', ""), &resume] {
            player.say(&format!("{command} {secret}"));
        }
    }
    player.say(&format!("login {code} 001"));
    player.say_all(&[&lab.login_line("001"), "3 1"]);
    let mut seen = watcher.until("has logged in") + &watcher.say_all(&["", "who", "scores"]);
    seen += &lab.folder.run(&words("export 1"));
    drop((player, watcher));
    lab.server.stop(Signal::TERM);
    seen += &lab.folder.log();
    seen += &String::from_utf8_lossy(
        &fs::read(lab.folder.path("gridhall-data/journal.sqlite")).unwrap(),
    );
    for secret in [&code.replace('-', ""), &resume] {
        assert_lacks(&seen.replace(['-', ' '], ""), secret);
    }
}
