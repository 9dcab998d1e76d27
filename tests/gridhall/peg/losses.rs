//! The short reasons why a position is lost.

use std::collections::HashSet;

use gridhall::peg::{Hole, Holes, Loss, Problem, Shape};
use proptest::prelude::*;
use proptest::sample::Index;

use super::shapes;
use crate::harness::seeded;

fn loss(board: &str, pegs: &[(usize, usize)], goal: Option<(usize, usize)>) -> Option<Loss> {
    let shape = Shape::named(board).unwrap();
    let hole = |&(row, col): &(usize, usize)| Hole::new(row, col).unwrap();
    let goal = goal.map_or(shape.holes(), |goal| hole(&goal).into());
    Problem { shape, pegs: pegs.iter().map(hole).collect(), goal }.loss()
}

/// A plain search, which shares nothing with the reasons.
fn can_win(problem: Problem, seen: &mut HashSet<Holes>) -> bool {
    let Problem { shape, pegs, .. } = problem;
    let mut next =
        shape.jumps(pegs).into_iter().map(|jump| Problem { pegs: pegs ^ jump.holes(), ..problem });
    problem.is_won_by(pegs) || (seen.insert(pegs) && next.any(|next| can_win(next, seen)))
}

#[test]
fn each_kind_of_reason_is_found() {
    let far = Hole::new(0, 2).unwrap();
    assert_eq!(loss("english", &[(0, 2), (5, 3), (5, 4)], None), Some(Loss::Stranded(far)));
    assert_eq!(
        loss("english", &[(3, 2), (3, 3), (3, 4)], None),
        Some(Loss::Colors { slant: 1, counts: [1, 1, 1] })
    );
    assert!(matches!(loss("english", &[(3, 1), (3, 2)], Some((2, 2))), Some(Loss::Class(_))));
    assert_eq!(loss("4x4", &[(1, 1), (1, 2)], Some((0, 0))), Some(Loss::OutOfStep));
    assert_eq!(loss("english", &[(3, 1), (3, 2)], None), None);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_reason_is_given_for_a_position_that_can_be_won(
        shape in shapes(5),
        picks in prop::collection::vec(any::<Index>(), 2..9),
        goal in prop::option::of(any::<Index>()),
    ) {
        let holes: Vec<_> = shape.holes().iter().collect();
        let pegs = picks.iter().map(|pick| *pick.get(&holes)).collect();
        let goal = goal.map_or(shape.holes(), |pick| (*pick.get(&holes)).into());
        let problem = Problem { shape, pegs, goal };
        prop_assert!(problem.loss().is_none() || !can_win(problem, &mut HashSet::new()));
    }
}
