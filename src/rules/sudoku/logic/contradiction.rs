//! The last resort: try a possibility, and show how it fails.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::deduction::{Focus, Reason, reason};
use super::{Conclusion, Deduction, Pencil, Technique, singles};
use crate::rules::sudoku::{Cluster, Digit, Digits, Entry, Place};

/// The most cases that are worth reading.
const MOST_CASES: usize = 12;

/// The most possibilities that are tried, which bounds the work on a 16x16 board.
const MOST_SUSPECTS: usize = 256;

/// If `supposed` is true, the `forced` singles follow in order, and then comes the `end`.
#[derive(Clone)]
struct Trial<'a> {
    supposed: Entry,
    forced: Vec<Entry>,
    end: End<'a>,
}

#[derive(Clone)]
enum End<'a> {
    /// A square has no possibility.
    NoDigit(Place),
    /// A cluster has no place for a digit that it lacks.
    NoSquare(Digit, &'a Cluster),
    /// Each possibility of a square fails.
    Cases(Place, Vec<Trial<'a>>),
}

/// Disproves whichever of `suspects` takes the fewest cases. All of them must be false.
pub(super) fn simplest<'a>(
    pencil: &Pencil<'a>,
    suspects: impl Iterator<Item = Entry>,
) -> Option<Deduction<'a>> {
    let suspects =
        suspects.k_smallest_by_key(MOST_SUSPECTS, |entry| pencil.possible(entry.place).len());
    let suspects = suspects.collect_vec();
    let shown = (1..=MOST_CASES).find_map(|cases| {
        let trials = suspects.iter().filter_map(|&suspect| {
            let mut cases_left = cases;
            Trial::run(pencil, suspect, &mut cases_left)
        });
        trials.min_by_key(Trial::length)
    });
    let (suspect, reason): (Entry, Reason<'a>) = match shown {
        Some(mut trial) => {
            trial.prune(pencil);
            (trial.supposed, reason!("try it. Each digit is forced by those before.\n{trial}"))
        }
        None => {
            let suspect = *suspects.first()?;
            let reason = reason!(
                "a full search finds no solution with {suspect}. It takes more than {MOST_CASES} \
                 cases, too many to show."
            );
            (suspect, reason)
        }
    };
    Some(Deduction {
        technique: Technique::Contradiction,
        conclusion: Conclusion::TurnOff(vec![suspect]),
        focus: Focus::Square(suspect.place),
        reason,
    })
}

impl<'a> Trial<'a> {
    /// Follows `supposed` to failure in every case, unless that takes more than `cases_left`.
    fn run(pencil: &Pencil<'a>, supposed: Entry, cases_left: &mut usize) -> Option<Self> {
        let mut pencil = pencil.clone();
        let mut forced = Vec::new();
        let mut latest = supposed;
        let end = loop {
            if let Some(end) = mark(&mut pencil, latest) {
                break end;
            }
            let Some(single) = singles::any_entry(&pencil) else {
                let place = pencil.empty().iter().min_by_key(|&at| pencil.possible(at).len())?;
                let digits = pencil.possible(place);
                *cases_left = cases_left.checked_sub(digits.len() - 1).filter(|&left| left > 0)?;
                let case = |digit| Self::run(&pencil, Entry { place, digit }, cases_left);
                break End::Cases(place, digits.iter().map(case).collect::<Option<_>>()?);
            };
            forced.push(single);
            latest = single;
        };
        Some(Self { supposed, forced, end })
    }

    fn length(&self) -> usize {
        match &self.end {
            End::Cases(_, cases) => {
                self.forced.len() + cases.iter().map(Self::length).sum::<usize>()
            }
            End::NoDigit(_) | End::NoSquare(..) => self.forced.len(),
        }
    }

    /// Drops the forced singles that the failure does not rest on.
    fn prune(&mut self, before: &Pencil<'a>) {
        if let (Some(after), End::Cases(_, cases)) = (self.follow(before), &mut self.end) {
            for case in cases {
                case.prune(&after);
            }
        }
        for index in (0..self.forced.len()).rev() {
            let dropped = self.forced.remove(index);
            if !self.holds(before) {
                self.forced.insert(index, dropped);
            }
        }
    }

    /// The marks after the forced singles, if each really is forced.
    fn follow(&self, before: &Pencil<'a>) -> Option<Pencil<'a>> {
        let mut pencil = before.clone();
        pencil.mark(self.supposed);
        for &single in &self.forced {
            if !singles::is_forced(&pencil, single) {
                return None;
            }
            pencil.mark(single);
        }
        Some(pencil)
    }

    fn holds(&self, before: &Pencil<'a>) -> bool {
        self.follow(before).is_some_and(|after| match &self.end {
            End::NoDigit(place) => after.possible(*place).is_empty(),
            End::NoSquare(digit, cluster) => after.spots_in(*digit, cluster).is_empty(),
            End::Cases(place, cases) => {
                after.possible(*place) == supposed_digits(cases)
                    && cases.iter().all(|case| case.holds(&after))
            }
        })
    }

    fn write(&self, depth: usize, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indent = 2 * depth;
        write!(out, "{:indent$}If {}, then ", "", self.supposed)?;
        if !self.forced.is_empty() {
            write!(out, "{}, and ", self.forced.iter().format(", "))?;
        }
        match &self.end {
            End::NoDigit(place) => writeln!(out, "no digit is left for {place}."),
            End::NoSquare(digit, cluster) => writeln!(out, "{cluster} has no square for {digit}."),
            End::Cases(place, cases) => {
                writeln!(out, "{place} is {}:", supposed_digits(cases).either())?;
                cases.iter().try_for_each(|case| case.write(depth + 1, out))
            }
        }
    }
}

impl Display for Trial<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(1, out)?;
        out.write_str("That cannot be.")
    }
}

fn supposed_digits(cases: &[Trial<'_>]) -> Digits {
    cases.iter().map(|case| case.supposed.digit).collect()
}

/// Marks an entry, and says what that leaves impossible, if anything.
fn mark<'a>(pencil: &mut Pencil<'a>, Entry { place, digit }: Entry) -> Option<End<'a>> {
    let layout = pencil.layout;
    let displaced = pencil.possible(place) - digit;
    let shooped = pencil.spots(digit) & layout.peers(place);
    pencil.mark(Entry { place, digit });

    let here = layout.clusters_at(place).cartesian_product(displaced.iter());
    let elsewhere = shooped.iter().flat_map(|peer| layout.clusters_at(peer));
    let elsewhere = elsewhere.filter(|cluster| !cluster.area().contains(place)).map(|c| (c, digit));
    let no_square = || {
        let (cluster, digit) =
            here.chain(elsewhere).find(|&(c, d)| pencil.spots_in(d, c).is_empty())?;
        Some(End::NoSquare(digit, cluster))
    };
    shooped
        .iter()
        .find(|&peer| pencil.possible(peer).is_empty())
        .map(End::NoDigit)
        .or_else(no_square)
}
