//! What is known about one square.

use std::fmt::{self, Display, Write};

use crate::rules::sudoku::{Digit, Digits, Size};

/// A square's value, whether it is a fixed given, and the digits still possible in it.
///
/// It prints as `Value: - Possibilities = 5: 12-45--8-`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    value: Option<Digit>,
    fixed: bool,
    possibilities: Digits,
    count: u8,
    /// What the player has turned off by deduction. Erasing a neighbor must not bring these back.
    deduced: Digits,
    size: Size,
}

impl State {
    /// An empty square in which every digit is possible, or a fixed one that holds `given`.
    pub fn new(size: Size, given: Option<Digit>) -> Self {
        Self {
            value: given,
            fixed: given.is_some(),
            possibilities: Digits::all(size),
            count: size.side() as u8,
            deduced: Digits::NONE,
            size,
        }
    }

    /// The digit in the square.
    pub fn value(&self) -> Option<Digit> {
        self.value
    }

    /// Whether the value is one of the puzzle's givens.
    pub fn is_fixed(&self) -> bool {
        self.fixed
    }

    /// The digits that have not been turned off.
    pub fn possibilities(&self) -> Digits {
        self.possibilities
    }

    /// How many digits have not been turned off.
    pub fn count(&self) -> usize {
        self.count.into()
    }

    /// The digits that the player has turned off by deduction.
    pub fn deduced(&self) -> Digits {
        self.deduced
    }

    /// Sets the value, or with `None` empties the square. A fixed square stays as it is.
    pub fn mark(&mut self, value: Option<Digit>) {
        if !self.fixed {
            self.value = value;
        }
    }

    /// Turns a possibility off. The count goes down only if it was on.
    pub fn turn_off(&mut self, digit: Digit) {
        self.count -= u8::from(self.possibilities.contains(digit));
        self.possibilities = self.possibilities - digit;
    }

    /// Turns a possibility back on, unless the player has deduced that it is off.
    pub fn restore(&mut self, digit: Digit) {
        if (Digits::all(self.size) - self.possibilities - self.deduced).contains(digit) {
            self.count += 1;
            self.possibilities = self.possibilities | digit;
        }
    }

    /// Turns a possibility off as the player's own deduction.
    pub fn deduce(&mut self, digit: Digit) {
        self.deduced = self.deduced | digit;
        self.turn_off(digit);
    }

    /// Takes back a deduction, and turns the possibility on.
    pub fn retract(&mut self, digit: Digit) {
        self.deduced = self.deduced - digit;
        self.restore(digit);
    }
}

impl Display for State {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |digit: Option<Digit>| digit.map_or('-', Digit::symbol);
        write!(out, "Value: {} Possibilities = {}: ", symbol(self.value), self.count)?;
        Digits::all(self.size).iter().try_for_each(|digit| {
            out.write_char(symbol(self.possibilities.contains(digit).then_some(digit)))
        })
    }
}
