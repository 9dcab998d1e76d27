//! Names, `who`, `watch` and `scores`.

use super::{Lab, ROW, WIN};
use crate::harness::{
    FIRST_PEG, Folder, PRESS_ENTER, assert_has, assert_lacks, count_prompts, rows,
};

#[test]
fn a_guest_can_pass_for_no_one() {
    let lab = Lab::new("");
    let [mut guest, mut other] = [(); 2].map(|()| lab.server.connect());
    assert_has(&other.say("name Zoë"), "You are now Zoë (guest).");
    for name in [
        "zoe",
        "AdaByron",
        "Byron_Ada",
        "JoseNunez",
        "Instructor2",
        "TA",
        "guest7",
        "Ada Byron",
        "Аda",
        "001",
    ] {
        assert_lacks(&guest.say(&format!("name {name}")), "You are now");
    }
    assert_eq!(guest.say("name AdaByron"), guest.say("name AdaLovelace"));
    drop(other);
    assert!((0..10_000).any(|_| guest.say("name zoe").contains("You are now")));
}

#[test]
fn a_guest_learns_no_students_name_or_assignment() {
    let lab = Lab::new(&ROW.replace("row", "secret"));
    let [mut ada, mut guest] = [(); 2].map(|()| lab.server.connect());
    let mut seen = guest.say("watch guest1");
    ada.say_all(&[&lab.login_line("001"), "peg 1x4", WIN[0], WIN[1], WIN[2]]);
    seen += &guest.until("guest1 has logged in");
    ada.say_all(&["assignment secret", "watch guest2"]);
    seen += &guest.until("A student is watching");
    for line in ["", "who", "who ada", "who a", "watch ada", "watch student1", "scores", "hint"] {
        seen += &guest.say(line);
    }
    for part in ["Also 1 student", "1. a student", "No guest here"] {
        assert_has(&seen, part);
    }
    for secret in ["Ada", "Byron", "001", "secret", "student1"] {
        assert_lacks(&seen, secret);
    }
}

#[test]
fn classmates_see_a_short_name_that_a_student_can_change_or_hide_for_good() {
    let lab = Lab::new("");
    let (mut ada, mut jose) = (lab.student("001"), lab.student("002"));
    ada.say_all(&["peg 1x4", WIN[0], WIN[1], WIN[2]]);
    for (line, in_hall, in_scores) in [
        ("name", "Ada B.", "Ada B."),
        ("name Countess", "Countess", "Countess"),
        ("name JoseN", "Countess", "Countess"),
        ("name Nunez", "Countess", "Countess"),
        ("name hide", "student", "a student"),
        ("name reset", "Ada B.", "Ada B."),
        ("name AdaByron", "AdaByron", "AdaByron"),
    ] {
        ada.say(line);
        ada = lab.student("001");
        assert_has(&jose.say("who"), &format!("\n  {in_hall}"));
        assert_has(&jose.say("scores"), &format!("1. {in_scores}  "));
        assert_has(&lab.folder.run(&["who"]), "Ada Byron");
    }
    ada.say("name Zebra");
    assert_has(&jose.say("name zebra"), "not free");
}

#[test]
fn who_gives_names_and_games_and_no_id_or_address() {
    let lab = Lab::new(ROW);
    let (mut ada, mut jose) = (lab.student("001"), lab.student("002"));
    ada.say("assignment row");
    let list = jose.say_all(&["sudoku 4", "who"]);
    assert_has(&list, "  Ada B.   an assignment\r\n  José N.  sudoku classic 4x4 easy (you)\r\n");
    assert!(!list.contains("001") && !list.contains("127."), "{list}");

    let crowd: Vec<_> = (0..30).map(|_| lab.server.connect()).collect();
    let list = jose.say("who");
    assert!(
        list.contains("Ada B.") && list.contains("And 14 more") && list.lines().count() < 24,
        "{list}"
    );
    assert_has(&jose.say("who ad"), "1 player here");
    drop(crowd);
}

#[test]
fn a_watcher_follows_a_free_game_until_enter_or_a_refusal() {
    let lab = Lab::new(ROW);
    let (mut ada, mut jose) = (lab.student("001"), lab.student("002"));
    assert!(jose.say("watch ada").ends_with(PRESS_ENTER));
    assert_eq!(
        ada.until("that.\r\n"),
        "\r\n* José N. is watching your game. Type private to stop that.\r\n"
    );
    let board = ada.say("3 1");
    let before = jose.until("\r\n* Ada B.: 3 1\r\n");
    assert_eq!((rows(&before).len(), count_prompts(&before)), (4, 0));
    assert_eq!(rows(&jose.say(""))[..4], rows(&board));

    for (line, why, back) in
        [("private", "in private", "private off"), ("assignment row", "cannot be watched", "peg")]
    {
        jose.say("watch Ada B.");
        ada.until("that.\r\n");
        ada.say_all(&[line, "0 1"]);
        assert_lacks(&jose.until(why), "1x4");
        let own = jose.say("");
        assert!(own.ends_with(FIRST_PEG) && rows(&own).len() == 4, "{own}");
        assert_has(&jose.say("watch ada"), why);
        ada.say(back);
    }
    jose.say("watch ada");
    drop(ada);
    jose.until("Ada B. has left");
}

#[test]
fn a_watcher_who_never_reads_does_not_hold_up_the_player() {
    let folder = Folder::new();
    let server = folder.serve(&["--max-lines-per-second", "0"]);
    let [mut player, mut deaf] = [(); 2].map(|()| server.connect());
    deaf.say("watch guest1");
    socket2::SockRef::from(&deaf.socket).set_recv_buffer_size(1024).unwrap();
    let mut feed = player.socket.try_clone().unwrap();
    // Several megabytes of boards, which is more than the watcher's socket holds.
    let script = format!("sudoku 16\n{}quit\n", "restart\n".repeat(4_000));
    std::thread::spawn(move || std::io::Write::write_all(&mut feed, script.as_bytes()));
    player.reply();
    assert_eq!(count_prompts(&player.rest()), 4_000);
}

#[test]
fn scores_rank_each_players_best_unassisted_win_and_outlast_the_server() {
    let lab = Lab::new("");
    let win = |before: &[&str]| {
        let mut player = lab.server.connect();
        player.say_all(before);
        assert_has(&player.say_all(&WIN), "You win");
        player
    };
    win(&["name Helped", "peg 1x4", "check", "restart"]);
    win(&["name Drawn", "peg mine xxxx/"]);
    win(&[&lab.login_line("001"), "peg 1x4"]).say_all(&["peg 1x4", WIN[0], WIN[1], WIN[2]]);
    let scores = lab.folder.pipe(&["play"], "scores\n");
    assert_has(&scores, "peg 1x4\r\n   1. a student     0:00  3 moves\r\nWhich");

    let [.., mut last] = [(); 12].map(|()| win(&["peg 1x4"]));
    assert_eq!(last.say("scores 1x4").matches(" moves").count(), 10);
    assert_has(&last.say("scores sudoku"), "No win on such a board ranks");
}
