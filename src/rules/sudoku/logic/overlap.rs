//! Pointing and claiming: a digit's places in one cluster all lie in another.

use super::deduction::{Focus, reason};
use super::{Conclusion, Deduction, Pencil, Technique};
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::{Cluster, Digit, Entry};

/// `digit` must go in `home` at one of `spots`, all of which `other` holds too.
#[derive(Clone, Copy)]
struct Overlap<'a> {
    digit: Digit,
    home: &'a Cluster,
    other: &'a Cluster,
    spots: Places,
}

pub(super) fn pointing<'a>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    overlaps(pencil, false).find_map(|overlap| overlap.deduction(pencil))
}

pub(super) fn claiming<'a>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    overlaps(pencil, true).find_map(|overlap| overlap.deduction(pencil))
}

/// An overlap that leaves its digit one place in another cluster like its home. People see that
/// without pencil marks.
pub(super) fn placing<'a>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    overlaps(pencil, false).chain(overlaps(pencil, true)).find_map(|overlap| {
        let Overlap { digit, home, other, .. } = overlap;
        let lost = pencil.spots_in(digit, other) - home.area();
        let affected = lost.iter().flat_map(|place| pencil.layout.clusters_at(place));
        let (third, place) = affected
            .filter(|third| third.kind() == home.kind())
            .find_map(|third| Some((third, (pencil.spots_in(digit, third) - lost).only()?)))?;
        let Deduction { technique, focus, grounds, reason, .. } = overlap.deduction(pencil)?;
        Some(Deduction {
            technique,
            conclusion: Conclusion::Mark(Entry { place, digit }),
            focus,
            grounds,
            reason: reason!("{reason} That leaves it one square in {third}."),
        })
    })
}

fn overlaps<'a>(pencil: &Pencil<'a>, from_lines: bool) -> impl Iterator<Item = Overlap<'a>> {
    let layout = pencil.layout;
    let homes = layout.clusters().iter().filter(move |home| home.kind().is_line() == from_lines);
    homes.flat_map(move |home| {
        pencil.digits().flat_map(move |digit| {
            let spots = pencil.spots_in(digit, home);
            let others = layout.clusters_around(spots).filter(|other| other.kind() != home.kind());
            others.map(move |other| Overlap { digit, home, other, spots })
        })
    })
}

impl<'a> Overlap<'a> {
    fn deduction(self, pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
        let Self { digit, home, other, spots } = self;
        Some(Deduction {
            technique: if home.kind().is_line() {
                Technique::Claiming
            } else {
                Technique::Pointing
            },
            conclusion: pencil.ruling_out(digit, pencil.spots_in(digit, other) - spots)?,
            focus: Focus::DigitIn(digit, home),
            grounds: spots,
            reason: reason!(
                "in {home}, {digit} must go at {}, which are in {other}. It cannot go anywhere \
                 else in {other}.",
                spots.either()
            ),
        })
    }
}
