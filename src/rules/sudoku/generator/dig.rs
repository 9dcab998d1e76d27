//! Digs a puzzle out of a solved board.
//!
//! Givens go for as long as singles still solve the puzzle, which is cheap to check. Then more go,
//! never past the grade that was asked for. If the puzzle is still too easy, a few are put back and
//! others dug instead, and the harder result is kept each time.

use std::cmp::Ordering;

use rand::seq::{IteratorRandom, SliceRandom};

use super::Random;
use super::queue::{Question, SolverQueue};
use crate::rules::sudoku::{Conclusion, Grade, Pencil, Place, Puzzle, Rating, Size};

/// How many times in a row putting givens back may fail to help before the board is given up.
const PATIENCE: usize = 20;

/// How many removals are taken back at a time.
const REFILLED: usize = 3;

/// A puzzle of this grade, if the board readily yields one. With no grade, any that is fully dug.
pub(super) async fn puzzle(
    solution: &Puzzle,
    grade: Option<Grade>,
    random: &mut Random,
    queue: &SolverQueue,
) -> Option<Puzzle> {
    let mut removals = Removal::all(solution.layout().size());
    removals.shuffle(random);
    // The first third hardly ever matter, so they are tried all together.
    let shallow = removals[..removals.len() / 3]
        .iter()
        .fold(solution.clone(), |puzzle, removal| removal.dug_from(&puzzle));
    queue.ask(Question::Simple, shallow.clone()).await?;
    let Some(grade) = grade else {
        return Some(deepen(shallow, &removals, Question::Proper, |_| Ordering::Less, queue).await);
    };
    let is_too_hard = |dug: &Puzzle| grade == Grade::Easy && Rating::up_to(dug, grade).is_none();
    let fit = |dug: &Puzzle| if is_too_hard(dug) { Ordering::Greater } else { Ordering::Less };
    let simple = deepen(shallow, &removals, Question::Simple, fit, queue).await;

    let mut rating = Rating::of(&simple);
    let mut best = simple;
    let mut start = best.clone();
    let mut failures = 0;
    while rating.grade < grade && failures < PATIENCE {
        let fit = |dug: &Puzzle| match grade {
            // Nothing is past the last grade, so the steps on the way need no rating.
            Grade::Diabolical => Ordering::Less,
            _ => Rating::of(dug).grade.cmp(&grade),
        };
        let dug = deepen(start, &removals, Question::Proper, fit, queue).await;
        failures += 1;
        let reached = (dug != best).then(|| Rating::of(&dug));
        if let Some(reached) = reached.filter(|r| r.grade <= grade && r.effort >= rating.effort) {
            if reached.effort > rating.effort {
                failures = 0;
            }
            rating = reached;
            best = dug;
        }
        start = best.clone();
        let refilled = removals
            .iter()
            .copied()
            .filter(|removal| removal.is_dug(&best))
            .sample(random, REFILLED);
        for place in refilled.iter().flat_map(|removal| removal.0) {
            start.set(place, solution.digit(place));
        }
        removals.shuffle(random);
        removals.sort_by_key(|removal| refilled.contains(removal));
    }
    (rating.grade == grade).then_some(best)
}

/// `puzzle`, with givens put back wherever a player would otherwise have to guess.
pub(super) fn eased(puzzle: &Puzzle, solution: &Puzzle, random: &mut Random) -> Puzzle {
    let removals = Removal::all(puzzle.layout().size());
    let mut eased = puzzle.clone();
    let mut pencil = Pencil::new(puzzle);
    loop {
        let unknown = pencil.go_without_guessing(solution);
        let helpful = removals.iter().filter(|it| it.0.iter().any(|&at| unknown.contains(at)));
        let Some(removal) = helpful.choose(random) else { return eased };
        for entry in solution.givens().filter(|entry| removal.0.contains(&entry.place)) {
            eased.set(entry.place, Some(entry.digit));
            if unknown.contains(entry.place) {
                pencil.apply(&Conclusion::Mark(entry));
            }
        }
    }
}

/// Makes each of `removals` in turn that leaves `question` an answer. `judge` compares the result
/// with what is wanted: it digs on after less, stops at equal, and passes over one that gives more.
async fn deepen(
    mut puzzle: Puzzle,
    removals: &[Removal],
    question: Question,
    judge: impl Fn(&Puzzle) -> Ordering,
    queue: &SolverQueue,
) -> Puzzle {
    for removal in removals {
        if !removal.is_dug(&puzzle)
            && queue.ask(question, removal.dug_from(&puzzle)).await.is_some()
        {
            let dug = removal.dug_from(&puzzle);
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
struct Removal([Place; 2]);

impl Removal {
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
        for place in self.0 {
            dug.set(place, None);
        }
        dug
    }
}
