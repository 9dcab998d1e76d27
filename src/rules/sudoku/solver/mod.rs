//! Solves puzzles of any variant, and proves that the solution is the only one.
//!
//! Each lane of a vector holds one board, so one pass over the clusters shoops 8 to 32 boards at
//! once ([`lanes`]). A board that stalls is split by a guess, and both halves go to whichever lanes
//! are free ([`search`]). The lanes therefore fill with many easy puzzles, or with the branches of
//! one hard one. All that the solver knows of a variant is its list of clusters, and whether it has
//! boxes.

mod lanes;
mod search;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::{Clash, Digits, Place, Puzzle};
use search::{Findings, Search};

/// Why a puzzle is not a proper one, with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// Its givens break the rules.
    #[error(transparent)]
    Clash(#[from] Clash),
    /// It has no solution.
    #[error("the puzzle has no solution, though no two givens clash")]
    NoSolution,
    /// It has more than one.
    #[error("the puzzle has several solutions: {place} can be {}", digits.either())]
    Several {
        /// A square in which two of them differ.
        place: Place,
        /// What those two have there.
        digits: Digits,
    },
    /// The solver gave up.
    #[error("the puzzle was not settled in {0} guesses; it probably has too few givens")]
    Unsettled(u32),
}

/// A solver with a budget.
///
/// ```
/// use gridhall::sudoku::Solver;
///
/// let solution = Solver::PATIENT.solve(&"1... ..2. .3.. ...4".parse()?)?;
/// assert_eq!(solution.line(), "1243342143122134");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    guesses: u32,
    level: Option<Level>,
}

impl Solver {
    /// For a player who is waiting. The hardest known 9x9 puzzles take under 2,000 guesses.
    pub const PROMPT: Self = Self::with_guesses(200_000);

    /// For the command line. It gives up on a 16x16 puzzle after some seconds.
    pub const PATIENT: Self = Self::with_guesses(20_000_000);

    /// A solver that gives up on a puzzle after this many guesses. With 0 it uses only singles.
    pub const fn with_guesses(guesses: u32) -> Self {
        Self { guesses, level: None }
    }

    /// Uses these vector instructions, in place of the best that the processor has.
    pub fn at_level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// The puzzle's one solution.
    pub fn solve(self, puzzle: &Puzzle) -> Result<Puzzle, Flaw> {
        self.solve_all(std::slice::from_ref(puzzle)).swap_remove(0)
    }

    /// Each puzzle's one solution. This is several times as fast as solving them one by one.
    pub fn solve_all(self, puzzles: &[Puzzle]) -> Vec<Result<Puzzle, Flaw>> {
        let verdict = |(findings, puzzle): (Findings, &Puzzle)| match findings.flaw {
            Some(flaw) => Err(flaw),
            None => {
                (findings.first).ok_or_else(|| puzzle.clash().map_or(Flaw::NoSolution, Flaw::Clash))
            }
        };
        self.search(puzzles, true).zip(puzzles).map(verdict).collect()
    }

    /// Each puzzle's one solution, with no reason where there is none.
    pub(super) fn solutions(self, puzzles: &[Puzzle]) -> Vec<Option<Puzzle>> {
        self.search(puzzles, true)
            .map(|findings| if findings.flaw.is_none() { findings.first } else { None })
            .collect()
    }

    /// The solution that each puzzle's first guesses lead to, if they lead to one. Never going back
    /// keeps it to one lane, so that every processor finds the same one.
    pub(super) fn first_tries(self, puzzles: &[Puzzle]) -> Vec<Option<Puzzle>> {
        self.search(puzzles, false).map(|findings| findings.first).collect()
    }

    fn search(self, puzzles: &[Puzzle], backtracks: bool) -> impl Iterator<Item = Findings> {
        let level = self.level.unwrap_or_else(Level::new);
        puzzles.chunk_by(|a, b| Arc::ptr_eq(a.layout(), b.layout())).flat_map(move |alike| {
            let mut search = Search::new(alike, self.guesses, backtracks);
            dispatch!(level, simd => search::run(simd, &mut search));
            search.findings
        })
    }
}
