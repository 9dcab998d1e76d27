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
    assert_has(&lab.student("001").say("name Bo"), "You are Ada Byron.");
}

#[test]
fn who_gives_names_and_games_and_no_id_or_address() {
    let lab = Lab::new(ROW);
    let (mut ada, mut guest) = (lab.student("001"), lab.server.connect());
    ada.say("assignment row");
    let list = guest.say_all(&["sudoku 4", "who"]);
    assert_has(
        &list,
        "  Ada Byron  assignment row\r\n  guest2     sudoku classic 4x4 easy (you)\r\n",
    );
    assert!(!list.contains("001") && !list.contains("127."), "{list}");

    let crowd: Vec<_> = (0..30).map(|_| lab.server.connect()).collect();
    let list = guest.say("who");
    assert!(list.contains("And 14 more") && list.lines().count() < 24, "{list}");
    assert_has(&guest.say("who byr"), "1 player here");
    drop(crowd);
}

#[test]
fn a_watcher_follows_a_free_game_until_enter_or_a_refusal() {
    let lab = Lab::new(ROW);
    let (mut ada, mut guest) = (lab.student("001"), lab.server.connect());
    assert!(guest.say("watch ada").ends_with(PRESS_ENTER));
    assert_eq!(
        ada.until("that.\r\n"),
        "\r\n* guest2 is watching your game. Type private to stop that.\r\n"
    );
    let board = ada.say("3 1");
    let before = guest.until("\r\n* Ada Byron: 3 1\r\n");
    assert_eq!((rows(&before).len(), count_prompts(&before)), (4, 0));
    assert_eq!(rows(&guest.say(""))[..4], rows(&board));

    for (line, why, back) in
        [("private", "in private", "private off"), ("assignment row", "cannot be watched", "peg")]
    {
        guest.say("watch Ada Byron");
        ada.until("that.\r\n");
        ada.say_all(&[line, "0 1"]);
        assert_lacks(&guest.until(why), "1x4");
        let own = guest.say("");
        assert!(own.ends_with(FIRST_PEG) && rows(&own).len() == 4, "{own}");
        assert_has(&guest.say("watch ada"), why);
        ada.say(back);
    }
    guest.say("watch ada");
    drop(ada);
    guest.until("Ada Byron has left");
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
    assert_has(&scores, "peg 1x4\r\n   1. Ada Byron     0:00  3 moves\r\nWhich");

    let [.., mut last] = [(); 12].map(|()| win(&["peg 1x4"]));
    assert_eq!(last.say("scores 1x4").matches(" moves").count(), 10);
    assert_has(&last.say("scores sudoku"), "No win ranks");
}
