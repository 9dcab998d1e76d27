//! The boards: their holes, their drawings, and drawings read back.

use gridhall::peg::{Lattice, Pegboard, Shape};
use proptest::prelude::*;

use super::positions;
use crate::harness::{ENTER_MOVE, Talk, assert_has, seeded};

#[test]
fn each_named_board_has_its_holes() {
    let names = ["english", "European", "diamond", "wiegleb", "triangle4", "triangle10", "3X7"];
    assert_eq!(
        names.map(|name| Shape::named(name).unwrap().holes().len()),
        [33, 37, 41, 45, 10, 55, 21]
    );
    assert!(
        ["triangle3", "triangle11", "11x2", "x", "english2"]
            .iter()
            .all(|n| Shape::named(n).is_err())
    );
}

#[test]
fn the_boards_as_a_player_sees_them() {
    let mut talk = Talk::new();
    let lines =
        ["boards", "peg english finish 3 3", "3 3", "peg triangle", "2 1", "peg puzzle m04217"];
    insta::assert_snapshot!(lines.map(|line| format!("{line}\n{}", talk.say(line))).concat());
}

#[test]
fn each_board_refuses_the_jumps_that_it_lacks() {
    for (lines, reason) in [
        (["peg english", "3 3", "1 1 3 3"], "1 1 is off the board, which has no hole there"),
        (["peg european", "3 3", "1 1 3 3"], "not two holes from 1 1 along a row or a column"),
        (["peg 4x4 orthogonal", "3 1", "1 3 3 1"], "along a row or a column"),
        (["peg triangle 5", "4 0", "2 2 4 0"], "along a row or a slanting line"),
        (["peg", "0 0", "peg triangle5 diagonal"], "cannot be changed"),
        (["peg", "0 0", "peg english finish 0 0"], "no hole there"),
        (["peg", "0 0", "peg ../../etc/passwd"], "There is no such board"),
    ] {
        let reply = Talk::new().say_all(&lines);
        assert_has(&reply, reason);
        assert!(reply.ends_with(ENTER_MOVE));
    }
    assert_has(&Talk::new().say_all(&["peg european diagonal", "3 3", "1 1 3 3"]), "35 pegs left");
}

#[test]
fn a_last_peg_wins_only_in_its_goal() {
    let verdict = |goal| Talk::new().say_all(&[&format!("peg 1x3 {goal}"), "0 0", "0 2 0 0"]);
    assert_has(&verdict("finish start"), "You win");
    assert_has(&verdict("finish 0,0"), "You win");
    assert_has(&verdict("finish 0 2"), "it had to end at 0 2");
}

#[test]
fn a_board_is_read_however_it_is_drawn() {
    let cross = Shape::named("english").unwrap();
    let rows = ["--XXX--", "--XXX--", "XXXXXXX", "XXXOXXX", "XXXXXXX", "--XXX--", "--XXX--"];
    let spaced = |gap: &str| rows.map(|row| row.split("").collect::<Vec<_>>().join(gap)).join("\n");
    for drawing in [
        rows.join("\n"),
        rows.join("\r\n").replace('-', " ").to_lowercase(),
        rows.join("\r").replace('-', "."),
        format!("The English board, for week 6\n\n{}\n\nGood luck! # or not", rows.join("\n\n")),
        spaced(" ").replace('-', " "),
        spaced(",").replace('-', ""),
    ] {
        let board: Pegboard = drawing.parse().unwrap();
        assert_eq!((board.shape(), board.pegs()), (cross, 32), "{drawing}");
    }
    let triangle: Pegboard = "   O\n  X X\n X X X\nX X X X".parse().unwrap();
    assert_eq!(triangle.shape(), Shape::triangle(4).unwrap());
    let square: Pegboard = "Jumps: orthogonal\nXX\nXO".parse().unwrap();
    assert_eq!(square.shape().lattice(), Lattice::Orthogonal);
}

#[test]
fn a_bad_drawing_is_refused_with_its_cause() {
    for (drawing, cause) in [
        ("", "there is no board here"),
        ("XXX\nXYX\nXXO", "line 2: a row has only X"),
        ("XX0\nXXX", "line 1: a row has only X"),
        ("XXX\nand then\nXXO", "line 2: a row has only X"),
        ("X.X\nXXX", "line 1: a dot could be"),
        ("XXXXXXXXXXO", "1 to 10 columns"),
        ("XXO\njumps: sideways", "line 2: the jumps are"),
    ] {
        assert_has(&drawing.parse::<Pegboard>().unwrap_err().to_string(), cause);
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn what_display_wrote_reads_back(board in positions(10)) {
        let read: Pegboard = board.to_string().parse().unwrap();
        prop_assert_eq!(read.problem(), board.problem(), "{}", board);
    }
}
