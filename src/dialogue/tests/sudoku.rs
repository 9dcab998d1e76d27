//! Sudoku as a player meets it, driven with strings.

use itertools::Itertools;

use crate::rules::game::{HintKind, Outcome};
use crate::rules::sudoku::Size;
use crate::state::Event;

use super::Talk;
use crate::testing::{ENTER_MOVE, FIRST_PEG, MORE_ROWS, WHAT_NEXT, assert_has, rows};
use crate::testing::{PUZZLE, SOLUTION, kinds};

fn loaded() -> Talk {
    Talk::after(&[&format!("sudoku load {PUZZLE}")])
}

/// A reply with its wrapping undone.
fn unwrapped(reply: &str) -> String {
    reply.replace('\n', " ")
}

#[test]
fn the_first_screens_of_a_game() {
    let mut talk = Talk::new();
    let lines = [&format!("sudoku load {PUZZLE}"), "hint", "hint", "1 3 5", "off 1 1 1", "help"];
    insta::assert_snapshot!(lines.map(|line| format!("{line}\n{}", talk.say(line))).concat());
}

#[test]
fn each_variants_drawing_shows_its_clusters() {
    let board = |kind| Talk::after(&[&format!("sudoku {kind}")]).say("board");
    insta::assert_snapshot!(["diagonal", "windoku", "jigsaw", "sixy"].map(board).concat());
}

#[test]
fn every_board_and_its_marks_fit_80_columns_and_every_board_24_lines() {
    for (variant, size) in kinds() {
        let mut talk = Talk::after(&[&format!("SUDOKU {size} {variant}")]);
        let board = talk.say("board");
        let marks = talk.say("marks");
        assert_has(&board, &format!("Sudoku {variant} {size}, easy"));
        assert!(board.lines().chain(marks.lines()).all(|line| line.len() < 80), "{marks}");
        assert!(size == Size::Sixteen || board.lines().count() <= 24, "{board}");
    }
}

#[test]
fn every_spelling_of_a_move_is_recorded_plainly() {
    for line in ["1 3 5", "135", "r1c3=5", "R1 C3 5", "(1,3) = 5", "row 1 col 3 is 5"] {
        let mut talk = loaded();
        talk.say(line);
        assert_eq!(talk.events[2], Event::Move { text: "1 3 5".into(), result: None }, "{line}");
    }
}

#[test]
fn on_a_16x16_board_digits_are_letters_or_numbers_and_are_never_split() {
    let mut talk = Talk::after(&["sudoku 16", "hint apply", "undo"]);
    let Event::Move { text, .. } = talk.events[3].clone() else { panic!("{:?}", talk.events) };
    let (square, _) = text.rsplit_once(' ').unwrap();
    let (row, col) = square.split_once(' ').unwrap();
    let replies = [format!("{square} C"), format!("{square} 12"), format!("r{row}c{col}=c")];
    let replies = replies.map(|line| [talk.say(&line), talk.say("restart")]);
    assert!(replies[0] == replies[1] && replies[1] == replies[2], "{replies:?}");
    assert_has(&talk.say("111"), "A move is a row, a column and a digit");
    assert_has(&talk.say(&format!("{square} H")), "go from 1 to G");
}

#[test]
fn a_refused_line_says_why_and_shows_no_board() {
    for (line, reason) in [
        ("1 1 8", "row 1 already has its 8, at r1c9"),
        ("1 6 1", "the 7 at r1c6 is a given"),
        ("0 3 5", "Sudoku counts from 1"),
        ("1 3 0", "To empty the square, type erase 1 3"),
        ("-1 3 5", "off the board"),
        ("257 3 5", "off the board"),
        ("1 3 261", "go from 1 to 9"),
        ("1 3", "A move is a row, a column and a digit"),
        ("erase 1 1", "r1c1 is already empty"),
        ("off 1 1 1 1 1 8", "8 is already off at r1c1"),
        ("on 1 1 1", "1 is already possible at r1c1"),
        ("cluster row 10", "row 1 to 9, column 1 to 9 or box 1 to 9"),
        ("sudoku 4 hard", "cannot be made hard"),
        ("sudoku hard easy", "no such Sudoku"),
    ] {
        let mut talk = loaded();
        let before = talk.say("marks");
        let reply = talk.say(line);
        assert_has(&unwrapped(&reply), reason);
        assert!(rows(&reply).is_empty() && reply.ends_with(ENTER_MOVE), "{reply}");
        assert_eq!(talk.say("marks"), before);
    }
}

#[test]
fn undo_and_redo_cover_every_kind_of_move() {
    let mut talk = loaded();
    let lines = ["1 1 1", "off 1 2 3", "1 1 2", "on 1 2 3", "erase 1 1"];
    let mut states = vec![talk.say("clusters")];
    for line in lines {
        talk.say(line);
        states.push(talk.say("clusters"));
    }
    for state in states.iter().rev().skip(1) {
        assert_eq!(&talk.say_all(&["undo", "clusters"]), state);
    }
    assert_eq!(talk.say_all(&["redo 3", "clusters"]), states[3]);
}

#[test]
fn square_and_cluster_print_the_model() {
    let mut talk = loaded();
    let square = "Square [1, 3] Value: - Possibilities = 5: 123-56---\n";
    assert_eq!(talk.say("square 1 3"), format!("{square}{ENTER_MOVE}"));
    let cluster = talk.say("cluster col 3");
    assert!(cluster.starts_with(&format!("column 3\n{square}")), "{cluster}");
    assert!(cluster.ends_with(&format!("\n\n{ENTER_MOVE}")));
    assert_eq!(talk.say("clusters").matches("Square [").count(), 27 * 9);
}

#[test]
fn hint_apply_alone_wins_the_hardest_puzzle_and_is_recorded_as_help() {
    let mut talk = Talk::after(&["sudoku diabolical"]);
    let last = (0..500).map(|_| talk.say("hint apply")).find(|reply| reply.ends_with(WHAT_NEXT));
    assert_has(&last.unwrap(), "You win!");
    assert!(matches!(
        talk.events[..],
        [
            ..,
            Event::Hint { ask: HintKind::Apply, .. },
            Event::Move { result: Some(Outcome::Won), .. }
        ]
    ));
    assert_has(&talk.say("hint"), "already won");
    assert_has(&talk.say("erase 1 1"), "already solved");
}

#[test]
fn after_a_mistake_hint_and_check_say_how_far_to_undo() {
    let wrong = if SOLUTION.starts_with('1') { 2 } else { 1 };
    for (mistake, vague, exact) in [
        (format!("1 1 {wrong}"), "One of your digits is wrong", "at r1c1 is wrong"),
        (format!("off 1 1 {}", &SOLUTION[..1]), "turned off a possibility that is true", "at r1c1"),
    ] {
        let mut talk = loaded();
        talk.say_all(&["1 3 5", &mistake, "5 5 8", "undo", "redo"]);
        for (line, part) in
            [("check", vague), ("hint", vague), ("hint", exact), ("hint apply", exact)]
        {
            let reply = unwrapped(&talk.say(line));
            assert_has(&reply, part);
            assert_has(&reply, "Type undo 2 to go back");
        }
        assert_has(&talk.say_all(&["undo 2", "check"]), "nothing is wrong");
    }
}

#[test]
fn a_grid_is_pasted_a_row_at_a_time_until_an_empty_line() {
    let mut talk = Talk::new();
    assert!(talk.say("sudoku load diagonal").ends_with(MORE_ROWS));
    for row in [". 1 | 2 .", ". . | . 1", "----+----", ". . | . .", ". 4 | . ."] {
        assert_eq!(talk.say(row), MORE_ROWS);
    }
    assert_has(&talk.say(""), "Sudoku diagonal 4x4, medium: 12 squares left");
}

#[test]
fn a_pasted_grid_may_have_a_title_or_tabs_and_a_gap_or_a_slip_is_named() {
    let rows = (0..9).map(|row| &PUZZLE[row * 9..][..9]).collect_vec();
    let cells = rows.iter().map(|row| row.chars().join("\t").replace('.', "")).join("\n");
    for grid in [format!("Puzzle 1\n{}", rows.join("\n")), cells] {
        let mut talk = Talk::after(&["sudoku load"]);
        assert!(grid.lines().all(|row| talk.say(row).ends_with(MORE_ROWS)), "{grid}");
        assert_has(&talk.say(""), "squares left");
    }

    let reply = Talk::after(&["sudoku load", rows[0], rows[1], rows[2]]).say("");
    assert!(reply.ends_with(FIRST_PEG), "{reply}");
    assert_has(
        &reply.replace('\n', " "),
        "needs 9 rows, and this has 3. An empty line ends a paste",
    );

    let mut talk = Talk::after(&["sudoku load", rows[0], "6OO195000"]);
    talk.say_all(&rows[2..]);
    assert_has(&talk.say("").replace('\n', " "), "r2c2 is neither empty nor a digit");
}

#[test]
fn a_paste_can_be_left_and_is_bounded() {
    assert_eq!(Talk::after(&["sudoku load", "1..."]).try_say("quit"), None);
    assert_has(&Talk::after(&["sudoku load"]).say(""), "Nothing was loaded");
    assert_has(
        &Talk::after(&["sudoku load", "1...", "..2", "....", "...."]).say(""),
        "line 2: this row",
    );
    let mut talk = Talk::after(&["sudoku load"]);
    talk.say_all(&[PUZZLE; 200]);
    assert_has(&talk.say(""), "too much for one puzzle");
}

#[test]
fn only_a_proper_puzzle_is_loaded() {
    for (puzzle, cause) in [
        (PUZZLE.replacen('.', "7", 1), "row 1 has 7 at both r1c1 and r1c6"),
        (PUZZLE.replacen("...", "..1", 1), "no solution"),
        (".".repeat(256), "several solutions"),
        (PUZZLE[1..].into(), "this has 80"),
        (SOLUTION.into(), "every square is filled"),
        (format!("jigsaw {PUZZLE}"), "then each square's region"),
    ] {
        let reply = Talk::new().say(&format!("sudoku load {puzzle}"));
        assert_has(&unwrapped(&reply), cause);
        assert!(reply.ends_with(FIRST_PEG));
    }
}

#[test]
fn color_marks_the_last_move_and_changes_nothing_else() {
    let mut talk = loaded();
    let plain = talk.say("1 3 5");
    let colored = talk.say("color on");
    assert_has(&colored, "\x1b[30m\x1b[43m+5\x1b[0m");
    assert_eq!(anstream::adapter::strip_str(&colored).to_string(), plain);
    assert_has(&talk.say("peg"), "\x1b[");
    assert!(!talk.say("color off").contains('\x1b'));
}
