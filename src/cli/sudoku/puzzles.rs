//! Reads the puzzles that a command is given, and answers each in turn.

use std::path::PathBuf;

use itertools::Itertools;

use crate::cli::batch::{Answers, Batch, Threads};
use crate::cli::input::InputFile;
use crate::rules::sudoku::{Alphabet, Entry, Flaw, Puzzle, Reader, Reading, Solver, Variant};

#[derive(clap::Args)]
pub(crate) struct Puzzles {
    /// A file of puzzles, each on one line or as a grid, or else one puzzle [default: stdin]
    file: Option<PathBuf>,

    /// The rules [default: what the file says, or else classic]
    #[arg(long, value_name = "V", ignore_case = true)]
    variant: Option<Variant>,

    #[command(flatten)]
    threads: Threads,
}

/// One puzzle that could be read.
pub(super) struct Asked<'a> {
    pub puzzle: &'a Puzzle,
    pub alphabet: Alphabet,
    ruled_out: &'a [Entry],
}

/// Why a puzzle that could be read has no result.
#[derive(Debug, thiserror::Error)]
pub(super) enum NoResult {
    #[error(transparent)]
    Flaw(#[from] Flaw),
    #[error("the only solution has {0}, and the pencil marks leave that out")]
    RuledOut(Entry),
    #[error(
        "the digits alone allow several solutions, and a puzzle that needs its pencil marks is \
         not offered"
    )]
    NeedsMarks,
}

impl Puzzles {
    /// Prints `describe(puzzle, solution)` for each proper puzzle, and a word for each other.
    pub(super) fn solve(
        &self,
        describe: impl Fn(&Asked<'_>, &Puzzle) -> String + Sync,
    ) -> anyhow::Result<()> {
        let result = |asked: &Asked<'_>, solution| match solution {
            Err(Flaw::Several { .. }) if !asked.ruled_out.is_empty() => Err(NoResult::NeedsMarks),
            Err(flaw) => Err(flaw.into()),
            Ok(solution) => {
                match asked.ruled_out.iter().find(|&&entry| Puzzle::has(&solution, entry)) {
                    Some(&entry) => Err(NoResult::RuledOut(entry)),
                    None => Ok(describe(asked, &solution)),
                }
            }
        };
        self.answer(|puzzles| Solver::PATIENT.solve_all(puzzles), result)
    }

    /// Does `work` on many puzzles at once, and prints the `result` that comes of it for each.
    pub(super) fn answer<T>(
        &self,
        work: impl Fn(&[Puzzle]) -> Vec<T> + Sync,
        result: impl Fn(&Asked<'_>, T) -> Result<String, NoResult> + Sync,
    ) -> anyhow::Result<()> {
        self.threads.start()?;
        // One with a slip in it is still a puzzle, and should be told of its slip.
        let is_puzzle = |text: &str| {
            let squares = text.matches(|c: char| c.is_ascii_digit() || c == '.').count();
            text.parse::<Puzzle>().is_ok() || (squares >= 12 && squares * 8 >= text.len() * 7)
        };
        let input = InputFile::open_or_take(self.file.as_deref(), is_puzzle)?;
        let batch = Batch::new(&input.name, input.length, input.is_typed);
        batch.run(Reader::new(input.text(&batch.progress), self.variant), |readings| {
            let mut puzzles = Vec::with_capacity(readings.len());
            let sort = |Reading { line, puzzle, alphabet, ruled_out }| {
                (line, puzzle.map(|read| puzzles.push(read)), alphabet, ruled_out)
            };
            let readings = readings.into_iter().map(sort).collect_vec();
            let mut worked = puzzles.iter().zip(work(&puzzles));
            let mut answers = Answers::default();
            for (line, read, alphabet, ruled_out) in readings {
                let text = match read.map(|()| worked.next()) {
                    Ok(Some((puzzle, outcome))) => {
                        result(&Asked { puzzle, alphabet, ruled_out: &ruled_out }, outcome)
                            .unwrap_or_else(|cause| cause.report(line, &mut answers).into())
                    }
                    Ok(None) => break,
                    Err(cause) => {
                        answers.fail(line, cause);
                        "invalid".into()
                    }
                };
                answers.results.extend([&text, "\n"]);
            }
            answers
        })
    }
}

impl NoResult {
    /// Notes the cause, and gives the word that stands for it.
    fn report(&self, line: usize, answers: &mut Answers) -> &'static str {
        let (word, is_answer) = match self {
            Self::Flaw(Flaw::Clash(_) | Flaw::NoSolution) | Self::RuledOut(_) => ("none", true),
            Self::Flaw(Flaw::Several { .. }) => ("multiple", true),
            Self::Flaw(Flaw::Unsettled(_)) => ("unknown", false),
            Self::NeedsMarks => ("invalid", false),
        };
        if is_answer {
            answers.explain(line, self);
        } else {
            answers.fail(line, self);
        }
        word
    }
}
