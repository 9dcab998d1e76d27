//! Sudoku as an assignment.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Sudoku, request};
use crate::game::{Brief, Coursework, Effort, Likeness, Objection, Progress};
use crate::sudoku::{Board, Place, Puzzle, Size, Solver};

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

    fn gauge(&self) -> impl Fn(&Self) -> Progress + use<> {
        let (solution, blanks) = (self.solution(), self.board.empty_squares());
        move |game| {
            let value = |place: Place| game.board.squares()[place].state().value();
            let to_go =
                solution.givens().filter(|truth| value(truth.place) != Some(truth.digit)).count();
            Progress { to_go, words: format!("{} of {blanks} squares right", blanks - to_go) }
        }
    }

    /// It goes by the solution, so that adding a given is no disguise. Small boards have too few
    /// solutions that really differ for their shuffles to be told from other puzzles.
    fn likeness(&self) -> Likeness {
        let (solution, size) = (self.solution(), self.board.size());
        let member = match size {
            Size::Four | Size::Six => solution.line(),
            Size::Nine | Size::Sixteen => format!("{:?}", solution.fingerprint()),
        };
        Likeness { family: format!("sudoku {size}"), member, is_made_up: false }
    }
}

impl Sudoku {
    /// Only an edited record has a puzzle with no one solution. Its givens stand in for that.
    fn solution(&self) -> Puzzle {
        let puzzle = self.board.puzzle();
        Solver::PROMPT.solve(&puzzle).unwrap_or(puzzle)
    }
}
