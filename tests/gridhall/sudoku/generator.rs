//! The generator.

use gridhall::sudoku::{Generator, Grade, Puzzle, Rating, Size, Solver, Technique, Variant};

use super::{follow_hints, generated, kinds};

#[test]
fn every_kind_on_offer_has_one_solution_and_its_grade() {
    for (variant, size) in kinds() {
        for &grade in Generator::grades(variant, size) {
            let puzzle = Generator::new(variant, size, Some(grade)).unwrap().generate(99);
            assert_eq!((puzzle.layout().variant(), puzzle.layout().size()), (variant, size));
            assert!(Solver::PROMPT.solve(&puzzle).is_ok(), "{puzzle}");
            assert_eq!(Rating::of(&puzzle).grade, grade, "{puzzle}");
        }
    }
}

#[test]
fn a_puzzle_reads_back_from_its_line() {
    for kind in kinds() {
        let puzzle = generated(kind, 5);
        assert_eq!(Puzzle::read(&puzzle.to_string(), Some(kind.0)).puzzle, Ok(puzzle));
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_every_machine() {
    let lines: Vec<_> = kinds().map(|kind| generated(kind, 2027).to_string()).collect();
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn what_cannot_be_made_is_said() {
    let refusal =
        |variant, size, grade| Generator::new(variant, size, grade).unwrap_err().to_string();
    assert_eq!(
        refusal(Variant::Diagonal, Size::Four, Some(Grade::Hard)),
        "diagonal 4x4 Sudoku cannot be made hard; it can be easy or medium"
    );
    assert_eq!(refusal(Variant::Sixy, Size::Nine, None), "sixy Sudoku is 6x6, not 9x9");
}

#[test]
fn a_fair_puzzle_is_still_diabolical_and_its_hints_never_try_a_digit_out() {
    let kinds =
        [Variant::Classic, Variant::Diagonal, Variant::Jigsaw].map(|it| (it, Size::Nine, 10));
    for (variant, size, count) in kinds.into_iter().chain([(Variant::Diagonal, Size::Sixteen, 1)]) {
        let generator = Generator::new(variant, size, Some(Grade::Diabolical)).unwrap();
        for puzzle in (0..count).map(|seed| generator.generate_fair(seed)) {
            assert_eq!(Rating::of(&puzzle).grade, Grade::Diabolical);
            assert!(!follow_hints(&puzzle).contains(&Technique::Contradiction), "{puzzle}");
        }
    }
}
