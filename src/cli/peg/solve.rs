//! `gridhall peg solve`

use std::io::{self, BufRead};
use std::iter;
use std::path::PathBuf;

use crate::rules::game::Unlimited;
use crate::rules::peg::{Pegboard, Shape, Solver, Verdict};
use crate::text::{Lines, MAX_FILE_LINE};
use anyhow::{Context, ensure};
use itertools::Itertools;

use super::{ProblemArgs, check_goal};
use crate::cli::batch::{Answers, Batch};
use crate::cli::input::InputFile;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file with a position a line, as X or O for each hole in reading order or as
    /// XXXX/XXXO/XXOX/XXXX, or else one position [default: stdin]
    #[arg(conflicts_with = "start")]
    file: Option<PathBuf>,

    /// Solve the figure that the board names, or the position that is drawn in its file
    #[arg(long, conflicts_with_all = ["file", "start"])]
    drawn: bool,

    #[command(flatten)]
    flags: ProblemArgs,
}

/// A line's number and its first field, unless it is too long.
type Field = (usize, Option<String>);

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let board = self.flags.board()?;
        self.flags.threads.start()?;
        let solver = self.flags.solver();
        let answer = |fields: Vec<Field>, explains| {
            let mut answers = Answers::default();
            for field in fields {
                answer(field, &board, &solver, explains, &mut answers);
            }
            answers
        };
        if self.drawn || self.flags.start.is_some() {
            ensure!(
                board.pegs() > 0,
                "the board has no peg; draw X for a peg, or say what is one on a line such as  \
                 peg: o"
            );
            ensure!(
                !board.is_full(),
                "the board has no empty hole; draw O for one, or give --start"
            );
            let position = Ok((1, Some(board.shape().write_position(board.peg_holes()))));
            Batch::new("the board", None, false).run(iter::once(position), |it| answer(it, true))
        } else {
            let input = InputFile::open_or_take(self.file.as_deref(), is_position)?;
            let batch = Batch::new(&input.name, input.length, input.is_typed);
            // A whole file's reasons would bury its faults, and take longer than its answers.
            let explains = input.is_typed;
            batch.run(fields(input.text(&batch.progress)), |it| answer(it, explains))
        }
    }
}

/// Whether most of a field could be holes.
fn is_position(field: &str) -> bool {
    let fitting = field.chars().filter(|&symbol| Shape::is_in_positions(symbol)).count();
    2 * fitting > field.chars().count() && !field.chars().all(|symbol| "*-/".contains(symbol))
}

fn answer(
    (line, field): Field,
    board: &Pegboard,
    solver: &Solver,
    explains: bool,
    answers: &mut Answers,
) {
    let problem = || {
        let field =
            field.with_context(|| format!("this line is longer than {MAX_FILE_LINE} bytes"))?;
        let pegs = board.shape().read_position(&field)?;
        let position = Pegboard::with_pegs(board.shape(), pegs).with_goal(board.goal());
        check_goal(&position).map(|()| position.problem())
    };
    let result = match problem().map(|problem| (problem, solver.solve(problem, &Unlimited(0)))) {
        Ok((_, Verdict::Winnable(jumps))) => jumps.iter().join(", "),
        Ok((problem, Verdict::Lost)) => {
            if explains && let Some(loss) = problem.loss() {
                answers.explain(line, loss);
            }
            "unsolvable".into()
        }
        Ok((_, Verdict::Unknown)) => {
            answers
                .fail(line, "no win was found, and none ruled out; more --memory searches further");
            "unknown".into()
        }
        Err(cause) => {
            answers.fail(line, cause);
            "invalid".into()
        }
    };
    answers.results.extend([&result, "\n"]);
}

/// Skips blank lines, comments, and titles above the first position.
fn fields(text: impl BufRead) -> impl Iterator<Item = io::Result<Field>> {
    let mut lines = Lines::new(text);
    let mut title = None;
    let mut has_begun = false;
    iter::from_fn(move || {
        loop {
            let (number, line) = match lines.next_line() {
                Ok(Some(line)) => line,
                Ok(None) if has_begun => return None,
                // Words with no position after them were no title.
                Ok(None) => return title.take().map(Ok),
                Err(error) => return Some(Err(error)),
            };
            let Some(line) = line else { return Some(Ok((number, None))) };
            let mut fields = line.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
            let Some(field) =
                fields.find(|field| !field.is_empty()).filter(|f| !f.starts_with('#'))
            else {
                continue;
            };
            has_begun |= is_position(field);
            if has_begun {
                return Some(Ok((number, Some(field.into()))));
            }
            title.get_or_insert((number, Some(field.into())));
        }
    })
}
