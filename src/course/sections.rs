//! The sections that a student is in.

use std::fmt::{self, Display};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// A roster's cell of sections. Course systems list several in one cell, as `Lab A and Lecture 1`
/// or `Lab A, Lecture 1`, and a section's own name may have a comma or an "and" too. So the cell is
/// kept whole, and any run of its parts counts as a section.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Sections(String);

impl Sections {
    pub(crate) fn new(cell: &str) -> Self {
        Self(cell.split_whitespace().join(" "))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether one of them is called `name`, in any letter case.
    pub(crate) fn has(&self, name: &str) -> bool {
        let lowered = |it: &Self| it.names().map(str::to_lowercase).collect_vec();
        let wanted = lowered(&Self::new(name));
        !wanted.is_empty() && lowered(self).windows(wanted.len()).any(|run| run == wanted)
    }

    /// Each part of the cell.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let parts = self.0.split([',', ';']).flat_map(|part| part.split(" and "));
        parts.map(str::trim).filter(|part| !part.is_empty())
    }

    /// These and the `others`, for a student who is listed once for each.
    pub(super) fn and(&self, others: &Self) -> Self {
        match others {
            _ if self.is_empty() => others.clone(),
            _ if others.is_empty() || self.has(&others.0) => self.clone(),
            _ => Self(format!("{self}, {others}")),
        }
    }
}

impl Display for Sections {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_has_each_section_that_it_lists_and_no_part_of_ones_name() {
        let sections = Sections::new("Lab 11, Sets and Logic, and  Lecture");
        assert!(["lab 11", "Sets and Logic", " LECTURE"].iter().all(|name| sections.has(name)));
        assert!(!["Lab 1", "Lab", ""].iter().any(|name| sections.has(name)));
    }
}
