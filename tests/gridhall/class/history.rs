//! A player's games, from one connection to the next.

use rustix::process::Signal;

use super::{Lab, ROW, WIN};
use crate::harness::{Folder, assert_has, assert_lacks, resume_code, rows};

#[test]
fn any_unfinished_game_is_resumed_by_a_number_that_stays_the_same() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    let first = player.say("3 1");
    let second = player.say_all(&["english", "3 3"]);
    player.say_all(&["peg 1x4", WIN[0], WIN[1], WIN[2], "5x5", "0 0"]);

    assert_eq!(rows(&player.say("resume 1")), rows(&first));
    assert_eq!(rows(&player.say("resume 2")), rows(&second));
    assert_has(&player.say("resume 2"), "the game in hand");
    assert_has(&player.say("resume 3"), "You have won that game");
    assert_has(&player.say("resume 5"), "no game of that number");
    assert_has(&player.say_all(&["resume", "undo"]), "Pegboard 4x4: 16 pegs");
    assert_has(&player.say("history"), "4. peg 5x5 (unfinished), 1 move\r\nGame 1: 3 1; undo");
    assert_has(&folder.run(&["verify"]), "Verified 1 session");
}

#[test]
fn a_guest_who_comes_back_has_their_name_and_each_of_their_games_once() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut first = server.connect();
    first.say_all(&["name Zebra", "3 1", "english", "3 3"]);
    first.send("quit\n");
    let resume = format!("resume {}", resume_code(&first.rest()));

    let mut second = server.connect();
    assert_has(&second.say(&resume), "Welcome back, Zebra.");
    second.say_all(&["resume 1", "1 3 3 1", "5x5", "0 0"]);
    server.stop(Signal::KILL);

    let server = folder.serve(&[]);
    let mut third = server.connect();
    assert_has(&third.say_all(&[&resume, "name"]), "You are Zebra (guest).");
    let listed = "1. peg 4x4 (unfinished), 2 moves\r\n  2. peg english (unfinished), 1 move\r\n  \
                  3. peg 5x5 (unfinished), 1 move\r\nGame 3";
    assert_has(&third.say("history"), listed);
    assert_has(&third.say_all(&["resume 2", "1 3 3 3"]), "31 pegs left");
    assert_has(&server.connect().say("history"), "not made a move");
    assert_has(&folder.run(&["verify"]), "Verified 4 sessions");
}

#[test]
fn a_name_that_was_taken_meanwhile_is_not_taken_twice() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut first = server.connect();
    first.say("name Zebra");
    first.send("quit\n");
    let resume = format!("resume {}", resume_code(&first.rest()));
    let mut other = server.connect();
    other.say("name Zebra");
    assert_has(&server.connect().say(&resume), "Another guest has your name");
}

#[test]
fn a_student_has_their_earlier_games_and_an_assignment_is_resumed_as_one() {
    let lab = Lab::new(ROW);
    lab.student("001").say_all(&["assignment row", WIN[0], "english", "3 3"]);
    assert_lacks(&lab.student("002").say("history"), "english");

    let mut ada = lab.student("001");
    assert_has(&ada.say("resume 1"), "[assignment row]");
    assert_has(&ada.say("review 2"), "allows no hints");
    ada.say_all(&WIN[1..]);
    assert_eq!(lab.marks("001", "points moves"), "10|3");
}
