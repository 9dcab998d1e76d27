//! `gridhall peg analyze`

use std::io::Write;

use crate::records::replay::write_line;
use crate::rules::board::{Cell, Palette, Role};
use crate::rules::game::Unlimited;
use crate::rules::peg::{Analysis, Hole, Holes, Pegboard, TooLarge, Verdict};
use anyhow::anyhow;
use indicatif::HumanCount;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::{ProblemArgs, check_goal};
use crate::cli::batch::progress_bar;
use crate::cli::wrong_usage;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Compute just one figure, which is quicker
    #[arg(long, value_name = "FIGURE")]
    only: Option<Figure>,

    #[command(flatten)]
    flags: ProblemArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Figure {
    Reachable,
    Winning,
}

/// A row and a column.
type JsonHole = [usize; 2];

#[derive(Default, Serialize)]
struct Figures {
    #[serde(skip_serializing_if = "Option::is_none")]
    reachable: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finishes: Option<Vec<JsonHole>>,
}

#[derive(Serialize)]
struct Starts {
    winnable: Vec<JsonHole>,
    unsolvable: Vec<JsonHole>,
    unknown: Vec<JsonHole>,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let board = self.flags.board()?;
        check_goal(&board)?;
        self.flags.threads.start()?;
        match (board.is_full(), self.only) {
            (true, Some(_)) => wrong_usage("--only needs a --start"),
            (true, None) => self.map_starts(&board, out),
            (false, _) => self.count(&board, out),
        }
    }

    fn count(&self, board: &Pegboard, out: &mut impl Write) -> anyhow::Result<()> {
        let figures @ Figures { reachable, winning, solutions, finishes } =
            &self.figures(board).map_err(|cause| {
                let advice = if cause == TooLarge::Solutions {
                    "try --only"
                } else {
                    "--memory allows more"
                };
                anyhow!("{cause}; {advice}")
            })?;
        if self.json {
            return Ok(write_line(figures, out)?);
        }
        writeln!(out, "{board}")?;
        for (name, count) in [("Reachable", reachable), ("Winning", winning)] {
            if let Some(count) = count {
                writeln!(out, "{name} positions, up to symmetry: {}", HumanCount(*count))?;
            }
        }
        if let (Some(solutions), Some(finishes)) = (solutions, finishes) {
            let digits = solutions.to_string();
            let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
            writeln!(out, "Solutions: {}", groups.format(","))?;
            let holes = finishes.iter().map(|[row, col]| format!("{row} {col}")).join(", ");
            writeln!(
                out,
                "The last peg can end at: {}",
                if holes.is_empty() { "no hole" } else { &holes }
            )?;
        }
        Ok(())
    }

    fn figures(&self, board: &Pegboard) -> Result<Figures, TooLarge> {
        let problem = board.problem();
        let memory = self.flags.bytes();
        let pegs = board.pegs();
        let bar = progress_bar(Some(pegs as u64));
        let progress = &|left: usize| bar.set_position((pegs - left) as u64);
        Ok(match self.only {
            Some(Figure::Reachable) => Figures {
                reachable: Some(Analysis::reachable(problem, memory, progress)?),
                ..Figures::default()
            },
            Some(Figure::Winning) => Figures {
                winning: Some(Analysis::winning(problem, memory, progress)?),
                ..Figures::default()
            },
            None => {
                let Analysis { reachable, winning, solutions, finishes } =
                    Analysis::of(problem, memory, progress)?;
                Figures {
                    reachable: Some(reachable),
                    winning: Some(winning),
                    solutions: Some(solutions),
                    finishes: Some(pairs(finishes)),
                }
            }
        })
    }

    fn map_starts(&self, board: &Pegboard, out: &mut impl Write) -> anyhow::Result<()> {
        let solver = self.flags.solver();
        let openings = board.openings();
        let bar = progress_bar(Some(openings.len() as u64));
        let verdicts = openings
            .par_iter()
            .with_max_len(1)
            .map(|opening| solver.solve(opening.problem, &Unlimited(0)));
        let verdicts: Vec<_> = verdicts.inspect(|_| bar.inc(1)).collect();
        drop(bar);
        let holes_where = |is_it: fn(&Verdict) -> bool| -> Holes {
            let chosen = openings.iter().zip(&verdicts).filter(|(_, verdict)| is_it(verdict));
            chosen.flat_map(|(opening, _)| opening.alike.iter()).collect()
        };
        let winnable =
            holes_where(|verdict| matches!(verdict, Verdict::Winnable(line) if !line.is_empty()));
        let unknown = holes_where(|verdict| *verdict == Verdict::Unknown);
        let holes = board.shape().holes();
        if self.json {
            let [winnable, unsolvable, unknown] =
                [winnable, holes - winnable - unknown, unknown].map(pairs);
            return Ok(write_line(&Starts { winnable, unsolvable, unknown }, out)?);
        }
        let sign = |hole| {
            if winnable.contains(hole) {
                'W'
            } else if unknown.contains(hole) {
                '?'
            } else {
                '.'
            }
        };
        let map = board.shape().view(|hole| Cell::new(hole.into(), Role::Hole, sign(hole)));
        write!(out, "{}", map.drawing(Palette::Plain))?;
        write!(out, "{} of the {} starts can be won (W).", winnable.len(), holes.len())?;
        match unknown.len() {
            0 => writeln!(out),
            count => {
                writeln!(out, " {count} were not settled (?); more --memory searches further.")
            }
        }?;
        Ok(())
    }
}

fn pairs(holes: Holes) -> Vec<JsonHole> {
    holes.iter().map(|hole: Hole| [hole.row(), hole.col()]).collect()
}
