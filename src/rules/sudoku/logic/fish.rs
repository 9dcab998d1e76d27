//! Fish: one digit's places in N lines lie in N crossing lines, or do so but for a fin.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::deduction::{Focus, reason};
use super::subsets::{Options, nearly_confined, squares_for};
use super::{Deduction, Pencil, Technique};
use crate::rules::sudoku::digit::ones;
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::wording::listed;
use crate::rules::sudoku::{Cluster, Digit};

/// How many crossing lines a fin may take up. One box has no room for more beside the fish.
const WIDEST_FIN: usize = 2;

/// Some of the rows, or some of the columns. It prints as `rows 2 and 5`.
#[derive(Clone, Copy)]
struct Lines<'a> {
    all: &'a [Cluster],
    /// A bit list.
    chosen: u16,
}

/// In the `base` lines, `digit` can go only where the `cover` lines cross them.
#[derive(Clone, Copy)]
struct Fish<'a> {
    digit: Digit,
    base: Lines<'a>,
    cover: Lines<'a>,
}

pub(super) fn plain<'a, const SIZE: usize>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    find(pencil, SIZE, 0, |Fish { digit, base, cover }| {
        let along = base.all[0].kind();
        let across = cover.all[0].kind();
        Some(Deduction {
            technique: [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][SIZE - 2],
            conclusion: pencil.ruling_out(digit, cover.area() - base.area())?,
            focus: Focus::Digit(digit),
            grounds: pencil.spots(digit) & base.area(),
            reason: reason!(
                "in {base}, {digit} can go only in {cover}. Between them those {along}s supply the \
                 {digit} of each of those {across}s."
            ),
        })
    })
}

pub(super) fn finned<'a, const SIZE: usize>(pencil: &Pencil<'a>) -> Option<Deduction<'a>> {
    find(pencil, SIZE, WIDEST_FIN, |Fish { digit, base, cover: crossed }| {
        let grounds = pencil.spots(digit) & base.area();
        ones(crossed.chosen).array_combinations::<SIZE>().find_map(|lines| {
            let chosen = lines.iter().fold(0, |bits, line| bits | 1 << line);
            let cover = Lines { chosen, ..crossed };
            let fin = grounds - cover.area();
            // An X-wing that lacks a corner is better known as a skyscraper.
            if fin.is_empty() || (SIZE == 2 && (grounds - fin).len() < 4) {
                return None;
            }
            let losers = pencil.spots_seeing(digit, fin) & (cover.area() - base.area());
            Some(Deduction {
                technique: [Technique::FinnedXWing, Technique::FinnedSwordfish][SIZE - 2],
                conclusion: pencil.ruling_out(digit, losers)?,
                focus: Focus::Digit(digit),
                grounds,
                reason: reason!(
                    "in {base}, {digit} can go only in {cover}, or in the fin at {fin}. If it is \
                     not in the fin, it cannot go anywhere else in {cover}. If it is, it cannot go \
                     in a square that sees the fin. Some squares lose it either way."
                ),
            })
        })
    })
}

/// The first result of `found`, over the fish of `size` lines that cross up to `spare` lines more.
fn find<'a>(
    pencil: &Pencil<'a>,
    size: usize,
    spare: usize,
    found: impl Fn(Fish<'a>) -> Option<Deduction<'a>>,
) -> Option<Deduction<'a>> {
    let (rows, columns) = pencil.layout.rows_and_columns();
    pencil.digits().find_map(|digit| {
        [(rows, columns), (columns, rows)].into_iter().find_map(|(lines, crossing)| {
            let options: Options = lines.iter().map(|it| squares_for(pencil, digit, it)).collect();
            nearly_confined(&options, size, spare, |base, cover| {
                let base = Lines { all: lines, chosen: base };
                found(Fish { digit, base, cover: Lines { all: crossing, chosen: cover } })
            })
        })
    })
}

impl Lines<'_> {
    fn area(self) -> Places {
        ones(self.chosen).fold(Places::NONE, |area, index| area | self.all[index].area())
    }
}

impl Display for Lines<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = listed(ones(self.chosen).map(|index| index + 1), "and");
        write!(out, "{}s {numbers}", self.all[0].kind())
    }
}
