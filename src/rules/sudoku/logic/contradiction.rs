//! The last resort: try a possibility, and show how it fails.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::deduction::{Focus, Reason, reason};
use super::inference::{Inference, Need};
use super::{Conclusion, Deduction, Pencil, Technique, singles};
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::{Digits, Entry, Place};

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
    /// Nothing is left that could supply this.
    Unmet(Need<'a>),
    /// Each possibility of a square fails.
    Cases(Place, Vec<Trial<'a>>),
}

/// A possibility that fails when it is tried.
pub(super) struct Contradiction<'a> {
    pub suspect: Entry,
    /// How it fails, a line at a time. There are none if that takes too many cases to show.
    lines: Vec<Line<'a>>,
}

/// One line of a trial, and how deep among its cases that is.
struct Line<'a> {
    depth: usize,
    says: Statement<'a>,
}

enum Statement<'a> {
    Supposing(Entry),
    Then(Inference<'a>),
}

impl<'a> Contradiction<'a> {
    /// Disproves whichever of `suspects` takes the fewest cases. All of them must be false.
    pub(super) fn simplest(
        pencil: &Pencil<'a>,
        suspects: impl Iterator<Item = Entry>,
    ) -> Option<Self> {
        let suspects =
            suspects.k_smallest_by_key(MOST_SUSPECTS, |it| pencil.possible(it.place).len());
        let suspects = suspects.collect_vec();
        let shown = (1..=MOST_CASES).find_map(|cases| {
            let trials = suspects.iter().filter_map(|&suspect| {
                let mut cases_left = cases;
                Trial::run(pencil, suspect, &mut cases_left)
            });
            trials.min_by_key(Trial::length)
        });
        let Some(mut trial) = shown else {
            return Some(Self { suspect: *suspects.first()?, lines: Vec::new() });
        };
        trial.prune(pencil);
        let mut lines = Vec::new();
        trial.explain(pencil, Vec::new(), 0, &mut lines)?;
        Some(Self { suspect: trial.supposed, lines })
    }

    /// How many times it supposes something, unless that is too many to show.
    pub(super) fn suppositions(&self) -> Option<usize> {
        let count = self.lines.len() - self.inferences().count();
        (count > 0).then_some(count)
    }

    /// Its steps, in every case.
    pub(super) fn inferences(&self) -> impl Iterator<Item = &Inference<'a>> {
        self.lines.iter().filter_map(|line| match &line.says {
            Statement::Supposing(_) => None,
            Statement::Then(inference) => Some(inference),
        })
    }

    pub(super) fn deduction(self) -> Deduction<'a> {
        let grounds = self.inferences().fold(Places::NONE, |all, step| all | step.squares());
        let Self { suspect, lines } = self;
        let reason: Reason<'a> = if lines.is_empty() {
            reason!(
                "a full search finds no solution with {suspect}. It takes more than {MOST_CASES} \
                 cases, too many to show."
            )
        } else {
            reason!(
                "try it, and follow what is forced.\n{}\nThat cannot be.",
                lines.iter().format("\n")
            )
        };
        Deduction {
            technique: Technique::Contradiction,
            conclusion: Conclusion::TurnOff(vec![suspect]),
            focus: Focus::Square(suspect.place),
            grounds,
            reason,
        }
    }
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
            End::Unmet(_) => self.forced.len(),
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
            End::Unmet(need) => need.options(&after).next().is_none(),
            End::Cases(place, cases) => {
                after.possible(*place) == supposed_digits(cases)
                    && cases.iter().all(|case| case.holds(&after))
            }
        })
    }

    /// Adds its lines, each with its cause among the entries that are `supposed` by then.
    fn explain(
        &self,
        pencil: &Pencil<'a>,
        mut supposed: Vec<Entry>,
        depth: usize,
        lines: &mut Vec<Line<'a>>,
    ) -> Option<()> {
        let then = |inference| Line { depth: depth + 1, says: Statement::Then(inference) };
        lines.push(Line { depth, says: Statement::Supposing(self.supposed) });
        supposed.push(self.supposed);
        for &entry in &self.forced {
            lines.push(then(Inference::forcing(pencil, entry, &supposed)?));
            supposed.push(entry);
        }
        let (need, cases) = match &self.end {
            End::Unmet(need) => (*need, &[][..]),
            End::Cases(place, cases) => (Need::Square(*place), &cases[..]),
        };
        lines.push(then(Inference::new(pencil, need, &supposed)));
        cases.iter().try_for_each(|case| case.explain(pencil, supposed.clone(), depth + 1, lines))
    }
}

impl Display for Line<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:1$}", "", 2 * self.depth)?;
        match &self.says {
            Statement::Supposing(Entry { place, digit }) => write!(out, "If {place} is {digit}:"),
            Statement::Then(inference) => inference.fmt(out),
        }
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
        Some(Need::Digit(digit, cluster))
    };
    shooped
        .iter()
        .find(|&peer| pencil.possible(peer).is_empty())
        .map(Need::Square)
        .or_else(no_square)
        .map(End::Unmet)
}
