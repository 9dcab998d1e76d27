//! Works out which of a drawing's symbols is a peg, which an empty hole, and which no hole.

use std::collections::HashMap;

use itertools::Itertools;

use super::rows::DrawnRow;
use super::{BadDrawing, Legend};
use crate::rules::peg::Slot;

pub(super) const PEGS: &str = "X*1@\u{25cf}\u{2022}\u{2b24}";
pub(super) const EMPTIES: &str = "O0\u{25cb}\u{25ef}";
/// These are empty holes in some drawings, and no hole in others.
pub(super) const DOTS: &str = "._\u{b7}";
/// These are no hole.
pub(super) const GAPS: &str = "-#2";

/// One symbol of a drawing, and where it is used.
struct Usage {
    symbol: char,
    first_line: usize,
    count: usize,
    /// How many of the drawing's four corners it is in.
    corners: usize,
}

/// What each symbol in `rows` means, or else the first that could mean several things.
pub(super) fn meanings(
    rows: &[DrawnRow],
    legend: &Legend,
) -> Result<HashMap<char, Slot>, BadDrawing> {
    let used = usage(rows);
    let mut meanings = legend.symbols.clone();
    meanings.retain(|symbol, _| used.iter().any(|it| it.symbol == *symbol));
    let unnamed = used.iter().filter(|it| !meanings.contains_key(&it.symbol)).collect_vec();
    let is_named = |slot| meanings.values().contains(&slot);
    let [is_peg_named, is_empty_named] = [Slot::Peg, Slot::Empty].map(is_named);
    let is_dot_inside = |it: &Usage| DOTS.contains(it.symbol) && (it.corners == 0 || it.count == 1);
    let is_hole =
        |it: &Usage| !GAPS.contains(it.symbol) && (!DOTS.contains(it.symbol) || it.corners < 4);
    // With one of its two symbols used only once, a board is at its start, and that is its empty
    // hole.
    let at_a_start =
        match used.iter().filter(|it| is_hole(it)).sorted_by_key(|it| it.count).collect_vec()[..] {
            [empty, peg] if empty.count == 1 && peg.count > 2 && !PEGS.contains(empty.symbol) => {
                Some(peg.symbol)
            }
            _ => None,
        };

    let mut choose = |slot, fits: &dyn Fn(&Usage) -> bool| {
        let free = unnamed.iter().find(|it| fits(it) && !meanings.contains_key(&it.symbol));
        if let Some(usage) = free
            && !meanings.values().contains(&slot)
        {
            meanings.insert(usage.symbol, slot);
        }
    };
    choose(Slot::Peg, &|it| PEGS.contains(it.symbol));
    choose(Slot::Peg, &|it| at_a_start == Some(it.symbol) || (is_empty_named && is_hole(it)));
    choose(Slot::Empty, &|it| EMPTIES.contains(it.symbol));
    choose(Slot::Empty, &is_dot_inside);
    choose(Slot::Empty, &|it| is_peg_named && is_hole(it));

    let count = |slot| {
        used.iter()
            .filter(|it| meanings.get(&it.symbol) == Some(&slot))
            .map(|it| it.count)
            .sum::<usize>()
    };
    let [pegs, empties] = [Slot::Peg, Slot::Empty].map(count);
    let is_own_drawing = rows.iter().all(|row| row.is_framed);
    let is_clear = |&&Usage { symbol, corners, .. }: &&Usage| match meanings.get(&symbol) {
        // A drawing with one peg more likely has its pegs and its empty hole the other way round.
        Some(Slot::Peg) => pegs > 1 || empties < 3 || is_own_drawing,
        // With no peg in it, this may be the peg. In all four corners, 0 may be no hole too.
        Some(_) if pegs == 0 => used.iter().all(|other| [symbol, '-'].contains(&other.symbol)),
        Some(_) => symbol != '0' || corners < 4 || rows.len() < 3,
        None if DOTS.contains(symbol) => empties > 0 || (symbol == '_' && corners > 1),
        // Otherwise `#` may begin a comment that happens to look like a row.
        None if symbol == '#' => corners > 0 && rows.iter().map(width).all_equal(),
        None => symbol == '-' || (symbol == '2' && corners > 0),
    };
    match unnamed.iter().find(|it| !is_clear(it)) {
        Some(usage) => Err(BadDrawing::Ambiguous(usage.first_line, usage.symbol)),
        None => Ok(meanings),
    }
}

fn usage(rows: &[DrawnRow]) -> Vec<Usage> {
    let all = rows.iter().flat_map(|row| row.symbols().map(|(at, symbol)| (row.line, at, symbol)));
    let all = all.collect_vec();
    let lines = all.iter().map(|&(line, ..)| line).minmax().into_option();
    let columns = all.iter().map(|&(_, at, _)| at).minmax().into_option();
    let is_end = |ends: Option<(usize, usize)>, at| {
        ends.is_some_and(|(first, last)| at == first || at == last)
    };
    let usage = |&(first_line, _, symbol): &(usize, usize, char)| {
        let uses = all.iter().filter(|&&(.., other)| other == symbol);
        let corners =
            uses.clone().filter(|&&(line, at, _)| is_end(lines, line) && is_end(columns, at));
        Usage { symbol, first_line, count: uses.count(), corners: corners.count() }
    };
    all.iter().unique_by(|&&(.., symbol)| symbol).map(usage).collect()
}

fn width(row: &DrawnRow) -> usize {
    row.symbols().count()
}
