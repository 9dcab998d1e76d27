//! Chains: suppose a possibility true, and follow forced steps until it is false.
//!
//! The steps alternate. A true possibility makes its rivals false, and a false one makes its only
//! rival true. A breadth-first search finds the shortest such chain.

use std::fmt::{self, Display};

use super::deduction::{Focus, reason};
use super::{Conclusion, Deduction, Pencil, Technique};
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::{Cluster, Entry};

/// Because an earlier entry is true, `denied` is false, which makes `entry` true.
#[derive(Clone, Copy)]
struct Inference<'a> {
    denied: Entry,
    entry: Entry,
    /// Where the digit then has one place. If none, the square then has one digit.
    within: Option<&'a Cluster>,
}

/// The shortest chain that disproves one of `suspects`.
pub(super) fn shortest<'a>(
    pencil: &Pencil<'a>,
    suspects: impl Iterator<Item = Entry>,
) -> Option<Deduction<'a>> {
    let mut best: Option<(Entry, Vec<Inference<'a>>)> = None;
    for suspect in suspects {
        let to_beat = best.as_ref().map_or(usize::MAX, |(_, steps)| steps.len());
        if let Some(steps) = disprove(pencil, suspect, to_beat) {
            best = Some((suspect, steps));
        }
    }
    let (suspect, steps) = best?;
    let Entry { place, digit } = suspect;
    Some(Deduction {
        technique: Technique::Chain,
        conclusion: Conclusion::TurnOff(vec![suspect]),
        focus: Focus::Square(place),
        reason: reason!(
            "suppose that {place} is {digit}. Then, step by step:\n{}Then {place} is not {digit} after all.",
            fmt::from_fn(|out| steps.iter().try_for_each(|step| writeln!(out, "  {step}")))
        ),
    })
}

/// A chain of fewer than `to_beat` steps from `suspect` to one of its rivals.
fn disprove<'a>(pencil: &Pencil<'a>, suspect: Entry, to_beat: usize) -> Option<Vec<Inference<'a>>> {
    // Each step, with the index of the one that it follows from.
    let mut tree: Vec<(Inference<'a>, Option<usize>)> = Vec::new();
    let mut denied_already = [Places::NONE; 16];
    let mut frontier = vec![(suspect, None)];
    for _ in 1..to_beat {
        let mut next = Vec::new();
        for (cause, parent) in frontier {
            for denied in rivals(pencil, cause) {
                if denied == suspect {
                    let path = std::iter::successors(parent, |&index: &usize| tree[index].1);
                    let mut steps: Vec<_> = path.map(|index| tree[index].0).collect();
                    steps.reverse();
                    return Some(steps);
                }
                let seen = &mut denied_already[denied.digit.index()];
                if !seen.contains(denied.place) {
                    seen.insert(denied.place);
                    for step in forced_by(pencil, denied) {
                        next.push((step.entry, Some(tree.len())));
                        tree.push((step, parent));
                    }
                }
            }
        }
        if next.is_empty() {
            return None;
        }
        frontier = next;
    }
    None
}

/// The possibilities that are false if `entry` is true.
fn rivals(pencil: &Pencil<'_>, Entry { place, digit }: Entry) -> impl Iterator<Item = Entry> {
    let in_square =
        (pencil.possible(place) - digit).iter().map(move |digit| Entry { place, digit });
    let in_sight = pencil.spots(digit) & pencil.layout.peers(place);
    in_square.chain(in_sight.iter().map(move |place| Entry { place, digit }))
}

/// The steps that follow if `denied` is false.
fn forced_by<'a>(pencil: &Pencil<'a>, denied: Entry) -> impl Iterator<Item = Inference<'a>> {
    let Entry { place, digit } = denied;
    let in_square =
        (pencil.possible(place) - digit).only().map(|digit| (Entry { place, digit }, None));
    let in_clusters = pencil.layout.clusters_at(place).filter_map(move |cluster| {
        let place = (pencil.spots_in(digit, cluster) - place.into()).only()?;
        Some((Entry { place, digit }, Some(cluster)))
    });
    in_square.into_iter().chain(in_clusters).map(move |(entry, within)| Inference {
        denied,
        entry,
        within,
    })
}

impl Display for Inference<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { denied, entry: Entry { place, digit }, within } = self;
        write!(out, "{} is not {}, so ", denied.place, denied.digit)?;
        match within {
            Some(cluster) => write!(out, "{place} is the only square for {digit} in {cluster}."),
            None => write!(out, "it can only be {digit}."),
        }
    }
}
