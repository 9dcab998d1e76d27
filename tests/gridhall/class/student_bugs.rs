//! Programs with the bugs that students write. Each is a right one with one edit, and a rules check
//! must catch it and name its fault first.

use super::starters::filled_in;
use super::{Lab, series, unwrapped};
use crate::harness::assert_has;

/// An assignment, the text that is edited, what it becomes, and the start of what is then said.
type Bug = (&'static str, &'static str, &'static str, &'static str);

const WRONG_DISTANCE: &str = "allowed a jump of the wrong distance";

const PEG_BUGS: &[Bug] = &[
    // Python takes a negative index from the far side.
    ("4x4", "min(move) < 0", "False", "allowed a jump off the board"),
    // An index past the end crashes it, and the case that did so is shown.
    ("4x4", "max(r1, r2) >= rows", "max(r1, r2) > rows", "gave no answer"),
    ("4x4", "min(move) < 0", "min(c1, c2) < 0 or r1 < 0 or r2 <= 0", "refused a legal jump "),
    ("4x4", "steps not in", "max(steps) != 2 or False and steps not in", WRONG_DISTANCE),
    ("4x4", "steps not in", "max(steps) < 3 and steps not in", WRONG_DISTANCE),
    ("4x4", "steps not in", "sum(steps) > 1 and steps not in", WRONG_DISTANCE),
    (
        "4x4",
        "abs(r2 - r1)",
        "r2 - r1",
        "refused a legal jump (diagonally up-left, diagonally up-right, up)",
    ),
    (
        "4x4",
        "(rows == 4)",
        "(r2 - r1 == c2 - c1 or r2 < r1)",
        "refused a legal jump (diagonally down-left)",
    ),
    ("4x4", "grid[r1][c1] != \"X\"", "False", "allowed a jump with no peg to move"),
    ("4x4", "2] != \"X\"", "2] == \"x\"", "allowed a jump with no peg to jump over"),
    ("4x4", "grid[r2][c2] == \"O\"", "True", "allowed a jump into a full hole"),
    ("4x4", "2] = \"O\"", "2] == \"O\"", "left the jumped peg on the board"),
    ("4x4", "grid[r1][c1] = \"O\"", "pass", "left the jumping peg where it started"),
    ("4x4", "grid[r2][c2] = \"X\"", "pass", "put no peg where the jump lands"),
    (
        "4x4",
        "grid[r1][c1] = ",
        "grid = [row[:] for row in grid]; grid[r1][c1] = ",
        "left the position unchanged",
    ),
    (
        "english",
        "(rows == 4)",
        "1",
        "allowed a jump along a diagonal that this board does not have",
    ),
    (
        "english",
        "grid[r2][c2] == \"O\"",
        "grid[r2][c2] != \"X\"",
        "allowed a jump where the board has no hole",
    ),
];

const SUDOKU_BUGS: &[Bug] = &[
    ("easy", "grid[row][c] for c in range(9)", "0", "did not shoop a row"),
    (
        "easy",
        "grid[r][col] for r in range(9)",
        "grid[r][col] for r in range(8)",
        "did not shoop a column",
    ),
    ("easy", "row // 3 * 3, col // 3 * 3", "row // 3, col // 3", "did not shoop a box"),
    ("easy", "for r in range(3)", "for r in range(2)", "did not shoop a box"),
    ("easy", "range(1, 10)", "range(1, 9)", "turned off a digit that is still possible"),
    (
        "easy",
        "[grid[row][col]] if grid[row][col] else ",
        "",
        "did not give a filled square its digit",
    ),
    ("easy", "\" \".join(fields)", "\"\".join(fields)", "gave the wrong number of squares"),
    ("diagonal", "seen = set()", "seen = {0}", "did not shoop a diagonal"),
    ("windoku", "seen = set()", "seen = {0}", "did not shoop a window"),
];

fn assert_caught(game: &str, starter: &str, argument: &str, bugs: &[Bug]) {
    let boards = itertools::Itertools::unique(bugs.iter().map(|bug| bug.0));
    let lab =
        Lab::new(&boards.map(|it| series(it, game, it, "check = 'rules'")).collect::<String>());
    let right = filled_in(&lab, starter);
    for &(board, before, after, fault) in bugs {
        assert_eq!(right.matches(before).count(), 1, "{before}");
        lab.folder.write("bug.py", right.replace(before, after));
        let printed =
            lab.submit(&format!("{board} --practice"), &format!("python3 bug.py {argument}"));
        let (_, feedback) =
            printed.split_once(", you ").unwrap_or_else(|| panic!("{after} passed"));
        assert!(unwrapped(feedback).starts_with(fault), "{after}:\n{printed}");
        assert_has(feedback, "---+\nQuestion: ");
        if after.contains("r2 <= 0") {
            assert_has(&unwrapped(feedback), "touches the first row");
        } else if fault == "gave no answer" {
            assert_has(feedback, "is off the board");
            assert_has(&printed, "IndexError");
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn each_bug_in_the_rules_of_pegs_is_caught_and_named() {
    assert_caught("peg", "pegs.py", "", PEG_BUGS);
}

#[test]
#[ignore = "needs python3"]
fn each_bug_in_shooping_is_caught_and_named() {
    assert_caught("sudoku", "sudoku.py", "rules", SUDOKU_BUGS);
}

#[test]
#[ignore = "needs python3"]
fn a_program_that_loses_its_place_is_told_so_and_is_blamed_for_no_rule() {
    let lab = Lab::new(&series("jumps", "peg", "4x4", "check = 'rules'"));
    let right = filled_in(&lab, "pegs.py");
    let submit = |printing: &str| {
        lab.folder.write("bug.py", right.replace("print(answer(line))", printing));
        unwrapped(&lab.submit("jumps --practice", "python3 bug.py"))
    };
    for printing in [
        "answer(line) == 'illegal' or print(answer(line))",
        "print(answer(line)); answer(line) != 'illegal' or print(line.split()[0])",
        "while line: print('illegal')",
    ] {
        let printed = submit(printing);
        assert_has(&printed, "Your program went out of step");
        assert_eq!(printed.matches(", you ").count(), 1, "{printed}");
        assert_has(&printed, "you gave no answer");
    }
    for printing in [
        "print('board is', line.split()[0]); print(answer(line))",
        "print('Enter a move', answer(line).replace('illegal', 'Illegal move!'), sep='')",
        "print('Enter a move:'); print(answer(line).lower())",
    ] {
        assert_has(&submit(printing), "60 of 60 right");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_partly_right_program_gets_its_exact_mark_whatever_else_it_prints() {
    let rules = series("jumps", "peg", "4x4", "check = 'rules'");
    let lab = Lab::new(&(rules + &series("tiny", "peg", "1x5", "check = 'rules'")));
    // It fails on every third question.
    let right = filled_in(&lab, "pegs.py")
        .replace("for line in sys.stdin", "for n, line in enumerate(sys.stdin)");
    for printing in [
        "print(answer(line) if n % 3 else 'error')",
        "print(answer(line) if n % 3 else 'error\\nsorry'); print('Solved in 0.01 seconds')",
        "print('Move?', answer(line) if n % 3 else 'XXXX/XXXX/XXXX/XXXX'); print()",
        "print('Got', line, answer(line) if n % 3 else 'XXXX/XXXX/XXXX/XXXX', sep='\\n')",
        "print(answer(line) if n % 3 else 'error')\nprint('XXXX/XXXX/XXXX/XXXX')",
    ] {
        lab.folder.write("bug.py", right.replace("print(answer(line))", printing));
        for name in ["jumps", "tiny"] {
            let printed = lab.submit(&format!("{name} --practice"), "python3 bug.py");
            assert_has(&printed, ": 40 of 60 right.");
        }
    }
}
