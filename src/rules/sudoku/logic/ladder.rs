//! The techniques in the order that people learn them, which decides hints and grades.

use super::contradiction::Contradiction;
use super::steps::{Reach, Steps};
use super::{
    Conclusion, Deduction, Finder, Grade, Pencil, Technique, coloring, fish, grave, links, overlap,
    rectangle, singles, subsets, wings,
};
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::{Entry, Puzzle};

/// The most steps in a chain that a dealt puzzle calls for.
const LONGEST_FAIR_CHAIN: usize = 8;

/// The patterns, easiest first, with the grade of a puzzle that needs each. The grades follow
/// Sudoku Explainer's ratings: easy is below 1.5, medium below 2.5 and hard below 5.0.
///
/// The puzzle for a seed depends on the graded ones and their order, so those must never change.
/// One with no grade only gives hints. A puzzle that the graded ones do not solve is diabolical.
const LADDER: &[(Option<Grade>, Finder)] = &[
    (Some(Grade::Easy), singles::last_square),
    (Some(Grade::Easy), singles::hidden_in_box),
    (Some(Grade::Medium), singles::hidden_in_line),
    (Some(Grade::Medium), singles::naked),
    (Some(Grade::Medium), overlap::placing),
    (Some(Grade::Medium), subsets::placing_hidden::<2>),
    (Some(Grade::Hard), overlap::pointing),
    (Some(Grade::Hard), overlap::claiming),
    (Some(Grade::Hard), subsets::naked::<2>),
    (Some(Grade::Hard), fish::plain::<2>),
    (Some(Grade::Hard), subsets::hidden::<2>),
    (Some(Grade::Hard), subsets::naked::<3>),
    (Some(Grade::Hard), fish::plain::<3>),
    (Some(Grade::Hard), subsets::hidden::<3>),
    // Each of these is a grouped skyscraper too, so it makes no puzzle easier.
    (None, fish::finned::<2>),
    (Some(Grade::Hard), links::two_links),
    (Some(Grade::Hard), wings::wing::<2>),
    (Some(Grade::Hard), wings::wing::<3>),
    (Some(Grade::Hard), rectangle::unique_rectangle),
    (None, grave::bug_plus_one),
    (None, wings::w_wing),
    (None, coloring::simple),
    (None, fish::finned::<3>),
    (None, subsets::naked::<4>),
    (None, fish::plain::<4>),
    (None, subsets::hidden::<4>),
    (None, wings::large::<4>),
];

/// The patterns that no right move can spoil. Whatever is filled in first, what one of these or a
/// chain showed is still shown by one of them. That is not so of a unique rectangle or a grouped
/// kite.
const STURDY: &[Finder] = &[
    singles::naked,
    singles::hidden_in_box,
    singles::hidden_in_line,
    overlap::pointing,
    overlap::claiming,
    subsets::naked::<2>,
    subsets::hidden::<2>,
    subsets::naked::<3>,
    subsets::hidden::<3>,
];

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    /// Its grade.
    pub grade: Grade,
    /// The hardest technique that it needs, unless it is diabolical or already solved.
    pub hardest: Option<Technique>,
    /// Grows with the number and difficulty of its steps, to tell apart puzzles of one grade.
    pub(in crate::rules::sudoku) effort: usize,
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
    pub(in crate::rules::sudoku) fn up_to(puzzle: &Puzzle, ceiling: Grade) -> Option<Self> {
        let graded = LADDER.iter().filter_map(|&(grade, find)| Some((grade?, find)));
        let rungs = graded.take_while(|&(grade, _)| grade <= ceiling).enumerate();
        let mut pencil = Pencil::new(puzzle);
        let mut rating = Self { grade: Grade::Easy, hardest: None, effort: 0 };
        let mut highest = 0;
        while !pencil.is_solved() {
            let (rung, grade, deduction) = rungs
                .clone()
                .find_map(|(rung, (grade, find))| Some((rung, grade, find(&pencil)?)))?;
            if rung >= highest {
                highest = rung;
                rating = Self { grade, hardest: Some(deduction.technique), ..rating };
            }
            rating.effort += rung.pow(3);
            pencil.apply(&deduction.conclusion);
        }
        Some(rating)
    }
}

impl<'a> Pencil<'a> {
    /// The easiest next deduction. There is always one, until the puzzle is solved.
    ///
    /// `solution` must be the puzzle's only one, and nothing so far may disagree with it. It only
    /// saves trying to disprove what is true.
    pub fn next_deduction(&self, solution: &Puzzle) -> Option<Deduction<'a>> {
        self.available(|entry| !solution.has(entry)).next()
    }

    /// Every deduction from here to the solution.
    pub fn deductions(mut self, solution: &Puzzle) -> impl Iterator<Item = Deduction<'a>> {
        std::iter::from_fn(move || {
            let deduction = self.next_deduction(solution)?;
            self.apply(&deduction.conclusion);
            Some(deduction)
        })
    }

    /// Goes toward `solution` as far as patterns and short chains lead, in whatever order a player
    /// goes and with nothing to be tried out. It gives the squares that are still empty then.
    pub(in crate::rules::sudoku) fn go_without_guessing(&mut self, solution: &Puzzle) -> Places {
        while !self.is_solved() {
            let chains = || {
                let steps = Steps::new(self, Reach::Any);
                let denied = steps.disproved(|entry| !solution.has(entry), LONGEST_FAIR_CHAIN);
                (!denied.is_empty()).then_some(Conclusion::TurnOff(denied))
            };
            let pattern =
                STURDY.iter().find_map(|find| find(self)).map(|deduction| deduction.conclusion);
            let Some(conclusion) = pattern.or_else(chains) else { break };
            self.apply(&conclusion);
        }
        self.empty()
    }

    /// A deduction by each kind of technique that applies, easiest first. Each is looked for only
    /// when it is asked for.
    pub(super) fn available(
        &self,
        is_suspect: impl Fn(Entry) -> bool + Copy,
    ) -> impl Iterator<Item = Deduction<'a>> {
        let chain = std::iter::once_with(move || {
            Steps::new(self, Reach::Any).shortest(is_suspect, usize::MAX)?.deduction(self)
        });
        let contradiction = std::iter::once_with(move || {
            let suspects = self.entries().filter(|&entry| is_suspect(entry));
            Contradiction::simplest(self, suspects).map(Contradiction::deduction)
        });
        LADDER.iter().filter_map(|(_, find)| find(self)).chain(chain.chain(contradiction).flatten())
    }
}
