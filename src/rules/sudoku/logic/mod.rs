//! Solves as a person does, one explained step at a time. Hints and grades both come from here.
//!
//! Each technique is written over clusters, so every variant gets all of them.

mod chain;
mod contradiction;
mod deduction;
mod links;
mod overlap;
mod pencil;
mod rectangle;
mod singles;
mod subsets;
mod technique;
mod wings;

pub use deduction::{Conclusion, Deduction};
pub use pencil::Pencil;
pub use technique::{Grade, Technique};

use super::Puzzle;

/// Looks for one technique, or one family of them.
type Finder = for<'a> fn(&Pencil<'a>) -> Option<Deduction<'a>>;

/// The patterns, easiest first, with the grade of a puzzle that needs each. The grades follow
/// Sudoku Explainer's ratings: easy is below 1.5, medium below 2.5 and hard below 5.0.
const LADDER: &[(Grade, Finder)] = &[
    (Grade::Easy, singles::last_square),
    (Grade::Easy, singles::hidden_in_box),
    (Grade::Medium, singles::hidden_in_line),
    (Grade::Medium, singles::naked),
    (Grade::Medium, overlap::placing),
    (Grade::Medium, subsets::placing_hidden_pair),
    (Grade::Hard, overlap::pointing),
    (Grade::Hard, overlap::claiming),
    (Grade::Hard, subsets::naked::<2>),
    (Grade::Hard, subsets::fish::<2>),
    (Grade::Hard, subsets::hidden::<2>),
    (Grade::Hard, subsets::naked::<3>),
    (Grade::Hard, subsets::fish::<3>),
    (Grade::Hard, subsets::hidden::<3>),
    (Grade::Hard, links::two_links),
    (Grade::Hard, wings::wing::<2>),
    (Grade::Hard, wings::wing::<3>),
    (Grade::Hard, rectangle::unique_rectangle),
    (Grade::Diabolical, subsets::naked::<4>),
    (Grade::Diabolical, subsets::fish::<4>),
    (Grade::Diabolical, subsets::hidden::<4>),
];

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    /// Its grade.
    pub grade: Grade,
    /// The hardest technique that it needs, unless it is diabolical or already solved.
    pub hardest: Option<Technique>,
    /// Grows with the number and difficulty of its steps, to tell apart puzzles of one grade.
    pub(super) effort: usize,
}

impl Rating {
    /// Rates a puzzle, which must have exactly one solution.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::up_to(puzzle, Grade::Hard).unwrap_or(Self {
            grade: Grade::Diabolical,
            hardest: None,
            effort: usize::MAX,
        })
    }

    /// The rating of a puzzle, if the patterns of grades up to `ceiling` solve it.
    pub(super) fn up_to(puzzle: &Puzzle, ceiling: Grade) -> Option<Self> {
        let mut pencil = Pencil::new(puzzle);
        let mut highest = 0;
        let mut hardest = None;
        let mut effort = 0;
        while !pencil.is_solved() {
            let (rung, deduction) = pencil.easiest_pattern(ceiling)?;
            if rung >= highest {
                highest = rung;
                hardest = Some(deduction.technique);
            }
            effort += rung.pow(3);
            pencil.apply(&deduction.conclusion);
        }
        Some(Self { grade: LADDER[highest].0, hardest, effort })
    }
}

impl<'a> Pencil<'a> {
    /// The easiest next deduction. There is always one, until the puzzle is solved.
    ///
    /// `solution` must be the puzzle's only one, and nothing so far may disagree with it. It only
    /// saves trying to disprove what is true.
    pub fn next_deduction(&self, solution: &Puzzle) -> Option<Deduction<'a>> {
        let false_entries = || self.entries().filter(|&entry| !solution.has(entry));
        (self.easiest_pattern(Grade::Diabolical).map(|(_, deduction)| deduction))
            .or_else(|| chain::shortest(self, false_entries()))
            .or_else(|| contradiction::simplest(self, false_entries()))
    }

    /// Every deduction from here to the solution.
    pub fn deductions(mut self, solution: &Puzzle) -> impl Iterator<Item = Deduction<'a>> {
        std::iter::from_fn(move || {
            let deduction = self.next_deduction(solution)?;
            self.apply(&deduction.conclusion);
            Some(deduction)
        })
    }

    fn easiest_pattern(&self, ceiling: Grade) -> Option<(usize, Deduction<'a>)> {
        let finders = LADDER.iter().take_while(|&&(grade, _)| grade <= ceiling);
        finders.enumerate().find_map(|(rung, (_, find))| Some((rung, find(self)?)))
    }
}
