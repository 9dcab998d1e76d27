//! Every forced step of a position, and the search for [chains](super::chain) of them.

use smallvec::SmallVec;

use super::Pencil;
use super::chain::Chain;
use super::inference::Need;
use crate::rules::sudoku::digit::ones;
use crate::rules::sudoku::{Digits, Entry};

/// Which steps a chain may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Only those that stay with the first digit.
    OneDigit,
    Any,
}

/// The possibilities of a position, numbered, and the steps between them.
pub(super) struct Steps {
    entries: Vec<Entry>,
    /// For each, those that are false if it is true.
    rivals: Table,
    /// For each, those that are true if it is.
    forced: Table,
}

/// A set of numbered possibilities for each possibility, as rows of bits.
struct Table {
    words: Vec<u64>,
    row_length: usize,
}

/// A set of numbered possibilities. Those of a 9x9 puzzle need no allocation.
type Bits = SmallVec<u64, 6>;

impl Steps {
    pub(super) fn new(pencil: &Pencil<'_>, reach: Reach) -> Self {
        let entries: Vec<_> = pencil.entries().collect();
        let mut numbers = [[0_u16; 16]; 256];
        for (number, entry) in (0..).zip(&entries) {
            numbers[usize::from(entry.place.0)][entry.digit.index()] = number;
        }
        let number = |it: Entry| usize::from(numbers[usize::from(it.place.0)][it.digit.index()]);

        let mut rivals = Table::new(entries.len());
        let mut forced = Table::new(entries.len());
        for (index, &entry) in entries.iter().enumerate() {
            for rival in rivals_of(pencil, entry, reach) {
                rivals.insert(index, number(rival));
            }
        }
        for (denied, &entry) in entries.iter().enumerate() {
            for partner in only_rivals_of(pencil, entry, reach).map(number) {
                for cause in members(rivals.row(denied)).filter(|&cause| cause != partner) {
                    forced.insert(cause, partner);
                }
            }
        }
        Self { entries, rivals, forced }
    }

    /// The shortest chain of up to `longest` steps that disproves a suspect.
    pub(super) fn shortest(
        &self,
        is_suspect: impl Fn(Entry) -> bool,
        mut longest: usize,
    ) -> Option<Chain> {
        let mut best = None;
        for suspect in self.suspects(is_suspect) {
            if let Some(length) = self.length(suspect, longest) {
                longest = length - 1;
                best = Some((suspect, length));
            }
        }
        best.and_then(|(suspect, length)| self.trace(suspect, length))
    }

    /// Every suspect that a chain of up to `longest` steps disproves.
    pub(super) fn disproved(
        &self,
        is_suspect: impl Fn(Entry) -> bool,
        longest: usize,
    ) -> Vec<Entry> {
        let found = self.suspects(is_suspect).filter(|&it| self.length(it, longest).is_some());
        found.map(|suspect| self.entries[suspect]).collect()
    }

    /// The suspect whose chains, between them, rule out all that could supply some need in the
    /// fewest steps, and how many that is.
    pub(super) fn shortest_fork(
        &self,
        pencil: &Pencil<'_>,
        is_suspect: impl Fn(Entry) -> bool,
    ) -> Option<(usize, Entry)> {
        let number = |entry| self.entries.iter().position(|&other| other == entry);
        let needs = Need::all(pencil).map(|need| need.options(pencil).filter_map(number).collect());
        let needs: Vec<Vec<usize>> = needs.collect();
        let fork = |suspect| {
            let mut steps_to_deny = vec![None; self.entries.len()];
            for (steps, level) in (1..).zip(self.levels(suspect)) {
                for denied in members(&level).flat_map(|cause| members(self.rivals.row(cause))) {
                    steps_to_deny[denied].get_or_insert(steps);
                }
            }
            let total = |options: &Vec<usize>| {
                options.iter().map(|&it| steps_to_deny[it]).sum::<Option<usize>>()
            };
            Some((needs.iter().filter_map(total).min()?, self.entries[suspect]))
        };
        self.suspects(is_suspect).filter_map(fork).min_by_key(|&(steps, _)| steps)
    }

    fn suspects(&self, is_suspect: impl Fn(Entry) -> bool) -> impl Iterator<Item = usize> {
        (0..self.entries.len()).filter(move |&index| is_suspect(self.entries[index]))
    }

    /// What each number of steps from `suspect` is the first to make true, from none on.
    fn levels(&self, suspect: usize) -> impl Iterator<Item = Bits> {
        let mut reached = Bits::from_elem(0, self.forced.row_length);
        reached[suspect / 64] = 1 << (suspect % 64);
        std::iter::successors(Some(reached.clone()), move |level| {
            let mut next = Bits::from_elem(0, reached.len());
            for cause in members(level) {
                for (word, forced) in next.iter_mut().zip(self.forced.row(cause)) {
                    *word |= forced;
                }
            }
            for (word, reached) in next.iter_mut().zip(&mut reached) {
                *word &= !*reached;
                *reached |= *word;
            }
            next.iter().any(|&word| word != 0).then_some(next)
        })
    }

    /// How many steps it takes for a suspect to deny itself, if no more than `longest` do.
    fn length(&self, suspect: usize, longest: usize) -> Option<usize> {
        let denies = |level: Bits| first_shared(&level, self.rivals.row(suspect)).is_some();
        self.levels(suspect).take(longest.saturating_add(1)).position(denies)
    }

    /// Follows a search's levels back, from the entry that denies the suspect.
    fn trace(&self, suspect: usize, length: usize) -> Option<Chain> {
        let levels: Vec<_> = self.levels(suspect).skip(1).take(length).collect();
        let (last, earlier) = levels.split_last()?;
        let mut path = vec![first_shared(last, self.rivals.row(suspect))?];
        for level in earlier.iter().rev() {
            let effect = *path.last()?;
            path.push(members(level).find(|&cause| self.forced.contains(cause, effect))?);
        }
        let forced = path.iter().rev().map(|&index| self.entries[index]).collect();
        Some(Chain { suspect: self.entries[suspect], forced })
    }
}

impl Table {
    fn new(count: usize) -> Self {
        let row_length = count.div_ceil(64);
        Self { words: vec![0; count * row_length], row_length }
    }

    fn row(&self, index: usize) -> &[u64] {
        &self.words[index * self.row_length..][..self.row_length]
    }

    fn insert(&mut self, index: usize, member: usize) {
        self.words[index * self.row_length + member / 64] |= 1 << (member % 64);
    }

    fn contains(&self, index: usize, member: usize) -> bool {
        self.row(index)[member / 64] >> (member % 64) & 1 == 1
    }
}

fn members(bits: &[u64]) -> impl Iterator<Item = usize> {
    bits.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
}

fn first_shared(one: &[u64], other: &[u64]) -> Option<usize> {
    let mut shared = one.iter().zip(other).map(|(one, other)| one & other).enumerate();
    shared.find_map(|(index, word)| Some(index * 64 + ones(word).next()?))
}

/// The other digits of an entry's square, as far as a chain may go to them.
fn other_digits(pencil: &Pencil<'_>, Entry { place, digit }: Entry, reach: Reach) -> Digits {
    match reach {
        Reach::OneDigit => Digits::NONE,
        Reach::Any => pencil.possible(place) - digit,
    }
}

/// The possibilities that are false if `entry` is true.
fn rivals_of(pencil: &Pencil<'_>, entry: Entry, reach: Reach) -> impl Iterator<Item = Entry> {
    let in_square = other_digits(pencil, entry, reach).iter();
    let in_sight = (pencil.spots(entry.digit) & pencil.layout.peers(entry.place)).iter();
    (in_square.map(move |digit| Entry { digit, ..entry }))
        .chain(in_sight.map(move |place| Entry { place, ..entry }))
}

/// The possibilities that are true if `entry` is false.
fn only_rivals_of(pencil: &Pencil<'_>, entry: Entry, reach: Reach) -> impl Iterator<Item = Entry> {
    let in_square = other_digits(pencil, entry, reach).only().map(|digit| Entry { digit, ..entry });
    let in_clusters = pencil.layout.clusters_at(entry.place).filter_map(move |cluster| {
        let place = (pencil.spots_in(entry.digit, cluster) - entry.place.into()).only()?;
        Some(Entry { place, ..entry })
    });
    in_square.into_iter().chain(in_clusters)
}
