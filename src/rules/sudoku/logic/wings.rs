//! XY-wings and XYZ-wings: whatever a pivot square is, one of two or three squares is Z.

use itertools::Itertools;

use super::deduction::{Focus, reason};
use super::{Deduction, Pencil, Technique};
use crate::rules::sudoku::place::Places;

/// `PIVOT` is how many possibilities the pivot has: X and Y, and in an XYZ-wing also Z.
pub(super) fn wing<'a, const PIVOT: usize>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    let pairs = pencil.with_count(2);
    pencil.with_count(PIVOT).iter().find_map(|pivot| {
        let digits = pencil.possible(pivot);
        (pairs & pencil.layout.peers(pivot)).iter().array_combinations().find_map(
            |[left, right]| {
                let z = (pencil.possible(left) & pencil.possible(right)).only()?;
                let (x, y) =
                    ((pencil.possible(left) - z).only()?, (pencil.possible(right) - z).only()?);
                if !(digits.contains(x) && digits.contains(y) && (digits - x - y - z).is_empty()) {
                    return None;
                }
                let holders = Places::from_iter([pivot, left, right]) & pencil.spots(z);
                Some(Deduction {
                    technique: [Technique::XyWing, Technique::XyzWing][PIVOT - 2],
                    conclusion: pencil.ruling_out(z, pencil.spots_seeing(z, holders))?,
                    focus: Focus::Square(pivot),
                    reason: reason!(
                        "{pivot} is {}. If it is {x}, {left} is {z}. If it is {y}, {right} is {z}. \
                     Whichever it is, {} is {z}, and a square that sees all of those is not.",
                        digits.either(),
                        holders.either()
                    ),
                })
            },
        )
    })
}
