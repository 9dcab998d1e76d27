//! What staff see of the room, and that players see none of it.

use serde_json::{Value, json};

use super::SECTIONS;
use crate::class::{LOSE, Lab, ROW, WIN, assignment, unwrapped};
use crate::harness::{PUZZLE, Socket, assert_has, assert_lacks, words};

/// Moves on the English board that leave many more, and no win.
const LOST: [&str; 6] = ["peg english", "3 3", "1333", "4323", "3133", "2343"];

#[test]
fn a_lost_position_and_a_wrong_digit_are_shown_to_staff_until_they_are_taken_back() {
    let lab = Lab::new("");
    let mut ada = lab.student("001");
    assert_lacks(&ada.say_all(&LOST), "lost");
    assert!((0..5).any(|_| lab.folder.run(&["who"]).contains("lost position")));

    let mut dashboard = lab.dashboard();
    let mut sign = |words: Value| dashboard.card("001", |card| card["stuck"]["words"] == words);
    sign(json!("lost position"));
    ada.say("undo 3");
    sign(Value::Null);
    ada.say_all(&[&format!("sudoku load {PUZZLE}"), "1 1 3"]);
    sign(json!("wrong digit"));
    ada.say("erase 1 1");
    sign(Value::Null);
    ada.say_all(&["what"; 3]);
    sign(json!("refusals"));
    assert_lacks(&ada.say("board"), "*");
}

#[test]
fn a_board_is_sent_only_while_it_is_on_show_and_a_game_comes_with_its_verdicts() {
    let lab = Lab::new(ROW);
    let mut ada = lab.student("001");
    let mut dashboard = lab.dashboard();
    ada.say_all(&["private", "assignment row", LOSE[0]]);
    dashboard.card("001", |card| card["activity"]["Assignment"] == "row");
    assert_lacks(&json!(dashboard.heard).to_string(), "Pegboard");

    dashboard.view(&[1]);
    let has =
        |news: &Value, words| news["boards"][0][1]["title"].as_str()?.contains(words).then_some(());
    dashboard.until(|news| has(news, "3 pegs left"));
    ada.say(LOSE[1]);
    dashboard.until(|news| has(news, "2 pegs left"));
    for _ in 0..2 {
        let game = dashboard.ask("show-game", json!({"in_hand": 1})).unwrap();
        assert!(game["games"][0]["slides"][1]["lesson"].is_number(), "{game}");
    }
    assert_eq!(lab.staff_log().matches("001 watched session 1").count(), 1);
    drop(ada);
    dashboard.until(|news| (news["gone"] == json!([1])).then_some(()));
}

#[test]
fn a_hand_keeps_its_turn_over_a_break_and_only_staff_see_it() {
    let lab = Lab::new("");
    let [mut ada, mut jose] = ["001", "002"].map(|id| lab.student(id));
    assert_has(&ada.say("hand <b>why\u{202e}?"), "Your hand is up, with that note.");
    assert_has(&jose.say(&format!("hand {}", "x".repeat(201))), "at most 200 characters");
    assert_lacks(&jose.say("who"), "hand");
    let mut dashboard = lab.dashboard();
    let raised = dashboard.card("001", |_| true);
    assert_eq!(raised["hand"]["note"], "<b>why??");

    let mut page = Socket::page(lab.server.web());
    page.say(&lab.login_line("001"));
    let back = dashboard.card("001", |card| card["session"] != raised["session"]);
    assert_eq!(back["hand"], raised["hand"]);
    assert_has(&unwrapped(&lab.folder.run(&["who"])), "1 hand up: 3 Ada Byron, for 0:0");
    assert_eq!(lab.folder.run(&words("lower ada")), "Lowered the hand of Ada Byron.\n");
    assert_eq!(page.object()["text"], "Your hand has been lowered by the instructor.");
    assert_has(&lab.folder.fail(1, &words("lower 001")), "has no hand up");

    jose.say("raise hand");
    jose.send("quit\n");
    jose.rest();
    let _jose = lab.student("002");
    assert_lacks(&lab.folder.run(&["who"]), "hand up");
    assert_has(&lab.folder.pipe(&["play"], "hand\n"), "No one would see your hand here");
}

#[test]
fn a_message_goes_to_one_student_even_if_their_id_is_anothers_session() {
    let lab = Lab::with_roster("id,name\n1,Ada Byron\n2,Bo Li\n", "");
    let [mut bo, mut ada] = ["2", "1"].map(|id| lab.student(id));
    assert_eq!(lab.folder.run(&["message", "1", "Try\nundo \u{1b}"]), "Told Ada Byron.\n");
    assert_eq!(ada.until("?\r\n"), "\r\n* To you alone, from the instructor: Try undo ?\r\n");
    assert_lacks(&bo.say("board"), "undo");
    assert_has(&lab.staff_log(), "1 in session 2, wrote: Try undo ?");
    drop(ada);
    assert!((0..1_000).any(|_| !lab.folder.run(&["who"]).contains("Ada Byron  1")));
    assert_has(&lab.folder.fail(1, &words("message 1 hello")), "Ada Byron (1) is not connected");
}

#[test]
fn the_gradebook_follows_play_commands_and_reloads() {
    let lab = Lab::with_roster(SECTIONS, ROW);
    let pass = lab.pass(&[]);
    let mut dashboard = pass.connect().unwrap();
    dashboard.view(&[]);
    dashboard.grade("001", "row", "not started");
    lab.win("001", "row");
    assert_eq!(dashboard.grade("001", "row", "won")["points"], "10");
    lab.folder.run(&words("grade set 002 row 7 --why Ill"));
    assert_eq!(dashboard.grade("002", "row", "set by hand")["points"], "7");
    lab.reload(&ROW.replace("10", "20"));
    assert_eq!(dashboard.grade("001", "row", "won")["points"], "20");
    let script = format!("{}\nassignment row\n{}\n", lab.login_line("003"), WIN.join("\n"));
    lab.folder.pipe(&["play"], &script);
    assert_eq!(dashboard.grade("003", "row", "won")["points"], "20");

    let replay = pass.get(&format!("/staff/replay?student=001&assignment=row&key={}", pass.key));
    for part in
        ["content-security-policy: sandbox allow-scripts;", "no-store", "<h1>Ada Byron", WIN[2]]
    {
        assert_has(&replay, part);
    }
}

#[test]
fn without_hints_the_commonest_mistake_has_no_board_and_follows_no_game_under_way() {
    let open = assignment("open", "peg", "1x6") + "hints = true\n";
    let lab = Lab::new(&format!("{ROW}{open}"));
    let mut dashboard = lab.dashboard();
    let mut after = |id, name, lines: &[&str]| {
        lab.student(id).say_all(&[&[&*format!("assignment {name}")], lines].concat());
        dashboard.ask("commonest-mistake", json!({"assignment": name})).unwrap()
    };
    let outline = |it: Value| json!([it["students"], it["what"], it["illustration"].is_object()]);
    let what = "took out a first peg that leaves no win";

    assert_eq!(after("001", "open", &LOSE), Value::Null);
    assert_eq!(outline(after("002", "open", &LOSE)), json!([2, what, true]));

    for id in ["001", "002", "003"] {
        assert_eq!(after(id, "row", &LOSE), Value::Null);
    }
    let again = [&["restart"], &WIN[..]].concat();
    after("001", "row", &again);
    assert_eq!(outline(after("002", "row", &again)), json!([2, what, false]));
}

#[test]
fn a_dashboard_that_never_reads_holds_up_no_player_and_no_other_dashboard() {
    let lab = Lab::new("max_lines_per_second = 0");
    let mut ada = lab.student("001");
    ada.say_all(&["sudoku 16", "hint apply"]);
    ada.say_all(&["undo", "redo"].repeat(200));
    let mut stalled = lab.dashboard();
    // These answers come to many megabytes, which fills the sockets' buffers.
    for id in 0..40 {
        stalled.send(&json!({"ask": {"id": id, "name": "show-game", "operation": {"in_hand": 1}}}));
    }
    let mut other = lab.dashboard();
    for note in ["one", "two", "three", "four"] {
        ada.say(&format!("hand {note}"));
        other.card("001", |card| card["hand"]["note"] == note);
    }
    other.ask("reset-code", json!("002")).unwrap();
    assert!(lab.server.stop(rustix::process::Signal::TERM).success());
}
