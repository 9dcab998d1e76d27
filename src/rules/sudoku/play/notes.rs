//! The digits that a player has jotted in squares. They mean whatever the player likes, so no hint
//! reads them.

use std::collections::BTreeMap;

use crate::rules::game::Rejection;
use crate::rules::sudoku::{Board, Digits, Entry, Place};

/// A player's notes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Notes(BTreeMap<Place, Digits>);

impl Notes {
    /// A square's notes. One that a digit has since ruled out is hidden, until that digit is
    /// erased.
    pub(super) fn at(&self, board: &Board, place: Place) -> Digits {
        let state = board.squares()[place].state();
        let noted = self.0.get(&place).copied().unwrap_or_default();
        if state.value().is_some() { Digits::NONE } else { noted & state.possibilities() }
    }

    pub(super) fn add(
        &mut self,
        board: &Board,
        place: Place,
        digits: Digits,
    ) -> Result<(), Rejection> {
        digits.iter().try_for_each(|digit| board.check_possible(Entry { place, digit }))?;
        let noted = self.0.entry(place).or_default();
        if (digits - *noted).is_empty() {
            return Err(Rejection::not_allowed(format_args!(
                "{place} has that note already; unnote takes one out"
            )));
        }
        *noted = *noted | digits;
        Ok(())
    }

    pub(super) fn remove(
        &mut self,
        board: &Board,
        place: Place,
        digits: Digits,
    ) -> Result<(), Rejection> {
        let lacking = digits - self.at(board, place);
        if digits.is_empty() {
            return Err(Rejection::not_allowed(format_args!("{place} has no notes")));
        } else if !lacking.is_empty() {
            return Err(Rejection::not_allowed(format_args!(
                "{place} has no note of {}",
                lacking.either()
            )));
        }
        self.0.entry(place).and_modify(|noted| *noted = *noted - digits);
        Ok(())
    }
}
