//! The boards: their holes, their drawings, and drawings read back.

use gridhall::peg::{Lattice, Pegboard, Shape};
use itertools::Itertools;
use proptest::prelude::*;

use super::{assert_wins, positions};
use crate::harness::{Folder, assert_has, seeded};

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
        rows.join("\n").replace('-', "#"),
        format!(
            "# A comment\n#######\n{} # and another\n#######",
            rows.join("\n").replace('-', "#")
        ),
        spaced(" ").replace('-', "#").replace('X', "*").replace('O', "."),
        rows.join("\n").replace('-', " ").replace('X', "\u{25cf}").replace('O', "\u{25cb}"),
        format!("7 7\n{}", rows.join("\n").replace('-', "2").replace('X', "1").replace('O', "0")),
        rows.map(|row| format!("[{}],", row.chars().join(", ")))
            .join("\n")
            .replace('-', "-1")
            .replace('X', "1")
            .replace('O', "0"),
        format!(
            "  a b c d e f g\n{}",
            (1..).zip(spaced(" ").lines()).map(|(n, row)| format!("{n}{row}")).join("\n")
        ),
        (0..).zip(rows).map(|(n, row)| format!("row {n}: {row}")).join("\n"),
        format!("o = peg, x = empty\n{}", rows.join("\n").replace('X', "o").replace('O', "x")),
        rows.join("\n").replace('-', " ").replace('X', "o").replace('O', "."),
        rows.map(|row| format!("\"{}\", // a row", row.replace('-', " "))).join("\n"),
        format!("1\n{}", spaced(" ").replace('X', "1").replace('O', "0").replace('-', "-1")),
        format!(
            "*******\n* Hi-Q game *\n*******\n{}",
            (1..).zip(spaced(" ").lines()).map(|(n, row)| format!("{n}{row}{n}")).join("\n")
        ),
        spaced("   ").replace('-', " "),
        format!("peg: P\nempty: E\n{}", rows.join("\n").replace('X', "P").replace('O', "E")),
    ] {
        let board: Pegboard = drawing.parse().unwrap();
        assert_eq!((board.shape(), board.pegs()), (cross, 32), "{drawing}");
    }
    let triangle: Pegboard = "   O\n  X X\n X X X\nX X X X".parse().unwrap();
    assert_eq!(triangle.shape(), Shape::triangle(4).unwrap());
    let wide: Pegboard = "      x\n    x   x\n  x   x   x\n_   x   x   x".parse().unwrap();
    assert_eq!((wide.shape(), wide.pegs()), (triangle.shape(), 9));
    let square: Pegboard = "Jumps: orthogonal\nXX\nXO".parse().unwrap();
    assert_eq!(square.shape().lattice(), Lattice::Orthogonal);
}

#[test]
fn a_bad_drawing_is_refused_with_its_cause() {
    for (drawing, cause) in [
        ("", "there is no board here"),
        ("XXX\nXYX\nXXO", "line 2: a row has only X"),
        ("XXX\nand then\nXXO", "line 2: a row has only X"),
        ("YYXYY\nXXOXX", "line 1: a row has only X"),
        ("XXX  the top arm\nXXO", "and a blank or - for no hole, but this has \"T\""),
        ("XXO\nXXX\nPPP", "line 3: a row has only X"),
        ("..X..\nXX.XX\n..X..", "line 1: \".\" could be a peg, an empty hole or no hole"),
        ("oo.oo\no.ooo", "\"O\" could be a peg"),
        ("O\nX X\nX X X\nX X X X", "this may be a triangle"),
        ("\tX X\nX X O X", "this has U+0009"),
        ("ooxoo\nooooo", "\"X\" could be a peg"),
        ("00100\n11011\n00100", "\"0\" could be a peg"),
        ("# XXOX\nXXOX", "line 1: \"#\" could be a peg"),
        ("XX*O", "\"*\" could be a peg"),
        ("XXXXXXXXXXO", "1 to 10 columns"),
        ("XXO\njumps: sideways", "line 2: the jumps are"),
    ] {
        assert_has(&drawing.parse::<Pegboard>().unwrap_err().to_string(), cause);
    }
}

#[test]
fn each_saved_board_is_read_and_won() {
    for (name, rows) in [("hash-corners", 7), ("stars", 1), ("circles", 1)] {
        let file = format!("{}/tests/fixtures/saved/peg-{name}.txt", env!("CARGO_MANIFEST_DIR"));
        let board: Pegboard = std::fs::read_to_string(&file).unwrap().parse().unwrap();
        assert_eq!((board.shape().rows(), board.shape().holes().len() - board.pegs()), (rows, 1));
        assert_wins(board, &Folder::new().run(&["peg", "solve", "--board", &file, "--drawn"]));
    }
}

#[test]
fn each_figure_has_its_pegs_and_is_won_in_the_center() {
    let names = ["cross", "plus", "fireplace", "pyramid", "arrow", "english-diamond"];
    for (name, pegs) in names.into_iter().zip([6, 9, 11, 16, 17, 24]) {
        let figure = Pegboard::figure(name).unwrap();
        assert_eq!(figure.pegs(), pegs);
        let line =
            Folder::new().run(&["peg", "solve", "--board", name, "--drawn", "--finish", "3,3"]);
        assert!(line.ends_with(" 3 3\n"), "{line}");
        assert_wins(figure, &line);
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
