//! Deals winnable positions on the English board, graded by how seldom random play wins them.

use std::fmt::{self, Display};
use std::ops::Range;
use std::str::FromStr;

use foldhash::HashMap;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use strum::VariantArray;

use super::{Holes, Shape};

/// How many puzzles there are codes for, at each difficulty.
const SEEDS: u64 = 100_000;

/// How hard a dealt position is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Difficulty {
    /// Seven pegs, and random jumps win between one game in 20 and one in 4.
    Easy,
    /// Ten pegs, and random jumps win between one game in 500 and one in 50.
    Medium,
    /// Thirteen pegs, and random jumps win under one game in 2,000.
    Hard,
}

impl Difficulty {
    fn pegs_and_chance(self) -> (usize, Range<f64>) {
        match self {
            Self::Easy => (7, 0.05..0.25),
            Self::Medium => (10, 0.002..0.02),
            Self::Hard => (13, 0.0..0.0005),
        }
    }

    /// The pegs of a puzzle on `english` that is this hard.
    pub(super) fn deal(self, english: Shape, random: &mut Xoshiro256PlusPlus) -> Holes {
        let (count, chances) = self.pegs_and_chance();
        let mut known = HashMap::default();
        loop {
            let pegs = backwards(english, english.holes(), random).nth(count - 1);
            if let Some(pegs) =
                pegs.filter(|&pegs| chances.contains(&chance(english, pegs, &mut known)))
            {
                return pegs;
            }
        }
    }

    fn letter(self) -> char {
        self.to_string().chars().next().unwrap_or_default()
    }
}

/// What deals a puzzle, the same on every machine. It prints as a letter and five digits: `m04217`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    difficulty: Difficulty,
    seed: u64,
}

impl Code {
    /// One of the codes of a difficulty, picked by any number.
    pub fn new(difficulty: Difficulty, number: u64) -> Self {
        Self { difficulty, seed: number % SEEDS }
    }

    /// How hard its puzzle is.
    pub fn difficulty(self) -> Difficulty {
        self.difficulty
    }

    /// The pegs of its puzzle, on `english`. They are made by jumping backwards from one peg.
    pub fn deal(self, english: Shape) -> Holes {
        let (count, _) = self.difficulty.pegs_and_chance();
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(self.seed * 16 + count as u64);
        self.difficulty.deal(english, random)
    }
}

/// Positions that can be won, from one peg in a `goal` hole and with one more in each.
pub(super) fn backwards(
    shape: Shape,
    goal: Holes,
    random: &mut Xoshiro256PlusPlus,
) -> impl Iterator<Item = Holes> {
    let last = goal.iter().choose(random).map(Holes::from);
    std::iter::successors(last, move |&pegs| {
        let jumps = shape.jumps(shape.holes() - pegs);
        Some(pegs ^ jumps.choose(random)?.holes())
    })
}

/// The chance that random jumps leave one peg.
fn chance(shape: Shape, pegs: Holes, known: &mut HashMap<Holes, f64>) -> f64 {
    if let Some(&chance) = known.get(&pegs) {
        return chance;
    }
    let mut sum = 0.0;
    let mut jumps = 0_u32;
    shape.each_jump(pegs, |jump| {
        sum += chance(shape, pegs ^ jump.holes(), known);
        jumps += 1;
    });
    let chance = if pegs.len() == 1 { 1.0 } else { sum / f64::from(jumps.max(1)) };
    known.insert(pegs, chance);
    chance
}

impl Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{:05}", self.difficulty.letter(), self.seed)
    }
}

impl FromStr for Code {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let read = |&difficulty: &Difficulty| {
            let digits = text.to_ascii_lowercase().strip_prefix(difficulty.letter())?.to_owned();
            let is_whole = digits.len() == 5 && digits.bytes().all(|byte| byte.is_ascii_digit());
            if !is_whole {
                return None;
            }
            Some(Self { difficulty, seed: digits.parse().ok()? })
        };
        Difficulty::VARIANTS.iter().find_map(read).ok_or(())
    }
}
