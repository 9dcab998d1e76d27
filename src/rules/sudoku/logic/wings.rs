//! Wings: one of a few squares must hold a digit, so a square that sees all of them does not.

use itertools::Itertools;

use super::deduction::{Focus, reason};
use super::subsets::{digits_by_square, nearly_confined, pick};
use super::{Deduction, Pencil, Technique};
use crate::rules::sudoku::Digits;
use crate::rules::sudoku::place::Places;

/// An XY-wing or an XYZ-wing. `PIVOT` is how many possibilities the pivot has: X and Y, and in an
/// XYZ-wing also Z.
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
                    grounds: Places::from_iter([pivot, left, right]),
                    reason: reason!(
                        "{pivot} is {}. If it is {x}, {left} is {z}. If it is {y}, {right} is {z}. \
                     Whichever it is, {} is {z}, and a square that sees each of those is not.",
                        digits.either(),
                        holders.either()
                    ),
                })
            },
        )
    })
}

/// Two squares with the same two digits, which a cluster keeps from both being the same one of
/// them.
pub(super) fn w_wing<'a>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    let twins = pencil.with_count(2).iter().array_combinations();
    twins.filter(|&[a, b]| pencil.possible(a) == pencil.possible(b)).find_map(|[a, b]| {
        let pair = pencil.possible(a);
        let ends = Places::from_iter([a, b]);
        let in_sight = (pencil.layout.peers(a) | pencil.layout.peers(b)) - ends;
        pair.iter().find_map(|lost| {
            let linked = (pair - lost).only()?;
            let conclusion = pencil.ruling_out(lost, pencil.spots_seeing(lost, ends))?;
            let (cluster, link) = (pencil.layout.clusters().iter())
                .map(|cluster| (cluster, pencil.spots_in(linked, cluster)))
                .find(|&(_, spots)| spots.len() == 2 && (spots - in_sight).is_empty())?;
            Some(Deduction {
                technique: Technique::WWing,
                conclusion,
                focus: Focus::Squares(ends),
                grounds: ends | link,
                reason: reason!(
                    "{ends} are each {}. In {cluster}, {linked} must go at {}, and each of those \
                     sees one of them, so they are not both {linked}. Then {} is {lost}, and a \
                     square that sees both is not.",
                    pair.either(),
                    link.either(),
                    ends.either()
                ),
            })
        })
    })
}

/// `SIZE` squares with as many digits between them: all but one in a cluster, and one that has two
/// possibilities. With four it is a WXYZ-wing.
pub(super) fn large<'a, const SIZE: usize>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    let pairs = pencil.with_count(2);
    pencil.layout.clusters().iter().find_map(|cluster| {
        nearly_confined(&digits_by_square(pencil, cluster), SIZE - 1, 1, |squares, digits| {
            let digits = Digits(digits);
            let fitting = |&tip: &_| (pencil.possible(tip) - digits).is_empty();
            let mut tips = (pairs - cluster.area()).iter().filter(fitting);
            tips.find_map(|tip| needed_digit(pencil, pick(cluster, squares) | tip.into(), digits))
        })
    })
}

/// If only one of `digits` could be used twice among `squares`, the others cannot fill them all.
fn needed_digit<'a>(pencil: &Pencil<'a>, squares: Places, digits: Digits) -> Option<Deduction<'a>> {
    let holders = |digit| pencil.spots(digit) & squares;
    let can_repeat = |&digit: &_| {
        let unseen = |place| holders(digit) - pencil.layout.peers(place) - place.into();
        holders(digit).iter().any(|place| !unseen(place).is_empty())
    };
    let repeatable: Digits = digits.iter().filter(can_repeat).collect();
    digits.iter().filter(|&needed| (repeatable - needed).is_empty()).find_map(|needed| {
        let holders = holders(needed);
        Some(Deduction {
            technique: Technique::WxyzWing,
            conclusion: pencil.ruling_out(needed, pencil.spots_seeing(needed, holders))?,
            focus: Focus::Squares(squares),
            grounds: squares,
            reason: reason!(
                "{squares} can only be {}. Of those, {} can each be used only once, because their \
                 squares see each other, and that is too few to fill them all. Then {} is \
                 {needed}, and a square that sees each of those is not.",
                digits.either(),
                digits - needed,
                holders.either()
            ),
        })
    })
}
