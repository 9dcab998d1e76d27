//! Sudoku as a [`Game`], which is how the dialogue plays it.

mod advice;
mod coursework;
mod diagram;
mod guide;
mod mistake;
mod notation;
mod request;
mod review;
mod view;

pub use notation::Move;

use super::{Board, Digit, Grade, Square};
use crate::game::{
    Advice, Ask, Command, Deal, Diagram, Effort, Game, Guide, History, Judgement, Objection,
    Outcome, Palette, Played, Stage, Verb, View, Words,
};

/// A [`Board`] with what a player is told about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sudoku {
    board: Board,
    /// Known for a generated puzzle.
    grade: Option<Grade>,
    last_move: Option<Move>,
}

impl Sudoku {
    /// The board.
    pub fn board(&self) -> &Board {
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

    const COMMANDS: &'static [Command<Verb<Self>>] = guide::COMMANDS;

    fn deal(request: Words<'_>) -> Result<Deal<Self>, Objection> {
        request::deal(request.as_typed())
    }

    fn setup(&self) -> String {
        request::write_setup(self)
    }

    fn from_setup(setup: &str) -> Result<Self, Objection> {
        request::read_setup(setup)
    }

    fn read_move(&self, line: Words<'_>) -> Result<Move, Objection> {
        notation::read_mark(self, line)
    }

    fn play(mut self, action: &Move) -> Result<Self, Objection> {
        if self.board.empty_squares() == 0 {
            return Err(Objection::Refused("This puzzle is already solved.".into()));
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

    fn view(&self, palette: Palette) -> View {
        if self.shows_marks() { self.marks(palette) } else { self.values(palette) }
    }

    fn instructions(&self) -> String {
        guide::INSTRUCTIONS.into()
    }

    fn name(&self) -> String {
        let layout = self.board.layout();
        self.grade.map_or_else(|| layout.to_string(), |grade| format!("{layout} {grade}"))
    }

    fn league(&self, is_fresh: bool) -> Option<String> {
        is_fresh.then(|| self.name())
    }

    fn check(&self) -> Result<(), Objection> {
        request::check(self)
    }

    fn rows(&self) -> Vec<String> {
        let squares = self.board.squares();
        let symbol = |square: &Square| square.state().value().map_or('.', Digit::symbol);
        (0..squares.rows()).map(|row| squares[row].iter().map(symbol).collect()).collect()
    }

    fn diagram(&self) -> Diagram {
        diagram::diagram(self)
    }

    fn review(moves: &[Played<Self>], effort: &dyn Effort) -> Vec<Judgement> {
        review::review(moves, effort)
    }

    fn advise(history: &History<Self>, ask: Ask, _: &dyn Effort) -> Advice<Move> {
        advice::advise(history, ask)
    }
}
