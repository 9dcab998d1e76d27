//! The classic figures: positions on the English board that can be won in its center.

use super::{Hole, Holes, Pegboard, Shape};

/// Each figure's name, and its rows with `/` between them. A row is centered on the board, and
/// the first is on the row that is given.
const FIGURES: [(&str, usize, &str); 6] = [
    ("cross", 1, "X/XXX/X/X"),
    ("plus", 1, "X/X/XXXXX/X/X"),
    ("fireplace", 0, "XXX/XXX/XXX/XOX"),
    ("pyramid", 1, "X/XXX/XXXXX/XXXXXXX"),
    ("arrow", 0, "X/XXX/XXXXX/X/X/XXX/XXX"),
    ("diamond", 0, "X/XXX/XXXXX/XXXOXXX/XXXXX/XXX/X"),
];

/// The board that the figures are on.
pub(super) const BOARD: &str = "english";
const CENTER: usize = 3;

impl Pegboard {
    /// A classic figure: `cross`, `plus`, `fireplace`, `pyramid`, `arrow` or `diamond`. Each may
    /// have `english-` before it, which tells the last from the board of that name.
    pub fn figure(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let name = name.trim_prefix(BOARD).trim_prefix('-');
        let pegs = all().find(|&(own, _)| own == name)?.1;
        Some(Self::with_pegs(Shape::named(BOARD).ok()?, pegs))
    }
}

/// The name of the figure that a position on [`BOARD`] is, if it is one.
pub(super) fn name_of(pegs: Holes) -> Option<&'static str> {
    all().find(|&(_, own)| own == pegs).map(|(name, _)| name)
}

/// Each figure's name.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    all().map(|(name, _)| name)
}

fn all() -> impl Iterator<Item = (&'static str, Holes)> {
    FIGURES.into_iter().map(|(name, top, rows)| {
        let pegs = (top..).zip(rows.split('/')).flat_map(|(row, slots)| {
            let left = CENTER - slots.len() / 2;
            slots.match_indices('X').filter_map(move |(at, _)| Hole::new(row, left + at))
        });
        (name, pegs.collect())
    })
}
