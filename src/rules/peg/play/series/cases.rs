//! The cases of a rules check: a position and a move, for each way in which a program can be wrong.
//!
//! An illegal move breaks just one rule, so a program that lacks any one test lets it through.

use std::iter;

use itertools::{Itertools, iproduct};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::Numbers;
use crate::rules::peg::{Hole, Holes, Lattice, Shape};

/// A row and a column, or the difference between two.
type Point = (i64, i64);

const UP: Point = (-2, 0);
const DOWN: Point = (2, 0);
const LEFT: Point = (0, -2);
const RIGHT: Point = (0, 2);

/// Each lattice has the first so many of these.
const DIRECTIONS: [Point; 8] = [UP, RIGHT, DOWN, LEFT, (2, 2), (-2, -2), (2, -2), (-2, 2)];

/// A tiny board runs out of cases, and then has some twice.
const TRIES_FOR_A_NEW_CASE: usize = 10;

/// What a case tries.
#[derive(Clone, Copy)]
enum Aim {
    /// A legal jump by this much, with an end on the board's edge or anywhere.
    Legal(Point, Option<Part>),
    /// A jump by this much, with one end past the edge.
    Outside(Point, Part),
    /// A jump with one end where the board has no hole.
    NoHole(Part),
    /// A move by one of these amounts, which is no jump on this board.
    Distance(&'static [Point]),
    /// A jump with one hole that is empty when it should be full, or the reverse.
    Contents(Part),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Start,
    Middle,
    End,
}

/// A short check has only the first few of these, so the main kinds come first.
const ILLEGAL: [Aim; 18] = [
    Aim::Outside(UP, Part::End),
    Aim::Contents(Part::End),
    Aim::Contents(Part::Middle),
    Aim::Contents(Part::Start),
    // Halfway along these is the moving peg itself, once that is rounded down.
    Aim::Distance(&[(0, 1), (1, 0)]),
    Aim::Distance(&[(2, 1), (1, 2), (-2, 1), (-1, 2), (2, -1), (1, -2), (-2, -1), (-1, -2)]),
    Aim::Distance(DIRECTIONS.split_at(4).1),
    Aim::NoHole(Part::End),
    Aim::Outside(RIGHT, Part::End),
    Aim::Distance(&[(0, 3), (3, 0), (0, -3), (-3, 0)]),
    Aim::Outside(LEFT, Part::End),
    Aim::Outside(DOWN, Part::End),
    Aim::Outside(DOWN, Part::Start),
    Aim::Outside(RIGHT, Part::Start),
    Aim::Distance(&[(0, 4), (4, 0), (0, -4), (-4, 0)]),
    Aim::NoHole(Part::Start),
    Aim::Outside(UP, Part::Start),
    Aim::Outside(LEFT, Part::Start),
];

/// `count` cases in no order, on a board that has room for a jump.
///
/// A program that calls everything illegal is right about the illegal ones. So they are a third of
/// all, or as many more as it takes to try each kind, up to half.
pub(super) fn deal(shape: Shape, count: usize, seed: u64) -> Vec<(Holes, Numbers)> {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let edges = [Some(Part::End), Some(Part::Start), None];
    let legal = iproduct!(edges, directions(shape.lattice())).map(|(it, &by)| Aim::Legal(by, it));
    let [legal, illegal] = [legal.collect(), ILLEGAL.to_vec()].map(|aims: Vec<Aim>| {
        let aims = aims.into_iter().map(|aim| (aim, moves_for(aim, shape)));
        aims.filter(|(_, moves)| !moves.is_empty()).collect_vec()
    });
    let wrong = illegal.len().clamp(count / 3, count / 2);
    let aims = illegal.iter().cycle().take(wrong).chain(legal.iter().cycle()).take(count);
    let mut cases = Vec::new();
    for (aim, moves) in aims {
        let tries = iter::repeat_with(|| {
            let &(start, end) = moves.choose(random)?;
            let pegs = pegs_for(*aim, start, end, other_pegs(shape, random), shape);
            Some((pegs, [start.0, start.1, end.0, end.1]))
        });
        let case =
            tries.take(TRIES_FOR_A_NEW_CASE).flatten().find_or_last(|it| !cases.contains(it));
        cases.extend(case);
    }
    cases.shuffle(random);
    cases
}

fn directions(lattice: Lattice) -> &'static [Point] {
    &DIRECTIONS[..2 * lattice.steps().len()]
}

/// The start and the end of every move that would serve.
fn moves_for(aim: Aim, shape: Shape) -> Vec<(Point, Point)> {
    let (rows, cols) = (shape.rows() as i64, shape.cols() as i64);
    let is_inside = |(row, col): Point| (0..rows).contains(&row) && (0..cols).contains(&col);
    let is_hole = |point| !hole_at(point, shape).is_empty();
    let jumps = directions(shape.lattice());
    let amounts = match aim {
        Aim::Legal(by, _) | Aim::Outside(by, _) => vec![by],
        Aim::NoHole(_) | Aim::Contents(_) => jumps.to_vec(),
        Aim::Distance(all) => all.iter().copied().filter(|by| !jumps.contains(by)).collect(),
    };
    let serves = |start: Point, by: Point| {
        // So many half jumps from the start.
        let along = |steps: i64| (start.0 + steps * by.0 / 2, start.1 + steps * by.1 / 2);
        let ends = |part| if part == Part::Start { [0, 2, -1] } else { [2, 0, 3] }.map(along);
        is_hole(along(1))
            && match aim {
                Aim::Outside(_, part) | Aim::NoHole(part) => {
                    let [own, other, _] = ends(part);
                    let should_be_inside = matches!(aim, Aim::NoHole(_));
                    is_hole(other) && !is_hole(own) && is_inside(own) == should_be_inside
                }
                Aim::Legal(_, Some(part)) => {
                    let [own, other, beyond] = ends(part);
                    is_hole(own) && is_hole(other) && !is_inside(beyond)
                }
                _ => is_hole(start) && is_hole(along(2)),
            }
    };
    let moves = iproduct!(-1..=rows, -1..=cols, amounts);
    let moves = moves.filter(|&(row, col, by)| serves((row, col), by));
    moves.map(|(row, col, by)| ((row, col), (row + by.0, col + by.1))).collect()
}

/// One case in three has no pegs but those that it needs, which makes it easy to think through.
fn other_pegs(shape: Shape, random: &mut Xoshiro256PlusPlus) -> Holes {
    let density = if random.random_ratio(1, 3) { 0.0 } else { random.random_range(0.2..0.7) };
    shape.holes().iter().filter(|_| random.random_bool(density)).collect()
}

/// The `others`, with the holes of a move filled and emptied as a faulty program would want them.
fn pegs_for(aim: Aim, start: Point, end: Point, others: Holes, shape: Shape) -> Holes {
    let halfway =
        |round: fn(i64, i64) -> i64| hole_at((round(start.0, end.0), round(start.1, end.1)), shape);
    let middle = halfway(|a, b| (a + b) / 2)
        | halfway(|a, b| (a + b + 1) / 2)
        | halfway(|a, b| a + (b - a) / 2);
    let (start, end) = (taken_for(start, shape), taken_for(end, shape));
    let pegs = (others | start | middle) - end;
    match aim {
        Aim::Contents(Part::Start) => pegs - start,
        Aim::Contents(Part::Middle) => pegs - middle,
        Aim::Contents(Part::End) => pegs | end,
        _ => pegs,
    }
}

/// The holes that a program may take a point for, if it does not check its indexes. Python counts a
/// negative one from the far side, and C runs on into the next row.
fn taken_for((row, col): Point, shape: Shape) -> Holes {
    let (rows, cols) = (shape.rows() as i64, shape.cols() as i64);
    hole_at((row.rem_euclid(rows), col.rem_euclid(cols)), shape)
        | hole_at((row + col.div_euclid(cols), col.rem_euclid(cols)), shape)
}

/// The board's hole at a point, or none.
fn hole_at((row, col): Point, shape: Shape) -> Holes {
    Hole::new(row, col).map_or_default(Holes::from) & shape.holes()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::mem::discriminant;

    use super::*;
    use crate::rules::peg::Pegboard;

    #[test]
    fn each_deal_tries_each_direction_and_each_rule_and_a_third_is_illegal() {
        for (name, directions, rules) in
            [("4x4", 8, 5), ("english", 4, 6), ("triangle5", 6, 6), ("1x5", 2, 5)]
        {
            let shape = Shape::named(name).unwrap();
            for seed in 0..50 {
                let (mut ways, mut broken) = (HashSet::new(), Vec::new());
                for (pegs, [a, b, c, d]) in deal(shape, 60, seed) {
                    match Pegboard::with_pegs(shape, pegs).apply_move(a, b, c, d) {
                        Ok(()) => drop(ways.insert((c - a, d - b))),
                        Err(reason) => broken.push(discriminant(&reason)),
                    }
                }
                let found = (ways.len(), broken.iter().unique().count(), broken.len());
                assert_eq!(found, (directions, rules, 20), "{name}, {seed}");
            }
        }
    }

    #[test]
    fn any_count_can_be_dealt_on_the_smallest_board() {
        for count in [1, 2, 7, 1000] {
            assert_eq!(deal(Shape::named("1x3").unwrap(), count, 1).len(), count);
        }
    }
}
