//! Simple coloring.
//!
//! Where a digit has just two places in a cluster, exactly one of them holds it. Squares that are
//! joined by such pairs fall into two colors, and one color holds the digit everywhere.

use super::deduction::{Focus, Reason, reason};
use super::{Conclusion, Deduction, Pencil, Technique};
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::wording::listed;
use crate::rules::sudoku::{Cluster, Digit};

/// The squares that one digit's pairs join.
struct Coloring<'a> {
    digit: Digit,
    colors: [Places; 2],
    /// Where the pairs are, in the order that they were followed.
    clusters: Vec<&'a Cluster>,
}

pub(super) fn simple<'a>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    pencil.digits().find_map(|digit| {
        let mut uncolored = pencil.spots(digit);
        let colorings = std::iter::from_fn(|| {
            let coloring = Coloring::spread(pencil, digit, uncolored.iter().next()?.into());
            uncolored = uncolored - coloring.squares();
            Some(coloring)
        });
        // One pair alone shows no more than pointing or claiming does.
        colorings.filter(|it| it.clusters.len() > 1).find_map(|it| it.deduction(pencil))
    })
}

impl<'a> Coloring<'a> {
    fn spread(pencil: &Pencil<'a>, digit: Digit, start: Places) -> Self {
        let mut coloring = Self { digit, colors: [start, Places::NONE], clusters: Vec::new() };
        let mut frontier = start;
        for color in [1, 0].into_iter().cycle() {
            let before = coloring.squares();
            for cluster in frontier.iter().flat_map(|place| pencil.layout.clusters_at(place)) {
                let pair = pencil.spots_in(digit, cluster);
                let partner = pair - coloring.squares();
                if pair.len() == 2 && !partner.is_empty() {
                    coloring.colors[color] = coloring.colors[color] | partner;
                    coloring.clusters.push(cluster);
                }
            }
            frontier = coloring.squares() - before;
            if frontier.is_empty() {
                break;
            }
        }
        coloring
    }

    fn squares(&self) -> Places {
        self.colors[0] | self.colors[1]
    }

    fn deduction(self, pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
        let (conclusion, rest) = self.clash(pencil).or_else(|| self.trap(pencil))?;
        let grounds = self.squares();
        let Self { digit, colors: [one, other], clusters } = self;
        Some(Deduction {
            technique: Technique::SimpleColoring,
            conclusion,
            focus: Focus::Digit(digit),
            grounds,
            reason: reason!(
                "{digit} has just two places in each of {}. Give the two opposite colors each \
                 time. One color is {one}, and the other is {other}. All of one color are {digit}, \
                 and none of the other. {rest}",
                listed(clusters.iter(), "and")
            ),
        })
    }

    /// A color that has two squares in one cluster is the false one.
    fn clash(&self, pencil: &Pencil<'a>) -> Option<(Conclusion, Reason<'a>)> {
        self.colors.into_iter().find_map(|color| {
            let mut clusters = color.iter().flat_map(|place| pencil.layout.clusters_at(place));
            let cluster = clusters.find(|cluster| (color & cluster.area()).len() > 1)?;
            let twins = color & cluster.area();
            let reason: Reason<'a> = reason!("But {twins} have one color, and share {cluster}.");
            Some((pencil.ruling_out(self.digit, color)?, reason))
        })
    }

    fn trap(&self, pencil: &Pencil<'a>) -> Option<(Conclusion, Reason<'a>)> {
        let [near_one, near_other] = self.colors.map(|color| {
            color.iter().fold(Places::NONE, |seen, place| seen | pencil.layout.peers(place))
        });
        let conclusion = pencil.ruling_out(self.digit, near_one & near_other)?;
        Some((conclusion, reason!("A square that sees both colors sees the true one.")))
    }
}
