//! Points and ranks that must not be given, and damage that must not spread.

use super::{Lab, ROW, WIN, assignment, import, opening_now, records};
use crate::harness::{PERFECT_GAME, Player, assert_has, assert_lacks, rows, words};

#[test]
fn work_from_before_an_assignment_opens_does_not_count_and_is_not_lost() {
    let lab = Lab::new(ROW);
    let [mut ada, mut jose, mut third] = ["001", "002", "003"].map(|id| lab.student(id));
    ada.say_all(&["assignment row", WIN[0], WIN[1], WIN[2]]);
    jose.say_all(&["assignment row", WIN[0], WIN[1]]);
    third.say_all(&["assignment row", WIN[0]]);

    lab.reload(&format!("{ROW}opens = 2999-01-01T00:00:00Z"));
    assert_eq!(lab.marks("001", "status points moves"), "not started|0|");
    assert_lacks(&ada.say("assignments"), "won");
    lab.reload(&format!("{ROW}{}", opening_now()));
    assert_has(&jose.say(WIN[2]), "does not count");
    assert_eq!(lab.marks("002", "status points"), "not started|0");
    assert_lacks(&lab.student("003").say("board"), "[assignment");
    for student in [&mut ada, &mut jose] {
        assert_eq!(rows(&student.say("assignment row")), ["X X X X"]);
    }
    assert_has(&jose.say_all(&WIN), "for 10 points");
    assert_eq!(["001", "002"].map(|id| lab.marks(id, "status moves")), ["unfinished|0", "won|3"]);

    lab.reload(ROW);
    lab.folder.run(&words("prune --before 2999-01-01 --yes"));
    assert_eq!(lab.marks("001", "status points"), "won|10");
}

#[test]
fn an_assignment_that_opens_again_is_dealt_anew() {
    let set = assignment("row", "sudoku", "easy");
    let lab = Lab::new(&set);
    let mut ada = lab.student("001");
    let last_year = ada.say("assignment row");
    lab.reload(&format!("{set}{}", opening_now()));
    assert_ne!(rows(&ada.say("assignment row")), rows(&last_year));
}

#[test]
fn an_extension_by_name_is_never_shared_between_namesakes() {
    let settings = format!(
        "time_zone = 'UTC'\n{ROW}due = 2020-01-01\nextensions = {{ 'Ada Byron' = 2999-01-01 }}"
    );
    let mut lab = Lab::new(&settings);
    lab.codes.extend(import(&lab.folder, "id,name\n004,Ada Byron\n"));
    assert_has(&lab.student("001").say("assignment row"), "10 points for a win");
    assert_has(&lab.student("004").say("assignment row"), "earns no points");
    assert_has(&lab.folder.fail(1, &["reload"]), "fits 2 students");
}

#[test]
fn an_upload_has_no_zero_for_work_that_is_not_yet_due_and_no_column_that_has_not_opened() {
    let set = |name, times| assignment(name, "peg", "1x4") + times + "\n";
    let lab = Lab::new(
        &[
            "time_zone = 'UTC'\n".into(),
            set("past", "due = 2020-01-01\nextensions = { 002 = 2999-01-01 }"),
            set("open", "due = 2999-01-01"),
            set("undated", ""),
            set("future", "opens = 2999-01-01"),
        ]
        .concat(),
    );
    lab.student("001").say_all(&["assignment open", WIN[0], WIN[1], WIN[2], "assignment undated"]);
    assert_eq!(
        lab.folder.run(&words("report --format csv --wide")),
        "\u{feff}id,name,past,open,undated\n001,Ada Byron,0,10,\n002,José Núñez,,,\n003,'=1+1,0,,\n"
    );
}

#[test]
fn a_damaged_game_is_flagged_and_stops_neither_the_rest_of_the_report_nor_its_student() {
    for damage in [
        "UPDATE events SET event = replace(event, '0 3 0 1', '0 3 0 0') WHERE session = 1",
        "UPDATE events SET event = '{' WHERE session = 1 AND event LIKE '%0 3 0 1%'",
        "DELETE FROM events WHERE session = 1 AND event LIKE '%0 3 0 1%'",
        "DELETE FROM sessions WHERE id = 1",
    ] {
        let lab = Lab::new(&format!("{ROW}due = 2999-01-01T00:00:00Z"));
        let mut ada = lab.student("001");
        ada.send(format!("assignment row\n{}\n{}\nquit\n", WIN[0], WIN[1]));
        ada.rest();
        lab.student("002").say_all(&["assignment row", WIN[0], WIN[1], WIN[2]]);
        lab.folder.journal().execute(damage, []).unwrap();

        let report = |format| {
            let run = lab.folder.command(&["report", "--format", format]).output().unwrap();
            assert_eq!(run.status.code(), Some(1), "{damage}");
            assert_has(str::from_utf8(&run.stderr).unwrap(), "\"001\" (\"Ada Byron\") for \"row\"");
            String::from_utf8(run.stdout).unwrap()
        };
        let marks = records(&report("csv"));
        let marks = marks.iter().map(|row| format!("{}|{}", row["status"], row["points"]));
        assert_eq!(marks.collect::<Vec<_>>(), ["damaged|", "won|10", "not started|0"]);
        assert_has(&report("html"), "1 damaged");
        let listing = lab.folder.command(&words("sessions --player 002")).output().unwrap();
        assert_has(str::from_utf8(&listing.stdout).unwrap(), "row: peg 1x4 (won)");

        let mut ada = lab.student("001");
        assert_has(&ada.say("assignments"), "damaged");
        assert_has(&ada.say("assignment row"), "you begin afresh");
        assert_has(&ada.say_all(&WIN), "for 10 points");
        assert_eq!(lab.marks("001", "points"), "10");
    }
}

fn ranks(player: &mut Player) -> bool {
    !player.say("scores").contains("No win ranks")
}

#[test]
fn help_follows_a_game_through_any_resume_and_to_the_same_board_begun_again() {
    for before in [
        &["3 1", "peg", "resume", "solve", "resume"][..],
        &["3 1", "peg 1x4", "review", "resume"],
        &["solve", "peg", "3 1"],
        &["peg 4x4 start 3 1", "solve", "peg", "3 1"],
    ] {
        let lab = Lab::new("");
        let mut player = lab.server.connect();
        player.say_all(before);
        assert_has(&player.say_all(&PERFECT_GAME[1..]), "You win");
        assert!(!ranks(&mut player), "{before:?}");
    }
}

#[test]
fn a_dealt_puzzle_ranks_only_if_it_is_fresh_and_no_session_had_it_solved() {
    let lab = Lab::new("");
    let deal = |player: &mut Player| {
        player.say("peg puzzle").split_once("type ").unwrap().1.lines().next().unwrap().to_owned()
    };
    let [mut player, mut helper, mut friend] = [(); 3].map(|()| lab.server.connect());
    let solve = |helper: &mut Player, again: &str| {
        let solution = helper.say_all(&[again, "solve"]);
        let jumps = solution.lines().filter(|line| line.starts_with("  ")).collect::<String>();
        jumps.split(',').map(String::from).collect::<Vec<_>>()
    };
    let win = |player: &mut Player, jumps: &[String]| {
        assert_has(
            &player.say_all(&jumps.iter().map(String::as_str).collect::<Vec<_>>()),
            "You win",
        );
    };
    let again = deal(&mut player);
    let jumps = solve(&mut helper, &again);
    friend.say(&again);
    win(&mut friend, &jumps);
    win(&mut player, &jumps);
    assert!(!ranks(&mut player));

    let again = deal(&mut player);
    let elsewhere = Lab::new("");
    win(&mut player, &solve(&mut elsewhere.server.connect(), &again));
    assert!(ranks(&mut player));
}
