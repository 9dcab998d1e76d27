//! A puzzle: a layout and its givens, and nothing of play.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::place::PerPlace;
use super::{Cluster, Digit, Entry, Layout, Place, Variant};

/// A layout with digits in some of its squares. A solution is a puzzle with none empty.
///
/// It prints as one line with `.` for an empty square, then a jigsaw's regions after a blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    layout: Arc<Layout>,
    /// Boxed, because a batch moves each puzzle more often than it reads it.
    digits: Box<PerPlace<Option<Digit>>>,
}

/// Two equal digits in one cluster.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the givens clash: {cluster} has {digit} at both {} and {}", places[0], places[1])]
pub struct Clash {
    cluster: String,
    digit: Digit,
    places: [Place; 2],
}

impl Puzzle {
    /// A puzzle with every square empty.
    pub fn empty(layout: Arc<Layout>) -> Self {
        Self { layout, digits: Box::new(PerPlace::new(None)) }
    }

    /// A puzzle with these digits, in reading order.
    pub(super) fn new(layout: Arc<Layout>, in_order: impl Iterator<Item = Option<Digit>>) -> Self {
        let mut digits = Box::new(PerPlace::new(None));
        for (&place, digit) in layout.places().iter().zip(in_order) {
            digits[place] = digit;
        }
        Self { layout, digits }
    }

    /// Its clusters.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// The digit in a square.
    pub fn digit(&self, place: Place) -> Option<Digit> {
        self.digits[place]
    }

    /// The squares that have digits, in reading order.
    pub fn givens(&self) -> impl Iterator<Item = Entry> {
        let places = self.layout.places().iter();
        places.filter_map(|&place| Some(Entry { place, digit: self.digit(place)? }))
    }

    /// Whether this digit is in this square.
    pub fn has(&self, entry: Entry) -> bool {
        self.digit(entry.place) == Some(entry.digit)
    }

    /// A character for each square, without a jigsaw's regions.
    pub fn line(&self) -> String {
        let bytes = self.layout.places().iter().map(|&place| Digit::byte(self.digit(place)));
        String::from_utf8(bytes.collect()).unwrap_or_default()
    }

    /// The first two givens that cannot both stand.
    pub fn clash(&self) -> Option<Clash> {
        let (cluster, digit, places) = self.first_repeat()?;
        Some(Clash { cluster: cluster.to_string(), digit, places })
    }

    /// The cluster, the digit and the squares of that clash.
    pub(super) fn first_repeat(&self) -> Option<(&Cluster, Digit, [Place; 2])> {
        self.givens().find_map(|Entry { place, digit }| {
            self.layout.clusters_at(place).find_map(|cluster| {
                let mut others = cluster.squares().iter().copied().filter(|&other| other > place);
                let twin = others.find(|&other| self.digit(other) == Some(digit))?;
                Some((cluster, digit, [place, twin]))
            })
        })
    }

    pub(super) fn digits(&self) -> &PerPlace<Option<Digit>> {
        &self.digits
    }

    pub(super) fn set(&mut self, place: Place, digit: Option<Digit>) {
        self.digits[place] = digit;
    }
}

impl Display for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.line())?;
        if self.layout.variant() == Variant::Jigsaw {
            out.write_str(" ")?;
            for &place in self.layout.places() {
                write!(out, "{}", self.layout.box_or_region(place))?;
            }
        }
        Ok(())
    }
}
