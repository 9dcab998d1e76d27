//! The solver and the analysis, against a plain search and against published counts.

use std::collections::{HashMap, HashSet};

use gridhall::peg::{
    Analysis, Budget, Goal, Hole, Holes, Lattice, Pegboard, Problem, Shape, Solver, TooLarge,
    Unlimited, Verdict,
};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::Index;

use super::{assert_wins, positions};
use crate::harness::seeded;

const MEMORY: usize = 1 << 30;

/// The number of wins from each position that can be reached, with no pruning and no symmetry.
fn plain_search(problem: Problem, pegs: Holes, wins: &mut HashMap<Holes, u128>) -> u128 {
    if let Some(&count) = wins.get(&pegs) {
        return count;
    }
    let jumps = problem.shape.jumps(pegs);
    let onward: u128 =
        jumps.iter().map(|jump| plain_search(problem, pegs ^ jump.holes(), wins)).sum();
    let count = onward + u128::from(problem.is_won_by(pegs));
    wins.insert(pegs, count);
    count
}

/// Every way to turn or flip a problem onto itself, each as a function on sets of holes.
fn symmetries(problem: Problem) -> Vec<impl Fn(Holes) -> Option<Holes>> {
    let shape = problem.shape;
    let last = problem.shape.rows() - 1;
    let turn = move |kind: usize, hole: Hole| {
        let (row, col) = (hole.row(), hole.col());
        if shape.lattice() == Lattice::Triangular {
            let sides = [col, row - col, last - row].into_iter().permutations(3).nth(kind)?;
            return Hole::new(sides[0] + sides[1], sides[0]);
        }
        let (row, col) = ([row, last - row][kind % 2], [col, shape.cols() - 1 - col][kind / 2 % 2]);
        [Hole::new(row, col), Hole::new(col, row)][kind / 4]
    };
    let turns =
        (0..8).map(|kind| move |holes: Holes| holes.iter().map(|at| turn(kind, at)).collect());
    let sets = [shape.holes(), problem.pegs, problem.goal];
    turns.filter(|turn| sets.iter().all(|&set| turn(set) == Some(set))).collect()
}

fn problems() -> impl Strategy<Value = Pegboard> {
    let small = positions(5).prop_filter("too slow for a plain search", |board| {
        board.pegs() <= if board.shape().lattice() == Lattice::Diagonal { 15 } else { 19 }
    });
    (small, prop::option::of(any::<Index>())).prop_map(|(board, finish)| {
        let holes = board.shape().holes().iter().collect_vec();
        board.with_goal(finish.map_or(Goal::Anywhere, |index| Goal::Hole(*index.get(&holes))))
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_verdict_agrees_with_a_plain_search(board in problems()) {
        let problem = board.problem();
        let is_winnable = plain_search(problem, problem.pegs, &mut HashMap::new()) > 0;
        let tables_alone = Budget { search: 0, ..Budget::HINT };
        let beams_alone = Budget { table: 0, ..Budget::HINT };
        let cramped = Budget { search: 16 << 10, ..Budget::GLANCE };
        for budget in [Budget::HINT, tables_alone, beams_alone, cramped] {
            match Solver::new(budget).solve(problem, &Unlimited(0)) {
                Verdict::Winnable(jumps) => assert_wins(board.clone(), &jumps.iter().join(", ")),
                Verdict::Lost => prop_assert!(!is_winnable, "{budget:?}\n{board}"),
                Verdict::Unknown => prop_assert_eq!(budget, cramped),
            }
        }
    }

    #[test]
    fn every_count_agrees_with_a_plain_search(board in problems()) {
let problem = board.problem();
let mut wins = HashMap::new();
        let solutions = plain_search(problem, problem.pegs, &mut wins);
        let turns = symmetries(problem);
        let kinds = |least_wins: u128| {
            let positions = wins.iter().filter(|&(_, &count)| count >= least_wins);
            let kind = |(&pegs, _): (&Holes, _)| turns.iter().map(|turn| turn(pegs)).min();
            positions.map(kind).collect::<HashSet<_>>().len() as u64
        };
        let finishes = wins.keys().filter(|&&pegs| problem.is_won_by(pegs)).flat_map(|pegs| pegs.iter()).collect();
        let expected = Analysis { reachable: kinds(0), winning: kinds(1), solutions, finishes };
        prop_assert_eq!(Analysis::of(problem, MEMORY, &|_| ()), Ok(expected));
        prop_assert_eq!(Analysis::winning(problem, MEMORY, &|_| ()), Ok(expected.winning));
    }
}

fn opening(shape: Shape, row: i64, col: i64, goal: Goal) -> Problem {
    let mut board = Pegboard::new(shape).with_goal(goal);
    board.remove_first_peg(row, col).unwrap();
    board.problem()
}

#[test]
fn the_published_counts_of_the_small_boards_are_reproduced() {
    let [square, three, wide, triangle] =
        ["4x4", "3x3", "4x5", "triangle5"].map(|n| Shape::named(n).unwrap());
    let orthogonal = square.with_lattice(Lattice::Orthogonal).unwrap();
    for (shape, row, col, reachable, anywhere, in_start) in [
        (square, 0, 0, Some(32_181), 32_090_916, Some(1_914_232)),
        (square, 0, 1, Some(33_072), 38_193_145, Some(2_306_556)),
        (square, 1, 1, Some(32_829), 45_076_754, Some(4_215_100)),
        (orthogonal, 0, 0, Some(1_687), 0, None),
        (orthogonal, 0, 1, Some(1_871), 210_422, None),
        (orthogonal, 1, 1, Some(2_115), 0, None),
        (three, 0, 0, None, 0, None),
        (three, 0, 1, None, 0, None),
        (three, 1, 1, None, 0, None),
        (wide, 1, 2, Some(684_606), 394_772_260_366, None),
        (triangle, 0, 0, Some(3_016), 29_760, Some(6_816)),
        (triangle, 1, 0, Some(2_377), 14_880, None),
        (triangle, 2, 0, Some(4_237), 85_258, None),
        (triangle, 2, 1, Some(1_651), 1_550, None),
    ] {
        let solutions =
            |goal| Analysis::of(opening(shape, row, col, goal), MEMORY, &|_| ()).unwrap().solutions;
        assert_eq!(solutions(Goal::Anywhere), anywhere);
        assert!(in_start.is_none_or(|count| count == solutions(Goal::Start)));
        let counted = Analysis::reachable(
            without_symmetry(opening(shape, row, col, Goal::Anywhere)),
            MEMORY,
            &|_| (),
        );
        assert!(
            reachable.is_none_or(|count| counted == Ok(count)),
            "{shape} {row} {col}: {counted:?}"
        );
    }
}

/// The same position, with a goal that no turn or flip leaves in place.
fn without_symmetry(problem: Problem) -> Problem {
    Problem { goal: Hole::new(1, 0).unwrap().into(), ..problem }
}

#[test]
fn the_published_counts_of_the_english_central_game_are_reproduced() {
    let problem = opening(Shape::named("english").unwrap(), 3, 3, Goal::Start);
    let expected = Analysis {
        reachable: 23_475_688,
        winning: 1_679_072,
        solutions: 40_861_647_040_079_968,
        finishes: problem.goal,
    };
    assert_eq!(Analysis::of(problem, MEMORY, &|_| ()), Ok(expected));
    let lopsided = Problem { goal: Hole::new(0, 2).unwrap().into(), ..problem };
    assert_eq!(Analysis::reachable(lopsided, MEMORY, &|_| ()), Ok(187_636_299));
}

#[test]
fn an_analysis_past_its_memory_is_refused() {
    let problem = opening(Shape::named("10x10").unwrap(), 4, 4, Goal::Anywhere);
    assert_eq!(Analysis::of(problem, 4 << 20, &|_| ()), Err(TooLarge::Memory(4 << 20)));
}

#[test]
fn every_winnable_opening_of_the_standard_boards_is_won() {
    let squares = (4..=10).map(|side| (format!("{side}x{side}"), side * side));
    let named = [("english", 33), ("european", 16), ("diamond", 12), ("wiegleb", 45)];
    let triangles = [
        ("triangle4", 6),
        ("triangle5", 15),
        ("triangle6", 21),
        ("triangle7", 18),
        ("triangle8", 36),
    ];
    let solver = Solver::new(Budget::HINT);
    for (name, winnable) in
        named.into_iter().chain(triangles).map(|(n, w)| (n.into(), w)).chain(squares)
    {
        let shape = Shape::named(&name).unwrap();
        let mut won = 0;
        for opening in Pegboard::new(shape).openings() {
            if let Verdict::Winnable(jumps) = solver.solve(opening.problem, &Unlimited(0)) {
                assert_wins(
                    Pegboard::with_pegs(shape, opening.problem.pegs),
                    &jumps.iter().join(", "),
                );
                won += opening.alike.len();
            }
        }
        assert_eq!(won, winnable, "{name}");
    }
}

#[test]
fn threads_share_tables_within_room_for_one() {
    let shape = Shape::named("4x5").unwrap();
    let solver = Solver::new(Budget { tables: 128 << 10, table: 128 << 10, search: 0 });
    std::thread::scope(|scope| {
        for (row, col) in (0..4).cartesian_product(0..3) {
            let solver = &solver;
            let problem = opening(shape, row, col, Goal::Start);
            scope.spawn(move || match solver.solve(problem, &Unlimited(0)) {
                Verdict::Winnable(jumps) => {
                    assert_wins(
                        Pegboard::with_pegs(shape, problem.pegs).with_goal(Goal::Start),
                        &jumps.iter().join(", "),
                    );
                }
                other => panic!("{row} {col}: {other:?}"),
            });
        }
    });
}
