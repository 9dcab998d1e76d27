//! Chains: suppose a possibility true, and follow forced steps until it is false.
//!
//! The steps alternate. A true possibility makes its rivals false, and a false one makes its only
//! rival true. Each step follows from the one before it alone, so nothing has to be written down.

use std::fmt;

use super::deduction::{Focus, reason};
use super::inference::{Denial, Inference};
use super::{Conclusion, Deduction, Pencil, Technique};
use crate::rules::sudoku::Entry;
use crate::rules::sudoku::place::Places;

/// If the `suspect` is true, each of the `forced` entries follows in turn, and the last denies it.
pub(super) struct Chain {
    pub suspect: Entry,
    pub forced: Vec<Entry>,
}

impl Chain {
    pub(super) fn deduction<'a>(&self, pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
        let Entry { place, digit } = self.suspect;
        let causes = std::iter::once(&self.suspect).chain(&self.forced);
        let steps = causes.zip(&self.forced);
        let steps = steps.map(|(&cause, &entry)| Inference::forcing(pencil, entry, &[cause]));
        let steps: Vec<_> = steps.collect::<Option<_>>()?;
        let denial = Denial::new(pencil, self.suspect, *self.forced.last()?)?;
        Some(Deduction {
            technique: Technique::Chain,
            conclusion: Conclusion::TurnOff(vec![self.suspect]),
            focus: Focus::Square(place),
            grounds: steps.iter().fold(Places::NONE, |all, step| all | step.squares()),
            reason: reason!(
                "suppose that {place} is {digit}. Then, step by step:\n{}\
                 But then {place} is not {digit}: {denial}.",
                fmt::from_fn(|out| steps.iter().try_for_each(|step| writeln!(out, "  {step}")))
            ),
        })
    }
}
