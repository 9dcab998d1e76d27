//! Digs a puzzle out of a solved board.
//!
//! Givens go for as long as singles still solve the puzzle, which is cheap to check. Then more go,
//! never past the grade that was asked for. If the puzzle is still too easy, a few are put back and
//! others dug instead, and the harder result is kept each time.

use std::cmp::Ordering;

use rand::seq::{IteratorRandom, SliceRandom};

use super::Random;
use crate::sudoku::{Grade, Place, Puzzle, Rating, Size, Solver};

/// Proves a dug puzzle unique. If that takes more guesses than this, the given stays.
const PROVER: Solver = Solver::with_guesses(64);

/// How many times in a row putting givens back may fail to help before the board is given up.
const PATIENCE: usize = 20;

/// How many pits are filled in again at a time.
const REFILLED: usize = 3;

/// A puzzle of this grade, if the board readily yields one. With no grade, any that is fully dug.
pub(super) fn puzzle(
    solution: &Puzzle,
    grade: Option<Grade>,
    random: &mut Random,
) -> Option<Puzzle> {
    let mut pits = Pit::all(solution.layout().size());
    pits.shuffle(random);
    let simple = pits.iter().fold(solution.clone(), |puzzle, pit| {
        let dug = pit.dug_from(&puzzle);
        let is_simple = match grade {
            Some(Grade::Easy) => Rating::up_to(&dug, Grade::Easy).is_some(),
            _ => Solver::with_guesses(0).solve(&dug).is_ok(),
        };
        if is_simple { dug } else { puzzle }
    });
    let Some(grade) = grade else {
        return Some(deepen(simple, &pits, |_| Ordering::Less));
    };

    let (mut rating, mut best) = (Rating::of(&simple), simple);
    let mut start = best.clone();
    let mut failures = 0;
    while rating.grade < grade && failures < PATIENCE {
        let dug = deepen(start, &pits, |dug| match grade {
            // Nothing is past the last grade, so the steps on the way need no rating.
            Grade::Diabolical => Ordering::Less,
            _ => Rating::of(dug).grade.cmp(&grade),
        });
        failures += 1;
        let reached = (dug != best).then(|| Rating::of(&dug));
        if let Some(reached) = reached.filter(|r| r.grade <= grade && r.toil >= rating.toil) {
            failures = if reached.toil > rating.toil { 0 } else { failures };
            (rating, best) = (reached, dug);
        }
        start = best.clone();
        let refilled =
            pits.iter().copied().filter(|pit| pit.is_dug(&best)).sample(random, REFILLED);
        refilled.iter().flat_map(|pit| pit.0).for_each(|at| start.set(at, solution.digit(at)));
        pits.shuffle(random);
        pits.sort_by_key(|pit| refilled.contains(pit));
    }
    (rating.grade == grade).then_some(best)
}

/// Digs each of `pits` in turn that leaves one solution. `judge` compares the result with what is
/// wanted: it digs on after less, stops at equal, and passes over a pit that gives more.
fn deepen(mut puzzle: Puzzle, pits: &[Pit], mut judge: impl FnMut(&Puzzle) -> Ordering) -> Puzzle {
    let mut pits: Vec<_> = pits.iter().copied().filter(|pit| !pit.is_dug(&puzzle)).collect();
    loop {
        // A pit that leaves several solutions always will, so all are tried at once.
        let trials: Vec<_> = pits.iter().map(|pit| pit.dug_from(&puzzle)).collect();
        let verdicts = PROVER.solve_all(&trials);
        let mut proper = pits.into_iter().zip(trials).zip(verdicts).filter(|(_, v)| v.is_ok());
        match proper
            .find_map(|((_, dug), _)| Some((judge(&dug), dug)).filter(|(fit, _)| fit.is_le()))
        {
            Some((Ordering::Less, dug)) => puzzle = dug,
            Some((_, dug)) => return dug,
            None => return puzzle,
        }
        pits = proper.map(|((pit, _), _)| pit).collect();
    }
}

/// Squares that are emptied together.
#[derive(Clone, Copy, PartialEq)]
struct Pit([Place; 2]);

impl Pit {
    /// Opposite squares go together, so that a puzzle looks the same upside down. The small
    /// boards forgo that, because they would seldom reach the harder grades.
    fn all(size: Size) -> Vec<Self> {
        let last = size.side() - 1;
        let partner = |place: Place| match size {
            Size::Four | Size::Six => place,
            Size::Nine | Size::Sixteen => Place::new(last - place.row(), last - place.col()),
        };
        size.places().filter(|&at| at <= partner(at)).map(|at| Self([at, partner(at)])).collect()
    }

    fn is_dug(self, puzzle: &Puzzle) -> bool {
        puzzle.digit(self.0[0]).is_none()
    }

    fn dug_from(self, puzzle: &Puzzle) -> Puzzle {
        let mut dug = puzzle.clone();
        self.0.into_iter().for_each(|place| dug.set(place, None));
        dug
    }
}
