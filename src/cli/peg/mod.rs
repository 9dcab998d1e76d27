//! `gridhall peg`

mod analyze;
mod solve;

use std::path::Path;
use std::str::FromStr;

use crate::config::read_board;
use crate::rules::peg::{Budget, Goal, Lattice, Pegboard, Shape, Solver};
use anyhow::{bail, ensure};

use super::batch::Threads;
use super::wrong_usage;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print each position's winning jumps, or unsolvable, or unknown
    Solve(solve::Args),
    /// Count a game's positions and solutions, or map the starts that can be won
    Analyze(analyze::Args),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Analyze(args) => super::print(|out| args.run(out)),
        }
    }
}

/// The flags that set a problem, and what may be spent on it.
#[derive(clap::Args)]
struct ProblemArgs {
    /// RxC, english, european, diamond, wiegleb, triangle4 to triangle10, a file with a drawing, or
    /// a figure: cross, plus, fireplace, pyramid, arrow or english-diamond
    #[arg(long)]
    board: String,

    /// Which way pegs jump [default: diagonal on rectangles, orthogonal on the others]
    #[arg(long, ignore_case = true)]
    jumps: Option<Lattice>,

    /// Begin with a full board, less this peg
    #[arg(long, value_name = "R,C")]
    start: Option<RowAndColumn>,

    /// Where the last peg must stand: a hole, or start [default: anywhere]
    #[arg(long, value_name = "R,C")]
    finish: Option<Finish>,

    /// The most memory to use, which also bounds the time
    #[arg(long, value_name = "MiB", default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,

    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy)]
struct RowAndColumn(i64, i64);

#[derive(Clone, Copy)]
enum Finish {
    Start,
    At(RowAndColumn),
}

impl ProblemArgs {
    /// The board with its goal, and with its first peg out if a start was given.
    fn board(&self) -> anyhow::Result<Pegboard> {
        let drawn = match Shape::named(&self.board) {
            Ok(shape) => Pegboard::new(shape),
            Err(_) if Path::new(&self.board).exists() => read_board(self.board.as_ref())?,
            Err(_) if let Some(figure) = Pegboard::figure(&self.board) => figure,
            Err(cause) if self.board.contains(['.', '/']) => {
                bail!("there is no file {}; {cause}", self.board)
            }
            Err(cause) => wrong_usage(format_args!("--board: {cause}, or a file")),
        };
        let shape =
            self.jumps.map_or(Some(drawn.shape()), |jumps| drawn.shape().with_lattice(jumps));
        let shape = shape.unwrap_or_else(|| wrong_usage("--jumps: a triangle's cannot be changed"));
        let hole = |flag, RowAndColumn(row, col)| {
            drawn
                .hole(row, col)
                .unwrap_or_else(|cause| wrong_usage(format_args!("{flag}: {cause}")))
        };
        let pegs = self.start.map_or(drawn.peg_holes(), |at| shape.holes() - hole("--start", at));
        Ok(Pegboard::with_pegs(shape, pegs).with_goal(match self.finish {
            None => Goal::Anywhere,
            Some(Finish::Start) => Goal::Start,
            Some(Finish::At(at)) => Goal::Hole(hole("--finish", at)),
        }))
    }

    fn bytes(&self) -> usize {
        (self.memory as usize).saturating_mul(1 << 20)
    }

    /// Three quarters of the memory is for tables, and the threads share the rest.
    fn solver(&self) -> Solver {
        let quarter = self.bytes() / 4;
        let search = quarter / rayon::current_num_threads();
        Solver::new(Budget { tables: 3 * quarter, table: quarter, search })
    }
}

/// Refuses `--finish start` for a position that has more than one empty hole.
fn check_goal(board: &Pegboard) -> anyhow::Result<()> {
    let is_clear =
        board.goal() != Goal::Start || board.is_full() || board.starting_hole().is_some();
    ensure!(is_clear, "--finish start needs a position with just one empty hole");
    Ok(())
}

impl FromStr for RowAndColumn {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let pair = text
            .trim()
            .split_once([',', ' '])
            .and_then(|(row, col)| Some(Self(row.trim().parse().ok()?, col.trim().parse().ok()?)));
        pair.ok_or("give a row and a column, such as 3,3")
    }
}

impl FromStr for Finish {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("start") {
            Ok(Self::Start)
        } else {
            text.parse().map(Self::At)
        }
    }
}
