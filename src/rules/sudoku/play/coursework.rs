//! Sudoku as an assignment.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::mistake::Mistake;
use super::{Sudoku, request};
use crate::rules::game::{
    Coursework, JobContext, Measure, Progress, Prospect, PuzzleSpec, Rejection, SearchDepth,
};
use crate::rules::sudoku::{Board, Place, Solver};

impl Coursework for Sudoku {
    fn assign(
        PuzzleSpec { request, file }: PuzzleSpec<'_>,
        context: &dyn JobContext,
    ) -> Result<Self, Rejection> {
        let deal = match file {
            Some(text) => request::load(&format!("{request}\n{text}")),
            None => request::deal(request),
        };
        deal?.wait(context)
    }

    fn versions(self, context: &dyn JobContext) -> impl Iterator<Item = Self> {
        let puzzle = self.board.puzzle();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(context.seed());
        std::iter::from_fn(move || {
            let board = Board::new(&puzzle.shuffled(&mut random).ok()?).ok()?;
            Some(Self { grade: self.grade, ..board.into() })
        })
    }

    /// Where the solver finds no one solution, all that is known is how many squares are filled.
    fn gauge(&self) -> impl Fn(&Self) -> Progress + Send + Sync + use<> {
        let puzzle = self.board.puzzle();
        let solution = Solver::PROMPT.solve(&puzzle).ok();
        let blanks = self.board.size().area() - puzzle.givens().count();
        move |game| {
            let value = |place: Place| game.board.squares()[place].state().value();
            let empty = game.board.empty_squares();
            let (to_go, words) = match &solution {
                Some(solution) => {
                    let truths = solution.givens();
                    (truths.filter(|it| value(it.place) != Some(it.digit)).count(), "squares right")
                }
                None => (empty, "squares filled"),
            };
            Progress {
                to_go,
                measure: Measure::OutOf { total: blanks, wrong: to_go - empty, words },
            }
        }
    }

    fn prospect(&self, _: SearchDepth, _: &dyn JobContext) -> Prospect {
        match Solver::PROMPT.solve(&self.board.puzzle()) {
            Ok(solution) if Mistake::first(&self.board, &solution).is_some() => Prospect::Lost,
            Ok(_) => Prospect::Winnable,
            Err(_) => Prospect::Unknown,
        }
    }

    fn identity(&self) -> String {
        let puzzle = self.board.puzzle();
        Solver::PROMPT.solve(&puzzle).unwrap_or(puzzle).line()
    }

    /// One variant's puzzle can be loaded as another's, so only the size sets boards apart.
    fn could_give_away(&self, assigned: &Self) -> bool {
        self.board.size() == assigned.board.size()
    }
}
