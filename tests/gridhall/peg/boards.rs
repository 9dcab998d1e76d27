//! The boards: their holes, their drawings, and drawings read back.

use gridhall::peg::{Lattice, Pegboard, Shape};
use proptest::prelude::*;

use super::positions;
use crate::harness::{assert_has, seeded};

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
