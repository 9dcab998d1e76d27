//! Races, on each door.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::class::{Lab, series, unwrapped};
use crate::harness::{Shell, Socket, assert_has, assert_lacks, count_prompts, words};

/// The next notice that has these words.
fn notice(socket: &mut Socket, words: &str) -> Value {
    let has_them = |it: &Value| it["text"].as_str().is_some_and(|text| text.contains(words));
    std::iter::repeat_with(|| socket.object()).find(has_them).unwrap()
}

/// The puzzle of a 4x4 Sudoku's board, and the moves that solve it.
fn solved(lab: &Lab, board: &Value) -> (String, Vec<String>) {
    let puzzle = board["setup"].as_str().unwrap().rsplit(' ').next().unwrap();
    let solution = lab.folder.pipe(&words("sudoku solve"), puzzle);
    let blanks =
        puzzle.chars().zip(solution.chars()).enumerate().filter(|(_, (given, _))| *given == '.');
    let moves = blanks.map(|(at, (_, digit))| format!("{} {} {digit}", at / 4 + 1, at % 4 + 1));
    (puzzle.into(), moves.collect())
}

#[tokio::test(flavor = "multi_thread")]
async fn every_door_is_dealt_one_puzzle_and_the_first_to_solve_it_wins() {
    let lab = Lab::new("");
    let mut ada = lab.student("001");
    let mut dashboard = lab.dashboard();
    assert_has(&ada.say("race"), "There is no race.");
    lab.folder.run(&words("race open sudoku 4"));
    assert_has(&lab.folder.fail(1, &words("race start")), "no one has joined");
    assert_has(&ada.say("race"), "* A race is about to begin: sudoku classic 4x4 easy.");

    let mut program = Socket::open(lab.server.web());
    notice(&mut program, "Type race to join");
    program.say("race");
    let mut screen = Shell::open(&lab.server, Some((80, 24))).await;
    screen.press("", "Join the race").await;
    screen.press("=", "You are in the race").await;
    let mut quitter = lab.server.connect();
    quitter.say_all(&["race", "race off"]);

    assert_eq!(lab.folder.run(&words("race start")), "The race has begun, with 3 racers.\n");
    let begun = notice(&mut program, "The race has begun");
    assert_eq!(begun["type"], "notice");
    screen.press("", "[race]").await;
    let dealt = ada.until("Type your first move.\r\n");
    assert_has(&dealt, "* The race has begun");
    assert_eq!(count_prompts(&dealt), 0);
    assert_lacks(&quitter.say("board"), "Sudoku");

    let (_, moves) = solved(&lab, &begun["board"]);
    let moves = moves.iter().map(String::as_str).collect_vec();
    // A latecomer has the same puzzle, and a racer who is cut off or strays comes back to their game.
    assert_has(&quitter.say("race"), "you are racer 4");
    ada.say_all(&[moves[0], "peg"]);
    let mut ada = lab.student("001");
    assert_has(&ada.say_all(&["race", "board"]), "[race]");
    assert_has(&ada.say_all(&moves[1..]), "You have won the race");
    assert_has(&quitter.say_all(&moves), "You are in place 2 of 4");
    assert_has(&ada.say("scores"), "No ");

    let race =
        dashboard.until(|news| (news["race"]["finished"] == 2).then(|| news["race"].clone()));
    assert_eq!(race["leaders"][0]["name"], "Ada B.");
    assert!(dashboard.ask("show-game", json!("race_winner")).is_err());
    assert_has(&unwrapped(&lab.folder.run(&words("race end"))), "over, 2 of 4 finished");
    notice(&mut program, "The race is over. Racer");
    let replay = dashboard.ask("show-game", json!("race_winner")).unwrap().to_string();
    assert!(moves.iter().all(|it| replay.contains(it)) && !replay.contains("Ada"));
    lab.folder.run(&["verify"]);
}

#[test]
fn there_is_no_way_to_help_until_the_race_is_over() {
    let lab = Lab::new("");
    lab.folder.run(&words("race open sudoku 4"));
    let [mut racer, mut friend] = [(); 2].map(|()| Socket::open(lab.server.web()));
    for player in [&mut racer, &mut friend] {
        notice(player, "Type race to join");
    }
    racer.say("race");
    lab.folder.run(&words("race start"));
    let (puzzle, moves) = solved(&lab, &notice(&mut racer, "has begun")["board"]);
    racer.say(&moves[0]);
    for line in ["hint", "hint apply", "check", "solve", "review"] {
        assert_eq!(racer.say(line)["error"], "withheld", "{line}");
    }
    assert_eq!(racer.say("share")["error"], "unavailable");
    assert_has(&friend.say("watch guest1")["text"].to_string(), "is in a race");
    for copy in [puzzle.clone(), puzzle.chars().rev().collect()] {
        friend.say(&format!("sudoku load {copy}"));
        assert_eq!(friend.say("solve")["error"], "withheld");
    }
    friend.say("sudoku 6");
    assert_eq!(friend.say("solve")["error"], Value::Null);

    // It ends by itself once everyone has finished.
    for line in &moves[1..] {
        racer.say(line);
    }
    notice(&mut racer, "The race is over");
    assert_eq!(racer.say("review")["error"], Value::Null);
}

#[test]
fn a_race_takes_only_a_fresh_puzzle_whose_replay_gives_no_assignment_away() {
    let lab = Lab::new(&series("small", "sudoku", "4", "count = 5"));
    for (puzzle, cause) in [
        ("peg english", "dealt at random"),
        ("chess", "dealt at random"),
        ("sudoku 4", "could give away"),
    ] {
        assert_has(&lab.folder.fail(1, &["race", "open", puzzle]), cause);
    }
    lab.folder.run(&words("race open"));
    assert_has(&lab.folder.fail(1, &words("race open")), "another race is open");
    let mut guest = lab.server.connect();
    guest.say("race");
    lab.folder.run(&words("race end"));
    guest.until("called off.");
    lab.folder.run(&words("race open"));
    assert_has(&lab.folder.run(&words("race show")), "0 joined");
    assert_has(&lab.staff_log(), "opened a race: peg puzzle easy");
}

#[test]
fn a_sections_race_invites_and_takes_no_one_else() {
    let lab = Lab::with_roster(super::SECTIONS, "");
    lab.folder.run(&["race", "open", "--section", "Lab A"]);
    let mut ada = lab.student("001");
    assert_has(&ada.until("join it."), "A race is about to begin");
    ada.say("race");
    let mut others = [lab.student("003"), lab.server.connect()];
    for step in ["race show", "race start"] {
        lab.folder.run(&words(step));
        for other in &mut others {
            assert!(other.say("race").starts_with("This race is for students of Lab A"));
        }
    }
}
