//! Keeps the lanes busy: guesses where a board stalls, and counts each puzzle's solutions.
//!
//! A guess depends only on its own board, so a proper puzzle takes the same number of guesses
//! however many lanes there are. A budget therefore means the same on every processor.

use std::hint;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Flaw;
use super::lanes::Lanes;
use crate::rules::sudoku::digit::ones;
use crate::rules::sudoku::{Digit, Digits, Layout, Place, Puzzle};

/// What is known of one puzzle so far.
#[derive(Clone, Default)]
pub(super) struct Findings {
    pub(super) first: Option<Puzzle>,
    /// Set when there is no use in going on.
    pub(super) flaw: Option<Flaw>,
    guesses: u32,
}

pub(super) struct Search<'a> {
    puzzles: &'a [Puzzle],
    layout: &'a Arc<Layout>,
    budget: u32,
    /// Whether the other half of a guess is kept. If not, a wrong guess ends the search.
    backtracks: bool,
    pub(super) findings: Vec<Findings>,
    /// How many of the puzzles have been begun.
    begun: usize,
    /// The other halves of the guesses so far, end to end. The newest is taken first, which keeps
    /// the search deep and this stack short.
    branches: Vec<Digits>,
    /// The index of the puzzle that each branch belongs to.
    owners: Vec<usize>,
}

#[simd]
pub(super) fn run<S: Simd>(simd: S, search: &mut Search<'_>) {
    let mut lanes = Lanes::new(simd, search.layout);
    let usable = u64::MAX >> (64 - S::u16s::LEN);
    let mut busy = 0;
    let mut owners = [0; 64];
    loop {
        for lane in ones(usable & !busy) {
            let Some(owner) = search.refill(&mut lanes, lane) else { break };
            owners[lane] = owner;
            busy |= 1 << lane;
        }
        if busy == 0 {
            return;
        }
        let survey = lanes.sweep(search.budget == 0);
        busy &= !survey.broken;
        for lane in ones(busy & survey.stalled) {
            let goes_on = if survey.full >> lane & 1 == 1 {
                search.count_solution(owners[lane], lanes.board(lane));
                false
            } else {
                search.guess(owners[lane], &mut lanes, lane, survey.best_square(lane))
            };
            busy &= !(u64::from(!goes_on) << lane);
        }
    }
}

impl<'a> Search<'a> {
    /// There must be a puzzle, and all must share its layout.
    pub(super) fn new(puzzles: &'a [Puzzle], budget: u32, backtracks: bool) -> Self {
        let layout = puzzles[0].layout();
        Self {
            puzzles,
            layout,
            budget,
            backtracks,
            findings: vec![Findings::default(); puzzles.len()],
            begun: 0,
            branches: Vec::new(),
            owners: Vec::new(),
        }
    }

    /// Gives a lane a waiting branch, or else a new puzzle, and says which puzzle it now serves.
    #[inline(always)]
    fn refill<S: Simd>(&mut self, lanes: &mut Lanes<'_, S>, lane: usize) -> Option<usize> {
        let size = self.layout.size();
        while let Some(owner) = self.owners.pop() {
            let branch = self.branches.drain(self.owners.len() * size.area()..);
            if self.findings[owner].flaw.is_none() {
                lanes.load(lane, branch.as_slice().iter().copied());
                return Some(owner);
            }
        }
        let puzzle = self.puzzles.get(self.begun)?;
        // Givens and empty squares come in no order that a branch could predict.
        let possible = puzzle.digits().map(|given| {
            let bit = (1_u32 << (given.map_or(0, Digit::value) % 32) >> 1) as u16;
            Digits(hint::select_unpredictable(bit == 0, Digits::all(size).0, bit))
        });
        lanes.load(lane, self.layout.places().iter().map(|&place| possible[place]));
        self.begun += 1;
        Some(self.begun - 1)
    }

    /// Splits a stalled board in two, unless its puzzle is settled or over budget.
    #[inline(always)]
    fn guess<S: Simd>(
        &mut self,
        owner: usize,
        lanes: &mut Lanes<'_, S>,
        lane: usize,
        best: Place,
    ) -> bool {
        let findings = &mut self.findings[owner];
        if findings.guesses == self.budget {
            findings.flaw.get_or_insert(Flaw::Unsettled(self.budget));
        }
        if findings.flaw.is_some() {
            return false;
        }
        findings.guesses += 1;

        let (place, guess) = match lanes.get(lane, best) {
            digits if digits.len() == 2 => (best, lowest(digits)),
            digits => two_place_digit(self.layout, |place| lanes.get(lane, place))
                .unwrap_or((best, lowest(digits))),
        };
        if self.backtracks {
            lanes.set(lane, place, lanes.get(lane, place) - guess);
            self.branches.extend(lanes.board(lane));
            self.owners.push(owner);
        }
        lanes.set(lane, place, guess);
        true
    }

    #[inline(always)]
    fn count_solution(&mut self, owner: usize, board: impl Iterator<Item = Digits>) {
        let solution = Puzzle::new(
            Arc::clone(self.layout),
            board.map(|digit| Some(Digit::from_index(digit.0.trailing_zeros() as usize))),
        );
        let findings = &mut self.findings[owner];
        match &findings.first {
            None => findings.first = Some(solution),
            Some(first) => {
                findings.flaw = solution.givens().find(|&entry| !first.has(entry)).map(|entry| {
                    let digits =
                        first.digit(entry.place).into_iter().chain([entry.digit]).collect();
                    Flaw::Several { place: entry.place, digits }
                });
            }
        }
    }
}

fn lowest(digits: Digits) -> Digits {
    Digits(digits.0 & digits.0.wrapping_neg())
}

/// One place of a digit that has just two in some cluster. Where no square is down to two
/// possibilities this is the better guess, and it keeps a sparse grid from taking for ever.
fn two_place_digit(layout: &Layout, possible: impl Fn(Place) -> Digits) -> Option<(Place, Digits)> {
    layout.clusters().iter().find_map(|cluster| {
        let [mut once, mut twice, mut thrice] = [Digits::NONE; 3];
        for digits in cluster.squares().iter().map(|&place| possible(place)) {
            thrice = thrice | (twice & digits);
            twice = twice | (once & digits);
            once = once | digits;
        }
        let digit = (twice - thrice).iter().next()?;
        let place = cluster.squares().iter().find(|&&place| possible(place).contains(digit))?;
        Some((*place, digit.into()))
    })
}
