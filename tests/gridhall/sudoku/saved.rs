//! Puzzles as other programs save them, in other digits and at other sizes.

use gridhall::sudoku::{Puzzle, Size, Solver, Variant};
use itertools::Itertools;

use super::reader::rows;
use super::{PUZZLE, generated, kinds};
use crate::harness::{Folder, assert_has};

/// The stdout, the stderr and the exit code of `sudoku solve`.
fn solve(text: &str) -> (String, String, i32) {
    let folder = Folder::new();
    folder.write("p.txt", text);
    let run = folder.command(&["sudoku", "solve", "p.txt"]).output().unwrap();
    let [out, errors] = [run.stdout, run.stderr].map(String::from_utf8_lossy_owned);
    (out, errors, run.status.code().unwrap())
}

fn saved(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/tests/fixtures/saved/sudoku-{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

#[test]
fn each_saved_file_has_its_one_answer() {
    for (name, start) in [
        ("hodoku-plus.txt", "543692871"),
        ("log-after.sdk", "543692871"),
        ("pencil-marks.txt", "543692871"),
        ("spaces-for-empty.txt", "543692871"),
        ("tatham-id.txt", "543692871"),
        ("16-hex.txt", "76852FE4A1039CDB"),
    ] {
        let (out, errors, code) = solve(&saved(name));
        assert!(
            out.starts_with(start) && out.lines().count() == 1 && code == 0,
            "{name}: {out}{errors}"
        );
    }
}

#[test]
fn a_large_puzzle_is_answered_in_its_own_digits() {
    let puzzle = generated((Variant::Classic, Size::Sixteen), 0);
    let solution = Solver::PATIENT.solve(&puzzle).unwrap();
    for alphabet in [".0123456789ABCDEF", "-ABCDEFGHIJKLMNOP", "0ABCDEFGHIJKLMNOP"] {
        let symbol = |digit: char| alphabet.as_bytes()[digit.to_digit(17).unwrap_or(0) as usize];
        let written = |puzzle: &Puzzle| {
            String::from_utf8(puzzle.line().chars().map(symbol).collect()).unwrap()
        };
        let line = written(&puzzle);
        let spaced = rows(&line).iter().map(|row| row.chars().join(" ")).join("\n");
        for form in [line.clone(), rows(&line).join("\n").to_lowercase(), spaced] {
            assert_eq!(solve(&form).0, written(&solution) + "\n", "{form}");
        }
    }
}

#[test]
fn a_size_that_is_not_offered_is_named_once() {
    let grid = |side: usize, symbol: fn(usize) -> String| {
        let square = |row: usize, col: usize| {
            if (row + col).is_multiple_of(3) { ".".into() } else { symbol((row * 5 + col) % side) }
        };
        (0..side).map(|row| (0..side).map(|col| square(row, col)).join(" ")).join("\n")
    };
    let number = |index| format!("{}", index + 1);
    let letter = |index| char::from(b'A' + index as u8).to_string();
    for (text, size) in [
        (saved("12x12.txt"), "12x12"),
        (grid(8, number), "8x8"),
        (grid(10, number).replace("10", "").replace(' ', ","), "10x10"),
        (grid(25, number), "25x25"),
        (grid(25, letter), "25x25"),
        (grid(12, letter).replace([' ', '\n'], ""), "12x12"),
        ("3x4:b3_6b8d6b3_4_2".into(), "12x12"),
    ] {
        let (out, errors, code) = solve(&text);
        assert_eq!((&out[..], code), ("invalid\n", 1), "{text}\n{errors}");
        assert_has(&errors, &format!("this puzzle is {size}"));
    }
}

#[test]
fn whatever_show_draws_reads_back_as_the_same_puzzle() {
    let folder = Folder::new();
    for kind in kinds() {
        let puzzle = generated(kind, 3);
        let variant = kind.0.to_string();
        for marks in [&[][..], &["--marks"]] {
            let drawn = folder.pipe(
                &[&["sudoku", "show", "--variant", &variant], marks].concat(),
                &puzzle.to_string(),
            );
            let read = Puzzle::read(&drawn, None);
            assert_eq!(
                (read.puzzle.as_ref(), &read.ruled_out[..]),
                (Ok(&puzzle), &[][..]),
                "{drawn}"
            );
        }
    }
}

#[test]
fn pencil_marks_that_change_the_answer_are_never_ignored() {
    let marks = saved("pencil-marks.txt");
    let (out, errors, _) = solve(&marks.replacen("1245 ", "124  ", 1));
    assert_eq!(out, "none\n");
    assert_has(&errors, "has r1c1=5, and the pencil marks leave that out");

    let (out, errors, code) = solve(&["12 12 34 34"; 4].join("\n"));
    assert_eq!((&out[..], code), ("invalid\n", 1));
    assert_has(&errors, "needs its pencil marks");
}

#[test]
fn a_game_id_gives_its_variant_and_regions() {
    // Each was made by Solo.
    for (id, variant) in [
        ("2x3:d4c5a2a3a1f6a3a2a4c3d", Variant::Classic),
        ("3x3x:8d7_6e3_5a8d5a6_8e7_9a6c3g6c4a1_5e6_7a4d9a4_2e6_5d3", Variant::Diagonal),
        ("solo.html#6j:c1_2a4d1b5f6b5d3a4_2c,ada_a___bddd_c_aba_ac_aba", Variant::Jigsaw),
    ] {
        let puzzle: Puzzle = id.parse().unwrap();
        assert_eq!(puzzle.layout().variant(), variant);
        assert!(Solver::PATIENT.solve(&puzzle).is_ok(), "{id}");
    }
    assert_has(&solve("3x3k:zzzc,a__a,12a7").1, "killer");
    assert_has(&solve("3x3db#123456789").1, "random seed");
}

#[test]
fn a_row_that_has_lost_a_digit_is_not_taken_for_one_with_a_blank() {
    let row = |row: &String| format!("{}|{}|{}", &row[..3], &row[3..6], &row[6..]);
    let mut grid = rows(PUZZLE).iter().map(row).collect_vec();
    grid[0] = "35|297|468".into();
    assert_has(&solve(&grid.join("\n")).1, "line 1: this row has 8 squares");
}

#[test]
fn pencil_marks_are_read_however_a_forum_has_decorated_them() {
    let marks = saved("pencil-marks.txt");
    let quoted = marks.lines().map(|line| format!("> {line}")).join("\n");
    let pointed =
        marks.replace("2458 ", "2458*").replace(" 2457", "a2457").replace("1579 ", "157-9");
    let both = format!("{}\n{marks}", saved("spaces-for-empty.txt"));
    for form in [quoted, pointed, both] {
        assert_eq!(solve(&form), solve(&marks), "{form}");
    }
}

#[test]
fn a_puzzle_that_cannot_be_read_is_never_taken_for_the_log_of_the_grid_before_it() {
    let grid = rows(PUZZLE).join("\n");
    for second in [
        PUZZLE[..75].into(),
        "1.".repeat(72),
        grid.replace('.', "o"),
        rows(PUZZLE).iter().map(|row| &row[1..]).join("\n"),
        rows(PUZZLE)[1..].join("\n").replace('.', " "),
    ] {
        let (out, _, code) = solve(&format!("{grid}\n\nPuzzle 2\n{second}"));
        assert_eq!((out.lines().skip(1).collect_vec(), code), (vec!["invalid"], 1), "{second}");
    }
}

#[test]
fn a_row_of_dashes_under_a_heading_is_no_puzzle() {
    let table = format!("Puzzle,Difficulty\n,-,-,-,-,-,-,-,-,-,-,\n{PUZZLE},easy\n");
    assert_eq!(solve(&table), solve(PUZZLE));
}
