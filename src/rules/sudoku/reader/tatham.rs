//! The game ids of Solo, in Simon Tatham's puzzle collection: `3x3:b3_6b8d...`.

use std::iter::repeat_n;

use itertools::Itertools;

use super::squares::{LARGEST_SIDE, Squares};
use super::{Unreadable, walls};
use crate::rules::sudoku::{Digit, Size, Variant};

/// The puzzle of a word that is a game id, or a link that ends in one.
pub(super) fn read(word: &str) -> Option<Result<Squares, Unreadable>> {
    let id = word.rsplit(['/', '=']).next()?;
    let id = id.split_once(".html#").map_or(id, |(_, id)| id);
    let (kind, description) = id.split_once([':', '#'])?;
    let (first, rest) = number(kind)?;
    // `2x3` has two boxes across and three down. `9j` is a jigsaw.
    let (second, options) = rest.strip_prefix('x').and_then(number).unwrap_or((1, rest));
    let is_jigsaw = options.contains('j');
    let side = first.checked_mul(second).filter(|side| (4..=LARGEST_SIDE).contains(side))?;
    let is_description =
        description.bytes().all(|it| matches!(it, b'0'..=b'9' | b'a'..=b'z' | b'_' | b','));
    if (second == 1 && !is_jigsaw) || !is_description || description.len() < 4 {
        return None;
    }
    let Some(size) = Size::with_side(side) else { return Some(Err(Unreadable::Size(side))) };
    let is_diagonal = options.split('d').next()?.contains('x');
    if id.contains('#') {
        return Some(Err(Unreadable::Seed));
    } else if options.contains('k') || (is_diagonal && (is_jigsaw || first > second)) {
        return Some(Err(Unreadable::Kind));
    }
    let (givens, borders) = description.split_once(',').unwrap_or((description, ""));
    let regions = match first > second {
        _ if is_jigsaw => regions(size, borders),
        // Its boxes are taller than they are wide, so they are not a classic board's.
        true => {
            size.places().map(|at| (at.row() / first * first + at.col() / second) as u8).collect()
        }
        false => Vec::new(),
    };
    let variant = if is_diagonal {
        Variant::Diagonal
    } else if regions.is_empty() {
        Variant::Classic
    } else {
        Variant::Jigsaw
    };
    let symbols = symbols(givens);
    if symbols.len() != size.area() {
        return Some(Err(Unreadable::IdLength { found: symbols.len(), size }));
    }
    Some(Ok(Squares { symbols, next_field: regions, variant: Some(variant), ..Squares::default() }))
}

/// The number that `text` begins with, and the rest.
fn number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// A letter stands for a run of empty squares, and `_` comes between two givens.
fn symbols(givens: &str) -> Vec<u8> {
    let pieces =
        givens.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit());
    let runs = pieces.map(|piece| match *piece {
        [letter @ b'a'..=b'z'] => repeat_n(b'.', run(letter)),
        [b'_'] => repeat_n(b'.', 0),
        _ => {
            let digit = str::from_utf8(piece).ok().and_then(|it| Digit::new(it.parse().ok()?));
            repeat_n(digit.map_or(u8::MAX, |digit| digit.symbol() as u8), 1)
        }
    });
    runs.flatten().collect()
}

/// Each character stands for a run of open edges and then a wall: first those between the columns,
/// a row at a time, and then those between the rows, a column at a time.
fn regions(size: Size, borders: &str) -> Vec<u8> {
    let edges =
        borders.bytes().flat_map(|letter| repeat_n(false, run(letter)).chain([true])).collect_vec();
    let inner = size.side() - 1;
    walls::regions(size, |place, next| {
        let edge = if place.row() == next.row() {
            place.row() * inner + place.col()
        } else {
            (size.side() + place.col()) * inner + place.row()
        };
        edges.get(edge) == Some(&true)
    })
}

fn run(letter: u8) -> usize {
    usize::from(letter.saturating_sub(b'a' - 1))
}
