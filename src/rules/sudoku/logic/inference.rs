//! One step of a chain or a contradiction, with its cause.

use std::fmt::{self, Display};

use itertools::{Either, Itertools};

use super::Pencil;
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::{Cluster, Digit, Digits, Entry, Place};

/// Something that exactly one possibility must supply.
#[derive(Clone, Copy)]
pub(super) enum Need<'a> {
    /// A square needs a digit.
    Square(Place),
    /// A cluster needs a square for this digit.
    Digit(Digit, &'a Cluster),
}

/// What is left for a need, once some entries are supposed true. It prints as a sentence:
/// `r1c5 is 7: not 2 (row 1 has r1c1=2).`
pub(super) struct Inference<'a> {
    need: Need<'a>,
    left: Vec<Entry>,
    denials: Vec<Denial<'a>>,
}

/// Why one possibility is false.
#[derive(Clone, Copy)]
pub(super) struct Denial<'a> {
    denied: Entry,
    cause: Entry,
    /// The cluster that the two share, unless they are in one square.
    within: Option<&'a Cluster>,
}

impl<'a> Need<'a> {
    /// Every need that is not yet supplied.
    pub(super) fn all(pencil: &Pencil<'a>) -> impl Iterator<Item = Self> {
        let pairs = itertools::iproduct!(pencil.layout.clusters(), pencil.digits());
        let lacking = pairs.filter(|&(cluster, digit)| !pencil.spots_in(digit, cluster).is_empty());
        let digits = lacking.map(|(cluster, digit)| Self::Digit(digit, cluster));
        pencil.empty().iter().map(Self::Square).chain(digits)
    }

    /// The possibilities that could supply it.
    pub(super) fn options(self, pencil: &Pencil<'_>) -> impl Iterator<Item = Entry> {
        match self {
            Self::Square(place) => {
                Either::Left(pencil.possible(place).iter().map(move |digit| Entry { place, digit }))
            }
            Self::Digit(digit, cluster) => {
                let places = pencil.spots_in(digit, cluster).iter();
                Either::Right(places.map(move |place| Entry { place, digit }))
            }
        }
    }
}

impl<'a> Inference<'a> {
    /// What is left for `need` in `pencil`, if all of `supposed` are true.
    pub(super) fn new(pencil: &Pencil<'a>, need: Need<'a>, supposed: &[Entry]) -> Self {
        let (denials, left) = need.options(pencil).partition_map(|option| {
            Denial::by_any(pencil, option, supposed).map_or(Either::Right(option), Either::Left)
        });
        Self { need, left, denials }
    }

    /// The shortest way that `supposed` forces `entry`, if it does.
    pub(super) fn forcing(pencil: &Pencil<'a>, entry: Entry, supposed: &[Entry]) -> Option<Self> {
        let in_clusters =
            pencil.layout.clusters_at(entry.place).map(|cluster| Need::Digit(entry.digit, cluster));
        let needs = std::iter::once(Need::Square(entry.place)).chain(in_clusters);
        let ways = needs.filter_map(|need| {
            let others = need.options(pencil).filter(|&option| option != entry);
            let denials = others
                .map(|other| Denial::by_any(pencil, other, supposed))
                .collect::<Option<_>>()?;
            Some(Self { need, left: vec![entry], denials })
        });
        ways.min_by_key(|way| way.denials.len())
    }

    /// How many possibilities it rules out.
    pub(super) fn denials(&self) -> usize {
        self.denials.len()
    }

    /// The squares that it is about.
    pub(super) fn squares(&self) -> Places {
        let denied = self.denials.iter().map(|denial| &denial.denied);
        self.left.iter().chain(denied).map(|entry| entry.place).collect()
    }
}

impl<'a> Denial<'a> {
    /// How the first of `causes` that rules out `denied` does so.
    fn by_any(pencil: &Pencil<'a>, denied: Entry, causes: &[Entry]) -> Option<Self> {
        causes.iter().find_map(|&cause| Self::new(pencil, denied, cause))
    }

    /// How `cause` rules out `denied`, if it does.
    pub(super) fn new(pencil: &Pencil<'a>, denied: Entry, cause: Entry) -> Option<Self> {
        let within = match (denied.place == cause.place, denied.digit == cause.digit) {
            (true, false) => None,
            (false, true) => {
                let both = Places::from_iter([denied.place, cause.place]);
                Some(pencil.layout.clusters_around(both).next()?)
            }
            _ => return None,
        };
        Some(Self { denied, cause, within })
    }
}

impl Display for Denial<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.within {
            Some(cluster) => write!(out, "{cluster} has {}", self.cause),
            None => write!(out, "it is {}", self.cause.digit),
        }
    }
}

impl Display for Inference<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits: Digits = self.left.iter().map(|entry| entry.digit).collect();
        let places: Places = self.left.iter().map(|entry| entry.place).collect();
        match (self.need, self.left.is_empty()) {
            (Need::Square(place), true) => write!(out, "{place} has no digit left"),
            (Need::Square(place), false) => write!(out, "{place} is {}", digits.either()),
            (Need::Digit(digit, cluster), true) => {
                write!(out, "{cluster} has no square for {digit}")
            }
            (Need::Digit(digit, cluster), false) => {
                write!(out, "{} is the {digit} of {cluster}", places.either())
            }
        }?;
        for (index, denial) in self.denials.iter().enumerate() {
            out.write_str(if index == 0 { ": " } else { ", " })?;
            match self.need {
                Need::Square(_) => write!(out, "not {} ({denial})", denial.denied.digit),
                Need::Digit(..) => write!(out, "not {} ({denial})", denial.denied.place),
            }?;
        }
        out.write_str(".")
    }
}
