//! Skyscrapers, kites and turbot fish, with their grouped forms.
//!
//! Two clusters each need a digit, and a third, the bridge, crosses both. It can supply at most one
//! of them, so the other has the digit off the bridge. A square that sees every such place loses
//! it.

use itertools::Itertools;

use super::deduction::{Focus, reason};
use super::{Deduction, Pencil, Technique};
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::{Cluster, Digit};

/// A digit's places in one cluster, split by a bridge.
#[derive(Clone, Copy)]
struct Link<'a> {
    cluster: &'a Cluster,
    on_bridge: Places,
    off_bridge: Places,
    /// The digit's places that see all of `off_bridge`.
    seen: Places,
}

pub(super) fn two_links<'a>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    let mut grouped = None;
    for digit in pencil.digits() {
        let spots_in = |cluster| (cluster, pencil.spots_in(digit, cluster));
        let needy = pencil.layout.clusters().iter().map(spots_in).filter(|(_, s)| !s.is_empty());
        let needy = needy.collect_vec();
        for &(bridge, span) in &needy {
            let crossing = needy.iter().filter(|&&(_, spots)| !(spots & span).is_empty());
            let links =
                crossing.filter_map(|&(cluster, _)| Link::new(pencil, digit, cluster, bridge));
            let pairs =
                links.array_combinations().filter(|[a, b]| (a.on_bridge & b.on_bridge).is_empty());
            for [a, b] in pairs {
                match join(pencil, digit, bridge, [a, b]) {
                    Some(deduction) if a.is_plain() && b.is_plain() => return Some(deduction),
                    deduction => grouped = grouped.or(deduction),
                }
            }
        }
    }
    grouped
}

impl<'a> Link<'a> {
    fn new(
        pencil: &Pencil<'_>,
        digit: Digit,
        cluster: &'a Cluster,
        bridge: &Cluster,
    ) -> Option<Self> {
        let spots = pencil.spots_in(digit, cluster);
        let on_bridge = spots & bridge.area();
        let off_bridge = spots - bridge.area();
        if off_bridge.is_empty() {
            return None;
        }
        let seen = pencil.spots_seeing(digit, off_bridge) - spots;
        (!seen.is_empty()).then_some(Self { cluster, on_bridge, off_bridge, seen })
    }

    fn is_plain(self) -> bool {
        (self.on_bridge | self.off_bridge).len() == 2
    }
}

fn join<'a>(
    pencil: &Pencil<'a>,
    digit: Digit,
    bridge: &'a Cluster,
    [a, b]: [Link<'a>; 2],
) -> Option<Deduction<'a>> {
    let conclusion = pencil.ruling_out(digit, a.seen & b.seen)?;
    let [first, second, third] = [a.cluster, b.cluster, bridge].map(Cluster::kind);
    let [plain, grouped] = match first.is_line() && second.is_line() {
        true if first == second => [Technique::Skyscraper, Technique::GroupedSkyscraper],
        true if !third.is_line() => [Technique::Kite, Technique::GroupedKite],
        _ => [Technique::TurbotFish, Technique::GroupedTurbotFish],
    };
    Some(Deduction {
        technique: if a.is_plain() && b.is_plain() { plain } else { grouped },
        conclusion,
        focus: Focus::Digit(digit),
        grounds: a.on_bridge | a.off_bridge | b.on_bridge | b.off_bridge,
        reason: reason!(
            "in {}, {digit} must go at {}; in {}, at {}. But {} are in {bridge}, so at most one of \
             them is {digit}. Then {} must be, and a square that sees each of those is not.",
            a.cluster,
            (a.on_bridge | a.off_bridge).either(),
            b.cluster,
            (b.on_bridge | b.off_bridge).either(),
            a.on_bridge | b.on_bridge,
            (a.off_bridge | b.off_bridge).either()
        ),
    })
}
