//! Sudoku as an assignment.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Sudoku, request};
use crate::game::{Brief, Coursework, Effort, Objection, Progress};
use crate::sudoku::{Board, Place, Size, Solver};

impl Coursework for Sudoku {
    fn assign(Brief { request, file }: Brief<'_>, effort: &dyn Effort) -> Result<Self, Objection> {
        let squares = request.chars().filter(|&c| c.is_ascii_digit() || c == '.').count();
        let is_bare_puzzle =
            squares >= Size::Four.area() && !request.trim_start().starts_with("load");
        let deal = match file {
            Some(text) => request::load(&format!("{request}\n{text}")),
            None if is_bare_puzzle => request::load(request),
            None => request::deal(request),
        };
        deal?.wait(effort)
    }

    fn versions(self, effort: &dyn Effort) -> impl Iterator<Item = Self> {
        let (puzzle, mut random) =
            (self.board.puzzle(), Xoshiro256PlusPlus::seed_from_u64(effort.seed()));
        std::iter::from_fn(move || {
            let board = Board::new(&puzzle.shuffled(&mut random).ok()?).ok()?;
            Some(Self { grade: self.grade, ..board.into() })
        })
    }

    /// Where the solver finds no one solution, all that is known is how many squares are filled.
    fn gauge(&self) -> impl Fn(&Self) -> Progress + use<> {
        let solution = Solver::PROMPT.solve(&self.board.puzzle()).ok();
        let blanks = self.board.empty_squares();
        move |game| {
            let value = |place: Place| game.board.squares()[place].state().value();
            let (to_go, state) = match &solution {
                Some(solution) => {
                    let truths = solution.givens();
                    (truths.filter(|it| value(it.place) != Some(it.digit)).count(), "right")
                }
                None => (game.board.empty_squares(), "filled"),
            };
            Progress { to_go, words: format!("{} of {blanks} squares {state}", blanks - to_go) }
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
