//! The points at which a game came nearer to a win than before, and how much of a win each is worth.

use std::fmt::{self, Display};

use jiff::Timestamp;

use crate::rules::game::{Measure, Progress};
use crate::text::counted;

/// In quarters of a square: what a right one earns, what a wrong one costs while it stands, and
/// what it still costs once it is gone. A guess is right less than half the time, so guessing loses,
/// and so does trying again until luck comes.
const RIGHT: usize = 4;
const WRONG: usize = 8;
const CORRECTED: usize = 1;

/// How far a game had come at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Milestone {
    pub time: Timestamp,
    pub progress: Progress,
    /// How many moves had been made by then.
    pub(super) moves: usize,
    /// How many wrong symbols had been put in by then, whether or not they still stood.
    pub(super) slips: usize,
}

/// A game's opening, and then each position that was its best so far by either measure: how much
/// was left to do, or the share of a win that it is worth.
#[derive(Clone, Debug)]
pub(crate) struct Milestones {
    opening: Milestone,
    later: Vec<Milestone>,
    nearest: Milestone,
    greatest_share: u64,
}

impl Milestones {
    pub(super) fn new(opening: Milestone) -> Self {
        Self { opening, later: Vec::new(), nearest: opening, greatest_share: 0 }
    }

    /// Keeps a position if it is a best.
    pub(super) fn note(&mut self, position: Milestone) {
        let is_nearer = position.progress.to_go < self.nearest.progress.to_go;
        let (share, _) = self.share(position);
        if is_nearer || share > self.greatest_share {
            self.later.push(position);
            self.greatest_share = self.greatest_share.max(share);
        }
        if is_nearer {
            self.nearest = position;
        }
    }

    /// The nearest that the game came to a win, when it first did.
    pub(super) fn nearest(&self) -> Milestone {
        self.nearest
    }

    /// The same among the positions that `count`.
    pub(super) fn nearest_where(&self, count: impl Fn(&Milestone) -> bool) -> Option<Progress> {
        let all = [&self.opening].into_iter().chain(&self.later);
        all.filter(|it| count(it)).map(|it| it.progress).min_by_key(|progress| progress.to_go)
    }

    /// The position that is worth most among those before `end`, and the part of a whole that it is
    /// worth.
    pub(super) fn worth_most(&self, end: Option<Timestamp>) -> Option<(Milestone, (u64, u64))> {
        let in_time = self.shares().filter(|(it, _)| end.is_none_or(|end| it.time < end));
        in_time.max_by_key(|&(_, (part, _))| part)
    }

    /// Each position after the opening, and the part of a whole that it is worth.
    pub(super) fn shares(&self) -> impl Iterator<Item = (Milestone, (u64, u64))> {
        self.later.iter().map(|&it| (it, self.share(it)))
    }

    /// A part and a whole. The whole is the same all through a game.
    fn share(&self, position: Milestone) -> (u64, u64) {
        const MOST_COUNTED: u32 = 20;
        let Progress { to_go, measure } = position.progress;
        match measure {
            Measure::WonOrNot => (u64::from(to_go == 0), 1),
            Measure::Answers { total } => ((total - to_go) as u64, total as u64),
            // Jumping at random takes off most pegs, so each one too many divides it by three.
            Measure::Left { count, .. } => {
                let too_many = if to_go == 0 { 0 } else { count.max(2) - 1 };
                let has_moved = to_go < self.opening.progress.to_go;
                let part = if has_moved {
                    3u64.pow(MOST_COUNTED.saturating_sub(too_many as u32))
                } else {
                    0
                };
                (part, 3u64.pow(MOST_COUNTED))
            }
            Measure::OutOf { total, wrong, .. } => {
                let cost = WRONG * wrong + CORRECTED * position.corrected();
                ((RIGHT * (total - to_go)).saturating_sub(cost) as u64, (RIGHT * total) as u64)
            }
        }
    }
}

impl Milestone {
    fn corrected(self) -> usize {
        self.slips.saturating_sub(self.progress.wrong())
    }
}

/// All that its share depends on: `40 of 55 squares right, 2 wrong, 1 mistake corrected`.
impl Display for Milestone {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.progress.fmt(out)?;
        if let Progress { to_go: 1.., measure: Measure::Left { count: 1, .. } } = self.progress {
            out.write_str(", but not at the goal")?;
        }
        if let wrong @ 1.. = self.progress.wrong() {
            write!(out, ", {wrong} wrong")?;
        }
        if let corrected @ 1.. = self.corrected() {
            write!(out, ", {} corrected", counted(corrected, "mistake"))?;
        }
        Ok(())
    }
}
