//! Counts all that can happen from a position.
//!
//! A small game is listed position by position ([`levels`]). A large one on a small enough board
//! is counted in [`tables`] that have a bit for each position.

mod levels;
mod tables;

use super::classes::Classes;
use super::table::Table;
use super::{Holes, Problem};
use levels::Levels;
use tables::Tables;

/// Listing positions is quicker than making tables for as long as it takes this much less memory.
const TABLE_TO_LIST: usize = 64;

/// Tables smaller than this are not worth making.
const SMALLEST_TABLE: usize = 1 << 10;

/// All that can happen from a position. Positions are counted up to the problem's own symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// How many positions can be reached, the first included.
    pub reachable: u64,
    /// How many of those can still be won.
    pub winning: u64,
    /// How many sequences of jumps win.
    pub solutions: u128,
    /// The holes of the goal in which some sequence leaves the last peg.
    pub finishes: Holes,
}

/// Why an analysis was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    /// It needs more memory than it may use.
    #[error("the analysis needs more than its {} MiB of memory", .0 >> 20)]
    Memory(usize),
    /// The number of solutions does not fit in 128 bits.
    #[error("there are too many solutions to count: more than 10^38")]
    Solutions,
}

impl Analysis {
    /// Analyzes a problem within `memory` bytes, on rayon's threads. It tells `progress` how many
    /// pegs the positions in hand have.
    pub fn of(
        problem: Problem,
        memory: usize,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Self, TooLarge> {
        match survey(problem, memory, progress)? {
            Survey::Listed(analysis) => Ok(analysis),
            Survey::Tabled(tables) => {
                let spare = memory - tables.bytes();
                let (_, winnable) = tables.both();
                let levels =
                    Levels::explore(problem, |pegs| winnable.contains(pegs), spare, progress);
                let levels = levels.map_err(|cause| cause.with_memory(memory))?;
                Ok(Self { reachable: tables.reachable(), ..levels.analysis() })
            }
        }
    }

    /// Just [`Analysis::reachable`], which is quicker.
    pub fn reachable(
        problem: Problem,
        memory: usize,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<u64, TooLarge> {
        Ok(match survey(problem, memory, progress)? {
            Survey::Listed(analysis) => analysis.reachable,
            Survey::Tabled(tables) => tables.reachable(),
        })
    }

    /// Just [`Analysis::winning`], which is quicker.
    pub fn winning(
        problem: Problem,
        memory: usize,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<u64, TooLarge> {
        Ok(match survey(problem, memory, progress)? {
            Survey::Listed(analysis) => analysis.winning,
            Survey::Tabled(tables) => tables.winning(),
        })
    }
}

impl TooLarge {
    fn with_memory(self, memory: usize) -> Self {
        match self {
            Self::Memory(_) => Self::Memory(memory),
            Self::Solutions => self,
        }
    }
}

enum Survey {
    Listed(Analysis),
    Tabled(Box<Tables>),
}

fn survey(
    problem: Problem,
    memory: usize,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Survey, TooLarge> {
    let classes = Classes::of(problem.shape);
    let table = Table::bytes(&classes).filter(|bytes| (SMALLEST_TABLE..memory / 2).contains(bytes));
    let for_listing = table.map_or(memory, |bytes| bytes / TABLE_TO_LIST);
    match Levels::explore(problem, |_| true, for_listing, progress) {
        Ok(levels) => Ok(Survey::Listed(levels.analysis())),
        Err(_) if table.is_some() => Ok(Survey::Tabled(Box::new(Tables::new(problem, classes)))),
        Err(cause) => Err(cause),
    }
}
