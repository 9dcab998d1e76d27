//! One step of reasoning, and its words.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::{Pencil, Technique};
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::wording::listed;
use crate::rules::sudoku::{Cluster, Digit, Digits, Entry, Place};

/// Sentences that are put together only if they are shown. Grading shows none.
pub(super) type Reason<'a> = Box<dyn Display + 'a>;

/// Like `format!`, for a [`Reason`].
macro_rules! reason {
    ($($text:tt)*) => {
        Box::new(std::fmt::from_fn(move |out| write!(out, $($text)*)))
    };
}
pub(super) use reason;

/// One step of reasoning. It prints as its technique, its reason and its conclusion.
pub struct Deduction<'a> {
    /// How it was made.
    pub technique: Technique,
    /// What follows.
    pub conclusion: Conclusion,
    pub(super) focus: Focus<'a>,
    /// The squares that the reason rests on.
    pub(in crate::rules::sudoku) grounds: Places,
    pub(super) reason: Reason<'a>,
}

/// What a deduction shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conclusion {
    /// This digit belongs in this square.
    Mark(Entry),
    /// None of these is possible.
    TurnOff(Vec<Entry>),
}

/// Where to look for a deduction.
#[derive(Clone, Copy)]
pub(super) enum Focus<'a> {
    Cluster(&'a Cluster),
    Square(Place),
    Squares(Places),
    Digit(Digit),
    DigitIn(Digit, &'a Cluster),
}

impl Deduction<'_> {
    /// Where to look and for what, without the answer.
    pub fn nudge(&self) -> impl Display {
        let technique = self.technique;
        fmt::from_fn(move |out| {
            match self.focus {
                Focus::Cluster(cluster) => write!(out, "Look at {}", cluster.located()),
                Focus::Square(place) => write!(out, "Look at what {place} can be"),
                Focus::Squares(places) => write!(out, "Look at {places}"),
                Focus::Digit(digit) => write!(out, "Look at where {digit} can go"),
                Focus::DigitIn(digit, cluster) => {
                    write!(out, "Look at where {digit} can go in {}", cluster.located())
                }
            }?;
            write!(out, ". Technique: {technique}.")
        })
    }

    /// The squares that the [nudge](Self::nudge) says to look at. They do not give the answer away.
    pub(in crate::rules::sudoku) fn nudged_squares(&self, pencil: &Pencil<'_>) -> Places {
        match self.focus {
            Focus::Cluster(cluster) | Focus::DigitIn(_, cluster) => cluster.area(),
            Focus::Square(place) => place.into(),
            Focus::Squares(places) => places,
            Focus::Digit(digit) => pencil.spots(digit),
        }
    }
}

impl Conclusion {
    /// The squares that it changes.
    pub(in crate::rules::sudoku) fn squares(&self) -> Places {
        match self {
            Self::Mark(entry) => entry.place.into(),
            Self::TurnOff(entries) => entries.iter().map(|entry| entry.place).collect(),
        }
    }
}

impl Display for Deduction<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = self.technique.to_string();
        name[..1].make_ascii_uppercase();
        write!(out, "{name}: {} So {}.", self.reason, self.conclusion)
    }
}

impl Display for Conclusion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = match self {
            Self::Mark(Entry { place, digit }) => return write!(out, "{place} is {digit}"),
            Self::TurnOff(entries) => entries,
        };
        // Squares that lose the same digits share a clause.
        let lost_at =
            |place| entries.iter().filter(|e| e.place == place).map(|e| e.digit).collect();
        let places = entries.iter().map(|entry| entry.place);
        let losses: Vec<Digits> = places.clone().map(lost_at).unique().collect();
        let clauses = losses.iter().map(|&lost| {
            let losers: Places = places.clone().filter(|&place| lost_at(place) == lost).collect();
            format!("{losers} cannot be {}", lost.either())
        });
        listed(clauses, "and").fmt(out)
    }
}
