//! Follows which moves lead to a game's position, through undo, redo and restart.

use crate::rules::game::Step;

/// A value for each position on the way to the latest one, and for those that can be redone.
pub(super) struct LineOfPlay<T> {
    /// The opening's comes first.
    values: Vec<T>,
    latest: usize,
}

impl<T: Copy> LineOfPlay<T> {
    pub(super) fn new(opening: T) -> Self {
        Self { values: vec![opening], latest: 0 }
    }

    /// The latest position's value.
    pub(super) fn now(&self) -> T {
        self.values[self.latest]
    }

    /// Takes a step. If it is a move, `after` makes the next value from the last and its text.
    pub(super) fn take(&mut self, step: Step<'_>, after: impl FnOnce(T, &str) -> T) {
        match step {
            Step::Move(text) => self.push(after(self.now(), text)),
            Step::Restart => self.push(self.values[0]),
            Step::Undo(steps) => self.latest = self.latest.saturating_sub(steps),
            Step::Redo(steps) => self.latest = (self.latest + steps).min(self.values.len() - 1),
        }
    }

    fn push(&mut self, value: T) {
        self.latest += 1;
        self.values.truncate(self.latest);
        self.values.push(value);
    }
}
