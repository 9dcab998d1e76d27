//! Sudoku as a [`Game`], which is how the dialogue plays it.

mod coursework;
mod guide;
mod hint;
mod mistake;
mod notation;
mod request;
mod review;
mod view;

use notation::Move;

use super::{Board, Grade};
use crate::rules::board::BoardView;
use crate::rules::game::{
    Command, Deal, Game, GameCommand, Guide, Hint, HintKind, History, JobContext, Judgement,
    Outcome, Played, Rejection, Stage, Words,
};

/// A [`Board`] with what a player is told about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sudoku {
    board: Board,
    /// Known for a generated puzzle.
    grade: Option<Grade>,
    last_move: Option<Move>,
}

impl Sudoku {
    /// The board.
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// After a move that turns a possibility off or on, the plain board would not show what changed.
    fn shows_marks(&self) -> bool {
        matches!(self.last_move, Some(Move::Off(_) | Move::On(_)))
    }
}

impl From<Board> for Sudoku {
    fn from(board: Board) -> Self {
        Self { board, grade: None, last_move: None }
    }
}

impl Game for Sudoku {
    type Move = Move;

    const GUIDE: Guide = guide::GUIDE;

    const COMMANDS: &'static [Command<GameCommand<Self>>] = guide::COMMANDS;

    fn deal(request: Words<'_>) -> Result<Deal<Self>, Rejection> {
        request::deal(request.as_typed())
    }

    fn setup(&self) -> String {
        request::write_setup(self)
    }

    fn from_setup(setup: &str) -> Result<Self, Rejection> {
        request::read_setup(setup)
    }

    fn read_move(&self, line: Words<'_>) -> Result<Move, Rejection> {
        notation::read_mark(self, line)
    }

    fn play(mut self, action: &Move) -> Result<Self, Rejection> {
        if self.board.empty_squares() == 0 {
            return Err(Rejection::Refused("This puzzle is already solved.".into()));
        }
        let board = &mut self.board;
        match action {
            Move::Mark(entry) => board.mark(*entry),
            Move::Erase(place) => board.erase(*place),
            Move::Off(entries) => entries.iter().try_for_each(|&entry| board.turn_off(entry)),
            Move::On(entries) => entries.iter().try_for_each(|&entry| board.turn_on(entry)),
        }?;
        Ok(Self { last_move: Some(action.clone()), ..self })
    }

    fn stage(&self) -> Stage {
        // A board never holds a clash, so a full one is solved.
        if self.board.empty_squares() == 0 { Stage::Over(Outcome::Won) } else { Stage::Underway }
    }

    fn view(&self) -> BoardView {
        view::view(self)
    }

    fn instructions(&self) -> String {
        guide::INSTRUCTIONS.into()
    }

    fn name(&self) -> String {
        let layout = self.board.layout();
        self.grade.map_or_else(|| layout.to_string(), |grade| format!("{layout} {grade}"))
    }

    fn check_puzzle(&self) -> Result<(), Rejection> {
        request::check_puzzle(self)
    }

    fn review(moves: &[Played<Self>], context: &dyn JobContext) -> Vec<Judgement> {
        review::review(moves, context)
    }

    fn hint(history: &History<Self>, kind: HintKind, _: &dyn JobContext) -> Hint<Move> {
        hint::hint(history, kind)
    }
}
