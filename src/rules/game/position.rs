//! One position of any game, apart from its history, for staff to look at.

use super::{Coursework, Game, JobContext, Progress};
use crate::rules::board::BoardView;

/// A position, whichever game it is of.
pub(crate) trait Position: Send + Sync {
    /// See [`Game::view`].
    fn view(&self) -> BoardView;

    /// See [`Coursework::gauge`]. It may be slow.
    fn progress(&self) -> Progress;

    /// See [`Coursework::prospect`]. It may be slow.
    fn prospect(&self, depth: SearchDepth, context: &dyn JobContext) -> Prospect;
}

/// Whether a game can be won without taking anything back. All but the last are proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prospect {
    Winnable,
    Lost,
    Unknown,
}

/// How hard a solver is to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchDepth {
    Glance,
    Full,
}

impl<G: Coursework> Position for G {
    fn view(&self) -> BoardView {
        Game::view(self)
    }

    fn progress(&self) -> Progress {
        self.gauge()(self)
    }

    fn prospect(&self, depth: SearchDepth, context: &dyn JobContext) -> Prospect {
        Coursework::prospect(self, depth, context)
    }
}
