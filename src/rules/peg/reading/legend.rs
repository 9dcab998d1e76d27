//! The lines of a drawing that say how to read it: `jumps: diagonal`, `peg: o`, `* = peg, . =
//! empty`.

use std::collections::HashMap;

use itertools::Itertools;

use crate::rules::peg::{Lattice, Slot};

/// What a drawing says of itself.
#[derive(Default)]
pub(super) struct Legend {
    /// The number of the line that names its jumps, and those if they are known.
    pub jumps: Option<(usize, Option<Lattice>)>,
    pub symbols: HashMap<char, Slot>,
}

impl Legend {
    /// Takes in a line in capitals, and says whether it was part of the legend.
    pub(super) fn take(&mut self, number: usize, line: &str) -> bool {
        if let Some(rest) = line.trim().strip_prefix("JUMPS") {
            let lattice = rest.split('#').next().unwrap_or_default();
            self.jumps = Some((number, lattice.trim_matches([':', '=', ' ', '\t']).parse().ok()));
            return true;
        }
        let uncommented = line.trim().trim_prefix("# ").trim_prefix("LEGEND:");
        let clauses = line.split([',', ';']).chain(uncommented.split([',', ';']));
        let meanings = clauses.filter_map(meaning).collect_vec();
        self.symbols.extend(meanings.iter().copied());
        !meanings.is_empty()
    }
}

/// `SYMBOL = WORD`, `WORD: SYMBOL`, `SYMBOL is a WORD` and the like.
fn meaning(clause: &str) -> Option<(char, Slot)> {
    let (left, right) = clause.split_once(['=', ':']).or_else(|| clause.split_once(" IS "))?;
    [(left, right), (right, left)].into_iter().find_map(|(symbol, words)| {
        let symbol = symbol.trim().trim_matches(['\'', '"']).chars().exactly_one().ok()?;
        let slot = match words.trim().trim_prefix("AN ").trim_prefix("A ").trim_suffix('.') {
            "PEG" | "MARBLE" => Slot::Peg,
            "EMPTY" | "HOLE" | "EMPTY HOLE" => Slot::Empty,
            "NONE" | "NO HOLE" | "WALL" | "INVALID" => Slot::Missing,
            _ => return None,
        };
        Some((symbol, slot))
    })
}
