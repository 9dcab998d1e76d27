//! The puzzle of the day.

use gridhall::sudoku::{Puzzle, Solver};
use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};

use crate::harness::{Folder, Player, assert_has, assert_lacks, rows};

/// Settings for a zone where it is about noon, so that the day does not end under a test.
fn at_noon() -> (String, String) {
    let now = Timestamp::now();
    let ahead = 12 - TimeZone::UTC.to_datetime(now).hour();
    let day = TimeZone::fixed(Offset::from_hours(ahead).unwrap()).to_datetime(now).date();
    (format!("time_zone = 'Etc/GMT{:+}'", -ahead), day.to_string())
}

/// Fills in the board that a reply shows, and gives the last reply.
fn win(player: &mut Player, reply: &str) -> String {
    let puzzle: Puzzle = rows(reply).join("\n").parse().unwrap();
    let solution = Solver::PATIENT.solve(&puzzle).unwrap();
    let lacking = solution.givens().filter(|&entry| !puzzle.has(entry));
    lacking.fold(String::new(), |_, entry| player.say(&entry.to_string()))
}

#[test]
fn everyone_gets_one_game_of_the_same_puzzle_and_only_their_own_help_keeps_them_from_its_scores() {
    let folder = Folder::new();
    let (settings, day) = at_noon();
    let server = folder.serve_with(&settings);
    let [mut quick, mut helped] = [(); 2].map(|()| server.connect());
    let opening = quick.say_all(&["name Quick", "daily"]);
    assert_has(&opening, &format!("[daily {day}]"));
    assert_eq!(rows(&helped.say_all(&["name Helped", "daily"])), rows(&opening));

    let again = helped.say_all(&["solve", "peg", "daily"]);
    assert_has(&again, "as you left it");
    assert_has(&win(&mut helped, &again), "Your time: ");
    win(&mut quick, &opening);
    assert_has(&quick.say_all(&["peg", "daily"]), "You have won today's puzzle");

    let scores = quick.say("scores daily");
    assert_has(&scores, &format!("sudoku daily {day}\r\n   1. Quick (guest)"));
    assert_lacks(&scores, "Helped");
    assert_has(&quick.say("scores medium"), "No win on such a board");
    assert_has(&quick.say("daily peg"), "10 pegs left [daily");
}

#[test]
fn an_earlier_days_scores_are_listed_only_when_that_day_is_asked_for() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let old =
        "INSERT INTO scores VALUES ('sudoku daily 2020-02-02', 'guest yak', 'Yak', 1000, 50, 1)";
    folder.journal().execute(old, []).unwrap();
    assert_lacks(&server.connect().say("scores daily"), "Yak");
    assert_has(&server.connect().say("scores 2020-02-02"), "Yak");
}
