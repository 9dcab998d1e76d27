//! A series in the dialogue: by hand, in `json` mode, and in the records.

use std::collections::HashSet;
use std::thread::sleep;
use std::time::Duration;

use itertools::Itertools;
use rustix::process::Signal;
use serde_json::{Value, json};

use super::{Lab, in_hours, opening_now, series, unwrapped};
use crate::harness::{Folder, Player, assert_has, assert_lacks, rows, words};

fn sprint(keys: &str) -> String {
    series("sprint", "peg", "puzzle easy", keys)
}

/// The jumps that win the last English board in a reply.
fn jumps(lab: &Lab, reply: &str) -> String {
    let board = rows(reply).into_iter().tail(7).join("").replace(' ', "");
    lab.folder.pipe(&words("peg solve --board english"), &board).trim().into()
}

/// Wins the last board in `reply` jump by jump, and gives the reply to the last.
fn win_by_hand(lab: &Lab, player: &mut Player, reply: &str) -> String {
    player.say_all(&jumps(lab, reply).split(", ").collect_vec())
}

fn ask(player: &mut Player, line: &str) -> Value {
    player.send(format!("{line}\n"));
    player.object()
}

#[test]
fn by_hand_each_win_puts_the_next_puzzle_and_the_best_attempt_counts() {
    let lab = Lab::new(&sprint("count = 4, attempts = 2, seconds = 600"));
    let mut ada = lab.student("001");
    assert_has(&unwrapped(&ada.say("assignments")), "4 puzzles in 10 minutes, 2 attempts left");
    let first = ada.say("assignment sprint");
    for part in ["This is attempt 1 of 2.", "Question 1 of 4", "Time left: "] {
        assert_has(&first, part);
    }
    assert_has(&ada.say("hint"), "allows no hints");
    let second = win_by_hand(&lab, &mut ada, &first);
    assert_has(&second, "Question 1 is right.");
    assert_has(&ada.say("undo"), "nothing to undo");

    // Another connection goes on with the same puzzle.
    let mut ada = lab.server.connect();
    assert_eq!(rows(&ada.say(&lab.login_line("001"))), rows(&second));
    assert_eq!(rows(&ada.say("attempt sprint")), rows(&second));
    let third = ada.say(&format!("answer {}", jumps(&lab, &second)));
    win_by_hand(&lab, &mut ada, &third);
    let last = unwrapped(&ada.say("skip"));
    assert_has(&last, "sprint, attempt 1: 3 of 4 right. In question 4, you gave no answer");
    assert_has(
        &last,
        "You have 7.5 of 10 points for sprint (best attempt: 3 of 4 right). You have 1 attempt left.",
    );
    for line in ["skip", "restart", "answer 1 3 3 3", "finish"] {
        assert_has(&ada.say(line), "This attempt is over");
    }

    // Looking again spends no attempt, and a worse one loses nothing.
    assert_has(&ada.say("assignment sprint"), "type attempt sprint");
    assert_has(&ada.say("attempt sprint"), "This is attempt 2 of 2.");
    assert_has(&unwrapped(&ada.say("finish")), "7.5 of 10 points");
    assert_has(&unwrapped(&ada.say("attempt sprint")), "You have no attempts left.");
    assert_has(&ada.say("assignments"), "done: 7.5 of 10 points");
    assert_eq!(
        lab.marks("001", "status points progress attempts"),
        "unfinished|7.5|3 of 4 right|2"
    );

    let replay = lab.folder.run(&words("replay 001 sprint"));
    assert_has(&replay, "Question 3 is right.");
    assert_has(&replay, "Question 4: you gave no answer.");
    assert_has(&lab.folder.run(&words("review 001 sprint")), "Question 4 went wrong.");
    assert_has(&lab.folder.run(&words("export 001 sprint --format html")), "3 of 4 right");
    lab.folder.run(&["verify"]);
}

#[test]
fn the_servers_clock_runs_on_whether_or_not_the_student_is_there() {
    let lab = Lab::new(&sprint("count = 2, seconds = 1"));
    let [mut ada, mut jose] = ["001", "002"].map(|id| lab.student(id));
    let [own, _] = [&mut ada, &mut jose].map(|student| student.say("assignment sprint"));
    drop(jose);
    ada.until("* Time is up.");
    sleep(Duration::from_millis(100));
    assert_has(&ada.say(&format!("answer {}", jumps(&lab, &own))), "0 of 2 right");
    assert_has(&lab.student("002").say("assignment sprint"), "Time ran out.");
    assert_eq!(lab.marks("001", "points progress"), "0|0 of 2 right");
}

#[test]
fn a_program_is_given_new_questions_each_time_and_cannot_answer_one_twice() {
    let lab = Lab::new(&series("solver", "sudoku", "hard", "count = 30"));
    let mut ada = lab.student("001");
    ask(&mut ada, "json");
    let mut seen = HashSet::new();
    for number in 1..=2 {
        let opening = ask(&mut ada, "attempt solver");
        let questions = opening["data"].as_array().unwrap().iter();
        let questions = questions.map(|it| it["name"].as_str().unwrap().to_owned()).collect_vec();
        assert_eq!(opening["board"]["attempt"]["number"], number);
        assert_eq!(opening["board"]["attempt"]["question"], questions[0]);
        let grades = lab.folder.pipe(&words("sudoku grade"), &questions.join("\n"));
        assert!(grades.lines().all(|line| line.starts_with("hard")), "{grades}");

        let solution = lab.folder.pipe(&words("sudoku solve"), &questions[0]);
        ask(&mut ada, "answer #1 none");
        assert_eq!(ask(&mut ada, &format!("answer #1 {}", solution.trim()))["error"], "refused");
        let last = ask(&mut ada, "finish");
        let failures = last["board"]["attempt"]["failures"].as_array().unwrap();
        let failures = failures.iter().map(|it| json!([it["kind"], it["count"]])).collect_vec();
        assert_eq!(json!(failures), json!([["gave no answer", 29], ["found no solution", 1]]));
        seen.extend(questions);
    }
    assert_eq!(seen.len(), 60);
}

#[test]
fn a_rules_check_does_not_show_its_own_answers() {
    let rules = |name, game, puzzle| series(name, game, puzzle, "check = 'Rules'");
    let lab = Lab::new(&(rules("jumps", "peg", "4x4") + &rules("shoop", "sudoku", "easy")));
    let mut guest = lab.server.connect();
    assert_has(&guest.say("practice"), "jumps, shoop");
    ask(&mut guest, "json");
    let opening = ask(&mut guest, "practice jumps");
    let (_, jump) = opening["data"][0]["name"].as_str().unwrap().split_once(' ').unwrap();
    assert_eq!(opening["board"]["moves"], Value::Null);
    for line in [jump, "moves"] {
        assert_eq!(ask(&mut guest, line)["error"], "unclear");
    }
    assert_eq!(ask(&mut guest, "hint")["error"], "withheld");
    assert_eq!(ask(&mut guest, "restart")["board"]["attempt"]["answered"], 0);
    assert_eq!(ask(&mut guest, "illegal")["board"]["attempt"]["answered"], 1);
    ask(&mut guest, "practice shoop");
    for line in ["marks", "square 1 1", "1 1 1"] {
        assert_eq!(ask(&mut guest, line)["error"], "unclear");
    }
    // Nor does it cost anyone their help.
    ask(&mut guest, "peg english start 3 3");
    assert_eq!(ask(&mut guest, "hint")["error"], Value::Null);
}

#[test]
fn the_server_does_not_solve_a_series_for_a_guest() {
    let lab = Lab::new(&series("solver", "sudoku", "easy", "count = 1"));
    let mut ada = lab.student("001");
    ask(&mut ada, "json");
    let puzzle = ask(&mut ada, "assignment solver")["data"][0]["name"].clone();
    let load = format!("sudoku load {}", puzzle.as_str().unwrap());
    assert_has(&lab.server.connect().say_all(&[&load, "solve"]), "no help on this board");
    assert_eq!(ask(&mut ada, "share")["error"], "unavailable");
}

#[test]
fn no_fresh_puzzle_has_help_that_could_be_stored_up_for_a_series_or_lead_to_an_assignment() {
    let helped = series("helped", "peg", "4x4", "count = 5, hints = true");
    let is_helped =
        |lab: &Lab, line| !lab.student("001").say_all(&[line, "solve"]).contains("no help");
    let lab = Lab::new(&helped);
    assert!(is_helped(&lab, "practice helped") && is_helped(&lab, "attempt helped"));

    let sudoku = series("solver", "sudoku", "easy", "count = 5");
    lab.reload(&[helped, sprint("count = 5"), sudoku].concat());
    for line in ["practice helped", "attempt helped", "practice sprint", "peg puzzle easy"] {
        assert!(!is_helped(&lab, line), "{line}");
    }
    for line in ["peg puzzle medium", "sudoku easy", "practice solver"] {
        assert!(is_helped(&lab, line), "{line}");
    }
}

#[test]
fn looking_at_a_series_for_programs_spends_no_attempt_and_its_last_one_makes_its_mark_final() {
    let keys = format!("count = 20, attempts = 2, due = {}", in_hours(1));
    let lab = Lab::new(&series("solver", "sudoku", "easy", &keys));
    assert_has(&lab.student("001").say("assignment solver"), "You have 2 attempts left.");
    for posted in ["001,Ada Byron,\n", "001,Ada Byron,5\n"] {
        lab.submit("solver --id 001", "head -10 | $0 sudoku solve");
        assert_has(&lab.folder.run(&words("report --wide --format csv")).replace('\r', ""), posted);
    }
}

#[test]
fn an_attempt_whose_clock_ran_while_the_server_was_down_is_given_back() {
    let mut lab = Lab::new(&sprint("count = 2, attempts = 1, seconds = 600"));
    let [mut ada, mut jose] = ["001", "002"].map(|id| lab.student(id));
    ada.say("assignment sprint");
    jose.say_all(&["assignment sprint", "finish"]);
    lab.server.stop(Signal::KILL);
    lab.server = lab.folder.serve(&words("--config class.toml"));

    let mut ada = lab.student("001");
    assert_has(&unwrapped(&ada.say("finish")), "which you got back. You have 1 attempt left.");
    assert_has(&ada.say("attempt sprint"), "This is attempt 2 of 2.");
    // A student's own leaving gives nothing back.
    ada.send("quit\n");
    assert_has(&unwrapped(&lab.student("001").say("finish")), "You have no attempts left.");
    assert_has(&unwrapped(&lab.student("002").say("attempt sprint")), "no attempts left");
}

#[test]
fn the_report_marks_each_answer_again_and_names_the_commonest_faults() {
    let lab = Lab::new(&series("solver", "sudoku", "4", "count = 2"));
    let script = "read a; echo $a | sed 's/\\./1/g'; echo '<b>none</b>'";
    for id in ["001", "002"] {
        lab.submit(&format!("solver --id {id}"), script);
    }
    lab.submit("solver --id 002", "$0 sudoku solve");
    let table = lab.folder.run(&["report"]);
    assert_has(&table, "2 students gave something that is not an answer, 1 in their best attempt");
    let page = lab.folder.run(&words("report --format html"));
    assert_has(&page, "mostly wrong");
    assert_has(&page, "repeated a digit in a");
    assert_lacks(&page, "<b>none");

    let forge = r#"UPDATE events SET event = replace(event, '"right":false', '"right":true')"#;
    assert_eq!(lab.marks("001", "points"), "0");
    lab.folder.journal().execute(forge, []).unwrap();
    assert_eq!(lab.marks("001", "points"), "0");
    assert_has(&lab.folder.fail(1, &words("verify 001 solver")), "does not mark the answer");
}

#[test]
fn scores_rank_the_best_attempts_by_count_and_then_time() {
    let settings = series("solver", "sudoku", "easy", "count = 3");
    let lab = Lab::new(&settings);
    lab.submit("solver --id 001", "head -2 | $0 sudoku solve");
    lab.submit("solver --id 002", "read a; sleep 1; (echo $a; cat) | $0 sudoku solve");
    lab.submit("solver --id 002", "head -1 | $0 sudoku solve");
    lab.submit("solver --id 003", "$0 sudoku solve");
    lab.submit("solver --id 001 --practice", "$0 sudoku solve");
    let ranked = |player: &mut Player| {
        ask(player, "json");
        let list = ask(player, "scores solver");
        let rows = list["data"].as_array().unwrap().iter();
        rows.map(|it| format!("{} {}", it["name"].as_str().unwrap(), it["right"])).collect_vec()
    };
    assert_eq!(ranked(&mut lab.student("001"))[1..], ["José N. 3", "Ada B. 2"]);
    assert_eq!(ranked(&mut lab.server.connect())[2], "a student 2");

    // A later opening starts everyone afresh.
    lab.reload(&(settings + &opening_now()));
    assert_eq!(ranked(&mut lab.student("001")), [""; 0]);
    assert_eq!(lab.marks("002", "status"), "not started");
}

#[test]
fn a_series_follows_its_times() {
    let solver = |keys: String| series("solver", "sudoku", "4", &format!("count = 4, {keys}"));
    let lab = Lab::new(&solver(format!("opens = {}", in_hours(1))));
    for flags in ["solver --id 001", "solver --practice"] {
        assert_has(&lab.fail_to_submit(flags, "cat"), "is not open yet");
    }
    lab.reload(&solver(format!("due = {}, late_penalty = 10", in_hours(-30))));
    let printed = lab.submit("solver --id 001", "head -2 | $0 sudoku solve");
    assert_has(&lab.student("002").say("scores solver"), "ranks yet");
    assert_has(
        &unwrapped(&printed),
        "4 of 10 points for solver (2 of 4 right, with 20% off for 2 days late)",
    );
    lab.reload(&solver(format!("due = {}", in_hours(-30))));
    assert_eq!(lab.marks("001", "points why"), "0|2 of 4 right, but late");
}

#[test]
fn a_series_that_cannot_be_set_says_why() {
    let folder = Folder::new();
    for (game, puzzle, keys, why) in [
        ("peg", "4x4", "seconds = 5", "needs a count"),
        ("peg", "4x4", "count = 0", "count must be a number from 1 to 1000"),
        ("peg", "4x4", "count = 1001", "count must be a number from 1 to 1000"),
        ("peg", "4x4", "count = 1, attempts = -1", "attempts must be a number from 1 to 200"),
        ("peg", "4x4", "check = 'style'", "check must be"),
        ("peg", "1x4", "count = 5", "too few positions"),
        ("peg", "2x2", "check = 'rules'", "no room for a jump"),
        ("peg", "english start 3 3", "count = 5", "deals its own positions"),
        ("sudoku", "1.34341221434321", "count = 5", "deals its own puzzles"),
        ("sudoku", "16", "check = 'rules'", "goes up to 9x9"),
    ] {
        folder.write("class.toml", series("s", game, puzzle, keys));
        assert_has(&folder.fail(1, &words("serve --listen 127.0.0.1:0 --config class.toml")), why);
    }
}
