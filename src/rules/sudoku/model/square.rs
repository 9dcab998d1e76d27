//! One square of a board.

use std::fmt::{self, Display};

use tinyvec::ArrayVec;

use super::{ClusterId, State};
use crate::rules::sudoku::Place;

/// A square: where it is, its [`State`], and the clusters that it belongs to.
///
/// It prints as `Square [1, 3] Value: - Possibilities = 5: 12-45--8-`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    place: Place,
    state: State,
    /// They are kept in place, so that a row of squares is copied as plain bytes for each move.
    clusters: ArrayVec<[ClusterId; 8]>,
}

impl Square {
    /// A square that is in no cluster yet.
    pub fn new(place: Place, state: State) -> Self {
        Self { place, state, clusters: ArrayVec::new() }
    }

    /// Where it is.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Its value and possibilities.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Its value and possibilities, to change.
    pub fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    /// The indices of its clusters: three on a classic board, and up to five in a variant.
    pub fn clusters(&self) -> &[ClusterId] {
        &self.clusters
    }

    /// Notes that the square belongs to a cluster.
    ///
    /// # Panics
    ///
    /// If it is in eight already.
    pub fn add_cluster(&mut self, cluster: ClusterId) {
        self.clusters.push(cluster);
    }
}

impl Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Square [{}, {}] {}", self.place.row() + 1, self.place.col() + 1, self.state)
    }
}
