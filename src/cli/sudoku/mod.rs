//! `gridhall sudoku`

mod generate;
mod puzzles;

use itertools::Itertools;

use crate::rules::board::{BoardView, Palette};
use crate::rules::game::Game;
use crate::rules::sudoku::{Board, ExplainerRating, Flaw, Pencil, Puzzle, Rating, Sudoku};
use crate::text::wrapped;
use generate::Generate;
use puzzles::{Asked, Puzzles};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print each puzzle's solution, or none, multiple or invalid
    Solve(Puzzles),
    /// Print each puzzle's grade, and the hardest technique that it needs
    Grade(Puzzles),
    /// Print each puzzle's rating on the scale of Sudoku Explainer
    Rate(Puzzles),
    /// Solve each puzzle one explained step at a time
    Explain(Puzzles),
    /// Draw each puzzle
    Show(Show),
    /// Make puzzles with exactly one solution, one a line
    Generate(Generate),
}

#[derive(clap::Args)]
pub(crate) struct Show {
    /// Draw each empty square's possibilities
    #[arg(long)]
    marks: bool,

    /// Also print every cluster, a square a line
    #[arg(long)]
    clusters: bool,

    #[command(flatten)]
    puzzles: Puzzles,
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Solve(puzzles) => puzzles.solve(|asked, solution| asked.alphabet.write(solution)),
            Self::Grade(puzzles) => puzzles.solve(|asked, _| match Rating::of(asked.puzzle) {
                Rating { grade, hardest: Some(technique), .. } => format!("{grade} ({technique})"),
                Rating { grade, hardest: None, .. } => grade.to_string(),
            }),
            Self::Rate(puzzles) => puzzles
                .solve(|asked, solution| ExplainerRating::of(asked.puzzle, solution).to_string()),
            Self::Explain(puzzles) => puzzles.solve(explanation),
            Self::Show(show) => show.run(),
            Self::Generate(generate) => generate.run(),
        }
    }
}

fn explanation(asked: &Asked<'_>, solution: &Puzzle) -> String {
    let steps = (1..).zip(Pencil::new(asked.puzzle).deductions(solution));
    let mut steps = steps.map(|(number, step)| wrapped(&format!("{number}. {step}")).to_string());
    let solution = asked.alphabet.write(solution);
    let puzzle = asked.puzzle.to_string().replacen(
        &asked.puzzle.line(),
        &asked.alphabet.write(asked.puzzle),
        1,
    );
    format!("Puzzle: {puzzle}\n{}{}Solution: {solution}\n", key(asked), steps.join(""))
}

/// A line that says how a puzzle's digits are written, if that is not as its file has them.
fn key(asked: &Asked<'_>) -> String {
    asked.alphabet.key().map_or_default(|key| format!("Below, {key}.\n"))
}

impl Show {
    fn run(&self) -> anyhow::Result<()> {
        let boards = |puzzles: &[Puzzle]| puzzles.iter().map(Board::new).collect();
        self.puzzles.answer(boards, |asked, board| {
            let game = Sudoku::from(board.map_err(Flaw::Clash)?);
            let view = BoardView { shows_marks: self.marks, ..game.view() };
            let clusters = self.clusters.then(|| format!("\n{}", game.board().cluster_listing()));
            let drawing = view.drawing(Palette::Plain);
            Ok(format!("{}{}\n{drawing}{}", key(asked), view.title, clusters.unwrap_or_default()))
        })
    }
}
