//! The help that an assignment withholds, and what it costs once it has returned.

use gridhall::sudoku::{Board, Digits, Entry, Generator, Grade, Puzzle, Size, Solver, Variant};
use itertools::Itertools;
use proptest::prelude::*;
use rustix::process::Signal;

use super::{LOSE, Lab, ROW, WIN, assignment};
use crate::harness::{Player, assert_has, assert_lacks, rows, seeded, words};

const HELP: [&str; 5] = ["hint", "hint apply", "check", "solve", "review"];

/// Whether every kind of help with the game in hand is withheld. Otherwise none may be.
fn is_withheld(player: &mut Player) -> bool {
    player.send("json\n");
    player.object();
    let withheld = HELP.map(|command| {
        player.send(format!("{command}\n"));
        player.object()["error"] == "withheld"
    });
    player.say("json off");
    withheld.into_iter().all_equal_value().unwrap()
}

fn sudoku(seed: u64) -> Puzzle {
    Generator::new(Variant::Classic, Size::Nine, Some(Grade::Easy)).unwrap().generate(seed)
}

/// A right digit for one square, and a legal one that is wrong.
fn right_and_wrong(puzzle: &Puzzle, pick: prop::sample::Index) -> [Entry; 2] {
    let board = Board::new(puzzle).unwrap();
    let solution = Solver::PATIENT.solve(puzzle).unwrap();
    let pairs = solution.givens().filter(|&truth| !puzzle.has(truth)).filter_map(|truth| {
        let legal: Digits = board.squares()[truth.place].state().possibilities();
        Some([truth, Entry { digit: legal.iter().find(|&it| it != truth.digit)?, ..truth }])
    });
    *pick.get(&pairs.collect_vec())
}

/// The replies to `lines` and then to `commands`, without what anyone can see for themselves: the
/// board, and the player's own name and move.
fn transcript(player: &mut Player, lines: &[&str], commands: &[String], own: &[&str]) -> String {
    let lines = lines.iter().copied().chain(commands.iter().map(String::as_str));
    let replies = lines.map(|line| player.say(line)).join("\n");
    let words = replies.lines().filter(|line| !line.contains(['|', '+'])).join("\n");
    own.iter().fold(words, |words, own| words.replace(own, "*"))
}

fn commands(game: &'static str) -> impl Strategy<Value = Vec<String>> {
    let command = prop_oneof![
        4 => "hint|hint apply|hint more|check|solve|review|review 1|history|assignments",
        2 => "assignment work|resume|board|scores|help|help check|name reset",
        1 => Just(game.to_owned()),
        1 => "undo|redo|restart",
    ];
    prop::collection::vec(command, 20)
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn sudokus_that_differ_only_in_whether_a_digit_is_right_get_the_same_replies(
        seed: u64,
        pick: prop::sample::Index,
        commands in commands("peg"),
    ) {
        let puzzle = sudoku(seed);
        let [right, wrong] = right_and_wrong(&puzzle, pick).map(|Entry { place, digit }| {
            let lab = Lab::new(&assignment("work", "sudoku", &puzzle.line()));
            let mark = format!("{} {} {digit}", place.row() + 1, place.col() + 1);
let mut trial = puzzle.line();
let at = 9 * place.row() + place.col();
            trial.replace_range(at..=at, &digit.to_string());
            let load = |line: &str| format!("sudoku load {line}");
            [
                transcript(&mut lab.student("001"), &["assignment work", &mark], &commands, &[&mark]),
                transcript(&mut lab.student("001"), &[], &commands, &[&mark]),
                transcript(&mut lab.server.connect(), &[&load(&puzzle.line()), &mark], &commands, &[&mark]),
                transcript(&mut lab.student("002"), &[&load(&trial)], &commands, &[]),
            ]
        });
        prop_assert_eq!(right, wrong);
    }

    #[test]
    fn peg_games_that_differ_only_in_whether_a_move_is_right_get_the_same_replies(
        commands in commands("sudoku load ..3..4.22.4..3.1"),
    ) {
        let [right, wrong] = ["0 2", LOSE[0]].map(|first| {
            let lab = Lab::new(&assignment("work", "peg", "1x4"));
            [
                transcript(&mut lab.student("001"), &["assignment work", first], &commands, &[first]),
                transcript(&mut lab.server.connect(), &["peg 1x4", first], &commands, &[first]),
            ]
        });
        prop_assert_eq!(right, wrong);
    }
}

#[test]
fn only_a_fresh_deal_or_another_kind_of_board_has_help_beside_an_assigned_sudoku() {
    let puzzle = sudoku(1).line();
    let lab = Lab::new(&assignment("work", "sudoku", &puzzle));
    let mut guest = lab.server.connect();
    guest.say("3 1");
    let one_given_less = puzzle.replacen(|c: char| c.is_ascii_digit(), ".", 1);
    for own in [one_given_less, sudoku(2).line(), format!("windoku {}", ".".repeat(81))] {
        let reply = guest.say(&format!("sudoku load {own}"));
        assert!(rows(&reply).len() == 9 && reply.contains("has not been checked"), "{reply}");
        assert!(is_withheld(&mut guest), "{own}");
    }
    for game in ["sudoku", "sudoku load ..3..4.22.4..3.1", "peg english"] {
        guest.say(game);
        assert!(!is_withheld(&mut guest), "{game}");
    }
    assert_has(&guest.say("sudoku load 1..............."), "several solutions");

    let code = format!("resume {}", guest.resume_code());
    guest.say("sudoku");
    assert_lacks(&lab.server.connect().say_all(&[&code, "check"]), "no help");
}

#[test]
fn no_pegboard_that_could_be_made_into_an_assigned_position_has_help() {
    let lab = Lab::new(&(assignment("work", "peg", "puzzle easy") + "versions = 'each'"));
    let mut guest = lab.server.connect();
    guest.say("3 1");
    for (game, is_at_stake) in [
        ("peg english", true),
        ("peg european", true),
        ("peg 7x7", true),
        ("peg 4x4 orthogonal", true),
        ("peg 1x4 xxoo", true),
        ("peg z xoxx-o/", true),
        ("peg puzzle e00001", true),
        ("peg puzzle hard", false),
        ("peg 4x4", false),
        ("peg triangle5", false),
    ] {
        guest.say(game);
        assert_eq!(is_withheld(&mut guest), is_at_stake, "{game}");
    }
    assert_has(&guest.say_all(&["peg english", "3 3", "peg", "review"]), "type peg puzzle");
}

#[test]
fn help_is_given_on_an_assignment_that_allows_it_and_on_a_game_that_is_won() {
    let with_hints = |name, puzzle| assignment(name, "peg", puzzle) + "hints = true\n";
    let lab =
        Lab::new(&[ROW, &with_hints("warmup", "triangle5"), &with_hints("twin", "1x4")].concat());
    let mut ada = lab.student("001");
    ada.say_all(&["assignment twin", WIN[0]]);
    assert!(is_withheld(&mut ada), "its solution would be the other's");
    ada.say_all(&["assignment warmup", "0 0"]);
    assert!(!is_withheld(&mut ada));
    ada.say_all(&["assignment row", LOSE[0]]);
    assert!(is_withheld(&mut ada));
    ada.say_all(&["restart", WIN[0], WIN[1], WIN[2], "restart"]);
    assert!(!is_withheld(&mut ada));
    assert_eq!(lab.marks("001", "points hints"), "10|0");
    ada.say("peg 1x4");
    assert!(is_withheld(&mut ada));
}

/// The settings of [`ROW`], due this many days ago.
fn due(days_ago: i64) -> String {
    let due = jiff::Timestamp::now() - jiff::SignedDuration::from_hours(24 * days_ago);
    format!("time_zone = 'UTC'\n{ROW}due = {}\n", due.strftime("%FT%TZ"))
}

const EXTENSIONS: &str = "extensions = { 001 = 2999-01-01, 002 = 2999-01-01, 003 = 2999-01-01 }\n";

#[test]
fn help_returns_two_weeks_after_the_last_due_time_or_at_help_from() {
    let lab = Lab::new("");
    let mut guest = lab.server.connect();
    guest.say_all(&["peg 1x4", WIN[0]]);
    for (settings, has_returned) in [
        (due(13), false),
        (due(15) + EXTENSIONS, false),
        (due(15) + "help_from = 2999-01-01", false),
        (due(15), true),
        (due(1) + "help_from = 2020-01-01", true),
    ] {
        lab.reload(&settings);
        assert_eq!(is_withheld(&mut guest), !has_returned, "{settings}");
    }
}

#[test]
fn a_late_win_before_help_returns_is_paid_by_a_later_extension() {
    let lab = Lab::new(&due(13));
    assert_has(&lab.student("001").say_all(&["assignment row", WIN[0], WIN[1], WIN[2]]), "late");
    lab.reload(&(due(13) + EXTENSIONS));
    assert_eq!(lab.marks("001", "status points"), "won|10");
    lab.reload(&(due(13) + EXTENSIONS + "help_from = 2020-01-01"));
    assert_eq!(lab.marks("001", "status points"), "won|10");
}

#[test]
fn play_after_help_has_returned_earns_nothing_whatever_is_edited_later() {
    let lab = Lab::new(&due(15));
    let [mut ada, mut jose] = ["001", "002"].map(|id| lab.student(id));
    ada.say_all(&["assignment row", "hint apply", "hint apply", "hint apply"]);
    jose.say_all(&["assignment row", WIN[0]]);

    assert_has(&lab.reload(&(due(15) + EXTENSIONS)), "earns no points: \"001\", \"002\"");
    assert_has(&jose.say("assignment row"), "was closed when help");
    assert_has(&jose.say_all(&WIN[1..]), "but after help returned");
    let mut third = lab.student("003");
    assert_has(&third.say_all(&["assignment row", WIN[0], WIN[1], WIN[2]]), "for 10 points");
    for edit in [due(15) + EXTENSIONS, due(-9), ROW.into(), format!("{ROW}hints = true")] {
        lab.reload(&edit);
        let marks = ["001", "002", "003"].map(|id| lab.marks(id, "status points"));
        assert_eq!(marks, ["after help|0", "after help|0", "won|10"], "{edit}");
    }
}

#[test]
fn help_that_a_guest_is_given_ends_the_assignment_for_all_until_it_is_set_anew() {
    let puzzle = "..3..4.22.4..3.1";
    let settings =
        |times: &str| format!("{}time_zone = 'UTC'\n{times}", assignment("row", "sudoku", puzzle));
    let win = ["1 1 1", "1 2 2", "1 4 4", "2 1 3", "2 3 1", "3 2 1", "3 4 3", "4 1 4", "4 3 2"];
    let lab = Lab::new(&settings("due = 2020-01-01"));
    lab.student("002").say("assignment row");
    let wrong_trial = puzzle.replace(".4.2", "14.2");
    assert_has(&lab.server.connect().say(&format!("sudoku load {wrong_trial}")), "no solution");

    assert_has(&lab.reload(&settings("due = 2999-01-01")), "give it a new name");
    let mut ada = lab.student("001");
    ada.say("assignment row");
    assert_has(&ada.say_all(&win), "but after help returned");
    lab.reload(&settings(&super::opening_now()));
    ada.say("assignment row");
    assert_has(&ada.say_all(&win), "for 10 points");
}

#[test]
fn a_mistyped_year_is_warned_of_and_costs_nothing_while_no_one_has_begun() {
    let lab = Lab::new("");
    assert_has(&lab.reload(&due(365)), "check its dates");
    assert_has(&lab.server.connect().say_all(&["peg 1x4", "solve"]), "One way to win");
    lab.reload(&due(-9));
    assert_has(
        &lab.student("001").say_all(&["assignment row", WIN[0], WIN[1], WIN[2]]),
        "for 10 points",
    );
}

#[test]
fn a_fresh_deal_that_happens_to_be_assigned_has_no_help() {
    // Its versions have a quarter or more of the solutions that a 4x4 can have.
    let lab = Lab::new(&(assignment("work", "sudoku", "..3..4.22.4..3.1") + "versions = 200"));
    let mut guest = lab.server.connect();
    let withheld = (0..80).filter(|_| guest.say_all(&["sudoku 4", "solve"]).contains("no help"));
    assert!(withheld.count() > 0);
}

#[test]
fn neither_a_later_opening_nor_a_make_up_on_the_same_puzzle_lets_help_through() {
    let lab = Lab::new(ROW);
    let mut ada = lab.student("001");
    ada.say_all(&["assignment row", WIN[0]]);
    lab.reload(&format!("{ROW}opens = 2999-01-01T00:00:00Z"));
    ada.say_all(&["peg 1x4", WIN[0]]);
    assert!(is_withheld(&mut ada));

    assert_has(&lab.reload(&(due(15) + &assignment("makeup", "peg", "1x4"))), "the same puzzle");
    ada.say("assignment row");
    assert!(is_withheld(&mut ada));
    assert_has(&lab.reload(&format!("{ROW}hints = true")), "\"makeup\" is no longer set");
    assert_has(&lab.reload(ROW), "has allowed hints");
}

#[test]
fn overdue_help_that_version_0_1_gave_is_not_paid_by_an_extension() {
    let lab = Lab::new(&due(15));
    lab.student("001").say_all(&["assignment row", "hint apply", "hint apply", "hint apply"]);
    lab.folder.journal().execute("DELETE FROM disclosures", []).unwrap();
    lab.reload(&(due(15) + EXTENSIONS));
    assert_eq!(lab.marks("001", "status points"), "after help|0");
}

#[test]
fn neither_forgotten_settings_nor_a_dropped_assignment_let_help_through() {
    let Lab { server, folder, codes } = Lab::new(ROW);
    server.stop(Signal::TERM);
    let lab = Lab { server: folder.serve(&[]), folder, codes };
    let mut guest = lab.server.connect();
    guest.say_all(&["peg 1x4", WIN[0]]);
    assert!(is_withheld(&mut guest));
    lab.student("001").say_all(&["assignment row", WIN[0]]);

    let Lab { server, folder, codes } = lab;
    server.stop(Signal::TERM);
    folder.write("class.toml", "");
    let lab = Lab { server: folder.serve(&words("--config class.toml")), folder, codes };
    assert!(is_withheld(&mut lab.student("001")));
}

#[test]
fn a_won_game_gives_no_help_with_another_assignment_on_its_board() {
    let lab = Lab::new(
        &[assignment("a", "peg", "1x4"), assignment("b", "peg", "1x4 start 0 1")].concat(),
    );
    let mut ada = lab.student("001");
    ada.say_all(&[&["assignment a"][..], &WIN].concat());
    assert_has(&ada.say_all(&["restart", "solve"]), "no help on this board");
}
