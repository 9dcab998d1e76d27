//! One puzzle in the many forms that people save, and the faults that files have.

use gridhall::sudoku::{Puzzle, Reader, Size, Variant};
use itertools::Itertools;
use proptest::prelude::*;

use super::{PUZZLE, SOLUTION, generated};
use crate::harness::Folder;
use crate::harness::seeded;

/// Each puzzle as a line, or its fault with its line number.
fn read(text: &str) -> Vec<String> {
    let readings = Reader::new(text.as_bytes(), None).map(Result::unwrap);
    let describe = |r: gridhall::sudoku::Reading| match r.puzzle {
        Ok(puzzle) => puzzle.to_string(),
        Err(cause) => format!("{}: {cause}", r.line),
    };
    readings.map(describe).collect()
}

pub(super) fn rows(line: &str) -> Vec<String> {
    line.as_bytes()
        .chunks(line.len().isqrt())
        .map(|row| str::from_utf8(row).unwrap().into())
        .collect()
}

/// The grid with `gap` between squares, `wall` between boxes and `rule` between bands.
fn boxed(gap: &str, wall: &str, rule: &str) -> String {
    let triple = |squares: &[u8]| squares.iter().map(|&byte| char::from(byte)).join(gap);
    let rows = rows(PUZZLE).into_iter().map(|row| row.as_bytes().chunks(3).map(triple).join(wall));
    rows.collect_vec().chunks(3).map(|band| band.join("\n")).join(&format!("\n{rule}\n"))
}

#[test]
fn every_form_of_a_puzzle_reads_the_same_alone_and_twice_over() {
    let plain = rows(PUZZLE).join("\n");
    let forum =
        boxed(" ", " | ", "------+-------+------").lines().map(|l| format!(" | {l} |")).join("\n");
    for form in [
        PUZZLE.into(),
        PUZZLE.replace('.', "0"),
        PUZZLE.replace("...", "\u{2026}"),
        PUZZLE.chars().join(" "),
        PUZZLE.chars().join(",").replace('.', ""),
        rows(PUZZLE).join(" "),
        format!("# a comment 123456789\n{PUZZLE} # rated 1.2"),
        format!("00015097c6c3 {PUZZLE}  7.2"),
        format!("Puzzle;Solution\r\n\"{PUZZLE}\";{SOLUTION};"),
        format!("<games><name>2009-09-16</name><game data=\"{PUZZLE}\"/></games>"),
        format!(
            "Name,Puzzle\nfirst,{PUZZLE}\nTotal,73,128,54,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0"
        ),
        PUZZLE.replace('5', "\u{ff15}"),
        rows(PUZZLE).iter().map(|row| row.chars().join(".0,").replace("..0", "") + ",").join("\n"),
        plain.clone(),
        plain.replace('\n', "\r"),
        plain.replace('\n', "\n\n"),
        plain.replace('.', "_"),
        format!("Grid 01\n{}", plain.replace('.', "0")),
        format!("2027\n{plain}"),
        format!("  T\r\r\n{}", plain.replace('.', "-").replace('\n', "\r\r\n")),
        boxed("", "|", "-----------"),
        boxed("", "", "---------"),
        boxed("", " ", ""),
        boxed(" ", " \u{2502} ", "\u{2500}\u{2500}\u{253c}\u{2500}\u{2500}"),
        format!(" *-----------*\n{forum}\n '-----.-----'"),
        rows(PUZZLE).iter().map(|row| row.chars().join("\t").replace('.', "")).join("\n"),
        Folder::new().pipe(&["sudoku", "show"], PUZZLE),
        PUZZLE.replace('.', " "),
        plain.replace('.', " "),
        rows(PUZZLE)
            .iter()
            .map(|row| row.chars().join(" ").replace('.', " ").trim_end().to_owned())
            .join("\n"),
        boxed(" ", " | ", "------+-------+------").replace('.', " "),
        boxed("", "|", "---+---+---").replace('.', " "),
        rows(PUZZLE)
            .iter()
            .map(|row| format!("| {} |", row.chars().join(" | ").replace('.', " ")))
            .join("\n"),
        boxed(" ", "  ", "").replace('.', " "),
        rows(PUZZLE).iter().map(|row| row.chars().join(" ").replace('.', "-1")).join("\n"),
        format!(
            "  1 2 3 4 5 6 7 8 9\n{}",
            (1..)
                .zip(rows(PUZZLE))
                .map(|(n, row)| format!("{n} {}", row.chars().join(" ")))
                .join("\n")
        ),
        format!(
            "Title,,,,,,,,\n,,,,,,,,\n{}\n,,,,,,,,\nEnd",
            rows(PUZZLE).iter().map(|row| row.chars().join(",").replace('.', "")).join("\n")
        ),
        format!("{PUZZLE}\nSolution: {SOLUTION}"),
        format!(":0000:x:{}:311 412::", PUZZLE.replace('7', "+7")),
        format!(
            "{plain}\n*********\nSolved in 0.0023 s\n(1,1) = 1\n1 2 3\n2027-01-05 12:00:00\nEnd"
        ),
        format!("{plain}\nSolution:\n{}", rows(SOLUTION).join("\n")),
        format!("{plain}\n\nThe answer is\n{SOLUTION}"),
    ] {
        assert_eq!(read(&form), [PUZZLE], "{form}");
        assert_eq!(read(&format!("{form}\n\n{form}\n")), [PUZZLE; 2], "{form}");
    }
}

#[test]
fn a_row_of_dashes_is_an_empty_row_where_a_dash_is_an_empty_square() {
    let expected = format!(".........{}", &PUZZLE[9..]);
    assert_eq!(read(&rows(&expected).join("\n").replace('.', "-")), [expected]);
}

#[test]
fn a_course_letter_gives_the_variant_unless_the_caller_does() {
    let text = format!("d\n{}", rows(PUZZLE).join("\n"));
    let variant = |asked| Puzzle::read(&text, asked).puzzle.unwrap().layout().variant();
    assert_eq!(
        [variant(None), variant(Some(Variant::Windoku))],
        [Variant::Diagonal, Variant::Windoku]
    );
}

#[test]
fn sixteen_lines_of_sixteen_are_one_large_puzzle_or_many_small_ones() {
    let large = generated((Variant::Classic, Size::Sixteen), 0);
    let number = |c: char| c.to_digit(17).unwrap_or(0);
    let numbered =
        rows(&large.line()).iter().map(|row| row.chars().map(number).join(" ")).join("\n");
    let drawn = Folder::new().pipe(&["sudoku", "show"], &large.line());
    for form in [rows(&large.line()).join("\n").to_lowercase(), numbered, drawn] {
        assert_eq!(read(&form), [large.line()], "{form}");
    }
    let small =
        (0..20).map(|seed| generated((Variant::Classic, Size::Four), seed).line()).collect_vec();
    assert_eq!(read(&small.join("\n")), small);
}

#[test]
fn a_jigsaw_is_known_by_its_regions() {
    let jigsaw = generated((Variant::Jigsaw, Size::Nine), 0).to_string();
    assert_eq!(read(&jigsaw), [jigsaw]);
}

#[test]
fn a_fault_is_named_with_its_line_and_the_next_puzzle_is_still_read() {
    let grid = rows(PUZZLE);
    for (faulty, cause) in [
        (PUZZLE[1..].into(), "2: a puzzle has 81 squares (or 16, 36 or 256), and this has 80"),
        ("12345".into(), "2: a puzzle has 81 squares (or 16, 36 or 256), and this has 5"),
        (
            PUZZLE.replacen('7', "o", 1),
            "2: r1c6 is neither empty nor a digit of a 9x9 puzzle: it has \"o\"",
        ),
        (
            "1.5.............".into(),
            "2: r1c3 is neither empty nor a digit of a 4x4 puzzle: it has \"5\"",
        ),
        ("no idea".into(), "2: this is not a puzzle, which is a digit or a dot for each square"),
        (grid[1..].join("\n"), "2: a 9x9 grid needs 9 rows, and this has 8"),
        (
            grid.join("\n").replacen("4.93", "493", 1),
            "6: this row has 8 squares, and the grid's other rows have 9",
        ),
        (
            "1............... aaaabbbbccccdddc".into(),
            "2: the region that holds r3c1 has 5 squares, and needs 4",
        ),
        (
            "1............... aabbccccbbaadddd".into(),
            "2: the region that holds r1c1 is in more than one piece",
        ),
        ("1".repeat(2 << 20), "2: this line is longer than 1048576 bytes"),
    ] {
        assert_eq!(read(&format!("{PUZZLE}\n{faulty}\n{PUZZLE}")), [PUZZLE, cause, PUZZLE]);
    }
}

#[test]
fn a_short_grid_does_not_borrow_a_row_from_the_next() {
    let text = format!("{}\n\n{}", rows(PUZZLE)[1..].join("\n"), rows(PUZZLE).join("\n"));
    assert_eq!(read(&text), ["1: a 9x9 grid needs 9 rows, and this has 8", PUZZLE]);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn whatever_comes_first_a_bare_line_after_it_is_read(
        noise in "(([0-9.A-G|+ ,#<-]{0,20}|[.0-4]{16}|[.1-9]{9}|[td]|\\PC{0,9})[\r\n]){0,40}",
    ) {
        prop_assert_eq!(read(&format!("{noise}{PUZZLE}")).pop().unwrap(), PUZZLE);
    }
}
