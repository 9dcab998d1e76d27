//! Small positions that show one technique each.

use super::{Deduction, Pencil, Technique};
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::{Digit, Digits, Entry, Layout, Place, Puzzle, Size, Variant};

/// A position in which only a few things are known.
pub(in crate::rules::sudoku) struct Example {
    pub puzzle: Puzzle,
    /// The possibilities that its facts name.
    pub named: Vec<Entry>,
    /// Those that its facts rule out.
    ruled_out: Vec<Entry>,
}

impl Example {
    /// Reads a whole puzzle, or else facts about an empty 9x9 board with `; ` between them:
    ///
    /// - `r1c4=5` is a given.
    /// - `r1c1: 12` can only be 1 or 2.
    /// - `5 in row 2: r2c1 r2c7` are the only places for 5 in that cluster.
    pub(in crate::rules::sudoku) fn read(text: &str) -> Option<Self> {
        let of = |puzzle| Self { puzzle, named: Vec::new(), ruled_out: Vec::new() };
        if !text.contains('r') {
            return text.parse().ok().map(of);
        }
        let mut example = of(Puzzle::empty(Layout::of(Variant::Classic, Size::Nine).ok()?));
        text.split("; ").try_for_each(|fact| example.add(fact))?;
        Some(example)
    }

    /// The deduction that `technique` makes here, if it makes one.
    pub(in crate::rules::sudoku) fn deduction(
        &self,
        technique: Technique,
    ) -> Option<Deduction<'_>> {
        let mut pencil = Pencil::new(&self.puzzle);
        for &entry in &self.ruled_out {
            pencil.turn_off(entry);
        }
        pencil.available(|_| true).find(|deduction| deduction.technique == technique)
    }

    fn add(&mut self, fact: &str) -> Option<()> {
        if let Some((square, given)) = fact.split_once('=') {
            self.puzzle.set(place(square)?, digits(given)?.only());
            return Some(());
        }
        let (subject, options) = fact.split_once(": ")?;
        let (squares, digits, named_squares, named_digits) = match subject.split_once(" in ") {
            Some((digit, name)) => {
                let clusters = self.puzzle.layout().clusters();
                let cluster = clusters.iter().find(|cluster| cluster.to_string() == name)?;
                let places = options.split(' ').map(place).collect::<Option<Places>>()?;
                (cluster.area(), digits(digit)?, places, digits(digit)?)
            }
            None => {
                let square = place(subject)?.into();
                (square, Digits::all(Size::Nine), square, digits(options)?)
            }
        };
        for (place, digit) in itertools::iproduct!(squares.iter(), digits.iter()) {
            let is_named = named_squares.contains(place) && named_digits.contains(digit);
            let list = if is_named { &mut self.named } else { &mut self.ruled_out };
            list.push(Entry { place, digit });
        }
        Some(())
    }
}

fn place(text: &str) -> Option<Place> {
    match *text.as_bytes() {
        [b'r', row @ b'1'..=b'9', b'c', col @ b'1'..=b'9'] => {
            Some(Place::new((row - b'1').into(), (col - b'1').into()))
        }
        _ => None,
    }
}

fn digits(text: &str) -> Option<Digits> {
    text.chars().map(|symbol| Digit::new(symbol.to_digit(10)? as u8)).collect()
}
