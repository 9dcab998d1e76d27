//! Unique rectangles.
//!
//! If four empty squares ended up holding two digits crosswise, and no cluster could tell the two
//! ways round apart, the puzzle would have two solutions. So one of the corners that can hold
//! something else, the roof, does.

use super::deduction::{Focus, Reason, reason};
use super::subsets::{confined, digits_by_square, pick};
use super::{Conclusion, Deduction, Pencil, Technique};
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::{Cluster, Digits, Place};

pub(super) fn unique_rectangle<'a>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    let pairs = pencil.with_count(2);
    pairs.iter().find_map(|corner| {
        let pair = pencil.possible(corner);
        let hosts = pair.iter().fold(pencil.empty(), |hosts, digit| hosts & pencil.spots(digit));
        hosts.iter().find_map(|opposite| {
            let one_way = Places::from_iter([corner, opposite]);
            let other_way = Places::from_iter(
                [(corner, opposite), (opposite, corner)].map(|(a, b)| Place::new(a.row(), b.col())),
            );
            let corners = one_way | other_way;
            let can_swap = |cluster: &Cluster| {
                (one_way & cluster.area()).len() == (other_way & cluster.area()).len()
            };
            // A diagonal, a window or a tall box that holds one corner alone breaks the pattern.
            let is_deadly = (corners - hosts).is_empty()
                && corners.len() == 4
                && corners.iter().flat_map(|place| pencil.layout.clusters_at(place)).all(can_swap);
            if !is_deadly {
                return None;
            }
            Rectangle { pencil, corners, pair, roof: corners - pairs }.deduction()
        })
    })
}

struct Rectangle<'p, 'a> {
    pencil: &'p Pencil<'a>,
    corners: Places,
    pair: Digits,
    /// The corners with possibilities beyond the pair.
    roof: Places,
}

impl<'a> Rectangle<'_, 'a> {
    fn deduction(&self) -> Option<Deduction<'a>> {
        let Self { corners, pair, .. } = *self;
        let shared = || self.pencil.layout.clusters_around(self.roof);
        let (conclusion, rest) = (self.one_corner())
            .or_else(|| self.one_extra_digit())
            .or_else(|| shared().find_map(|cluster| self.locked_digit(cluster)))
            .or_else(|| shared().find_map(|cluster| self.subset(cluster)))?;
        Some(Deduction {
            technique: Technique::UniqueRectangle,
            conclusion,
            focus: Focus::Squares(corners),
            grounds: corners,
            reason: reason!(
                "if {corners} held only {pair}, the two could be swapped, and the puzzle would \
                 have two solutions. {rest}"
            ),
        })
    }

    fn extras(&self) -> Digits {
        self.roof.iter().map(|place| self.pencil.possible(place) - self.pair).collect()
    }

    fn one_corner(&self) -> Option<(Conclusion, Reason<'a>)> {
        let place = self.roof.only()?;
        let conclusion = self.pencil.ruling_out(self.pair, self.roof)?;
        Some((conclusion, reason!("Only {place} can hold anything else.")))
    }

    fn one_extra_digit(&self) -> Option<(Conclusion, Reason<'a>)> {
        let digit = self.extras().only()?;
        let roof = self.roof;
        Some((
            self.pencil.ruling_out(digit, self.pencil.spots_seeing(digit, roof))?,
            reason!(
                "{} must be {digit}, and a square that sees each of those is not.",
                roof.either()
            ),
        ))
    }

    fn locked_digit(&self, cluster: &'a Cluster) -> Option<(Conclusion, Reason<'a>)> {
        let roof = self.roof;
        let digit = self.pair.iter().find(|&digit| self.pencil.spots_in(digit, cluster) == roof)?;
        Some((
            self.pencil.ruling_out(self.pair - digit, roof)?,
            reason!(
                "In {cluster}, {digit} must go at {}, and the other of those must hold neither digit.",
                roof.either()
            ),
        ))
    }

    /// The roof counts as one square that holds an extra digit, in a naked subset.
    fn subset(&self, cluster: &'a Cluster) -> Option<(Conclusion, Reason<'a>)> {
        let roof = self.roof;
        let extras = self.extras();
        let mut options = digits_by_square(self.pencil, cluster);
        let mut stand_ins = [extras.0, 0].into_iter();
        for (options, _) in
            options.iter_mut().zip(cluster.squares()).filter(|s| roof.contains(*s.1))
        {
            *options = stand_ins.next()?;
        }
        (2..=4).find_map(|size| {
            confined(&options, size, |squares, digits| {
let partners = pick(cluster, squares) - roof;
let digits = Digits(digits);
                let others = cluster.area() - partners - roof;
                let conclusion = self.pencil.ruling_out(digits, others)?;
                let reason: Reason<'a> = reason!(
                    "One of {roof} must be {}. With {partners}, that uses up {digits} in {cluster}.",
                    extras.either()
                );
                (partners.len() < size).then_some((conclusion, reason))
            })
        })
    }
}
