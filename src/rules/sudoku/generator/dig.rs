//! Digs a puzzle out of a solved board.
//!
//! Givens go for as long as singles still solve the puzzle, which is cheap to check. Then more go,
//! never past the grade that was asked for. If the puzzle is still too easy, a few are put back and
//! others dug instead, and the harder result is kept each time.

use std::cmp::Ordering;

use rand::seq::{IteratorRandom, SliceRandom};

use super::Random;
use super::workshop::{Question, Workshop};
use crate::rules::sudoku::{Grade, Place, Puzzle, Rating, Size};

/// How many times in a row putting givens back may fail to help before the board is given up.
const PATIENCE: usize = 20;

/// How many pits are filled in again at a time.
const REFILLED: usize = 3;

/// A puzzle of this grade, if the board readily yields one. With no grade, any that is fully dug.
pub(super) async fn puzzle(
    solution: &Puzzle,
    grade: Option<Grade>,
    random: &mut Random,
    workshop: &Workshop,
) -> Option<Puzzle> {
    let mut pits = Pit::all(solution.layout().size());
    pits.shuffle(random);
    // The first third hardly ever matter, so they are tried all together.
    let shallow =
        pits[..pits.len() / 3].iter().fold(solution.clone(), |puzzle, pit| pit.dug_from(&puzzle));
    workshop.ask(Question::Simple, shallow.clone()).await?;
    let Some(grade) = grade else {
        return Some(deepen(shallow, &pits, Question::Proper, |_| Ordering::Less, workshop).await);
    };
    let is_too_hard = |dug: &Puzzle| grade == Grade::Easy && Rating::up_to(dug, grade).is_none();
    let fit = |dug: &Puzzle| if is_too_hard(dug) { Ordering::Greater } else { Ordering::Less };
    let simple = deepen(shallow, &pits, Question::Simple, fit, workshop).await;

    let (mut rating, mut best) = (Rating::of(&simple), simple);
    let mut start = best.clone();
    let mut failures = 0;
    while rating.grade < grade && failures < PATIENCE {
        let fit = |dug: &Puzzle| match grade {
            // Nothing is past the last grade, so the steps on the way need no rating.
            Grade::Diabolical => Ordering::Less,
            _ => Rating::of(dug).grade.cmp(&grade),
        };
        let dug = deepen(start, &pits, Question::Proper, fit, workshop).await;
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

/// Digs each of `pits` in turn that leaves `question` an answer. `judge` compares the result with
/// what is wanted: it digs on after less, stops at equal, and passes over a pit that gives more.
async fn deepen(
    mut puzzle: Puzzle,
    pits: &[Pit],
    question: Question,
    judge: impl Fn(&Puzzle) -> Ordering,
    workshop: &Workshop,
) -> Puzzle {
    for pit in pits {
        if !pit.is_dug(&puzzle) && workshop.ask(question, pit.dug_from(&puzzle)).await.is_some() {
            let dug = pit.dug_from(&puzzle);
            match judge(&dug) {
                Ordering::Less => puzzle = dug,
                Ordering::Equal => return dug,
                Ordering::Greater => {}
            }
        }
    }
    puzzle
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
