//! `gridhall sudoku`

use std::path::PathBuf;

use crate::rules::board::{BoardView, Palette};
use crate::rules::game::Game;
use crate::rules::sudoku::{
    Board, Flaw, Generator, Grade, Pencil, Puzzle, Rating, Reader, Reading, Size, Solver, Sudoku,
    Variant,
};
use crate::text::wrapped;
use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::batch::{Answers, Batch, Threads};
use super::input::InputFile;
use super::wrong_usage;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print each puzzle's solution, or none, multiple or invalid
    Solve(Puzzles),
    /// Print each puzzle's grade, and the hardest technique that it needs
    Grade(Puzzles),
    /// Solve each puzzle one explained step at a time
    Explain(Puzzles),
    /// Draw each puzzle
    Show(Show),
    /// Make puzzles with exactly one solution, one a line
    Generate(Generate),
}

#[derive(clap::Args)]
pub(crate) struct Puzzles {
    /// Puzzles, each on one line or as a grid [default: stdin]
    file: Option<PathBuf>,

    /// The rules [default: what the file says, or else classic]
    #[arg(long, value_name = "V", ignore_case = true)]
    variant: Option<Variant>,

    #[command(flatten)]
    threads: Threads,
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

#[derive(clap::Args)]
pub(crate) struct Generate {
    /// The rules
    #[arg(long, value_name = "V", default_value = "classic", ignore_case = true)]
    variant: Variant,

    /// 4, 6, 9 or 16 [default: 9, or 6 for sixy]
    #[arg(long, value_name = "N")]
    size: Option<Size>,

    /// How hard [default: as few givens as will do, at whatever grade]
    #[arg(long, value_name = "G", ignore_case = true)]
    grade: Option<Grade>,

    /// How many
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The same seed gives the same puzzles [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    threads: Threads,
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Solve(puzzles) => puzzles.solve(|_, solution| solution.line()),
            Self::Grade(puzzles) => puzzles.solve(|puzzle, _| match Rating::of(puzzle) {
                Rating { grade, hardest: Some(technique), .. } => format!("{grade} ({technique})"),
                Rating { grade, hardest: None, .. } => grade.to_string(),
            }),
            Self::Explain(puzzles) => puzzles.solve(explanation),
            Self::Show(show) => show.run(),
            Self::Generate(generate) => generate.run(),
        }
    }
}

impl Puzzles {
    /// Prints `describe(puzzle, solution)` for each proper puzzle, and a word for each other.
    fn solve(&self, describe: impl Fn(&Puzzle, &Puzzle) -> String + Sync) -> anyhow::Result<()> {
        self.answer(|puzzles| {
            let verdicts = puzzles.iter().zip(Solver::PATIENT.solve_all(puzzles));
            verdicts.map(|(puzzle, solution)| Ok(describe(puzzle, &solution?))).collect()
        })
    }

    fn answer(
        &self,
        results: impl Fn(&[Puzzle]) -> Vec<Result<String, Flaw>> + Sync,
    ) -> anyhow::Result<()> {
        self.threads.start()?;
        let input = InputFile::open(self.file.as_deref())?;
        let batch = Batch::new(&input.name, input.length, input.is_typed);
        batch.run(Reader::new(input.text(&batch.progress), self.variant), |readings| {
            let mut puzzles = Vec::with_capacity(readings.len());
            let sort = |Reading { line, puzzle }| (line, puzzle.map(|read| puzzles.push(read)));
            let lines = readings.into_iter().map(sort).collect_vec();
            let mut results = results(&puzzles).into_iter();
            let mut answers = Answers::default();
            for (line, read) in lines {
                let result = match read.map(|()| results.next()) {
                    Ok(Some(Ok(result))) => result,
                    Ok(Some(Err(flaw))) => report(&mut answers, line, &flaw).into(),
                    Ok(None) => break,
                    Err(cause) => {
                        answers.fail(line, cause);
                        "invalid".into()
                    }
                };
                answers.results.extend([&result, "\n"]);
            }
            answers
        })
    }
}

/// Notes a flaw's cause, and gives the word that stands for it.
fn report(answers: &mut Answers, line: usize, flaw: &Flaw) -> &'static str {
    match flaw {
        Flaw::Unsettled(_) => answers.fail(line, flaw),
        _ => answers.explain(line, flaw),
    }
    match flaw {
        Flaw::Clash(_) | Flaw::NoSolution => "none",
        Flaw::Several { .. } => "multiple",
        Flaw::Unsettled(_) => "unknown",
    }
}

fn explanation(puzzle: &Puzzle, solution: &Puzzle) -> String {
    let steps = (1..).zip(Pencil::new(puzzle).deductions(solution));
    let mut steps = steps.map(|(number, step)| wrapped(&format!("{number}. {step}")).to_string());
    format!("Puzzle: {puzzle}\n{}Solution: {}\n", steps.join(""), solution.line())
}

impl Show {
    fn run(&self) -> anyhow::Result<()> {
        let draw = |puzzle: &Puzzle| {
            let game = Sudoku::from(Board::new(puzzle)?);
            let view = BoardView { shows_marks: self.marks, ..game.view() };
            let clusters = self.clusters.then(|| format!("\n{}", game.board().cluster_listing()));
            Ok(format!(
                "{}\n{}{}",
                view.title,
                view.drawing(Palette::Plain),
                clusters.unwrap_or_default()
            ))
        };
        self.puzzles.answer(|puzzles| puzzles.iter().map(draw).collect())
    }
}

impl Generate {
    fn run(&self) -> anyhow::Result<()> {
        let size = self.size.unwrap_or(self.variant.sizes()[0]);
        let generator = Generator::new(self.variant, size, self.grade)
            .unwrap_or_else(|reason| wrong_usage(reason));
        self.threads.start()?;
        let batch = Batch::new("the seed", Some(self.count), false);
        // A seed for each puzzle, so that the threads do not change what is made.
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(self.seed.unwrap_or_else(rand::random));
        batch.run((0..self.count).map(|_| Ok(seeds.next_u64())), |seeds| {
            let mut answers = Answers::default();
            answers
                .results
                .extend(generator.generate_all(&seeds).iter().map(|puzzle| format!("{puzzle}\n")));
            batch.progress.inc(seeds.len() as u64);
            answers
        })
    }
}
