//! Positions whose verdicts are known from exhaustive search.

use std::fs;

use gridhall::peg::{Pegboard, Shape};

use super::path;
use crate::harness::Folder;
use crate::peg::assert_wins;

#[test]
#[ignore = "needs PUZZLE_DATA"]
fn every_verdict_is_right_and_every_line_wins() {
    let files: Vec<_> =
        fs::read_dir(path("peg")).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let name = file.file_stem().unwrap().to_str().unwrap().trim_end_matches("-winnable");
        let shape = Shape::named(name).unwrap();
        let answers = Folder::new().run(&["peg", "solve", "--board", name, file.to_str().unwrap()]);
        let positions = fs::read_to_string(&file).unwrap();
        assert_eq!(answers.lines().count(), positions.lines().count());
        for (line, answer) in positions.lines().zip(answers.lines()) {
            match line.split_once(' ').unwrap() {
                (_, "lost") => assert_eq!(answer, "unsolvable", "{name} {line}"),
                (pegs, _) => assert_wins(
                    Pegboard::with_pegs(shape, shape.read_position(pegs).unwrap()),
                    answer,
                ),
            }
        }
    }
}
