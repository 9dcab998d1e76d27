//! A square with one digit left, or a digit with one square left.

use super::deduction::{Focus, reason};
use super::{Conclusion, Deduction, Pencil, Technique};
use crate::rules::sudoku::{Cluster, Digits, Entry};

pub(super) fn last_square<'a>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    pencil.layout.clusters().iter().find_map(|cluster| {
        let place = (pencil.empty() & cluster.area()).only()?;
        let digit = pencil.possible(place).only()?;
        Some(Deduction {
            technique: Technique::LastSquare,
            conclusion: Conclusion::Mark(Entry { place, digit }),
            focus: Focus::Cluster(cluster),
            grounds: cluster.area(),
            reason: reason!("{cluster} has one empty square, and lacks only {digit}."),
        })
    })
}

pub(super) fn hidden_in_box<'a>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    let mut boxes = pencil.layout.clusters().iter().filter(|cluster| !cluster.kind().is_line());
    boxes.find_map(|cluster| hidden_in(pencil, cluster))
}

pub(super) fn hidden_in_line<'a>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    let mut lines = pencil.layout.clusters().iter().filter(|cluster| cluster.kind().is_line());
    lines.find_map(|cluster| hidden_in(pencil, cluster))
}

pub(super) fn naked<'a>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    let entry = naked_entry(pencil)?;
    let Entry { place, digit } = entry;
    Some(Deduction {
        technique: Technique::NakedSingle,
        conclusion: Conclusion::Mark(entry),
        focus: Focus::Square(place),
        grounds: place.into(),
        reason: reason!("every digit but {digit} is ruled out at {place}."),
    })
}

/// Any single, without its explanation.
pub(super) fn any_entry(pencil: &Pencil<'_>) -> Option<Entry> {
    let mut clusters = pencil.layout.clusters().iter();
    naked_entry(pencil).or_else(|| clusters.find_map(|cluster| hidden_entry(pencil, cluster)))
}

/// Whether an entry is possible, and is a naked or a hidden single.
pub(super) fn is_forced(pencil: &Pencil<'_>, Entry { place, digit }: Entry) -> bool {
    let is_only_spot = |cluster| pencil.spots_in(digit, cluster).only() == Some(place);
    pencil.possible(place).only() == Some(digit)
        || pencil.layout.clusters_at(place).any(is_only_spot)
}

fn hidden_in<'a>(pencil: &Pencil<'a>, cluster: &'a Cluster) -> Option<Deduction<'a>> {
    let entry = hidden_entry(pencil, cluster)?;
    let Entry { place, digit } = entry;
    Some(Deduction {
        technique: Technique::HiddenSingle,
        conclusion: Conclusion::Mark(entry),
        focus: Focus::DigitIn(digit, cluster),
        grounds: cluster.area(),
        reason: reason!(
            "{cluster} needs the digit {digit}, and {place} is its only square that can take it."
        ),
    })
}

fn naked_entry(pencil: &Pencil<'_>) -> Option<Entry> {
    let single = |place| Some(Entry { place, digit: pencil.possible(place).only()? });
    pencil.empty().iter().find_map(single)
}

fn hidden_entry(pencil: &Pencil<'_>, cluster: &Cluster) -> Option<Entry> {
    let mut once = Digits::NONE;
    let mut twice = Digits::NONE;
    for &place in cluster.squares() {
        twice = twice | (once & pencil.possible(place));
        once = once | pencil.possible(place);
    }
    let digit = (once - twice).iter().next()?;
    Some(Entry { place: pencil.spots_in(digit, cluster).only()?, digit })
}
