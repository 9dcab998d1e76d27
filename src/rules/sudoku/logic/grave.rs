//! BUG+1: one possibility away from a "bivalue universal grave".
//!
//! If every empty square had two possibilities, and every digit had two places in each cluster that
//! needs it, any solution could be turned into another by taking each square's other digit.

use super::deduction::{Focus, reason};
use super::{Conclusion, Deduction, Pencil, Technique};
use crate::rules::sudoku::Entry;

pub(super) fn bug_plus_one<'a>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    let place = (pencil.empty() - pencil.with_count(2)).only()?;
    let is_grave_without = |&entry: &Entry| {
        let mut rest = pencil.clone();
        rest.turn_off(entry);
        let is_paired = |cluster| {
            rest.digits().all(|digit| matches!(rest.spots_in(digit, cluster).len(), 0 | 2))
        };
        rest.possible(place).len() == 2 && rest.layout.clusters().iter().all(is_paired)
    };
    let mut entries = pencil.possible(place).iter().map(|digit| Entry { place, digit });
    let entry = entries.find(is_grave_without)?;
    let digit = entry.digit;
    Some(Deduction {
        technique: Technique::BugPlusOne,
        conclusion: Conclusion::Mark(entry),
        focus: Focus::Square(place),
        grounds: place.into(),
        reason: reason!(
            "every empty square has two possibilities, but for {place}. Without its {digit}, each \
             digit would also have two places in each cluster that needs it. Then every square \
             could swap to its other digit, and the puzzle would have two solutions or none."
        ),
    })
}
