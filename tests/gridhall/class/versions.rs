//! Each student's own puzzle.

use gridhall::sudoku::{Generator, Size, Solver, Variant};
use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rustix::process::Signal;
use strum::VariantArray;

use super::{Lab, ROW, import};
use crate::harness::{assert_has, rows, words};

#[test]
fn a_shuffle_of_any_sudoku_is_proper_and_has_the_shuffled_solution() {
    for &variant in Variant::VARIANTS {
        for &size in variant.sizes().iter().filter(|&&size| size != Size::Sixteen) {
            let puzzle = Generator::new(variant, size, None).unwrap().generate(1);
            let solution = Solver::PATIENT.solve(&puzzle).unwrap();
            for seed in 0..20 {
                let [shuffled, expected] = [&puzzle, &solution]
                    .map(|it| it.shuffled(&mut Xoshiro256PlusPlus::seed_from_u64(seed)).unwrap());
                assert_eq!(Solver::PATIENT.solve(&shuffled), Ok(expected), "{variant} {size}");
            }
        }
    }
}

#[test]
fn versions_differ_and_are_the_same_after_a_restart() {
    for (game, puzzle) in [("sudoku", "medium"), ("peg", "puzzle medium"), ("peg", "4x4")] {
        let lab = Lab::new(
            &(ROW.replace("'peg'", &format!("'{game}'")).replace("1x4", puzzle)
                + "versions = 'each'"),
        );
        let stored = |lab: &Lab| -> Vec<String> {
            let journal = lab.folder.journal();
            let mut setups = journal.prepare("SELECT setup FROM versions ORDER BY number").unwrap();
            setups.query_map([], |row| row.get(0)).unwrap().try_collect().unwrap()
        };
        let before = stored(&lab);
        let Lab { server, folder, codes } = lab;
        server.stop(Signal::TERM);
        let lab = Lab { server: folder.serve(&words("--config class.toml")), folder, codes };
        assert_eq!(stored(&lab), before);
        let boards =
            ["001", "002", "003"].map(|id| rows(&lab.student(id).say("assignment row")).concat());
        assert!(boards.iter().all_unique(), "{boards:?}");
    }
}

#[test]
fn a_roster_that_outgrows_the_versions_is_an_error_that_locks_no_one_out() {
    let mut lab = Lab::new(&(ROW.replace("1x4", "4x4") + "versions = 'each'"));
    lab.codes.extend(import(&lab.folder, "id,name\n004,Zoë\n"));
    assert_has(&lab.student("004").say("assignment row"), "15 pegs left");
    assert_has(
        &lab.folder.fail(1, &["reload"]),
        "needs 4 different versions, and its puzzle has only 3",
    );
    assert_has(&lab.reload(&(ROW.replace("1x4", "4x4") + "versions = 3")), "Reloaded");
}
