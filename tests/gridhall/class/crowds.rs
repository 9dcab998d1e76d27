//! A class beside a script, at the same address.

use std::net::Shutdown;
use std::process::{Command, Stdio};

use rustix::process::Signal;

use super::{Lab, ROW, WIN, codes};
use crate::harness::{LOGIN, Player, assert_has, assert_lacks, count_prompts, rows, words};

/// Has each student connect, log in and win, and gives their connections.
fn the_class_gets_in(lab: &Lab) -> [Player; 3] {
    ["001", "002", "003"].map(|id| {
        let mut student = lab.server.connect();
        assert!(student.greeting.ends_with(LOGIN), "{}", student.greeting);
        let welcome = student.say(&lab.login_line(id));
        assert!(welcome.contains("Session ") && rows(&welcome).len() == 4, "{welcome}");
        assert_has(&student.say_all(&["assignment row", WIN[0], WIN[1], WIN[2]]), "for 10 points");
        student
    })
}

#[test]
fn students_get_in_while_guests_hold_every_place() {
    for (limit, why) in [("max_sessions", "is full"), ("max_per_address", "too many connections")] {
        let lab = Lab::new(&format!("{limit} = 2\n{ROW}"));
        let mut guests = [(); 2].map(|()| lab.server.connect());
        let lurkers = [(); 50].map(|()| lab.server.connect());
        assert_has(&lurkers[0].greeting, why);
        let _class = the_class_gets_in(&lab);
        assert_has(&guests[0].say("3 1"), "15 pegs left");
        assert_eq!(lab.folder.endings().len(), 2 + 3);
        assert!(lab.server.stop(Signal::TERM).success());
    }
}

#[test]
fn students_get_in_after_a_script_has_used_up_their_addresss_sessions() {
    let lab = Lab::new(&format!("max_per_address = 10\nmax_new_sessions_per_minute = 1\n{ROW}"));
    for _ in 0..40 {
        let mut script = Player::knock(lab.server.address);
        script.send("3 1\n");
        script.socket.shutdown(Shutdown::Write).unwrap();
        script.rest();
    }
    the_class_gets_in(&lab);
}

#[test]
fn the_lobby_takes_json_and_a_second_try_and_gives_a_guest_nothing() {
    let lab = Lab::new("max_sessions = 1");
    let _guest = lab.server.connect();
    let mut student = lab.server.connect();
    for line in ["3 1", "who", "", "001 bbbb-bbbb-bbbb", &"x".repeat(2000)] {
        let reply = student.say(line);
        assert!(reply.ends_with(LOGIN) && rows(&reply).is_empty(), "{reply}");
    }
    student.send(format!("json\n001 {}\n3 1\n", lab.codes["001"]));
    assert_eq!(
        [(); 3].map(|()| student.object()["status"].clone()),
        ["login", "opening", "playing"]
    );

    let mut program = lab.server.connect();
    program.send("json\nquit\n");
    assert_eq!([(); 2].map(|()| program.object()["type"].clone()), ["reply", "goodbye"]);

    let mut guesser = lab.server.connect();
    guesser.send("001 bbbb-bbbb-bbbb\n".repeat(100));
    assert_eq!(count_prompts(&guesser.rest()), 40);
}

#[test]
fn a_script_that_watches_again_and_again_does_not_fill_a_players_screen() {
    let lab = Lab::new("");
    let [mut player, mut script] = [(); 2].map(|()| lab.server.connect());
    script.say_all(&["watch guest1"; 100]);
    assert!(player.say_all(&["board"]).matches("is watching").count() <= 6);
}

#[test]
fn logins_that_race_are_never_told_that_the_disk_has_failed() {
    let lab = Lab::new("");
    let mut players = [(); 16].map(|()| lab.server.connect());
    let journal = lab.folder.journal();
    journal.execute_batch("BEGIN IMMEDIATE").unwrap();
    for player in &mut players {
        player.send(lab.login_line("001") + "\nquit\n");
    }
    std::thread::sleep(std::time::Duration::from_millis(200));
    journal.execute_batch("COMMIT").unwrap();
    let replies = players.map(Player::rest).concat();
    assert_has(&replies, "You are logged in");
    assert_lacks(&replies, "could not be saved");
}

#[test]
fn a_new_code_takes_effect_while_a_reload_is_still_reading() {
    let mut lab = Lab::new("");
    let ada = lab.student("001");
    // Reading a named pipe waits for as long as its writer likes.
    let made = Command::new("mkfifo").arg(lab.folder.path("slow.txt")).status();
    assert!(made.unwrap().success());
    lab.folder.write("class.toml", ROW.replace("puzzle = '1x4'", "file = 'slow.txt'"));
    let mut reload = lab.folder.command(&["reload"]).stdout(Stdio::null()).spawn().unwrap();
    let mut pipe = std::fs::File::create(lab.folder.path("slow.txt")).unwrap();

    lab.codes.extend(codes(&lab.folder.run(&words("roster reset 001"))));
    assert_has(&ada.rest(), "staff have changed your code");
    let mut ada = lab.student("001");
    std::io::Write::write_all(&mut pipe, b"X X O X\n").unwrap();
    drop(pipe);
    assert!(reload.wait().unwrap().success());
    assert_has(&ada.say("assignments"), "row");
}
